"""Tells the pages of Die fiesen 7 what to draw, and where everyone finished.

Every viewer is told the same, so no phone can know more about the turn than the TV shows.
"""

from collections.abc import Sequence
from typing import NamedTuple

from buzzbox_engines.common import placed
from buzzbox_engines.contract import Placing
from buzzbox_engines.events import Action, Seat, seat_after
from buzzbox_engines.fiesen7.cards import Call, Card, Played, Why
from buzzbox_engines.fiesen7.screens import call_in_words, explanation, penalty
from buzzbox_engines.fiesen7.sight import Sight
from buzzbox_engines.fiesen7.state import Fault, Phase, State
from buzzbox_engines.words import Message, say

STOPPED = (Phase.VOID, Phase.RECAP, Phase.CONFIRM)  # there is a pile, but it is not in play


class Sitter(NamedTuple):
    """Says how one player stands, and whose cards they follow."""

    seat: Seat
    cards: int
    ahead: bool
    took: int  # in the fault that is being replayed
    after: Seat
    after_double: Seat | None  # None in a game without doubles


class TopCard(NamedTuple):
    """Describes the top card. Its call is given only while it echoes, as it tells the count."""

    seat: Seat
    card: Card
    said: Message | None
    silent: bool
    taps: int


class Choice(NamedTuple):
    """Holds something that may be said. With no action, it is picked with a key."""

    words: Message
    action: Action | None


class Help(NamedTuple):
    """Says whose turn it is and what the card counts as, when hints are on."""

    seat: Seat
    numbers: Message


class Counted(NamedTuple):
    """Describes a card of a replay. It has no numbers until the replay has reached it."""

    seat: Seat
    card: Card
    numbers: Message | None
    noise: Message | None  # the right call, where that is not the count
    skipped: Seat | None


class Slip(NamedTuple):
    """Explains a fault: who made it, on which card, what was right, and what it cost."""

    seats: tuple[Seat, ...]
    why: Why
    last: Counted
    said: Message | None
    right: Message
    due: Seat
    call_was_due: bool
    explanation: Message
    cost: Message
    fined: bool


class Dispute(NamedTuple):
    """Asks an accused player whether they made the right call."""

    seat: Seat
    card: Card
    right: Message
    answers: tuple[Action, ...]  # the right call, a wrong number, a wrong sound


class Data(NamedTuple):
    """Holds all that the scene draws."""

    phase: Phase
    mode: str
    flips: int
    sitters: tuple[Sitter, ...]  # in the order of play
    announced: Seat | None  # who leads a round, or plays on after a void
    top: TopCard | None
    under: tuple[Card, ...]
    caller: Seat | None  # whose presses are calls now, and not flips
    choices: tuple[Choice, ...]
    cough: Message | None  # what a hold says, in `taps`
    hint: Help | None
    accusers: tuple[Seat, ...]
    replay: tuple[Counted, ...]
    slip: Slip | None
    dispute: Dispute | None
    void_reason: Message | None
    winners: tuple[Seat, ...]


def describe(sight: Sight) -> Data:
    top, hint, fault = top_card(sight), sight.hint, sight.fault or sight.last_fault
    return Data(
        phase=sight.phase,
        mode=sight.options.mode,
        flips=sight.flips,
        sitters=sitters(sight),
        announced=sight.recap.due if sight.recap else sight.leader,
        top=top,
        under=sight.under if top else (),
        caller=top.seat if top and may_call(sight, top) else None,
        choices=choices(sight) if top and may_call(sight, top) else (),
        cough=spoken((sight.sound,)) if sight.options.mode == "taps" else None,
        hint=Help(hint.seat, spoken(hint.numbers)) if hint else None,
        accusers=sight.accusers,
        replay=replay(sight),
        slip=slip(sight, fault) if fault else None,
        dispute=dispute(sight.disputed[-1], sight.sound) if sight.disputed else None,
        void_reason=sight.void_reason,
        winners=sight.winners,
    )


