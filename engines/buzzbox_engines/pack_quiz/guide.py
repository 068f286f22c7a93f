"""Teaches a quiz with a pack, in its style, with the easy questions that the console deals."""

from collections.abc import Iterable
from dataclasses import replace

from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import MS, Event, Key, Seat, Tick
from buzzbox_engines.pack_quiz import moves, reading, rules
from buzzbox_engines.pack_quiz.options import Options
from buzzbox_engines.pack_quiz.rule_cards import AIMS, LAST_LIFE, MOST_POINTS, SCORING
from buzzbox_engines.pack_quiz.sight import Asked, Floor, Kind, Own, Sight
from buzzbox_engines.pack_quiz.state import Phase, State
from buzzbox_engines.questions import Paper, Style
from buzzbox_engines.seats import seat_name
from buzzbox_engines.widgets import Grid, Size, Widget, note, row
from buzzbox_engines.words import Message, plain, say

READ_US = 4500 * MS
LINES_UNDER_A_TIP = 4
TO_BE_READ = (Phase.ROUND, Phase.READING, Phase.STANDINGS)


def start(options: Options, seats: tuple[Seat, ...], seed: int, paper: Paper) -> Outcome[State]:
    lives = max(options.lives, len(paper.questions) + 1)  # so that everyone has every question
    state, facts = rules.start(replace(options, lives=lives), seats, seed, paper)
    return Outcome(replace(state, until_us=READ_US), facts)


def step(state: State, event: Event) -> Outcome[State]:
    """The scores follow every question, even the last, since that is when the winning is told."""
    is_due = isinstance(event, Tick) and event.at_us == state.until_us
    if is_due and state.phase is Phase.REVEAL:
        return Outcome(state.entering(Phase.STANDINGS, event.at_us, READ_US))
    after, facts = rules.step(state, event)
    if after.phase is not state.phase and after.phase in TO_BE_READ and after.until_us is not None:
        after = replace(after, until_us=max(after.until_us, event.at_us + READ_US))
    return Outcome(after, facts)


def tip(sight: Sight) -> Message | None:
    asked, own = sight.asked, sight.own
    if asked is None:
        return AIMS[sight.style] if sight.phase is Phase.ROUND else None
    if sight.phase is Phase.STANDINGS:
        if sight.number < sight.length:
            return say("The scores show after every question")
        return LAST_LIFE if sight.style is Style.LAST_ONE_OUT else MOST_POINTS
    if sight.phase is Phase.REVEAL:
        return _verdict(sight, asked, own)
    if sight.floor:
        return _buzzing(sight, asked, sight.floor)
    if sight.phase is Phase.READING:
        return say("Read the question. You can answer in a moment")
    if own and own.given:
        return say("Your answer is in. Wait for the others")
    if sight.phase is Phase.CLOSING:
        return SCORING[sight.style] if sight.table and sight.table.answered else None
    return _how_to_answer(sight, asked, [*sight.table.points] if sight.table else ())


def _verdict(sight: Sight, asked: Asked, own: Own | None) -> Message:
    answer = asked.answers[0]
    if own and own.given and not own.given.right and sight.style is not Style.CLOSEST:
        return say("Not quite. The right answer was: {answer}", answer=answer)
    if (own and not own.given and not sight.floor) or (sight.table and not sight.table.said):
        return say("Time ran out. The answer was: {answer}", answer=answer)
    return SCORING[sight.style]


def _buzzing(sight: Sight, asked: Asked, floor: Floor) -> Message:
    if sight.viewer in floor.wrong:
        return say("Wrong costs you points, and the others may try")
    if floor.answering is None:
        if floor.wrong:
            return say("After a wrong answer, the others may buzz")
        return say("Read the question, and buzz as soon as you know")
    who = seat_name(floor.answering)
    if sight.own and not sight.own.may_answer:
        return say("{who} buzzed first, and so answers", who=who)
    if asked.kind is Kind.CHOICE:
        return _how_to_answer(sight, asked, (floor.answering,))
    if sight.phase is Phase.OWNING:
        return say("{who}: own up. Was that what you said?", who=who)
    if sight.hosted:
        return say("{who}: answer aloud, and the host marks it", who=who)
    return say("{who}: answer aloud, then see the answer", who=who)


def _how_to_answer(sight: Sight, asked: Asked, seats: Iterable[Seat]) -> Message:
    """The table explains the keys of whoever has the fewest, since they may have no screen."""
    keys = sight.own.keys if sight.own else 0
    if sight.table:
        keys = min(filter(None, map(sight.table.keys.get, seats)), default=0)
    if asked.kind is Kind.NUMBER and keys:
        return say("On keys, pick each digit, and then the tick")
    if asked.kind is not Kind.CHOICE:
        return say("Type your answer on your phone, and send it")
    if moves.steps(keys, len(asked.choices)) and sight.number > 1:
        return say("One tap too many? Tap on: after D comes A")
    if moves.steps(keys, len(asked.choices)):
        return say("Tap once for A, twice for B… and then wait")
    if keys > len(Key):
        return say("Press a coloured button: the top one is A")
    return say("Touch your answer on your phone")


def under_the_tip(sight: Sight, body: tuple[Widget, ...]) -> tuple[Widget, ...]:
    """The line with the clock makes way. Choices go in two columns, to leave the question room."""
    asked, own = sight.asked, sight.own
    is_a_number_pad = asked and asked.kind is Kind.NUMBER and own and own.keys and own.may_answer
    if is_a_number_pad:
        return body[1:]
    all_answer = sight.phase in (Phase.OPEN, Phase.CLOSING) and not sight.floor
    if all_answer and asked and own and own.given:
        return (body[0], note(plain(own.given.text))) if asked.choices else body[:1]
    is_choosing = asked and asked.choices and sight.phase in (Phase.OPEN, Phase.ANSWERING)
    if asked and is_choosing and isinstance(choices := body[-1], Grid):
        columns = row(Grid(choices.lines[:2]), Grid(choices.lines[2:]))
        return (reading.passage(sight, asked.text, 1, Size.SMALL), columns)
    if asked is None or sight.phase is Phase.REVEAL or len(body) == 1:
        kept = body[0]
    else:
        kept = body[-1] if asked.choices else body[1]
    if isinstance(kept, Grid):
        kept = replace(kept, lines=kept.lines[:LINES_UNDER_A_TIP])
    return (kept,)
