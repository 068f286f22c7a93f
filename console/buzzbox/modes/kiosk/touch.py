"""Gives a kiosk's touch screen its menus: the games, how many play, and the ways on.

The screen has a *pad* for each player, which is seated as a phone is. The first pad's view carries
the menus, for whoever touches them.
"""

from collections.abc import Sequence

from buzzbox.modes.kiosk.language import UseLanguage
from buzzbox.modes.kiosk.mode import KioskMode, Phase, StillHere
from buzzbox.modes.kiosk.scene import Step, TouchMenu, Way, spoken_languages
from buzzbox.modes.scenes import cover
from buzzbox.modes.signing import OpenSigning
from buzzbox.session import commands
from buzzbox.session.commands import Command
from buzzbox.session.match import Stage
from buzzbox.session.mode import Mode, Views
from buzzbox.session.session import Session
from buzzbox_engines.events import Seat
from buzzbox_engines.play import AnyGame
from buzzbox_engines.views import Item, Menu, SceneData, View
from buzzbox_engines.words import plain


class PickGame(Command, frozen=True):
    """Asks how many will play this game. With none, it lists the games."""

    game: str = ""


class PickPlayers(Command, frozen=True):
    """Starts the game that was picked, on the first so many pads."""

    count: int


class GoOn(Command, frozen=True):
    """Leaves a pause, a result or a menu. At one screen, nobody need be waited for."""

    way: Way


class TouchMode(Mode):
    """Lays the menus over the kiosk's views, and does what is touched."""

    def __init__(self, session: Session, kiosk: KioskMode) -> None:
        self._session, self._kiosk = session, kiosk
        self._buttons: list[Command] = []

    def handle(self, command: Command, seat: Seat) -> bool:
        session, kiosk, pads = self._session, self._kiosk, self._pads
        if seat not in pads:
            return False
        match command:
            case UseLanguage(code):
                kiosk.choose(None, seat, code)
            case PickGame(name):
                kiosk.choose(next((g for g in kiosk.offer.games if g.id == name), None), seat)
            case PickPlayers(count):
                kiosk.begin(pads[:count])
            case commands.Pause() if seat in session.people:
                session.send(command)  # as the host, since one button serves them all
            case GoOn("go on") if kiosk.phase is Phase.ASKING:
                session.send(StillHere(), seat)
            case GoOn("go on"):
                session.send(commands.Resume())
            case GoOn("again"):
                session.send(commands.Rematch())
            case GoOn("sign") if signers := self._signers:
                session.send(OpenSigning(), signers[0])
            case GoOn("games"):
                kiosk.choose(None, seat)
            case GoOn("stop"):
                kiosk.end_the_visit()
            case _:
                return False
        return True

    def views(self) -> Views | None:
        if not (pads := self._pads) or self._kiosk.signing.signers & {*pads}:
            return None
        self._buttons = []
        if (data := self._menu(pads)) is None:
            return None
        menu = Menu("touch", tuple(Item(plain(""), each) for each in self._buttons))
        return self._kiosk.views() | {
            pads[0]: View(menu=menu, scene=SceneData("touch", lambda: data))
        }

    @property
    def _pads(self) -> tuple[Seat, ...]:
        return self._session.capabilities.touch if self._kiosk.settings.touch else ()

    @property
    def _signers(self) -> list[Seat]:
        return [score.seat for score in self._session.memory.unsigned if score.seat in self._pads]

    def _menu(self, pads: tuple[Seat, ...]) -> TouchMenu | None:
        kiosk, match = self._kiosk, self._session.match
        is_theirs = pads[0] in self._session.people
        if kiosk.phase is Phase.ATTRACTING:
            return self._games("dark" if kiosk.is_quiet else "attract", pads)
        if kiosk.phase is Phase.CHOOSING:
            return self._players(kiosk.picked, pads) if kiosk.picked else self._games("games", pads)
        if kiosk.phase is Phase.ASKING and not is_theirs:
            return self._games("attract", pads)
        if kiosk.phase is Phase.ASKING:
            ways = self._ways("go on", "games")
            return TouchMenu("asking", anywhere=ways[0][1], ways=ways)
        if is_theirs and match and match.stage is Stage.PAUSED:
            return TouchMenu("paused", ways=self._ways("go on", "games", "stop"))
        if is_theirs and match and match.stage is Stage.DONE:
            sign: Sequence[Way] = ("sign",) if self._signers else ()
            return TouchMenu("result", ways=self._ways("again", *sign, "games", "stop"))
        return None

    def _games(self, step: Step, pads: tuple[Seat, ...]) -> TouchMenu:
        kiosk = self._kiosk
        games = [setup.game for setup in kiosk.offer.playable(pads[:1])]
        on_show = next((g.id for g in games if g.id == kiosk.on_show and step != "dark"), "")
        languages = spoken_languages(kiosk.languages if len(kiosk.languages) > 1 else ())
        return TouchMenu(
            step,
            anywhere=self._button(PickGame(on_show)),
            games=tuple((cover(game), self._button(PickGame(game.id))) for game in games),
            languages=tuple((each, self._button(UseLanguage(each.code))) for each in languages),
        )

    def _players(self, game: AnyGame, pads: tuple[Seat, ...]) -> TouchMenu:
        counts = range(1, min(len(pads), game.seats[-1]) + 1)
        players = tuple((pads[:count], self._button(PickPlayers(count))) for count in counts)
        back: Way = "games" if len(self._kiosk.offer.playable(pads[:1])) > 1 else "stop"
        return TouchMenu("players", players=players, ways=self._ways(back))

    def _ways(self, *ways: Way) -> tuple[tuple[Way, str], ...]:
        return tuple((way, self._button(GoOn(way))) for way in ways)

    def _button(self, command: Command) -> str:
        """Puts a command in the pad's menu, which is all that a page may ask for by its id."""
        if command not in self._buttons:
            self._buttons.append(command)
        return command.id
