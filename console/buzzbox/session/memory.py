"""Holds what outlasts a game: settings, high scores and the keys' wear. It never reads a disk."""

from calendar import monthrange
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from msgspec import to_builtins

from buzzbox.core.display import LOUDEST
from buzzbox.core.edges import Switch
from buzzbox.i18n.languages import ENGLISH, LANGUAGES, Language
from buzzbox.session import commands, events
from buzzbox.session.commands import Command, CommandError
from buzzbox.session.events import Event, Record
from buzzbox.session.kiosk_settings import KioskSettings, SetUpKiosk
from buzzbox.session.players import Standing
from buzzbox.session.saved_table import SavedTable
from buzzbox.session.setup import Setup
from buzzbox_engines.events import Event as GameEvent
from buzzbox_engines.events import Seat
from buzzbox_engines.words import Message, say

PLACES = 5
UNSIGNED = "---"
LONG_UNUSED_GAMES = 50
SETTINGS = {
    **dict.fromkeys(("volume", "music", "effects", "voice"), range(LOUDEST + 1)),
    **dict.fromkeys(("quiet_from", "quiet_until"), range(24)),
    "cue_by_sound": range(2),
}


class LocalTime(NamedTuple):
    """Holds the date on the wall. It labels things, and never orders or times them: it may jump."""

    year: int
    month: int
    day: int
    hour: int
    minute: int

    @property
    def date(self) -> str:
        return f"{self.year:04}-{self.month:02}-{self.day:02}"

    @property
    def days_in_the_month(self) -> int:
        return monthrange(self.year, self.month)[1]

    @property
    def exists(self) -> bool:
        return (
            1 <= self.year <= 9999
            and 1 <= self.month <= 12
            and 1 <= self.day <= self.days_in_the_month
            and 0 <= self.hour < 24
            and 0 <= self.minute < 60
        )

    def __str__(self) -> str:
        return f"{self.date} {self.hour:02}:{self.minute:02}"


class Calendar(Protocol):
    """Tells and sets the date."""

    @property
    def is_set(self) -> bool:
        """Whether a person, a network or a battery has told it the date since the power came on."""

    def now(self) -> LocalTime: ...

    def set(self, time: LocalTime) -> None: ...


class StoppedCalendar:
    """Stands in for the calendar in virtual time. It moves only when it is set."""

    is_set = True

    def __init__(self) -> None:
        self._time = LocalTime(2026, 1, 1, 12, 0)

    def now(self) -> LocalTime:
        return self._time

    def set(self, time: LocalTime) -> None:
        self._time = time


class Journal(Protocol):
    """Saves a session's records."""

    @property
    def trouble(self) -> Message | None:
        """What the screens should say about it."""

    @property
    def saving_marks(self) -> int | None:
        """While marks are on their way to the disk, a number that changes as it makes progress."""

    def write(self, record: Record) -> None:
        """Takes a record without ever waiting."""

    def write_marks(self, record: Record) -> None:
        """Takes what the next record, a step, has marked. The two are committed as one, at once."""


class NoJournal:
    """Stands in for the journal on a box that saves nothing."""

    trouble = saving_marks = None

    def write(self, record: Record) -> None:
        if isinstance(record, events.Failed):
            raise record.error  # with no log, it would be lost

    def write_marks(self, record: Record) -> None:
        pass


@dataclass(frozen=True)
class Settings:
    """Holds what the service menu sets. `SETTINGS` has the values that each may take."""

    volume: int = LOUDEST
    quiet_from: int = 0  # hours; equal ones mean never
    quiet_until: int = 0
    music: int = LOUDEST  # these three are shares of `volume`
    effects: int = LOUDEST
    voice: int = LOUDEST
    cue_by_sound: int = 0  # 1 if races are to start with a sound, even where there is a light

    @property
    def has_quiet_hours(self) -> bool:
        return self.quiet_from != self.quiet_until

    def is_quiet_at(self, hour: int) -> bool:
        return (hour - self.quiet_from) % 24 < (self.quiet_until - self.quiet_from) % 24


class Score(NamedTuple):
    """Holds one entry on a board of high scores."""

    game: str
    rank: int  # the lowest is best: a time, or minus the points
    day: str
    seat: Seat
    initials: str = UNSIGNED


