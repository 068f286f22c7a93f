"""All that the table remembers, and the journal that it tells of each change."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from buzzbox.i18n.languages import ENGLISH, Language
from buzzbox.session.dates import Calendar, StoppedCalendar
from buzzbox.session.records import Journal, Kept, NoJournal
from buzzbox.session.scores import HighScores, Tally
from buzzbox.session.setup import Setup
from buzzbox.session.wear import Wear
from buzzbox_engines.events import Event

LOUDEST = 3


@dataclass(frozen=True)
class Settings:
    volume: int = LOUDEST
    quiet_from: int = 0  # hours; equal ones mean never
    quiet_until: int = 0

    def is_quiet_at(self, hour: int) -> bool:
        return (hour - self.quiet_from) % 24 < (self.quiet_until - self.quiet_from) % 24


class Unfinished(NamedTuple):
    """A game that was cut off, and the evening that it was part of."""

    game_id: int
    setup: Setup
    seed: int
    events: tuple[Event, ...]
    tally: Tally


@dataclass
class Memory:
    journal: Journal = field(default_factory=NoJournal)
    calendar: Calendar = field(default_factory=StoppedCalendar)
    settings: Settings = field(default_factory=Settings)
    high_scores: HighScores = field(default_factory=HighScores)
    wear: Wear = field(default_factory=Wear)
    tally: Tally = field(default_factory=Tally)
    unfinished: Unfinished | None = None
    last_lesson: Setup | None = None
    lesson_was_last: bool = False  # no other game has been played since
    language: Language = ENGLISH
    box_language: Language = ENGLISH  # what box.toml says

    @property
    def today(self) -> str:
        return self.calendar.now().date

    def change_setting(self, name: str, value: int) -> None:
        self.settings = replace(self.settings, **{name: value})
        self.journal.write(Kept(name, value))

    def choose_language(self, language: Language) -> None:
        """It is remembered until box.toml names another: the last to be changed wins."""
        self.language = language
        self.journal.write(Kept("language", {self.box_language.code: language.code}))
