"""Tells the duel's pages what to draw, what each card would do, and who won."""

from typing import NamedTuple

from buzzbox_engines.common import placed
from buzzbox_engines.contract import Placing
from buzzbox_engines.events import Action, Seat
from buzzbox_engines.kiri_ai import classic, rules, stances
from buzzbox_engines.kiri_ai.duel import (
    MOST_TURNS,
    SIDES,
    Blow,
    Card,
    Clash,
    Field,
    Play,
    Stance,
    with_side,
)
from buzzbox_engines.kiri_ai.sight import Sight
from buzzbox_engines.kiri_ai.state import Phase, Samurai, State
from buzzbox_engines.words import Message, say

STANDING_STILL = Play(Card.MOVE, 0)  # it does nothing under either rule set
SPECIALS = (*classic.SPECIALS, *stances.SPECIALS)


class Fighter(NamedTuple):
    """Holds what anyone may know of one samurai."""

    seat: Seat
    place: int
    lives: int
    stance: Stance | None
    ready: bool
    announced: Card | None
    locked: Card | None
    spent: tuple[Card, ...]  # only the specials, which never come back
    moves_first: bool
    wins_a_double_fall: bool
    may_start_on: tuple[int, ...]


class Deed(NamedTuple):
    """Says what one samurai's card did in a clash, or what it would do."""

    card: Card
    steps: int
    start: int
    end: int
    stance: Stance | None  # once the card is done
    needs: Stance | None
    reach: tuple[int, ...]
    blow: Blow | None
    lives_lost: int


class Exchange(NamedTuple):
    """Holds a pair of cards that has been turned over."""

    deeds: tuple[Deed, ...]
    distance: int  # after the moves
    moves_second: int | None  # the side that waits, if both move and not together


class Held(NamedTuple):
    """Holds one card of the viewer's hand, with each number of steps that it can be played for."""

    card: Card
    steps: tuple[int, ...]
    locked: bool
    spent: bool


class Choice(NamedTuple):
    """Says what a card would do if the other samurai stood still, and how to confirm it."""

    slot: int  # its place in the hand
    deed: Deed
    action: Action


class Opening(NamedTuple):
    """Holds a choice of first card, and under `stances`, the second cards that may follow it."""

    first: Choice
    seconds: tuple[Choice, ...]


class Start(NamedTuple):
    """Holds one way to begin on seven spaces."""

    stance: Stance
    space: int  # counted from one's own end
    place: int
    action: Action
    chosen: bool


class Own(NamedTuple):
    """Holds what only one samurai's own page is told."""

    side: int
    hand: tuple[Held, ...]
    openings: tuple[Opening, ...]
    confirmed: tuple[Deed, ...]
    starts: tuple[Start, ...]


class Data(NamedTuple):
    """Holds all that the scene draws. Every pair is left, then right."""

    phase: Phase
    classic: bool
    size: int
    full_lives: int
    round: int
    last_round: int
    fighters: tuple[Fighter, ...]
    exchanges: tuple[Exchange, ...]  # of the latest round
    clashes: int
    had_a_clean_hit: bool
    winners: tuple[Seat, ...]
    own: Own | None


def describe(sight: Sight) -> Data:
    return Data(
        phase=sight.phase,
        classic=sight.classic,
        size=sight.field.size,
        full_lives=(classic.OPENING if sight.classic else stances.OPENING).lives[0],
        round=sight.turn,
        last_round=MOST_TURNS,
        fighters=tuple(fighter(sight, side) for side in SIDES),
        exchanges=tuple(exchange(sight, clash) for clash in sight.revealed),
        clashes=sight.clashes,
        had_a_clean_hit=sight.edge is not None,
        winners=sight.winners,
        own=own(sight, sight.mine) if sight.mine else None,
    )


def fighter(sight: Sight, side: int) -> Fighter:
    field, seen = sight.field, sight.seen[side]
    spaces = stances.STARTING_SPACES if sight.phase is Phase.PLACING else ()
    return Fighter(
        seat=sight.seats[side],
        place=field.places[side],
        lives=field.lives[side],
        stance=field.stances[side] if field.stances else None,
        ready=seen.ready,
        announced=seen.announced,
        locked=seen.locked,
        spent=tuple(card for card in seen.spent if card in SPECIALS),
        moves_first=sight.classic and not sight.teaching and sight.starter == side,
        wins_a_double_fall=sight.tie_to_show == side,
        may_start_on=tuple(from_own_end(field, side, space) for space in spaces),
    )


