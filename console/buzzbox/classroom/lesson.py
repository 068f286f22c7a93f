"""Takes a class through a drill or a pack's quiz, as a mode, and keeps the records of both."""

import sqlite3
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from buzzbox.classroom.classes import Class, classes, pupils_of, record_answers
from buzzbox.classroom.forgetting import keep_erased
from buzzbox.classroom.needs import NEEDS_BY_KEY
from buzzbox.classroom.quizzes import MarkedQuestion, marked_in, record_marks, record_quiz
from buzzbox.classroom.unfinished import LessonBegan, keep_the_start, start_of
from buzzbox.core.capabilities import Capabilities, Output
from buzzbox.core.display import Hint
from buzzbox.modes.choices import ChoosePreset
from buzzbox.modes.game_menu import rules_label
from buzzbox.modes.lobby import LobbyEntries, LobbyMode
from buzzbox.modes.resuming import CarryOn
from buzzbox.modes.screens import Body
from buzzbox.packs.records import paper_in, takes_a_pack
from buzzbox.session import commands
from buzzbox.session.events import GameEnded, GamePaused, MatchOpened, MatchReopened, Record, Step
from buzzbox.session.memory import Memory
from buzzbox.session.mode import Mode
from buzzbox.session.session import Session
from buzzbox.session.setup import Content, Setup
from buzzbox.storage.history import game_numbered, latest_games
from buzzbox.storage.recall import keep, kept, playable_setup, saved_match
from buzzbox_engines.counting import Pupil
from buzzbox_engines.events import HOST, SECOND, Fact, Key, Seat
from buzzbox_engines.options import SetupError
from buzzbox_engines.play import AnyGame
from buzzbox_engines.views import Item
from buzzbox_engines.widgets import Name, Text, heading, note
from buzzbox_engines.words import say

WHY_IT_ENDED_US = 30 * SECOND


def takes_a_class(game: AnyGame) -> bool:
    return game.takes is not None and game.takes.kind == "pupils"


def suits_a_class(game: AnyGame) -> bool:
    """A drill takes the class itself, and a quiz has the pupils' names on its paper."""
    return takes_a_class(game) or takes_a_pack(game)


class SchoolClass(NamedTuple):
    """Holds a class with its pupils, and what each has practised of late."""

    id: int
    name: str
    pupils: tuple[Pupil, ...]

    @staticmethod
    def read(db: sqlite3.Connection, group: Class) -> "SchoolClass":
        return SchoolClass(*group, pupils_of(db, group.id))

    def as_content(self, only: Collection[int] = ()) -> Content:
        if not self.pupils:
            raise SetupError("That class has no pupils.")
        if not (pupils := tuple(each for each in self.pupils if not only or each.id in only)):
            raise SetupError("Those pupils are no longer in the class.")
        return Content(self.id, pupils, supervised=True)


def pupils_in(setup: Setup) -> Mapping[int, str]:
    """Gives the names, by id, of the class that plays. With no class there are none."""
    if paper := paper_in(setup):
        return paper.pupils
    return _names_in(setup.content) if setup.content and suits_a_class(setup.game) else {}


def class_in(setup: Setup) -> int | None:
    return setup.content.id if setup.content and pupils_in(setup) else None


def _names_in(school_class: Content) -> dict[int, str]:
    pupils = school_class.value
    return {pupil.id: pupil.name for pupil in pupils} if isinstance(pupils, tuple) else {}


def _sat_by(school_class: Content, dealt: Setup) -> Setup:
    """Puts the class's names on the paper of a quiz."""
    if (paper := paper_in(dealt)) is None:
        return dealt
    paper = replace(paper, pupils=_names_in(school_class))
    return replace(dealt, content=school_class._replace(value=paper))


class Focus(NamedTuple):
    """Narrows a lesson to one need, by its key, and to the pupils who have it, by their ids."""

    need: str
    year: int
    pupils: Collection[int]


class StartLesson(commands.WiredCommand, frozen=True):
    """Starts a drill or a quiz in place of whatever is on. With no preset, as the lobby has it."""

    game: str
    class_id: int | None
    preset: str | None = None
    focus: Focus | None = None


class RepeatLesson(commands.WiredCommand, frozen=True):
    """Starts the last drill again, for the same class and wired seats."""

    stages = (None,)


