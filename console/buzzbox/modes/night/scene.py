"""Says what the pages draw of a night. The scripts are `scenes/night*.js` and `host-night.js`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from buzzbox.modes.night import commands as asks
from buzzbox.modes.night.planning import Entry
from buzzbox.modes.night.state import Night, Round, Side, in_heats
from buzzbox.modes.scenes import LEADERS, Cover, cover
from buzzbox_engines.awards import Award
from buzzbox_engines.events import Key, Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.teams import team_name
from buzzbox_engines.words import Message, say

MOST_ROWS = 16  # of the standings, on the TV and on the host's page
MOST_MEMBERS = 8  # of a team, whose badges are shown
MEANINGS = {  # of an award's value, which they follow
    Award.QUICKEST_HAND: say("from the signal to the press"),
    Award.CLOSEST_CALL: say("ahead of coming last"),
    Award.LONGEST_COUNT: say("cards with no fault"),
}


class Clock(NamedTuple):
    """Counts down to what comes next. The page counts, and begins again when `take` changes."""

    take: int
    seconds: int


class Listed(NamedTuple):
    """Holds a game on tonight's list, with the ids that switch it and that make it the next."""

    cover: Cover
    form: Message  # its preset
    is_on: bool
    is_next: bool
    toggle: str
    play_next: str


class Programme(NamedTuple):
    """Holds tonight's list. Only those who may steer the night are offered its commands."""

    minutes: int
    games: tuple[Listed, ...]
    votes: bool
    editing: bool
    may_steer: bool = False
    clock: Clock | None = None
    edit: str = asks.EditNight().id
    go_on: str = asks.GoOn().id
    toggle_votes: str = asks.ToggleVotes().id


class Bracket(NamedTuple):
    """Holds a place in a bracket: who has reached it, and the places that lead to it."""

    seat: Seat | None
    sources: tuple["Bracket", ...] = ()
    is_on: bool = False  # its duel is the one that is called


class Call(NamedTuple):
    """Announces a match. A phone is told only when its owner plays."""

    cover: Cover
    ordinal: Message  # such as "Game 2"
    form: Message
    heats: tuple[tuple[Seat, ...], ...] = ()  # this one, and the next
    everyone_plays: bool = False
    bracket: Bracket | None = None
    turn: Message | None = None
    is_up: bool = False


class Row(NamedTuple):
    """Holds a line of the standings: a player, or a team with some of its members."""

    place: int
    name: Message
    team: int
    seats: tuple[Seat, ...]
    points: int
    gained: int


class Table(NamedTuple):
    """Holds the leaders, and for a phone, its owner's row."""

    rows: tuple[Row, ...]
    sides: int  # how many there are in all
    mine: Row | None = None


class Standings(NamedTuple):
    """Holds how the night stands between two games."""

    table: Table
    games_played: int
    minutes: int
    minutes_left: int


class Candidate(NamedTuple):
    """Holds a game on the ballot. A phone is told of no vote but its owner's."""

    cover: Cover
    form: Message
    vote: str
    key: Key
    voters: tuple[Seat, ...]


class Ballot(NamedTuple):
    """Holds the vote on the next game."""

    candidates: tuple[Candidate, ...]
    clock: Clock
    keys: int = 0  # the fewest that a player on the box has, or 0 if all are on phones


class Prize(NamedTuple):
    """Holds an award, with what proves it."""

    award: Award
    title: Message
    seats: tuple[Seat, ...]
    who: Message
    value: Message
    meaning: Message
    next_best: Message | None


class Finale(NamedTuple):
    """Holds the end of the night. A phone is told only of its owner's prizes."""

    moment: Literal["suspense", "winner", "award", "over"]
    verdict: Message
    table: Table
    prizes: tuple[Prize, ...]  # during the awards, the one that is being given
    leave: str | None = None


class Desk(NamedTuple):
    """Holds what the host's page shows from a night's first moment to its last."""

    programme: Programme
    table: Table
    minutes_left: int | None  # None once it is over
    skip: str | None
    end: str = asks.EndNight().id


def programme(night: Night, listed: Sequence[Entry], *, editing: bool) -> Programme:
    games = tuple(
        Listed(
            cover(entry.game),
            entry.short.preset.label,
            entry.key not in night.left_out,
            entry.key == night.chosen,
            asks.ToggleGame(entry.key).id,
            asks.PlayNext(entry.key).id,
        )
        for entry in listed
    )
    return Programme(night.minutes, games, night.votes, editing)


def side_name(side: Side) -> Message:
    return team_name(side.team) if side.team else seat_name(side.seats[0])


def table(sides: Sequence[Side], phone: Seat | None = None) -> Table:
    def row(side: Side) -> Row:
        seats = side.seats[:MOST_MEMBERS]
        return Row(side.place, side_name(side), side.team, seats, side.points, side.gained)

    mine = next((row(side) for side in sides if phone in side.seats), None)
    return Table(tuple(map(row, sides[: LEADERS if phone else MOST_ROWS])), len(sides), mine)


def bracket(now: Round) -> Bracket | None:
    """Joins the stages that have begun to those that will follow them, as one tree."""
    if not now.stages:
        return None
    reached = {seat: Bracket(seat) for seat in now.entrants}
    went_on = [*(sum(pairs, ()) for pairs in now.stages[1:]), now.through]
    for pairs, winners in zip(now.stages, went_on, strict=True):
        places = [
            Bracket(
                next((seat for seat in pair if seat in winners), None),
                tuple(reached[seat] for seat in pair),
                pair in now.heats[:1],
            )
            for pair in sorted(filter(None, pairs), key=len)  # as `through` has them: byes first
        ]
        reached |= {place.seat: place for place in places if place.seat}
    while len(places) > 1:
        places = [Bracket(None, pair) for pair in sorted(in_heats(places, 2), key=len)]
    return places[0] if places else None
