"""What the pages are told about a lesson, beyond its views."""

from collections import Counter
from typing import Any

from buzzbox.session.match import Match, Stage
from buzzbox.session.setup import Setup
from buzzbox.web import protocol
from buzzbox.web.renderer import PageRenderer
from buzzbox_engines.counting import Grade, Mistake
from buzzbox_engines.events import Seat
from buzzbox_engines.registry import GAMES
from buzzbox_engines.words import say


def on_offer(render: PageRenderer) -> list[protocol.LessonOffer]:
    return [
        protocol.LessonOffer(game.id, preset.id, render.words(preset.label))
        for game in GAMES
        for preset in game.presets
        if game.takes_a_class
    ]


def as_chosen(setup: Setup) -> protocol.LastLesson:
    """A set-up keeps its options and not their preset, so this names each that is nearest."""
    changed = {
        preset.id: sum(setup.options.get(name) != value for name, value in preset.options.items())
        for preset in setup.game.presets
    }
    nearest = [preset for preset, count in changed.items() if count == min(changed.values())]
    class_id = setup.school_class.id if setup.school_class else None
    return protocol.LastLesson(class_id, setup.game.id, nearest)


def pupils_at_seats(match: Match) -> dict[Seat, str]:
    if match.setup.school_class is None or match.stage is Stage.DONE:
        return {}
    seated: dict[Seat, int] = {}
    under_way = False
    for fact in match.told:
        fields: Any = fact.fields
        if fact.name == "call":  # after a question, it begins the next group
            seated = ({} if under_way else seated) | {fields["seat"]: fields["pupil"]}
        elif fact.name == "absent":
            seated.pop(fields["seat"], None)
        under_way = fact.name == "ask" or (under_way and fact.name != "call")
    names = {pupil.id: pupil.name for pupil in match.setup.school_class.pupils}
    return {seat: names[pupil] for seat, pupil in seated.items() if pupil in names}


def progress(match: Match, render: PageRenderer) -> list[protocol.Progress] | None:
    """Facts hold secrets, but a lesson's answers are the teacher's to see."""
    if not match.setup.game.takes_a_class:
        return None
    school_class = match.setup.school_class
    names: dict[object, str] = {
        seat: render.names.get(seat, render.language.figures(seat)) for seat in match.state.seats
    }
    if school_class:
        names = {pupil.id: pupil.name for pupil in school_class.pupils}
    asked, right, last = Counter[object](), Counter[object](), dict[object, str]()
    for fact in match.told:
        answer: Any = fact.fields
        if fact.name == "absent":
            last[answer["pupil"]] = render.words(say("away"))
        elif fact.name == "back":
            last.pop(answer["pupil"], None)
        elif fact.name == "answer":
            who = answer["pupil" if school_class else "seat"]
            asked[who] += 1
            right[who] += Grade(answer["grade"]).right
            if answer["mistake"]:
                last[who] = render.words(Mistake(answer["mistake"]).label)
    return [
        protocol.Progress(name, right[who], asked[who], last.get(who))
        for who, name in names.items()
    ]
