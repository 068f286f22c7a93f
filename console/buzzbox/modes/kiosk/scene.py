"""Says what the pages draw for a kiosk's visitors: languages, a touch screen's menus, a result."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from buzzbox.i18n.languages import Language
from buzzbox.modes.scenes import Cover
from buzzbox_engines.events import Seat
from buzzbox_engines.words import Message

Step = Literal["attract", "dark", "games", "players", "asking", "paused", "result"]
Way = Literal["go on", "again", "sign", "games", "stop"]


class SpokenLanguage(NamedTuple):
    """Holds a language's code, and its name in itself."""

    code: str
    name: str


class Languages(NamedTuple):
    """Holds the languages of a visit on keys, and which is marked."""

    languages: tuple[SpokenLanguage, ...]
    at: int
    has_a_key_each: bool


class TouchMenu(NamedTuple):
    """Holds a touch screen's buttons. Each comes with the id of what it does."""

    step: Step
    anywhere: str | None = None  # what a touch on the show itself does
    games: tuple[tuple[Cover, str], ...] = ()
    players: tuple[tuple[tuple[Seat, ...], str], ...] = ()
    languages: tuple[tuple[SpokenLanguage, str], ...] = ()
    ways: tuple[tuple[Way, str], ...] = ()


class ReportCard(NamedTuple):
    """Holds how one visitor did in a quiz, and what that earns them."""

    seat: Seat
    marks: tuple[bool, ...]
    score: Message | None
    title: Message
    reason: Message
    has_won: bool


class ReportCards(NamedTuple):
    """Holds the result of a quiz, best first."""

    cards: tuple[ReportCard, ...]


def spoken_languages(languages: Iterable[Language]) -> tuple[SpokenLanguage, ...]:
    return tuple(SpokenLanguage(each.code, each.name) for each in languages)
