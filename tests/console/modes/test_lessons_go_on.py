"""A lesson goes on through a power cut, a bad disk, and a class that changes."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from buzzbox.classroom import editing
from buzzbox.classroom.classes import classes, members_of
from buzzbox.classroom.enrolment import Entry, enrol
from buzzbox.classroom.forgetting import forget
from buzzbox.classroom.lesson import Focus, StartLesson
from buzzbox.i18n.languages import Words
from buzzbox.session.commands import StartMatch
from buzzbox.session.match import Stage
from buzzbox.session.memory import StoppedCalendar
from buzzbox.storage.database import opened
from buzzbox_engines.events import MS, TABLE, Action
from tests.benchmarks.kills import killed
from tests.power_cuts import Party
from tests.remembering import games_in
from tests.screens import assert_fits

NAMES = ("Ada Pupil", "Ben Pupil", "Cy Pupil", "Dee Pupil")
ADA, BEN, CY, DEE = 1, 2, 3, 4
TABLETS = (3, 4)
A_DAY_S = 24 * 60 * 60


class School(Party):
    """Its disk takes `commit_ms`, or with None hangs. A cut loses all that is not committed."""

    has_a_quick_disk, commit_ms, _commit_us = False, 0, None

    def turn(self, now_us):
        writer = self.session.memory.journal
        if self._commit_us is not None and self._commit_us <= now_us:
            self._commit_us = None
            writer.flush()
        wake_us = super().turn(now_us)
        if writer.saving_marks is not None and self.commit_ms is not None:
            self._commit_us = self._commit_us or now_us + self.commit_ms * MS
        return min(wake_us, self._commit_us or wake_us) if wake_us else wake_us

    def cut(self, date_s=60):
        self.session.memory.journal.flush = lambda: False
        self.power.close()
        return School(self.all_parts, self.folder, date_s)

    def begin(self, game="drill", preset="year2"):
        self.send(StartLesson(game, 1, preset))
        self.wait_until(lambda: self.session.running)
        self.session.memory.journal.flush()

    def carry_on(self):
        self.comes_back(*TABLETS)
        assert self.session.match.stage is Stage.PAUSED
        resume = self.host()["screen"]["menu"]["items"][0]
        assert resume["label"] == "Resume"
        self.host("pick", id=resume["id"])
        assert self.session.running

    @property
    def drill(self):
        return self.session.match.state.inner

    @property
    def seated(self):
        return [desk.pupil.name for desk in self.drill.desks.values()]

    def facts_called(self, name):
        return [fact.fields for fact in self.session.match.facts if fact.name == name]

    def answer(self, place=0):
        """Everyone sits down, and the first who is asked something answers it."""
        count = len(self.facts_called("answer"))
        while not self.drill.racing:
            self.wait(1500)
            for seat, desk in self.drill.desks.items():
                if not desk.here:
                    self.send(Action("here", desk.pupil.id), seat)
        self.wait(1000)
        self.send(Action("choose", place), self.drill.racing[0])
        self.wait_until(lambda: len(self.facts_called("answer")) > count)

    def marks_shown(self):
        return +Counter({row["name"]: row["asked"] for row in self.posts["host"][-1]["live"]})

    def marks_stored(self):
        with opened(self.folder) as db:
            query = "SELECT name FROM answers JOIN pupils ON pupils.id = pupil_id"
            return Counter(name for (name,) in db.execute(query))

    def change(self, statement):
        with opened(self.folder) as db, db:
            db.execute(statement)
        self.notice()

    def notice(self):
        self.session.memory.journal.flush()
        self.wait(600)
        self.session.memory.journal.flush()

    def on_the_screens(self):
        return repr((self.virtual.pipeline.display, [posts[-1] for posts in self.posts.values()]))


def enrolled(folder, names=NAMES):
    with opened(folder) as db:
        enrol(db, "2B", [Entry(name) for name in names])


@pytest.fixture
def wired(parts, tmp_path):
    enrolled(tmp_path)
    return School(parts, tmp_path)


@pytest.fixture
def school(wired):
    wired.guests(("", ""))
    wired.host()
    wired.begin()
    return wired


def test_no_cut_loses_a_mark_that_was_shown_or_counts_one_twice(school):
    dice, cuts = random.Random(1), 6
    for _ in range(cuts):
        school.commit_ms = dice.randrange(1, 60)
        school.answer(dice.randrange(3))
        school.wait(dice.randrange(60))
        shown, given = school.marks_shown(), len(school.facts_called("answer"))
        school = school.cut()
        stored = school.marks_stored()
        assert shown <= stored
        assert stored.total() <= given
        school.carry_on()
        assert school.marks_shown() == stored
    assert stored.total() >= cuts // 3
    assert len(games_in(school.folder)) == 1


@pytest.mark.sweep
def test_nor_does_killing_the_real_command():
    marked, lost, twice, lessons = killed(2)
    assert (bool(marked), lost, twice, lessons) == (True, set(), set(), 1)


def test_no_panel_lamp_or_sound_changes_until_the_answer_is_stored(wired):
    wired.begin()
    wired.commit_ms = 300
    wired.answer()
    asked = wired.virtual.pipeline.display
    wired.wait(290)
    assert (wired.virtual.pipeline.display, wired.marks_stored().total()) == (asked, 0)
    wired.wait(20)
    assert wired.virtual.pipeline.display != asked
    assert wired.marks_stored().total() == 1


def test_a_hung_disk_holds_up_one_mark_for_half_a_second_and_voids_nothing(school):
    school.commit_ms = None
    school.answer()
    school.wait(490)
    assert school.marks_shown().total() == 0
    school.wait(20)
    assert school.marks_shown().total() == 1
    school.answer()
    assert (school.marks_shown().total(), school.facts_called("void")) == (2, [])
    school.notice()
    assert school.marks_stored() == school.marks_shown()


def test_a_lesson_comes_back_as_it_stood_though_it_has_changed_its_pupils_practice(school):
    for place in range(6):
        school.answer(place % 3)
    school.notice()
    before = school.drill
    school = school.cut()
    assert "Pupil" not in repr(school.session.memory.unfinished).replace("Pupil(", "")
    school.comes_back(*TABLETS)
    assert school.drill == before


def test_a_wired_box_offers_the_lesson_first_and_plays_on_at_one_press(wired):
    wired.begin()
    wired.answer()
    wired.notice()
    school = wired.cut()
    school.tap(1)
    assert school.reads().endswith("Resume the lesson 2B")
    school.choose(1, "Resume the lesson")
    assert school.session.running
    assert (school.seated, len(school.facts_called("answer"))) == ([*NAMES[:2]], 1)


def test_yesterdays_lesson_is_not_even_offered(wired):
    wired.begin()
    school = wired.cut(A_DAY_S)
    school.tap(1)
    assert school.reads().endswith("Same as last time Counting drills 2B")


def test_a_box_that_does_not_know_the_date_only_offers_it_and_not_for_long(school, monkeypatch):
    monkeypatch.setattr(StoppedCalendar, "is_set", False)
    school = school.cut()
    school.comes_back(*TABLETS)
    school.wait(6000)
    assert school.session.match is None
    assert school.host()["screen"]["menu"]["items"][0]["label"] == "Resume the lesson"
    school.skip(30 * 60)
    assert "Resume" not in repr(school.host()["screen"]["menu"])


def test_a_lesson_follows_its_class_and_still_comes_back(school):
    school.answer()
    school.change(f"UPDATE pupils SET name = 'Adah Pupil' WHERE id = {ADA}")
    assert "Adah Pupil" in school.marks_shown()
    assert school.seated == ["Adah Pupil", "Ben Pupil"]
    enrolled(school.folder, ("Adah Pupil", "Dee Pupil", "Eve Pupil"))
    school.notice()
    for _ in range(2):
        assert school.seated == ["Adah Pupil", "Dee Pupil"]
        assert [pupil.name for pupil in school.drill.waiting] == ["Eve Pupil"]
        assert "Ben" not in school.on_the_screens()
        school = school.cut()
        school.carry_on()


@pytest.mark.parametrize("change", ["merge", "move"])
def test_an_answer_given_as_its_child_is_moved_or_merged_follows_them(school, change):
    with opened(school.folder) as db:
        other = enrol(db, "2C", [Entry("Flo Pupil")]).of
        ada, *_, dee = members_of(db, 1)
        to = dee if change == "merge" else other
        getattr(editing, change)(db, classes(db)[0], ada, to, Words())
    school.answer()
    school.notice()
    assert school.marks_stored() == {"Dee Pupil" if change == "merge" else "Ada Pupil": 1}
    assert school.session.running
    assert "Ada" not in school.on_the_screens()


def test_a_follow_up_comes_back_with_its_own_pupils_and_takes_no_others(school):
    school.send(StartLesson("drill", 1, focus=Focus("counting_back", 2, (BEN, CY, DEE))))
    school.notice()
    school = school.cut()
    enrolled(school.folder, (*NAMES, "Eve Pupil"))
    school.notice()
    school.carry_on()
    assert [pupil.name for pupil in school.drill.roster] == [*NAMES[1:]]


@pytest.mark.parametrize("pupil", [ADA, DEE], ids=["at a tablet", "in the line"])
def test_an_erased_child_vanishes_and_the_others_go_on(school, pupil):
    school.answer()
    school.notice()
    with opened(school.folder) as db:
        forget(db, school.folder, 1, pupil)
    school.notice()
    school.answer()
    school.notice()
    name = NAMES[pupil - 1]
    assert name not in school.on_the_screens() + repr(school.session.match)
    assert name.encode() not in school.on_disk
    assert b"practice" not in school.on_disk
    assert school.marks_stored() == school.marks_shown() != {}


def test_a_child_who_is_erased_after_their_turn_vanishes_too(school):
    setup = school.session.match.setup
    school.send(StartMatch(replace(setup, options={**setup.options, "each": 1, "repeats": 1})))
    school.wait_until(lambda: school.session.running)
    while "Ada Pupil" in school.seated:
        school.answer()
        school.wait(9000)
    with opened(school.folder) as db:
        forget(db, school.folder, 1, ADA)
    school.notice()
    assert school.session.running
    assert "Ada" not in school.on_the_screens() + repr(school.session.match)


def test_a_lesson_whose_class_is_erased_says_why_it_ended(school):
    with opened(school.folder) as db:
        forget(db, school.folder, 1)
    school.notice()
    assert school.session.match is None
    assert school.host()["screen"]["hint"] == "Ended: no pupils left"
    assert "Pupil" not in school.on_the_screens()
    assert_fits(school.screen(TABLE))


def test_a_quiz_follows_its_class_and_comes_back_too(wired):
    tablets = wired.guests(("", ""))
    wired.host()
    wired.begin("pack-quiz", "everyone")
    for tablet, pupil in zip(tablets, (ADA, BEN), strict=True):
        wired.send(Action("name", pupil), tablet.seat)
    enrolled(wired.folder, ("Ada Pupil", "Eve Pupil"))
    wired.notice()
    wired.send(Action("name", 5), tablets[1].seat)
    wired.wait_until(lambda: wired.facts_called("marks"))
    wired.wait_until(wired.marks_shown)
    school = wired.cut()
    school.carry_on()
    assert school.marks_shown() == {"Ada Pupil": 1, "Eve Pupil": 1}
