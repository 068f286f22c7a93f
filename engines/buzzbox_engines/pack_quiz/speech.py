"""Reads out a question, its choices and its answer, and says who scored or went out."""

from buzzbox_engines.pack_quiz.paging import LETTERS
from buzzbox_engines.pack_quiz.sight import Asked, Kind, Sight, Table
from buzzbox_engines.pack_quiz.state import Phase
from buzzbox_engines.questions import Style
from buzzbox_engines.speech import AFTER_A_BUZZER_MS, AFTER_A_STING_MS, HUSH, knocked_out, names
from buzzbox_engines.views import Speech
from buzzbox_engines.words import Message, Secret, plain, say


def reading(sight: Sight, table: Table) -> Speech | None:
    asked, floor = sight.asked, sight.floor
    if asked is None or sight.phase is Phase.STANDINGS:
        return None
    if sight.phase is Phase.REVEAL:
        sentences = _answer(sight, asked) + _outcome(sight, table)
        return Speech(sentences, sight.number, AFTER_A_STING_MS)
    if sight.phase is Phase.OWNING:
        return Speech(_answer(sight, asked), sight.number)
    if asked.has_a_clip or _is_the_hosts(sight, asked) or sight.phase is Phase.CLOSING:
        return HUSH
    take = 1000 * sight.number + (len(floor.wrong) if floor else 0)
    if sight.phase is Phase.ANSWERING:  # with no choices, this only stops the reading
        return Speech(_choices(asked), take, AFTER_A_BUZZER_MS)
    # In `buzz` the voice is given words that are still to come, so not just any page may have it.
    text = Secret(table.to_read, seen_on="unlocked pages") if floor else table.to_read
    return Speech(_choices(asked) or (plain(text),), take, AFTER_A_STING_MS)


def _is_the_hosts(sight: Sight, asked: Asked) -> bool:
    """A host who hears and marks the answers is the one who talks to the room."""
    return sight.hosted and asked.kind is Kind.SPOKEN


def _choices(asked: Asked) -> tuple[Message, ...]:
    return tuple(
        # Translators: a choice, read aloud after its letter.
        say("{letter}: {choice}.", letter=LETTERS[at], choice=choice)
        for at, choice in enumerate(asked.choices)
        if at not in asked.tried
    )


def _answer(sight: Sight, asked: Asked) -> tuple[Message, ...]:
    if _is_the_hosts(sight, asked):
        return ()
    return (say("The answer is {answer}.", answer=asked.answers[0]),)


def _outcome(sight: Sight, table: Table) -> tuple[Message, ...]:
    gains = table.gains
    if sight.style is Style.LAST_ONE_OUT:
        return knocked_out([seat for seat in gains if table.points[seat] <= 0])
    best = max(gains.values(), default=0)
    if best <= 0 or sight.style is Style.EVERYONE:
        return ()
    who = names([seat for seat in gains if gains[seat] == best])
    if sight.style is Style.CLOSEST:
        return (say("{who} came closest.", who=who),)
    return (say("{who} got it right.", who=who),)
