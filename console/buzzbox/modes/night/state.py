"""Holds how a night stands, and the rules by which it goes on. All of it is frozen, and is saved.

A *round* is one game for everybody. If it takes fewer than there are, it is played in *heats*, or
if it takes two, as a *bracket*. Whatever their size, every match is worth the same.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from buzzbox_engines.awards import Award, Feat
from buzzbox_engines.contract import Placing
from buzzbox_engines.events import SECOND, Seat
from buzzbox_engines.teams import Teams

MOST_POINTS, FEWEST_POINTS = 10, 1
MOST_SHARERS = 3
NO_TEAMS: Teams = {}

Heat = tuple[Seat, ...]
T = TypeVar("T")


def points_for(place: int, among: int) -> int:
    """The first gets the most and the last the fewest, with even steps between. Halves go up."""
    if among == 1:
        return MOST_POINTS
    return FEWEST_POINTS + _rounded((MOST_POINTS - FEWEST_POINTS) * (among - place), among - 1)


def _rounded(dividend: int, divisor: int) -> int:
    return (2 * dividend + divisor) // (2 * divisor)


def _mean(gained: Mapping[Seat, int], seats: Sequence[Seat]) -> int:
    scored = [gained[seat] for seat in seats if seat in gained]
    return _rounded(sum(scored), len(scored)) if scored else 0


def _side_of(who: Seat | str, teams: Teams) -> tuple[int, Seat | str | None]:
    """Names a player's team, or the player, if they are in none."""
    team = 0 if isinstance(who, str) else teams.get(who, 0)
    return team, None if team else who