class ResumeLesson(commands.WiredCommand, frozen=True):
    """Plays on with the class's drill or quiz that was cut off."""

    stages = (None,)


class Answered(Record, frozen=True):
    """Holds a lesson's latest facts, from which its pupils' answers are kept."""

    class_id: int
    facts: tuple[Fact, ...]
    last: bool  # for now, so the class's practice is worth reading again


class Marked(Record, frozen=True):
    """Holds the marks of a question in a class's quiz, in place of any that it had before."""

    question: MarkedQuestion


class ClassRecords:
    """Holds the classes and the last lesson. The journal's thread writes and rereads through it."""

    stores = (Answered, Marked, LessonBegan)

    def __init__(self, games: Sequence[AnyGame]) -> None:
        self.classes: tuple[SchoolClass, ...] = ()  # another program may change them at any time
        self.last_lesson: Setup | None = None
        self.last_preset: str | None = None  # two may have the same options
        self.lesson_was_last = False  # no other game has been played since
        self.takes_newcomers = True  # of the lesson that is on, or may be resumed
        self.games = [game for game in games if takes_a_class(game)]
        self._stale = False

    def recall(self, db: sqlite3.Connection, memory: Memory, box: Capabilities | None) -> None:
        self.refresh(db, changed_elsewhere=True)
        lesson_id, class_id = kept(db, "last_lesson", tuple[int, int | None]) or (0, None)
        if box is None or (lesson := game_numbered(db, lesson_id)) is None:
            return
        as_it_was = box
        tablets = dict.fromkeys({*lesson.people} - box.keys.keys(), len(Key))  # they may come back
        screens = {Output("screen", seat) for seat in tablets}
        box = replace(box, keys={**box.keys, **tablets}, outputs=box.outputs | screens)
        began = start_of(db, lesson.id)
        if setup := playable_setup(lesson, self.games, box):
            # A follow-up is repeated for the same pupils.
            chosen = began.pupils if began and not began.takes_newcomers else ()
            self.last_lesson = replace(
                setup, content=Content(class_id, chosen) if class_id else None
            )
        self.lesson_was_last = [lesson] == latest_games(db, 1)
        if class_id and self.lesson_was_last:
            memory.unfinished = None
            if lesson.ending == "unfinished" and began:
                content = Content(class_id, began.pupils, supervised=True)
                memory.unfinished = saved_match(db, lesson, self.games, as_it_was, content)
                self.takes_newcomers = began.takes_newcomers

    def write(self, db: sqlite3.Connection, game_id: int, record: Record) -> None:
        match record:
            case MatchOpened(setup) if takes_a_class(setup.game) and not setup.is_a_demo:
                keep(db, "last_lesson", (game_id, setup.content and setup.content.id))
            case Answered(class_id, facts, last):
                record_answers(db, game_id, class_id, facts)
                self._stale |= last
            case MatchOpened(setup) if (paper := paper_in(setup)) and (whose := class_in(setup)):
                record_quiz(db, game_id, whose, paper.pack)
            case LessonBegan():
                keep_the_start(db, game_id, record)
            case Marked(question):
                record_marks(db, game_id, question)
            case Step():
                keep_erased(db, game_id)

    def refresh(self, db: sqlite3.Connection, *, changed_elsewhere: bool) -> None:
        if self._stale or changed_elsewhere:
            found = tuple(SchoolClass.read(db, each) for each in classes(db))
            self.classes, self._stale = self.classes if found == self.classes else found, False

    def class_numbered(self, class_id: int) -> SchoolClass:
        """Finds a class by its id. One that has been erased is given with no pupils."""
        nobody = SchoolClass(class_id, "", ())
        return next((each for each in self.classes if each.id == class_id), nobody)


