"""An evening with no lobby: it attracts, gathers whoever presses, plays, and goes back."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from buzzbox.core.capabilities import Capabilities
from buzzbox.core.display import Brightness, Levels
from buzzbox.core.lane import earliest
from buzzbox.modes.kiosk import screens
from buzzbox.modes.kiosk.attract import first_playable, for_visitors, playable, slides
from buzzbox.modes.lobby.state import Lobby
from buzzbox.session.boards import Body
from buzzbox.session.evening import Evening
from buzzbox.session.intervals import AGAIN, SIGN, somebody_left
from buzzbox.session.match import Match, Stage
from buzzbox.session.memory import Memory
from buzzbox.session.notices import Hint
from buzzbox.session.records import Ending
from buzzbox.session.setup import Setup
from buzzbox_engines.events import HOST, JOIN, LEAVE, SECOND, Act, Seat
from buzzbox_engines.play import AnyGame
from buzzbox_engines.views import Item, View
from buzzbox_engines.words import say

GATHER_US = 6 * SECOND
RULE_CARD_US = 4 * SECOND
DESERTED_AFTER_US = 10 * SECOND
ASK_AFTER_US = 30 * SECOND
GIVE_UP_AFTER_US = 45 * SECOND
LOOK_AT_THE_CLOCK_US = 60 * SECOND


class Phase(Enum):
    ATTRACTING = auto()
    GATHERING = auto()
    TEACHING = auto()
    PLAYING = auto()
    ASKING = auto()


class Kiosk(Evening):
    def __init__(
        self,
        capabilities: Capabilities,
        games: Sequence[AnyGame],
        seed: int,
        memory: Memory,
        at_us: int,
    ) -> None:
        super().__init__(Lobby(capabilities), seed, memory=memory)
        self._games, self._slides = games, slides(games, capabilities, memory)
        self._cards: Sequence[Body] = ()  # the rules that are still to be shown
        self.phase = Phase.ATTRACTING
        self._drift = self._until_us = 0
        self._leave(at_us)

    @property
    def due_us(self) -> int | None:
        return super().due_us if self._aside else earliest(self._own_due_us(), super().due_us)

    @property
    def members(self) -> tuple[Seat, ...]:
        """A passer-by must not stop a stranger's game. A deserted one times out instead."""
        return self.people

    def levels(self, now_us: int) -> Levels:
        if self.idle:
            return Levels(
                Brightness.DARK if self._quiet else Brightness.DIM, volume=0, drift=self._drift
            )
        silent = self._quiet and self.phase is not Phase.ATTRACTING
        return Levels(Brightness.FULL, 0 if silent else self.memory.settings.volume)

    def views(self, band_us: int) -> dict[Seat, View]:
        if self._aside or self.phase is Phase.PLAYING:
            views = super().views(band_us)
            for seat in () if self._aside else {*self.lobby.people} - {*self.people}:
                views[seat] = replace(
                    views[seat], bindings=screens.PLAY
                )  # the others may have gone
        else:
            views = self._between_games(band_us)
        return views if self._aside and not self.match else views | {HOST: screens.HOSTS}

    def pressed(self, seat: Seat, at_us: int) -> None:
        """Those who are waiting for a game must not keep a deserted one going."""
        if self.match is None or seat in (HOST, *self.people):
            super().pressed(seat, at_us)

    def tick(self, at_us: int, band_us: int) -> None:
        if self._aside or at_us < self._own_due_us():
            super().tick(at_us, band_us)
            if self.idle and self.match and self.match.stage is Stage.DONE:
                self._leave(at_us)
        elif self.phase is Phase.GATHERING:
            self._teach(at_us)
        elif self.phase is Phase.TEACHING:
            self._cards, self._until_us = self._cards[1:], at_us + RULE_CARD_US
            if not self._cards:
                self._play(at_us)
        elif self.phase is Phase.PLAYING and self.match and not self.match.state.over:
            self.phase = Phase.ASKING
            self.pause(at_us)
        else:
            self._leave(at_us)

    def act(self, act: Act) -> None:
        if act.action.name == "service":
            self._leave(act.at_us)
            self.match, self._hint, self._until_us = None, None, act.at_us
            self._open_the_service_menu()
        elif act.action == screens.HERE and self.match and act.seat in self.people:
            self.phase = Phase.PLAYING
            if self.match.stage is Stage.PAUSED:
                self._resume(self.match, act.at_us)
        elif act.action in (JOIN, screens.HERE) and self._is_free(act.at_us):
            self._gather(self._game, (act.seat,), act.at_us)
        elif act.action == screens.ANOTHER.action and self.phase is not Phase.ATTRACTING:
            following = self._games[(self._games.index(self._game) + 1) % len(self._games)]
            self._gather(following, self.lobby.people, act.at_us)
        elif self.phase is not Phase.ASKING or act.action == LEAVE:
            super().act(act)

    def _led_by_the_host(self) -> bool:
        return False  # an open host's page only looks on

    def _between_games(self, band_us: int) -> dict[Seat, View]:
        match self.phase:
            case Phase.ASKING:
                return dict.fromkeys(self.lobby.capabilities.viewers, screens.STILL_THERE)
            case Phase.GATHERING:
                return screens.gathering(self.lobby, self._game, choice=self._has_a_choice())
            case Phase.TEACHING:
                return screens.teaching(self.lobby, self._cards[0])
        return screens.attracting(self.lobby.capabilities, self._slide, self.match)

    def _act_between_games(self, act: Act) -> None:
        if act.action == screens.SKIP and self.phase is Phase.TEACHING:
            self._play(act.at_us)

    def _ways_on(self, match: Match) -> tuple[Item, ...]:
        if match.stage is not Stage.DONE:
            return (*somebody_left(match), screens.STOP)
        sign = [SIGN][: len(self._chronicle.unsigned)]
        return (*sign, AGAIN, *[screens.ANOTHER] * self._has_a_choice(), screens.STOP)

    def _play_again(self, match: Match, at_us: int) -> None:
        self._play(at_us)

    def _own_due_us(self) -> int:
        patience_us = {Phase.PLAYING: ASK_AFTER_US, Phase.ASKING: GIVE_UP_AFTER_US}
        if self.phase in patience_us:
            return self.pressed_us + patience_us[self.phase]
        return self._until_us

    def _is_free(self, at_us: int) -> bool:
        """Whether a newcomer may have the box."""
        if self.phase is Phase.PLAYING:
            return not self.running and at_us > self.pressed_us + DESERTED_AFTER_US
        return self._aside is None and self.phase in (Phase.ATTRACTING, Phase.ASKING)

    def _has_a_choice(self) -> bool:
        return len(playable(self._games, self.lobby.capabilities, self.lobby.people)) > 1

    def _gather(self, game: AnyGame, people: tuple[Seat, ...], at_us: int) -> None:
        super()._leave(at_us)
        self.phase, self._until_us = Phase.GATHERING, at_us + GATHER_US
        self.lobby, self._game = replace(self.lobby, people=people), game
        self._fit_the_game()

    def _teach(self, at_us: int) -> None:
        if setup := self._fit_the_game():
            self._cards = setup.game.how_to_play(setup.game.read_options(setup.options))
            self.phase, self._until_us = Phase.TEACHING, at_us + RULE_CARD_US
        else:
            self._leave(at_us)

    def _play(self, at_us: int) -> None:
        if setup := self._fit_the_game():
            self.phase, self.pressed_us = Phase.PLAYING, at_us
            self.start(setup, at_us)
        else:
            self._leave(at_us)

    def _fit_the_game(self) -> Setup | None:
        setup = first_playable(self._games, self._game, self.lobby.capabilities, self.lobby.people)
        self._game = setup.game if setup else self._game
        return setup

    def _leave(self, at_us: int, ending: Ending = "abandoned") -> None:
        """Whatever was on, the next slide follows."""
        super()._leave(at_us, ending)
        self.phase, self.lobby = Phase.ATTRACTING, replace(self.lobby, people=())
        self._quiet = self.memory.settings.is_quiet_at(self.memory.calendar.now().hour)
        self._slide, self._drift = next(self._slides), self._drift + 1
        if self._slide.body is None and (self._quiet or ending == "failed"):
            self._slide = next(self._slides)
        self._game = self._slide.game
        self._until_us = at_us + (LOOK_AT_THE_CLOCK_US if self._quiet else self._slide.length_us)
        if self._slide.body is None:
            self.start(for_visitors(self._game, self.lobby.capabilities, ()), at_us)
            self._hint = Hint(say("Demo: press to play"), at_us, self._until_us)