def in_heats(seats: Sequence[T], most: int) -> tuple[tuple[T, ...], ...]:
    """Deals the seats round as few heats as will hold them, so the leaders are kept apart."""
    count = -(-len(seats) // most)
    return tuple(tuple(seats[at::count]) for at in range(count))


class Round(Struct, frozen=True):
    """Holds the game that is being played, and who has yet to play it."""

    game: str  # a key of the night's `rotation`
    heats: tuple[Heat, ...]  # the first is on
    entrants: tuple[Seat, ...]
    is_a_bracket: bool
    is_the_last: bool
    through: tuple[Seat, ...] = ()  # the winners of this stage of a bracket
    losers_place: int = 2  # in this stage
    stages: tuple[tuple[Heat, ...], ...] = ()  # the pairs of each that has begun, to draw them

    def staged(self, seats: Sequence[Seat]) -> "Round":
        """Pairs these off for a bracket's next stage. An odd one out goes straight through."""
        pairs = in_heats(seats, 2)
        byes = tuple(pair[0] for pair in pairs if len(pair) == 1)
        duels = tuple(pair for pair in pairs if len(pair) == 2)
        stages = (*self.stages, pairs)
        return replace(self, heats=duels, through=byes, losers_place=len(pairs) + 1, stages=stages)


class Side(NamedTuple):
    """Holds one line of the standings: a player, or a team."""

    place: int
    seats: tuple[Seat, ...]
    points: int
    gained: int  # in the latest round
    team: int = 0


class Night(Struct, frozen=True):
    """Holds all that a night needs to go on after a power cut."""

    minutes: int
    rotation: tuple[str, ...]  # the games, with the one that has waited longest first
    left_out: frozenset[str] = frozenset()  # by the host
    votes: bool = True  # whether the players choose each game
    chosen: str | None = None  # by the host, to come next
    spent_us: int = 0  # which leaves out pauses
    rounds: int = 0
    round: Round | None = None
    points: dict[Seat, int] = {}
    gained: dict[Seat, int] = {}  # in the latest round
    gained_before: tuple[dict[Seat, int], ...] = ()  # in each earlier one
    bests: dict[Award, dict[Seat, int]] = {}

    @property
    def left_us(self) -> int:
        return self.minutes * 60 * SECOND - self.spent_us

    @property
    def minutes_left(self) -> int:
        return max(-(-self.left_us // (60 * SECOND)), 1)

    def beginning(self, game: str, people: Iterable[Seat], most: int, *, last: bool) -> "Night":
        seats = tuple(sorted(people, key=lambda seat: -self.points.get(seat, 0)))
        begun = Round(game, in_heats(seats, most), seats, most == 2 < len(seats), last)
        return replace(
            self,
            rotation=(*(each for each in self.rotation if each != game), game),
            rounds=self.rounds + 1,
            round=begun.staged(seats) if begun.is_a_bracket else begun,
            gained={},
            gained_before=(*self.gained_before, self.gained),
            chosen=None,
        )

    def skipping(self) -> "Night":
        """Takes back what its first heats scored, since the others will have no chance to."""
        points = {seat: each - self.gained.get(seat, 0) for seat, each in self.points.items()}
        points = {seat: each for seat, each in points.items() if each}
        return replace(self, round=None, points=points, gained={})

    def heats_to_come(
        self, people: Collection[Seat], most: int, *, first_has_begun: bool
    ) -> tuple[Heat, ...]:
        """Lists the round's heats as `with_those_here` will have them, if nobody comes or goes."""
        now, heats = self.round, list[Heat]()
        assert now is not None
        late = [seat for seat in people if seat not in now.entrants and not now.is_a_bracket]
        for heat in now.heats:
            here = tuple(seat for seat in heat if seat in people)
            room = 0 if first_has_begun and not heats else most - len(here)
            heats.append((*here, *late[:room]))
            del late[:room]
        return tuple(heats)

    def with_those_here(self, people: Collection[Seat], most: int) -> "Night":
        """Fits the next heat to who is here now. A latecomer takes any place that is free."""
        now = self.round
        if now is None or not now.heats:
            return self
        heat = tuple(seat for seat in now.heats[0] if seat in people)
        if not now.is_a_bracket:
            late = tuple(seat for seat in people if seat not in now.entrants)[: most - len(heat)]
            heat, now = heat + late, replace(now, entrants=now.entrants + late)
        night = replace(self, round=replace(now, heats=(heat, *now.heats[1:])))
        if len(heat) > now.is_a_bracket:
            return night
        return night.after([Placing(seat, 1) for seat in heat]).with_those_here(people, most)

    def after(self, placings: Sequence[Placing], teams: Teams = NO_TEAMS) -> "Night":
        """Scores the heat that was on, best first. With no placings, nobody scores.

        If it was played in `teams`, each of them takes one place, however many are in it.
        """
        now = self.round
        assert now is not None
        won: dict[Seat, int] = {}
        heat, now = now.heats[0], replace(now, heats=now.heats[1:])
        seats = [each.who for each in placings if not isinstance(each.who, str)]
        if now.is_a_bracket:
            now, among = replace(now, through=(*now.through, *seats[:1])), len(now.entrants)
            won = dict.fromkeys(seats[1:], points_for(now.losers_place, among))
            if not now.heats and len(now.through) > 1:
                now = now.staged(now.through)
            elif not now.heats:
                won |= dict.fromkeys(now.through, MOST_POINTS)
        else:
            places = {_side_of(each.who, teams): each.place for each in placings}.values()
            for who, place, *_ in placings:
                if not isinstance(who, str):
                    won[who] = points_for(1 + sum(other < place for other in places), len(places))
        won = {seat: points for seat, points in won.items() if seat in (*heat, *now.entrants)}
        points = {seat: self.points.get(seat, 0) + more for seat, more in won.items()}
        return replace(self, round=now, points=self.points | points, gained=self.gained | won)

    def noting(self, feats: Iterable[Feat]) -> "Night":
        bests = {award: dict(by_seat) for award, by_seat in self.bests.items()}
        for award, seat, value in feats:
            by_seat = bests.setdefault(award, {})
            by_seat[seat] = (min if award.is_a_time else max)(value, by_seat.get(seat, value))
        return replace(self, bests=bests)

    def reseated(self, moves: Mapping[Seat, Seat | None]) -> "Night":
        """Follows players to their new seats, and forgets those who are moved to None."""

        def moved(seats: Iterable[Seat]) -> tuple[Seat, ...]:
            return tuple(to for seat in seats if (to := moves.get(seat, seat)))

        def rekeyed(by_seat: Mapping[Seat, T]) -> dict[Seat, T]:
            return {to: value for seat, value in by_seat.items() for to in moved([seat])}

        if now := self.round:
            heats = tuple(map(moved, now.heats))
            now = replace(now, stages=tuple(tuple(map(moved, pairs)) for pairs in now.stages))
            now = replace(
                now, heats=heats, entrants=moved(now.entrants), through=moved(now.through)
            )
        bests = {award: rekeyed(by_seat) for award, by_seat in self.bests.items()}
        points, gained = rekeyed(self.points), rekeyed(self.gained)
        night = replace(self, round=now, points=points, gained=gained, bests=bests)
        return replace(night, gained_before=tuple(map(rekeyed, self.gained_before)))

    def standings(self, teams: Teams) -> list[Side]:
        """Ranks all who have scored. In each round, a team gains the mean of those who played."""
        members: dict[tuple[int, Seat | str | None], list[Seat]] = {}
        for seat in sorted(self.points):
            members.setdefault(_side_of(seat, teams), []).append(seat)

        def side(team: int, seats: Sequence[Seat]) -> Side:
            gains = [_mean(each, seats) for each in (*self.gained_before, self.gained)]
            points = sum(gains) if team else self.points[seats[0]]
            return Side(0, tuple(seats), points, gains[-1], team)

        sides = [side(team, seats) for (team, _), seats in members.items()]
        sides.sort(key=lambda side: -side.points)
        best_first = [side.points for side in sides]
        return [side._replace(place=1 + best_first.index(side.points)) for side in sides]

    def awards(self, band_us: int) -> list[Feat]:
        """Gives each award to the best, and to any whose time is too close to theirs to call.

        One that more than `MOST_SHARERS` would share singles nobody out, and is not given.
        """
        found = []
        for award in Award:
            by_seat = self.bests.get(award, {})
            best = (min if award.is_a_time else max)(by_seat.values(), default=0)
            near = band_us if award.is_a_time else 0
            level = [Feat(award, s, v) for s, v in sorted(by_seat.items()) if abs(v - best) <= near]
            found += level if len(level) <= MOST_SHARERS else []
        return found
