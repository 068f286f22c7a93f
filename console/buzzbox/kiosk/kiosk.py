"""An evening with no lobby: it attracts, gathers whoever presses, plays, and goes back."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from buzzbox.fittings import Fittings
from buzzbox.kiosk import screens
from buzzbox.kiosk.attract import for_visitors, playable, slides
from buzzbox.lobby import state as lobby_rules
from buzzbox.lobby.state import Lobby
from buzzbox.memory.memory import Memory
from buzzbox.memory.records import Ending
from buzzbox.table.evening import Evening
from buzzbox.table.intervals import SIGN
from buzzbox.table.match import Match, Stage
from buzzbox.table.rest import Glow
from buzzbox.table.scene import Mood
from buzzbox.timing.lane import earliest
from buzzbox_engines.events import HOST, JOIN, LEAVE, SECOND, Act, Seat
from buzzbox_engines.play import AnyGame
from buzzbox_engines.views import Item, View

GATHER_US = 6 * SECOND
ASK_AFTER_US = 30 * SECOND
GIVE_UP_AFTER_US = 45 * SECOND
LOOK_AT_THE_CLOCK_US = 60 * SECOND


class Phase(Enum):
    ATTRACTING = auto()
    GATHERING = auto()
    PLAYING = auto()
    ASKING = auto()


class Kiosk(Evening):
    def __init__(
        self, fittings: Fittings, games: Sequence[AnyGame], seed: int, memory: Memory, at_us: int
    ) -> None:
        super().__init__(Lobby(fittings), seed, memory=memory)
        self._games, self._slides = games, slides(games, fittings, memory)
        self.phase = Phase.ATTRACTING
        self._drift = self._until_us = 0
        self._leave(at_us)

    @property
    def due_us(self) -> int | None:
        return super().due_us if self._aside else earliest(self._own_due_us(), super().due_us)

    def mood(self, now_us: int) -> Mood:
        if self.idle:
            return Mood(Glow.DARK if self._quiet else Glow.DIM, volume=0, drift=self._drift)
        silent = self._quiet and self.phase is not Phase.ATTRACTING
        return Mood(Glow.FULL, 0 if silent else self.memory.settings.volume)

    def views(self, band_us: int) -> dict[Seat, View]:
        fittings = self.lobby.fittings
        if self._aside or self.phase is Phase.PLAYING:
            views = super().views(band_us)
        elif self.phase is Phase.ASKING:
            views = dict.fromkeys(fittings.viewers, screens.STILL_THERE)
        elif self.phase is Phase.GATHERING:
            views = screens.gathering(self.lobby, self._slide.game)
        else:
            views = screens.attracting(fittings, self._slide, self.match)
        return views if self._aside and not self.match else views | {HOST: screens.HOSTS}

    def tick(self, at_us: int, band_us: int) -> None:
        if self._aside or at_us < self._own_due_us():
            super().tick(at_us, band_us)
        elif self.phase is Phase.GATHERING:
            self._play(at_us)
        elif self.phase is Phase.PLAYING:
            self.phase = Phase.ASKING
            if self.running:
                self.pause(self.running, at_us)
        else:
            self._leave(at_us)

    def act(self, act: Act) -> None:
        name = act.action.name
        if name == "service":
            self._leave(act.at_us)
            self.match, self._until_us = None, act.at_us
            self._open_the_service_menu()
        elif name == "here" and self.match:
            self.phase = Phase.PLAYING
            if self.match.stage is Stage.PAUSED:
                self.match = self.match.resumed(act.at_us)
        elif act.action == JOIN and self._aside is None:
            self._gather(act)
        elif name == "another" and self.match:
            self._play(act.at_us, after=self.match.setup.game)
        elif self._aside or self.phase is Phase.PLAYING or act.action == LEAVE:
            super().act(act)

    def _own_due_us(self) -> int:
        patience_us = {Phase.PLAYING: ASK_AFTER_US, Phase.ASKING: GIVE_UP_AFTER_US}
        if self.phase in patience_us:
            return self.pressed_us + patience_us[self.phase]
        return self._until_us

    def _ways_on(self, match: Match) -> tuple[Item, ...]:
        if match.stage is not Stage.DONE:
            return (screens.STOP,)
        others = len(playable(self._games, self.lobby.fittings, self.people)) > 1
        sign = [SIGN][: len(self._chronicle.unsigned)]
        return (*sign, screens.AGAIN, *[screens.ANOTHER][:others], screens.STOP)

    def _gather(self, act: Act) -> None:
        if self.phase is Phase.ATTRACTING:
            self.phase, self.match, self._until_us = Phase.GATHERING, None, act.at_us + GATHER_US
        self.lobby = lobby_rules.step(self.lobby, act.seat, act.action)

    def _play(self, at_us: int, after: AnyGame | None = None) -> None:
        """The game that was on show, or else the next that these people can play on this box."""
        first = self._games.index(after) + 1 if after else self._games.index(self._slide.game)
        in_turn = [*self._games[first:], *self._games[:first]]
        people = self.people
        while people and not (setups := playable(in_turn, self.lobby.fittings, people)):
            people = people[:-1]
        if not people:
            self._leave(at_us)
            return
        self.phase = Phase.PLAYING
        self.start(setups[0], at_us)

    def _leave(self, at_us: int, ending: Ending = "abandoned") -> None:
        """Whatever was on, the next slide follows."""
        super()._leave(at_us, ending)
        fittings = self.lobby.fittings
        self.phase, self.lobby = Phase.ATTRACTING, replace(self.lobby, people=())
        self._quiet = self.memory.settings.is_quiet_at(self.memory.calendar.now().hour)
        self._slide, self._drift = next(self._slides), self._drift + 1
        if self._slide.body is None and (self._quiet or ending == "failed"):
            self._slide = next(self._slides)
        self._until_us = at_us + (LOOK_AT_THE_CLOCK_US if self._quiet else self._slide.length_us)
        if self._slide.body is None:
            self.start(for_visitors(self._slide.game, fittings, ()), at_us)