class LessonMode(Mode, LobbyEntries):
    """Adds the classes to the lobby, starts their lessons, and has their answers saved."""

    def __init__(self, session: Session, lobby: LobbyMode, records: ClassRecords) -> None:
        self.records = records
        self._session, self._lobby = session, lobby
        self._classes: tuple[SchoolClass, ...] | None = records.classes  # as the match has them
        self._class_id: int | None = None  # of the match that is on
        self._is_a_drill = False

    def handle(self, command: commands.Command, seat: Seat) -> bool:
        session, match = self._session, self._session.match
        match command:
            case StartLesson(game_id, int(class_id), _, Focus() as focus):
                self._follow_up(self._lobby.game_called(game_id), class_id, focus)
            case StartLesson(game_id, class_id, preset):
                if not suits_a_class(game := self._lobby.game_called(game_id)):
                    raise commands.CommandError(f"{game_id} cannot be played by a class.")
                if preset:
                    session.demand(ChoosePreset(game_id, preset))
                    self.records.last_preset = preset
                self._start(self._for_a_teacher(game), class_id)
            case RepeatLesson() if last := self.records.last_lesson:
                self._start(last, last.content.id if last.content else None, again=True)
            case ResumeLesson() if self._cut_off:
                session.demand(CarryOn())
                if session.match and not session.match.setup.missing(session.capabilities):
                    session.send(commands.Resume())
            case commands.Rematch() if match and self._is_a_drill and self._class_id is not None:
                self._start(match.setup, self._class_id, again=True)
            case commands.StartMatch(setup) if takes_a_pack(setup.game) and not paper_in(setup):
                if setup.content is None:
                    return False
                dealt = self._lobby.with_content(replace(setup, content=None))
                session.demand(commands.StartMatch(_sat_by(setup.content, dealt)))
            case _:
                return False
        return True

    def on_record(self, record: Record) -> None:
        """Hears each record just before the journal does."""
        journal, match = self._session.memory.journal, self._session.match
        match record:
            case MatchOpened(setup):
                self._class_id, self._is_a_drill = class_in(setup), takes_a_class(setup.game)
                self.records.lesson_was_last = self._is_a_drill
                if self._is_a_drill:
                    self.records.last_lesson = setup
                self.records.takes_newcomers = True
            case MatchReopened() if match:
                self._class_id = class_in(match.setup)
                self._is_a_drill = takes_a_class(match.setup.game)
                self._classes = None  # it has come back with no names
            case _ if self._class_id is None:
                pass
            case Step(facts=facts) if not self._is_a_drill:
                for question in marked_in(facts):
                    journal.write_marks(Marked(question))
            case Step(number=0, facts=facts) if match and match.setup.content:
                self._keep_the_start(match.setup.content)
                journal.write(Answered(self._class_id, facts, last=False))
            case Step(facts=facts) if any(fact.name == "answer" for fact in facts):
                journal.write_marks(Answered(self._class_id, facts, last=False))
            case GamePaused() | GameEnded() if self._is_a_drill:
                journal.write(Answered(self._class_id, (), last=True))

    def poll(self) -> bool:
        """Another program may change the class at any time, and its lesson follows."""
        if self._classes is self.records.classes:
            return False
        self._classes, match = self.records.classes, self._session.match
        if match and self._class_id is not None:
            self._follow_the_class(match.setup, self.records.class_numbered(self._class_id))
        return True

    def with_content(self, setup: Setup) -> Setup:
        """The lobby deals a quiz's rematch afresh, and it is for the same class as that is now."""
        if self._session.match and self._class_id is not None and paper_in(setup):
            return _sat_by(self.records.class_numbered(self._class_id).as_content(), setup)
        return setup

    def entries(self) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
        first, later = self._same_as_last_time()
        if school_class := self._cut_off:
            label = say("Resume the lesson")
            preview = (heading(label), Name(school_class.name))
            first = (Item(label, ResumeLesson(), preview, verb=say("start")), *first)
        return first, later

    def _same_as_last_time(self) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
        last, capabilities = self.records.last_lesson, self._session.capabilities
        if not last:
            return (), ()
        now = self._on_todays_tablets(last)
        if {*now.people} - capabilities.keys.keys() or now.missing(capabilities):
            return (), ()
        label = say("Same as last time")
        preview: Body = (heading(label), Text(last.game.title))
        if last.content:
            if not (school_class := self.records.class_numbered(last.content.id)).pupils:
                return (), ()
            preview += (Name(school_class.name),)
        items = (Item(label, RepeatLesson(), preview, verb=say("start")),)
        return (items, ()) if self.records.lesson_was_last else ((), items)

    def ways_to_start(self, game: AnyGame) -> tuple[Item, ...]:
        label, items = say("Start with a class"), []
        for each in self.records.classes if suits_a_class(game) else ():
            if each.pupils:
                size = note(say("{count} pupils", count=len(each.pupils)))
                rules = note(rules_label(self._lobby.choices, game))
                preview = (note(say("Start with")), Name(each.name), size, rules)
                items.append(Item(label, StartLesson(game.id, each.id), preview, verb=say("start")))
        if len(items) < 2:
            return tuple(items)
        return (Item(label, commands.ShowOnTheBox("classes"), items=tuple(items)),)

    @property
    def _cut_off(self) -> SchoolClass | None:
        """The class whose drill or quiz may be resumed."""
        saved = self._session.memory.unfinished
        if not (saved and saved.setup.content and saved.setup.supervised):
            return None
        school_class = self.records.class_numbered(saved.setup.content.id)
        return school_class if school_class.pupils else None

    def _keep_the_start(self, content: Content) -> None:
        pupils = content.value if isinstance(content.value, tuple) else ()
        everyone = len(pupils) >= len(self.records.class_numbered(content.id).pupils)
        self.records.takes_newcomers = everyone
        self._session.memory.journal.write(LessonBegan(content.id, pupils, everyone))

    def _follow_the_class(self, setup: Setup, school_class: SchoolClass) -> None:
        session, pupils = self._session, school_class.pupils
        if not self.records.takes_newcomers:
            chosen = pupils_in(setup)
            pupils = tuple(pupil for pupil in pupils if pupil.id in chosen)
        if not pupils:
            session.send(commands.ClearTable())
            why, now_us = say("Ended: no pupils left"), session.now_us
            session.hint = Hint(why, now_us, now_us + WHY_IT_ENDED_US, also_for=(HOST,))
            return
        content = school_class._replace(pupils=pupils).as_content()
        if paper := paper_in(setup):
            content = content._replace(value=replace(paper, pupils=_names_in(content)))
        session.send(commands.ChangeContent(content))

    def _for_a_teacher(self, game: AnyGame) -> Setup:
        """A teacher who has pressed one key wants every seat. Joining at several picks those."""
        choices, box = self._lobby.choices, self._session.capabilities
        seats = choices.people
        if len(seats) < 2 and box.guests.isdisjoint(seats) and not (box.one_terminal and seats):
            seats = tuple(sorted(box.keys.keys() - box.guests))
        return replace(choices, people=seats, bots=0).setup(game)

    def _follow_up(self, game: AnyGame, class_id: int, focus: Focus) -> None:
        if not game.follow_ups or focus.need not in NEEDS_BY_KEY:
            raise commands.CommandError(f"{game.id} has no lesson on that need.")
        usual, options = self._for_a_teacher(game), game.follow_ups.options(focus.need, focus.year)
        box = self._session.capabilities
        setup = Setup.fitted(box, game, options, usual.people, 0, usual.level)
        self._start(setup, class_id, focus.pupils)

    def _on_todays_tablets(self, setup: Setup) -> Setup:
        """Swaps a lesson's tablets for those that are connected now, and keeps its wired seats."""
        box = self._session.capabilities
        wired = {*setup.people}.intersection(box.keys).difference(box.guests)
        tablets = {*self._session.players.joined}.intersection(box.guests).difference(box.away)
        people = tuple(sorted(wired | tablets))[: setup.game.seats[-1]]
        if len(wired) == len(setup.people) or people in ((), setup.people):
            return setup
        options = {name: value for name, value in setup.options.items() if name != "first_tablet"}
        return Setup.fitted(box, setup.game, options, people, len(setup.bots), setup.level)

    def _start(
        self, setup: Setup, class_id: int | None, only: Collection[int] = (), *, again: bool = False
    ) -> None:
        """The class is taken as it is now. A follow-up that is repeated is for the same pupils."""
        if not only and setup.options.get("focus") in NEEDS_BY_KEY:
            only = pupils_in(setup)
        if again:
            setup = self._on_todays_tablets(setup)
        school_class = None if class_id is None else self.records.class_numbered(class_id)
        content = None if school_class is None else school_class.as_content(only)
        self._session.demand(commands.StartMatch(replace(setup, content=content)))
