"""High scores, of all time and of today, and the evening's wins."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from buzzbox_engines.events import Seat

PLACES = 5
UNSIGNED = "---"


class Score(NamedTuple):
    game: str
    rank: int  # the lowest is best: a time, or minus the points
    day: str
    seat: Seat
    initials: str = UNSIGNED


class HighScores:
    """It holds only what is on a board. Of equal scores, the earlier stays ahead."""

    def __init__(self, oldest_first: Iterable[Score] = ()) -> None:
        self._scores = list(oldest_first)

    def __bool__(self) -> bool:
        return bool(self._scores)

    def best(self, game: str, day: str | None = None) -> list[Score]:
        scores = (s for s in self._scores if s.game == game and day in (None, s.day))
        return sorted(scores, key=lambda score: score.rank)[:PLACES]

    def enter(self, scores: Sequence[Score], today: str) -> list[Score]:
        """Returns those that won a place, best first."""
        self._scores += scores
        games = {score.game for score in self._scores}
        placed = {id(s) for game in games for day in (None, today) for s in self.best(game, day)}
        self._scores = [score for score in self._scores if id(score) in placed]
        return sorted(score for score in scores if id(score) in placed)

    def sign(self, score: Score, initials: str) -> Score:
        signed = score._replace(initials=initials)
        self._scores = [signed if each is score else each for each in self._scores]
        return signed

    @property
    def names(self) -> list[str]:
        return sorted({score.initials for score in self._scores} - {UNSIGNED})

    def rub_out(self, initials: str) -> None:
        for score in [each for each in self._scores if each.initials == initials]:
            self.sign(score, UNSIGNED)

    def clear(self) -> None:
        self._scores.clear()


@dataclass
class Tally:
    """People's games and wins, by seat."""

    played: Counter[Seat] = field(default_factory=Counter)
    won: Counter[Seat] = field(default_factory=Counter)

    def count(self, people: Sequence[Seat], winners: Sequence[Seat | str]) -> None:
        self.played.update(people)
        self.won.update(seat for seat in people if seat in winners)

    def forget(self, seat: Seat) -> None:
        del self.played[seat], self.won[seat]

    def swap(self, one: Seat, other: Seat) -> None:
        moves = {one: other, other: one}
        self.played = Counter({moves.get(seat, seat): n for seat, n in self.played.items()})
        self.won = Counter({moves.get(seat, seat): n for seat, n in self.won.items()})

    @property
    def standings(self) -> list[tuple[Seat, int, int]]:
        """Seat, wins and games, with the most wins first."""
        seats = sorted(self.played, key=lambda seat: (-self.won[seat], self.played[seat], seat))
        return [(seat, self.won[seat], self.played[seat]) for seat in seats]