def from_own_end(field: Field, side: int, space: int) -> int:
    return field.size + 1 - space if side else space


def deed(clash: Clash, side: int) -> Deed:
    card, steps = clash.plays[side]
    return Deed(
        card=card,
        steps=steps,
        start=clash.before.places[side],
        end=clash.after.places[side],
        stance=clash.after.stances[side] if clash.after.stances else None,
        needs=stances.STRIKES[card][0] if card in stances.STRIKES else None,
        reach=rules.reach(clash, side),
        blow=clash.blows[side],
        lives_lost=clash.before.lives[side] - clash.after.lives[side],
    )


def exchange(sight: Sight, clash: Clash) -> Exchange:
    second = None
    if sight.classic:
        # The starter has changed hands by the time the next card is being chosen.
        starter = 1 - sight.starter if sight.phase is Phase.CHOOSING else sight.starter
        second = 1 - starter if all(play.steps for play in clash.plays) else None
    elif len(set((ranks := stances.move_ranks(clash.before, clash.plays)).values())) == 2:
        second = max(ranks, key=ranks.__getitem__)
    return Exchange(tuple(deed(clash, side) for side in SIDES), clash.moved.distance, second)


# What only a samurai's own page is told


def own(sight: Sight, mine: Samurai) -> Own:
    side, choosing = sight.side, sight.phase is Phase.CHOOSING
    ready = sight.seen[side].ready
    plays_of = classic.plays_of if sight.classic else stances.plays_of
    spent = () if sight.classic else mine.gone
    hand = tuple(
        Held(card, tuple(play.steps for play in plays_of(card)), card is mine.locked, card in spent)
        for card in (*mine.hand, *spent)
    )
    return Own(
        side=side,
        hand=hand,
        openings=openings(sight, mine) if choosing and not ready else (),
        confirmed=rehearsed(sight, *mine.chosen) if choosing and ready else (),
        starts=starts(sight, mine) if sight.phase is Phase.PLACING else (),
    )


def starts(sight: Sight, mine: Samurai) -> tuple[Start, ...]:
    def start(action: Action, stance: Stance, space: int) -> Start:
        place = from_own_end(sight.field, sight.side, space)
        return Start(stance, space, place, action, chosen=mine.start == (stance, space))

    return tuple(start(action, *where) for action, where in rules.STARTS.items())


def openings(sight: Sight, mine: Samurai) -> tuple[Opening, ...]:
    on_offer = rules.choices(mine._replace(chosen=()), in_classic=sight.classic)

    def seconds(first_action: Action, first: Play) -> tuple[Choice, ...]:
        return tuple(
            Choice(slot, rehearsed(sight, first, play)[1], rules.both_at_once(first_action, action))
            for action, (slot, play) in on_offer.items()
            if not sight.classic and play.card is not first.card
        )

    return tuple(
        Opening(Choice(slot, rehearsed(sight, play)[0], action), seconds(action, play))
        for action, (slot, play) in on_offer.items()
    )


def rehearsed(sight: Sight, *plays: Play) -> tuple[Deed, ...]:
    """Plays the viewer's cards in order against a samurai who stands still."""
    field, side, deeds = sight.field, sight.side, []
    for play in plays:
        both = with_side((STANDING_STILL, STANDING_STILL), side, play)
        clash = classic.clash(field, both, side) if sight.classic else stances.clash(field, both)
        deeds.append(deed(clash, side))
        field = clash.after
    return tuple(deeds)


def placings(state: State) -> list[Placing]:
    lives = dict(zip(state.seats, state.field.lives, strict=True))

    def worded(seat: Seat) -> Message:
        if seat in (state.winners or ()) and lives[seat] <= 0:
            return say("Wins the tie-break")
        return say("Lives left: {lives}", lives=lives[seat])

    return placed(lives, state.winners or (), worded)
