"""Works out what the pages are told about a class's drill or quiz, beyond its views."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from buzzbox.classroom.classes import checksum
from buzzbox.classroom.lesson import ClassRecords, LessonMode, SchoolClass, class_in, pupils_in
from buzzbox.classroom.quizzes import marked_in
from buzzbox.i18n.text import shortened
from buzzbox.packs.records import takes_a_pack
from buzzbox.session.match import Match, Stage
from buzzbox.session.setup import Setup
from buzzbox.web import protocol
from buzzbox.web.renderer import PageRenderer
from buzzbox_engines.events import SECOND, Seat
from buzzbox_engines.overview import Learner
from buzzbox_engines.play import AnyGame
from buzzbox_engines.words import say

MISTAKE_WIDTH = 20  # a longer one would squeeze the names on a phone
STUCK_AFTER_S, STUCK_AFTER_MISSES = 15, 2
NAMED_AFTER_MISSES = 3  # one slip says nothing about a child
LOST_AFTER_S = 30  # a pupil who was called so long ago needs help to find their seat

_listings = WeakKeyDictionary[ClassRecords, tuple[object, list[protocol.SchoolClass]]]()


class Teaching(NamedTuple):
    """Holds the classes and drills that the host's page offers. A kiosk has none."""

    games: Sequence[AnyGame]
    classes: list[protocol.SchoolClass]
    last_lesson: protocol.LastLesson | None
    can_teach: bool

    @staticmethod
    def of(mode: LessonMode | None, *, can_teach: bool) -> "Teaching":
        if mode is None:
            return Teaching((), [], None, can_teach=False)
        records = mode.records
        classes = _listing(records)
        last = _as_chosen(records.last_lesson, records.last_preset) if records.last_lesson else None
        return Teaching(records.games, classes, last, can_teach)


def _listing(records: ClassRecords) -> list[protocol.SchoolClass]:
    """A listing reads every name, so it is kept until the classes change."""
    classes, kept = records.classes, _listings.get(records)
    if kept is None or kept[0] is not classes:
        kept = _listings[records] = classes, [*map(_listed, classes)]
    return kept[1]


def _listed(group: SchoolClass) -> protocol.SchoolClass:
    names = ((pupil.id, pupil.name, pupil.reading) for pupil in group.pupils)
    return protocol.SchoolClass(group.id, group.name, len(group.pupils), checksum(names))


def on_offer(teaching: Teaching, render: PageRenderer) -> list[protocol.LessonOffer]:
    return [
        protocol.LessonOffer(game.id, preset.id, render.words(preset.label))
        for game in teaching.games
        for preset in game.presets
    ]


def _as_chosen(setup: Setup, last_preset: str | None) -> protocol.LastLesson:
    """A set-up keeps its options and not their preset, so this names each that is nearest."""
    # A follow-up changes all but the year. Year 2, as the report has it, is listed after Grade 1.
    presets = setup.game.presets[::-1]
    of_its_year = [p for p in presets if p.options.get("year") == setup.options.get("year")]
    changed = {
        preset.id: sum(setup.options.get(name) != value for name, value in preset.options.items())
        for preset in of_its_year or presets
    }
    nearest = [preset for preset, count in changed.items() if count == min(changed.values())]
    nearest.sort(key=lambda preset: preset != last_preset)
    class_id = setup.content.id if setup.content else None
    return protocol.LastLesson(class_id, setup.game.id, nearest)


def quizzed(match: Match) -> int | None:
    """Returns the id of the class that is playing a pack, if one is."""
    return class_in(match.setup) if takes_a_pack(match.setup.game) else None


def pupils_at_seats(match: Match) -> dict[Seat, str]:
    if match.stage is Stage.DONE:
        return {}
    if overview := match.setup.game.overview:
        learners = overview(match.state.inner).learners
        return {each.seat: each.pupil.name for each in learners if each.seat and each.pupil}
    if not (names := pupils_in(match.setup)):
        return {}
    return {seat: names[pupil] for seat, pupil in _seated(match).items() if pupil in names}


def _seated(match: Match) -> dict[Seat, int]:
    """In a quiz each seat names its own pupil, or takes that back."""
    named: list[Any] = [fact.fields for fact in match.facts if fact.name == "name"]
    seated = {fields["seat"]: fields["pupil"] for fields in named}
    return {seat: pupil for seat, pupil in seated.items() if pupil is not None}


def lesson_time_us(match: Match | None, now_us: int) -> int:
    """Returns a drill's game time in whole seconds, so that its page is not redrawn more often."""
    if match is None or not match.setup.game.overview:
        return 0
    at_us = now_us - match.zero_us if match.stage is Stage.RUNNING else match.state.at_us
    return at_us - at_us % SECOND


def progress(
    match: Match, render: PageRenderer, at_us: int
) -> tuple[list[protocol.Progress] | None, protocol.Drill | None]:
    """Lists how each pupil is doing. Their answers are secret, so only the teacher is sent this."""
    if (overview := match.setup.game.overview) is None:
        return None if quizzed(match) is None else _in_a_quiz(match, render), None
    stars, goal, learners, waiting, finished, closed = overview(match.state.inner)
    rows = [_in_a_drill(each, render, at_us) for each in learners]
    rows.sort(key=lambda row: row.standing != "stuck")
    return rows, protocol.Drill(stars, goal, waiting, finished, sorted(closed))


def _in_a_quiz(match: Match, render: PageRenderer) -> list[protocol.Progress]:
    questions, rows = marked_in(match.facts), []
    seats = {pupil: seat for seat, pupil in _seated(match).items()}
    away = render.words(say("away")) if questions else None
    for pupil, name in pupils_in(match.setup).items():
        marks = [question.marks[pupil] for question in questions if pupil in question.marks]
        mistakes = [mark.said for mark in marks if mark.said and not mark.right]
        last = shortened(mistakes[-1], MISTAKE_WIDTH) if mistakes else None
        right, seat = sum(mark.right for mark in marks), seats.get(pupil)
        rows.append(protocol.Progress(name, right, len(marks), last if seat else away, seat))
    return rows


def _in_a_drill(learner: Learner, render: PageRenderer, at_us: int) -> protocol.Progress:
    pupil, seat, asked = learner.pupil, learner.seat or Seat(0), learner.asked
    since_us = asked.since_us if asked else learner.called_us
    seconds = None if since_us is None else max(at_us - since_us, 0) // SECOND
    is_slow = (seconds or 0) >= (STUCK_AFTER_S if asked else LOST_AFTER_S)
    is_stuck = is_slow or learner.misses_in_a_row >= STUCK_AFTER_MISSES
    last = say("away") if learner.standing == "away" else None
    if learner.last_mistake and learner.answered - learner.right >= NAMED_AFTER_MISSES:
        last = last or learner.last_mistake.label
    return protocol.Progress(
        name=pupil.name if pupil else render.names.get(seat, render.language.figures(seat)),
        right=learner.right,
        asked=learner.answered,
        last=render.words(last) if last else None,
        seat=learner.seat,
        pupil=pupil.id if pupil else None,
        badge=pupil.badge if pupil else None,
        standing="stuck" if is_stuck else learner.standing,
        seconds=seconds,
        question=render.words(asked.words) if asked else None,
        move_on=asked.id if asked and asked.can_move_on else None,
        misses_in_a_row=learner.misses_in_a_row,
        last_miss=tuple(map(render.words, learner.last_miss or ())),
    )
