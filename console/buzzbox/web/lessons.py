"""Works out what the pages are told about a class's drill or quiz, beyond its views."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from buzzbox.classroom.classes import checksum
from buzzbox.classroom.lesson import LessonMode, SchoolClass, class_in, pupils_in, takes_a_class
from buzzbox.classroom.quizzes import marked_in
from buzzbox.i18n.text import shortened
from buzzbox.packs.records import takes_a_pack
from buzzbox.session.match import Match, Stage
from buzzbox.session.setup import Setup
from buzzbox.web import protocol
from buzzbox.web.renderer import PageRenderer
from buzzbox_engines.counting import Grade, Mistake
from buzzbox_engines.events import Seat
from buzzbox_engines.play import AnyGame
from buzzbox_engines.words import say

MISTAKE_WIDTH = 20  # a longer one would squeeze the names on a phone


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
        classes = [*map(_listed, records.classes)]
        last = _as_chosen(records.last_lesson) if records.last_lesson else None
        return Teaching(records.games, classes, last, can_teach)


def _listed(group: SchoolClass) -> protocol.SchoolClass:
    names = ((pupil.id, pupil.name, pupil.reading) for pupil in group.pupils)
    return protocol.SchoolClass(group.id, group.name, len(group.pupils), checksum(names))


def on_offer(teaching: Teaching, render: PageRenderer) -> list[protocol.LessonOffer]:
    return [
        protocol.LessonOffer(game.id, preset.id, render.words(preset.label))
        for game in teaching.games
        for preset in game.presets
    ]


def _as_chosen(setup: Setup) -> protocol.LastLesson:
    """A set-up keeps its options and not their preset, so this names each that is nearest."""
    changed = {
        preset.id: sum(setup.options.get(name) != value for name, value in preset.options.items())
        for preset in setup.game.presets
    }
    nearest = [preset for preset, count in changed.items() if count == min(changed.values())]
    class_id = setup.content.id if setup.content else None
    return protocol.LastLesson(class_id, setup.game.id, nearest)


def quizzed(match: Match) -> int | None:
    """Returns the id of the class that is playing a pack, if one is."""
    return class_in(match.setup) if takes_a_pack(match.setup.game) else None


def pupils_at_seats(match: Match) -> dict[Seat, str]:
    if not (names := pupils_in(match.setup)) or match.stage is Stage.DONE:
        return {}
    return {seat: names[pupil] for seat, pupil in _seated(match).items() if pupil in names}


def _seated(match: Match) -> dict[Seat, int]:
    """A drill calls each pupil to a seat. In a quiz each seat names its own, or takes that back."""
    seated: dict[Seat, int] = {}
    under_way = False
    for fact in match.told:
        fields: Any = fact.fields
        if fact.name == "call":  # after a question, it begins the next group
            seated = ({} if under_way else seated) | {fields["seat"]: fields["pupil"]}
        elif fact.name == "name" and fields["pupil"] is not None:
            seated[fields["seat"]] = fields["pupil"]
        elif fact.name in ("absent", "name"):
            seated.pop(fields["seat"], None)
        under_way = fact.name == "ask" or (under_way and fact.name != "call")
    return seated


def progress(match: Match, render: PageRenderer) -> list[protocol.Progress] | None:
    """Facts hold secrets, but a class's answers are the teacher's to see."""
    if takes_a_class(match.setup.game):
        return _in_a_drill(match, render)
    return None if quizzed(match) is None else _in_a_quiz(match, render)


def _in_a_quiz(match: Match, render: PageRenderer) -> list[protocol.Progress]:
    questions, rows = marked_in(match.told), []
    seats = {pupil: seat for seat, pupil in _seated(match).items()}
    away = render.words(say("away")) if questions else None
    for pupil, name in pupils_in(match.setup).items():
        marks = [question.marks[pupil] for question in questions if pupil in question.marks]
        mistakes = [mark.said for mark in marks if mark.said and not mark.right]
        last = shortened(mistakes[-1], MISTAKE_WIDTH) if mistakes else None
        right, seat = sum(mark.right for mark in marks), seats.get(pupil)
        rows.append(protocol.Progress(name, right, len(marks), last if seat else away, seat))
    return rows


def _in_a_drill(match: Match, render: PageRenderer) -> list[protocol.Progress]:
    pupils = pupils_in(match.setup)
    names: dict[object, str] = {
        seat: render.names.get(seat, render.language.figures(seat)) for seat in match.state.seats
    }
    if pupils:
        names = dict(pupils.items())
    asked, right, last = Counter[object](), Counter[object](), dict[object, str]()
    for fact in match.told:
        answer: Any = fact.fields
        if fact.name == "absent":
            last[answer["pupil"]] = render.words(say("away"))
        elif fact.name == "back":
            last.pop(answer["pupil"], None)
        elif fact.name == "answer":
            who = answer["pupil" if pupils else "seat"]
            asked[who] += 1
            right[who] += Grade(answer["grade"]).right
            if answer["mistake"]:
                last[who] = render.words(Mistake(answer["mistake"]).label)
    return [
        protocol.Progress(name, right[who], asked[who], last.get(who))
        for who, name in names.items()
    ]
