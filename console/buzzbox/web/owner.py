"""Works out what the host's page tells a kiosk's owner, in a kiosk and in the lobby alike."""

from collections.abc import Sequence
from typing import NamedTuple

from buzzbox.modes.kiosk import KioskMode
from buzzbox.modes.lobby import LobbyMode
from buzzbox.modes.welcome import welcome_scene
from buzzbox.packs.store import Pack, starters_for
from buzzbox.session.kiosk_settings import KioskSettings
from buzzbox.session.session import Session
from buzzbox.web import protocol
from buzzbox.web.renderer import PageRenderer
from buzzbox_engines.play import AnyGame


class OwnersView(NamedTuple):
    """Holds the kiosk's settings as they were last saved, and the games that it could offer."""

    settings: KioskSettings
    games: tuple[AnyGame, ...]
    starter: str
    fixed: bool = False
    fixed_pack: str = ""

    @staticmethod
    def of(session: Session, packs: Sequence[Pack]) -> "OwnersView":
        settings, starters = session.memory.kiosk, starters_for(session.memory.language.code, packs)
        starter = starters[0].name if starters else ""
        if kiosk := kiosk_in(session):
            return OwnersView(
                settings, tuple(kiosk.all_games), starter, kiosk.fixed, kiosk.fixed_pack
            )
        games = (g for mode in session.modes if isinstance(mode, LobbyMode) for g in mode.games)
        return OwnersView(settings, tuple(g for g in games if g.for_visitors is not None), starter)

    def desk(self, render: PageRenderer, brand: protocol.Brand | None) -> protocol.KioskDesk:
        games = [
            protocol.KioskGame(game.id, render.words(game.title), _has_secrets(game))
            for game in self.games
        ]
        welcome = render.scene(welcome_scene(self.games))
        return protocol.KioskDesk(
            self.settings, games, self.fixed, welcome, brand, self.starter, self.fixed_pack
        )


def _has_secrets(game: AnyGame) -> bool:
    return game.needs(game.read_options(game.for_visitors or {})).own_screens


def kiosk_in(session: Session) -> KioskMode | None:
    return next((mode for mode in session.modes if isinstance(mode, KioskMode)), None)
