"""An evening at the box: the lobby, a match, and the way from one to the other."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from buzzbox.fittings import Output
from buzzbox.lobby import state as lobby_rules
from buzzbox.lobby.menu import join_view, lobby_menu, welcome_view
from buzzbox.lobby.setup import Setup
from buzzbox.lobby.state import Lobby
from buzzbox.table.intervals import match_view
from buzzbox.table.match import Match, Stage
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Cue, Outcome
from buzzbox_engines.events import HOST, TABLE, Act, Event, Fact, Seat
from buzzbox_engines.options import SetupError
from buzzbox_engines.play import AnyGame
from buzzbox_engines.registry import game_named
from buzzbox_engines.views import View


class Evening:
    def __init__(
        self, lobby: Lobby, seed: int, on_fact: Callable[[Fact], None] = lambda fact: None
    ) -> None:
        self.lobby = lobby
        self.match: Match | None = None
        self.switched_off = False
        self._seed = seed
        self._on_fact = on_fact
        self._last_game: AnyGame | None = None

    @property
    def running(self) -> Match | None:
        return self.match if self.match and self.match.stage is Stage.RUNNING else None

    @property
    def racing(self) -> tuple[Seat, ...]:
        return self.running.state.inner.racing if self.running else ()

    @property
    def cues(self) -> tuple[Cue, ...]:
        return self.running.state.cues if self.running else ()

    @property
    def secret(self) -> bool:
        return self.running is not None and self.running.setup.needs.own_screens

    @property
    def due_us(self) -> int | None:
        return self.match.due_us if self.match else None

    @property
    def people(self) -> tuple[Seat, ...]:
        return self.match.setup.people if self.match else self.lobby.people

    @property
    def bots(self) -> tuple[Seat, ...]:
        return self.match.setup.bots if self.match else ()

    def views(self, band_us: int) -> dict[Seat, View]:
        viewers = (TABLE, HOST, *self.lobby.fittings.keys)
        if self.match:
            return self._match_views(self.match, viewers)
        shared = welcome_view(self.lobby)
        if self.people:
            shared = View(menu=lobby_menu(self.lobby, band_us, self._last_game))
        inside = (TABLE, HOST, *self.people)
        return {viewer: shared if viewer in inside else join_view(viewer) for viewer in viewers}

    def _match_views(self, match: Match, viewers: tuple[Seat, ...]) -> dict[Seat, View]:
        fittings, people = self.lobby.fittings, self.people
        views = {viewer: match_view(match, viewer, fittings) for viewer in viewers}
        if self.secret and people and Output("screen", people[0]) not in fittings.outputs:
            # One person against bots has nothing to hide from the table, and borrows its screen.
            table = views[TABLE]
            views[TABLE] = replace(views[people[0]], sound=table.sound, lamp=table.lamp)
        return views

    def start(self, setup: Setup, at_us: int) -> None:
        """Raises `SetupError` if this box cannot play it."""
        state, facts = setup.start(self.lobby.fittings, self._seed)
        self._take(Outcome(Match.begin(setup, state, self._seed, at_us), facts))
        self._seed, self._last_game = Dice(self._seed).word(), setup.game

    def tick(self, band_us: int) -> None:
        if self.match:
            self._take(self.match.tick(band_us))

    def tell(self, event: Event) -> None:
        if self.match:
            self._take(self.match.step(event))

    def pause(self, match: Match, at_us: int) -> None:
        """Goes back to `match`, which is how the game stood at `at_us`."""
        self._take(match.paused(at_us))

    def act(self, act: Act) -> None:
        if self.match is None:
            self._in_the_lobby(act)
        elif act.seat in (HOST, *self.people):
            self._in_the_match(self.match, act)

    def _in_the_lobby(self, act: Act) -> None:
        if act.action.name == "start":
            with suppress(SetupError):  # the menu entry is already saying why not
                self.start(self.lobby.setup(game_named(str(act.action.value))), act.at_us)
        elif act.action.name == "off":
            self.switched_off = True
        else:
            self.lobby = lobby_rules.step(self.lobby, act.seat, act.action)

    def _in_the_match(self, match: Match, act: Act) -> None:
        match match.stage, act.action.name:
            case Stage.PAUSED | Stage.DONE, "lobby":
                self.match = None
            case Stage.DONE, "rematch":
                options = {**match.setup.options, **match.setup.game.kept(match.state.inner)}
                self.start(replace(match.setup, options=options), act.at_us)
            case Stage.PAUSED, "resume":
                self.match = match.resumed(act.at_us)
            case Stage.PAUSED, _ if act.action in match.state.view(HOST).actions:
                self._take(match.host_does(act.action, act.at_us))
            case _:
                self.tell(act)

    def _take(self, outcome: Outcome[Match]) -> None:
        self.match = outcome.state
        for fact in outcome.facts:
            self._on_fact(fact)
