"""Tells a viewer what everyone at a card table sees, but not the count or whose turn it is."""

from collections.abc import Mapping
from typing import NamedTuple

from buzzbox_engines.events import Seat
from buzzbox_engines.fiesen7.cards import Call, Card, Played, numbers_at
from buzzbox_engines.fiesen7.moves import REVIEWED_CARDS
from buzzbox_engines.fiesen7.options import Options
from buzzbox_engines.fiesen7.state import Fault, Phase, State
from buzzbox_engines.words import Message

PEEPING_CARDS = 2  # any more, and the pile's size would tell the count


class Top(NamedTuple):
    """Describes the top card of the pile."""

    seat: Seat
    card: Card
    said: Call | None


class Hint(NamedTuple):
    """Says whose turn it is and which numbers are due, or a phone's sound, when hints are on."""

    seat: Seat
    numbers: Call


class Recap(NamedTuple):
    """Reminds the table of the last cards and the turn, after a void."""

    due: Seat
    cards: tuple[Played, ...]
    to_call: bool  # the last of them has yet to be called


class Teaching(NamedTuple):
    """Holds what a guided round tells, and the real game does not."""

    due: Seat
    top: Played | None
    reading: bool  # a tip that asks for no press is showing
    mistake: Fault | None
    last_tip: Message


class Sight(NamedTuple):
    """Holds all that one viewer may know. Screens and bots get this, never the state."""

    viewer: Seat
    options: Options
    phase: Phase
    stacks: Mapping[Seat, int]
    flips: int
    leader: Seat | None
    top: Top | None
    under: tuple[Card, ...]  # the cards that peep out from under it, lowest first
    covered_call: Call | None  # what was said for the card just under it
    unseen: bool
    choices: tuple[Call, ...]
    taps: int
    echoing: bool
    sound: str
    hint: Hint | None
    recap: Recap | None
    accusers: tuple[Seat, ...]
    disputed: tuple[Played, ...]  # the accused card, last, and those before it
    fault: Fault | None
    last_fault: Fault | None  # the one that ended the last round, until the next begins
    reviewed: int
    void_reason: Message | None
    winners: tuple[Seat, ...]
    teaching: Teaching | None


def look(state: State, viewer: Seat) -> Sight:
    phase = state.phase
    disputed = state.pile[: state.accused_card + 1] if phase is Phase.CONFIRM else ()
    return Sight(
        viewer=viewer,
        options=state.options,
        phase=phase,
        stacks={seat: len(stack) for seat, stack in state.stacks.items()},
        flips=state.flips,
        leader=state.due if phase is Phase.LEAD else None,
        top=Top(state.top.seat, state.top.card, state.top.said) if state.pile else None,
        under=tuple(played.card for played in state.pile[-1 - PEEPING_CARDS : -1]),
        covered_call=state.pile[-2].said if state.pile[1:] else None,
        unseen=bool(state.cues),
        choices=state.choices,
        taps=state.taps,
        echoing=state.echo_until_us is not None,
        sound=state.sound,
        hint=hint(state) if state.options.hints else None,
        recap=recap(state),
        accusers=state.accusers,
        disputed=disputed[-REVIEWED_CARDS:],
        fault=state.fault if phase is Phase.REVIEW else None,
        last_fault=state.fault if phase is Phase.LEAD else None,
        reviewed=state.reviewed,
        void_reason=state.void[0] if state.void and phase is Phase.VOID else None,
        winners=state.emptied if phase is Phase.OVER else (),
        teaching=teaching(state),
    )


def teaching(state: State) -> Teaching | None:
    if not (lesson := state.lesson):
        return None
    top, reading = state.top if state.pile else None, lesson.until_us is not None
    return Teaching(state.due, top, reading, lesson.mistake, lesson.last_tips[0])


def recap(state: State) -> Recap | None:
    if state.phase is not Phase.RECAP or not state.void:
        return None
    return Recap(state.due, state.pile[-REVIEWED_CARDS:], state.void[1] is Phase.CALL)


def hint(state: State) -> Hint | None:
    if state.phase is Phase.CALL:
        # A phone's number is a wrong call, so showing it would be a trap.
        return Hint(state.due, (state.sound,) if state.top.card.has_phone else state.top.numbers)
    if state.phase is Phase.FLIP:
        return Hint(state.due, numbers_at(state.position, 1))
    return None