def spoken(call: Call) -> Message:
    """Words a call with a pause in it, so that 5 and 6 do not read as 56."""
    if len(call) < 2:
        return call_in_words(call)
    # Translators: the two halves of a double's call, such as "5, 6".
    return say("{first}, {second}", first=call_in_words(call[:1]), second=call_in_words(call[1:]))


def sitters(sight: Sight) -> tuple[Sitter, ...]:
    seats, fault = tuple(sight.stacks), sight.fault
    fewest, most = min(sight.stacks.values()), max(sight.stacks.values())
    took = dict(zip(fault.seats, fault.shares, strict=True)) if fault else {}
    return tuple(
        Sitter(
            seat=seat,
            cards=cards,
            ahead=cards == fewest < most,
            took=took.get(seat, 0),
            after=seats[at - 1],
            after_double=None if sight.options.kids else seats[at - 2],
        )
        for at, (seat, cards) in enumerate(sight.stacks.items())
    )


def top_card(sight: Sight) -> TopCard | None:
    if not (top := sight.top) or sight.phase in STOPPED:
        return None
    said = spoken(top.said) if top.said and sight.echoing else None
    # Aloud, the box cannot hear whether a gun was met with silence.
    silent = top.card is Card.GUN and sight.options.mode != "aloud"
    return TopCard(top.seat, top.card, said, silent, sight.taps)


def may_call(sight: Sight, top: TopCard) -> bool:
    """A gun's owner may call too, though every call is wrong: that is the gun's trap."""
    return sight.phase in (Phase.CALL, Phase.WORD) or (top.silent and sight.phase is not Phase.OVER)


def choices(sight: Sight) -> tuple[Choice, ...]:
    if sight.phase is not Phase.WORD:
        return tuple(Choice(spoken(call), None) for call in sight.choices)
    from_a_menu = sight.options.mode != "keys"
    return tuple(
        Choice(spoken(call[:1]), Action("word", at) if from_a_menu else None)
        for at, call in enumerate(sight.choices)
    )


# The evidence


def replay(sight: Sight) -> tuple[Counted, ...]:
    cards: Sequence[Played] = sight.disputed
    reached = len(cards)
    if sight.fault:
        cards, reached = sight.fault.last_cards, sight.reviewed
    elif sight.recap:
        cards, reached = sight.recap.cards, len(sight.recap.cards) - sight.recap.to_call
    every = (counted(sight, played, sight.sound) for played in cards)
    return tuple(
        card if at < reached else card._replace(numbers=None, noise=None)
        for at, card in enumerate(every)
    )


def counted(sight: Sight, played: Played, sound: str) -> Counted:
    right = played.right_call(sound)
    return Counted(
        seat=played.seat,
        card=played.card,
        numbers=spoken(played.numbers),
        noise=None if right == played.numbers else spoken(right[:1]),
        skipped=seat_after(tuple(sight.stacks), played.seat) if played.card.counts == 2 else None,
    )


def slip(sight: Sight, fault: Fault) -> Slip:
    last = fault.last_cards[-1]
    return Slip(
        seats=fault.seats,
        why=fault.why,
        last=counted(sight, last, fault.sound),
        said=spoken(last.said) if last.said else None,
        right=spoken(last.right_call(fault.sound)),
        due=fault.due,
        call_was_due=fault.call_was_due,
        explanation=explanation(fault, tuple(sight.stacks)),
        cost=penalty(fault),
        fined=fault.fined,
    )


def dispute(accused: Played, sound: str) -> Dispute:
    answers = (Action("confirm", answer) for answer in ("right", Why.MISCOUNT, Why.WRONG_SOUND))
    right = spoken(accused.right_call(sound))
    return Dispute(accused.seat, accused.card, right, tuple(answers))


def placings(state: State) -> list[Placing]:
    """Whoever has fewer cards left comes first."""

    def worded(seat: Seat) -> Message:
        left = len(state.stacks[seat])
        return say("Cards left: {count}", count=left) if left else say("Out of cards!")

    scores = {seat: -len(stack) for seat, stack in state.stacks.items()}
    return placed(scores, state.winners or (), worded)
