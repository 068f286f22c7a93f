"""Which keys are broken, or may be. Disuse is counted in games, since the date may be wrong."""

from collections import Counter
from collections.abc import Iterable, Mapping

from buzzbox.core.edges import Switch
from buzzbox_engines.words import Message, say

LONG_UNUSED_GAMES = 50


class Wear:
    def __init__(self, games_unused: Mapping[Switch, int] | None = None) -> None:
        self.games_unused = Counter(games_unused or {})
        self._times_faulty: Counter[Switch] = Counter()
        self._faulty: frozenset[Switch] = frozenset()

    def pressed(self, switch: Switch) -> None:
        self.games_unused.pop(switch, None)

    def game_begun(self, switches: Iterable[Switch]) -> None:
        self.games_unused.update(switches)

    def see_faulty(self, switches: Iterable[Switch]) -> None:
        before, self._faulty = self._faulty, frozenset(switches)
        self._times_faulty.update(self._faulty - before)

    def complaints(self, fitted: Iterable[Switch]) -> list[Message]:
        found = []
        for key in fitted:
            if key in self._faulty:
                found.append(say("{key} is stuck or chattering now", key=key.name))
            elif times := self._times_faulty[key]:
                found.append(say("{key} stuck or chattered: {times}x", key=key.name, times=times))
            elif (games := self.games_unused[key]) >= LONG_UNUSED_GAMES:
                found.append(say("{key}: no press in {games} games", key=key.name, games=games))
        return found