class HighScores:
    """Holds the boards of today and of all time. Of two equals, the earlier leads."""

    def __init__(self, oldest_first: Iterable[Score] = ()) -> None:
        self._scores = list(oldest_first)

    def __bool__(self) -> bool:
        return bool(self._scores)

    def best(self, game: str, day: str | None = None) -> list[Score]:
        scores = (s for s in self._scores if s.game == game and day in (None, s.day))
        return sorted(scores, key=lambda score: score.rank)[:PLACES]

    def enter(self, scores: Sequence[Score], today: str) -> list[Score]:
        """Returns those that won a place, best first."""
        self._scores += scores
        games = {score.game for score in self._scores}
        placed = {id(s) for game in games for day in (None, today) for s in self.best(game, day)}
        self._scores = [score for score in self._scores if id(score) in placed]
        return sorted(score for score in scores if id(score) in placed)

    def sign(self, score: Score, initials: str) -> Score:
        signed = score._replace(initials=initials)
        self._scores = [signed if each is score else each for each in self._scores]
        return signed

    @property
    def names(self) -> list[str]:
        return sorted({score.initials for score in self._scores} - {UNSIGNED})

    def remove_initials(self, initials: str) -> None:
        for score in [each for each in self._scores if each.initials == initials]:
            self.sign(score, UNSIGNED)


class KeyHealth:
    """Tracks which keys are broken, or may be. Disuse is counted in games: dates may be wrong."""

    def __init__(self, games_unused: Mapping[Switch, int] | None = None) -> None:
        self.games_unused = Counter(games_unused or {})
        self._times_faulty: Counter[Switch] = Counter()
        self._faulty: frozenset[Switch] = frozenset()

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


class SavedMatch(NamedTuple):
    """Holds a game that was cut off, with the players' wins until then."""

    game_id: int
    setup: Setup
    seed: int
    events: tuple[GameEvent, ...]
    standings: Sequence[Standing]
    phone_seats: frozenset[Seat] = frozenset()  # with those of latecomers, and of people who left


@dataclass
class Memory:
    """Holds all that a box recalls as it starts, and carries out the commands that change it."""

    journal: Journal = field(default_factory=NoJournal)
    calendar: Calendar = field(default_factory=StoppedCalendar)
    settings: Settings = field(default_factory=Settings)
    kiosk: KioskSettings = field(default_factory=KioskSettings)
    high_scores: HighScores = field(default_factory=HighScores)
    unsigned: list[Score] = field(default_factory=list)  # kept through rematches, best first
    last_initials: dict[Seat, str] = field(default_factory=dict)
    wear: KeyHealth = field(default_factory=KeyHealth)
    unfinished: SavedMatch | None = None
    night: object = None  # one that was cut off, as `modes/night/` had it kept
    table: SavedTable | None = None  # until it has come back, or has been given up
    learned: set[str] = field(default_factory=set)  # the games that this table has been offered
    language: Language = ENGLISH
    box_language: Language = ENGLISH  # what box.toml says

    @property
    def today(self) -> str:
        return self.calendar.now().date

    @property
    def is_quiet(self) -> bool:
        """Whether these are the quiet hours. The calendar is read only if there are any."""
        settings = self.settings
        return settings.has_quiet_hours and settings.is_quiet_at(self.calendar.now().hour)

    def enter_scores(self, ended: events.GameEnded) -> list[Event]:
        today = self.today
        scores = [Score(ended.game, rank, today, seat) for seat, rank in ended.ranks.items()]
        placed, board = self.high_scores.enter(scores, today), self.high_scores.best
        still_placed = (each for each in self.unsigned if each in board(each.game, each.day))
        self.unsigned = sorted([*still_placed, *placed])
        return [events.ScoreEntered(*score) for score in placed]

    def handle(self, command: Command) -> Event | None:
        """Returns what happened, or None if the command is not about what is remembered."""
        match command:
            case commands.ChangeSetting(name, value):
                if value not in SETTINGS.get(name, ()):
                    raise CommandError(f"{name} cannot be set to {value}.")
                self.settings = replace(self.settings, **{name: value})
                return events.SettingChanged(name, value)
            case SetUpKiosk(kiosk):
                kiosk.check()
                self.kiosk = kiosk
                return events.SettingChanged("kiosk", to_builtins(kiosk))
            case commands.SetLanguage(code):
                if code not in LANGUAGES:
                    raise CommandError(f"There is no language {code!r}.")
                self.language = LANGUAGES[code]
                # It lasts until box.toml names another: the last to be changed wins.
                return events.SettingChanged("language", {self.box_language.code: code})
            case commands.SetDate(year, month, day, hour, minute):
                if not (time := LocalTime(year, month, day, hour, minute)).exists:
                    raise CommandError(f"There is no such time as {time}.")
                self.calendar.set(time)
                return events.DateSet(str(time))
            case commands.SignScore(seat, initials):
                if not (score := next((s for s in self.unsigned if s.seat == seat), None)):
                    raise CommandError(f"Seat {seat} has no score to sign.")
                self.unsigned.remove(score)
                self.last_initials[seat] = initials
                return events.ScoreEntered(*self.high_scores.sign(score, initials))
            case commands.RemoveInitials(initials):
                self.high_scores.remove_initials(initials)
                return events.InitialsRemoved(initials)
            case commands.ClearScores():
                self.high_scores = HighScores()
                return events.ScoresCleared()
        return None
