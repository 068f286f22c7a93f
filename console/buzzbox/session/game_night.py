"""An evening with a lobby between its games."""

from contextlib import suppress
from dataclasses import replace

from buzzbox.i18n.languages import LANGUAGES
from buzzbox.modes.lobby import state as lobby_rules
from buzzbox.session.attendance import IDLE_AFTER_US
from buzzbox.session.boards import scores_item
from buzzbox.session.evening import Evening
from buzzbox.session.foyer import chosen_setup, lobby_views
from buzzbox.session.intervals import AGAIN, LOBBY, QUIT, REMATCH, SIGN, pause_hint, somebody_left
from buzzbox.session.match import Match, Stage
from buzzbox.session.memory import Unfinished
from buzzbox.session.notices import Hint
from buzzbox.session.setup import Setup
from buzzbox_engines.events import JOIN, SECOND, Act, Seat
from buzzbox_engines.options import SetupError
from buzzbox_engines.play import AnyGame
from buzzbox_engines.views import Item, View
from buzzbox_engines.words import say


class GameNight(Evening):
    _last_game: AnyGame | None = None

    @property
    def hints(self) -> list[Hint]:
        """A table that has long waited for someone is told the way out."""
        if not self.running or len(self.people) < 2:
            return super().hints
        stalled_us = self.pressed_us + IDLE_AFTER_US
        way_out = Hint(pause_hint(self.lobby.capabilities), stalled_us, stalled_us + 10 * SECOND)
        return [*super().hints, way_out]

    def start(self, setup: Setup, at_us: int) -> None:
        super().start(setup, at_us)
        self._last_game, self._hint = setup.game, None

    def _between_games(self, band_us: int) -> dict[Seat, View]:
        return lobby_views(self.lobby, self.memory, band_us, self._last_game)

    def _come_or_go(self, act: Act) -> None:
        super()._come_or_go(act)
        if act.action == JOIN and self.match is None:
            empty = self.lobby.capabilities.keys.keys() - self.lobby.people
            self._hint = Hint.at(act.at_us, say("others: press to join")) if empty else None

    def _act_between_games(self, act: Act) -> None:
        self._hint = None
        if setup := chosen_setup(self.lobby, self.memory, act.action, act.seat):
            with suppress(SetupError):  # the menu entry is already saying why not
                self.start(setup, act.at_us)
        elif act.action.name == "take-up" and self.memory.unfinished:
            self._take_up(self.memory.unfinished, act.at_us)
        elif act.action.name == "language":
            self.memory.choose_language(LANGUAGES[str(act.action.value)])
        elif act.action.name == "service":
            self._open_the_service_menu()
        elif act.action.name == "off":
            self._switch_off()
        else:
            self.lobby = lobby_rules.step(self.lobby, act.seat, act.action)

    def _ways_on(self, match: Match) -> tuple[Item, ...]:
        if match.stage is not Stage.DONE:
            return (*somebody_left(match), QUIT)
        if match.setup.game.takes_a_class:  # which is no contest
            return (AGAIN, LOBBY)
        scores = scores_item(self.memory.tally, self.memory.high_scores, self.memory.today)
        return (REMATCH, *[SIGN][: len(self._chronicle.unsigned)], scores, LOBBY)

    def _play_again(self, match: Match, at_us: int) -> None:
        options = {**match.setup.options, **match.setup.game.kept(match.state.inner)}
        for setup in self.lobby.rematches(replace(match.setup, options=options)):
            with suppress(SetupError):
                self.start(setup, at_us)
                break

    def _take_up(self, unfinished: Unfinished, at_us: int) -> None:
        setup, seed = unfinished.setup, unfinished.seed
        opening = setup.start(self.lobby.capabilities, seed)
        match = Match.begin(setup, opening, seed, at_us).after(unfinished.events)
        self._chronicle.take_up(match, unfinished)
        self.lobby = replace(self.lobby, people=tuple(sorted({*self.people, *match.setup.people})))
        self._last_game = setup.game
        self._take(match.resumed(at_us).paused(at_us))
