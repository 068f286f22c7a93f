"""Defines what a kiosk's owner chooses: its name and look, its games, and its languages."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from buzzbox.i18n.languages import LANGUAGES
from buzzbox.session.commands import CommandError, HostCommand
from buzzbox_engines.play import AnyGame

ANY_LANGUAGE = ""
LONGEST_TITLE, LONGEST_WELCOME = 60, 200
QUESTIONS = range(1, 21)
PANEL_LOGO_WIDTH, PANEL_LOGO_HEIGHT = 48, 32
LOGO_NAME = re.compile(r"[0-9a-f]{32}\.(png|jpg|svg)")

_COLOUR = re.compile(r"#[0-9a-f]{6}")
_PANEL_ROW = re.compile(f"[#.]{{1,{PANEL_LOGO_WIDTH}}}")


class KioskSettings(Struct, frozen=True, omit_defaults=True):
    """Holds the owner's choices. Whatever is empty is left as Buzzbox has it."""

    title: dict[str, str] = {}  # by a language's code, with `ANY_LANGUAGE` for the rest
    welcome: dict[str, str] = {}
    logo: str = ""  # the name of its file
    panel_logo: tuple[str, ...] = ()  # the same in one bit, as rows of # and .
    background: str = ""  # as #rrggbb
    accent: str = ""
    games: tuple[str, ...] = ()  # their ids; with none, all that a kiosk can offer
    pack: str = ""  # the name of the quiz's pack
    questions: int = 5  # that one visit is asked
    languages: tuple[str, ...] = ()  # for a visitor to choose from; with none, the box's own
    touch: bool = False  # the TV's page is on a touch screen

    def title_in(self, code: str) -> str:
        return _in_language(self.title, code)

    def welcome_in(self, code: str) -> str:
        return _in_language(self.welcome, code)

    def chosen_from(self, games: Sequence[AnyGame]) -> Sequence[AnyGame]:
        """Returns the owner's games, or all of them if none of the owner's is left."""
        return [game for game in games if game.id in self.games] or games

    def check(self) -> None:
        """Raises `CommandError` for the first thing that is wrong."""
        _check_text("title", self.title, LONGEST_TITLE)
        _check_text("welcome", self.welcome, LONGEST_WELCOME)
        for code in {*self.title, *self.welcome} - {ANY_LANGUAGE} | {*self.languages}:
            if code not in LANGUAGES:
                raise CommandError(f"There is no language {code!r}.")
        for colour in filter(None, (self.background, self.accent)):
            if not _COLOUR.fullmatch(colour):
                raise CommandError(f"A colour is written like #1a2b3c, not {colour!r}.")
        if self.questions not in QUESTIONS:
            raise CommandError(f"A visit has 1 to {QUESTIONS[-1]} questions, not {self.questions}.")
        rows = self.panel_logo
        is_a_picture = len({*map(len, rows)}) <= 1 and all(map(_PANEL_ROW.fullmatch, rows))
        if len(rows) > PANEL_LOGO_HEIGHT or not is_a_picture:
            raise CommandError("That logo cannot be drawn on a panel.")
        if self.logo and not LOGO_NAME.fullmatch(self.logo):
            raise CommandError(f"There is no logo {self.logo!r}.")


class SetUpKiosk(HostCommand, frozen=True):
    """Replaces the kiosk's settings. A visit that has begun ends with the old ones."""

    settings: KioskSettings


def _in_language(texts: Mapping[str, str], code: str) -> str:
    return texts.get(code) or texts.get(ANY_LANGUAGE, "")


def _check_text(name: str, texts: Mapping[str, str], longest: int) -> None:
    for text in texts.values():
        if len(text) > longest:
            raise CommandError(f"The {name} has {len(text)} letters. The most is {longest}.")
