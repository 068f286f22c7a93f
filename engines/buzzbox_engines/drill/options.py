"""Defines the drill's options and presets."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from buzzbox_engines.contract import Kit, Needs, Preset
from buzzbox_engines.counting import EVERYTHING, Mistake, Skill
from buzzbox_engines.events import HIGHEST_SEAT, Seat
from buzzbox_engines.options import Value, option
from buzzbox_engines.words import say

ANY = "any"
NO_FOCUS = "none"
MOST_TEAMS = 6


class Kind(StrEnum):
    """Names a kind of question."""

    COUNT = "count"
    MISSING = "missing"
    DOTS = "dots"
    SPOT = "spot"
    BOUNCE = "bounce"
    FIZZ = "fizz"


ROUND_THE_TABLE = (Kind.COUNT, Kind.BOUNCE, Kind.FIZZ)


@dataclass(frozen=True)
class Options:
    """Holds the settings that the lobby and the command line offer for this game."""

    kind: str = option(
        "count",
        say("Task"),
        "What is asked.",
        words={
            "count": say("count on"),
            # Translators: a task: fill the gap in a sequence.
            "missing": say("missing"),
            "dots": say("dots"),
            "spot": say("spot the slip"),
            "bounce": say("up and back"),
            "fizz": say("fizz buzz"),
        },
    )
    year: int = option(
        2,
        say("School year"),
        "The English school year whose numbers and steps are used. 0 is Reception.",
        steps=(0, 1, 2, 3, 4),
        limits=(0, 4),
    )
    start: int | str = option(
        ANY,
        say("Start at"),
        "The first number. The count then never jumps, and may pass zero.",
        steps=(ANY, 0, 20, 100),
        words={ANY: say("any")},
        limits=(-10_000, 10_000),
    )
    step: int = option(
        0,
        # Translators: how far each number is from the last.
        say("Step"),
        "Negative counts back.",
        steps=(0, 1, -1, 2, -2, 3, 4, 5, 6, 7, 8, 9, 10, -10, 25, 50, 100, 1000),
        limits=(-1000, 1000),
        zero=say("any"),
    )
    each: int = option(
        15, say("Each gets"), "New items for each pupil.", steps=(5, 8, 10, 15, 20), limits=(1, 30)
    )
    focus: str = option(
        NO_FOCUS,
        # Translators: the one thing that a lesson practises.
        say("Focus"),
        "One need to practise, at three levels. It overrules `start`, `step` and `limit`.",
        words={
            NO_FOCUS: say("none"),
            # Translators: this and the next few are a lesson's focus, and must be short.
            Skill.SEEING_HOW_MANY.value: say("few dots"),
            Skill.COUNTING_OBJECTS.value: say("many dots"),
            Skill.COUNTING_ON.value: say("count on"),
            Skill.COUNTING_BACK.value: say("count back"),
            Skill.CROSSING_TENS.value: say("over tens"),
            Skill.CROSSING_HUNDREDS.value: say("over hundreds"),
            Skill.COUNTING_IN_STEPS.value: say("in steps"),
            Skill.BACK_IN_STEPS.value: say("back in steps"),
            Skill.CHANGING_DIRECTION.value: say("up and back"),
            Skill.MULTIPLES.value: say("fizz buzz"),
            Skill.BELOW_ZERO.value: say("below zero"),
            Mistake.REVERSED_DIGITS.value: say("13 or 31"),
            Mistake.SKIPPED.value: say("skipping"),
            Mistake.REPEATED.value: say("repeating"),
            EVERYTHING: say("the basics"),
        },
        rare=True,
    )
    length: int = option(
        0,
        say("Length"),
        "New items for the whole table, in place of `each`.",
        steps=(0, 10, 20, 30, 60),
        limits=(1, 200),
        zero=say("by seats"),
        rare=True,
    )
    repeats: int = option(
        0,
        say("Repeats"),
        "The most missed items that come back for one pupil.",
        steps=(1, 2, 3, 5, 0),
        limits=(1, 30),
        zero=say("all"),
        rare=True,
    )
    easy_last: bool = option(
        False,
        say("End on an easy one"),
        "A pupil who would end on a miss is asked one more, which they have got right.",
        rare=True,
    )
    fluent_s: int = option(
        6,
        say("Fluent within"),
        "A right answer after this is slow.",
        steps=(3, 6, 10, 0),
        limits=(1, 60),
        zero=say("untimed"),
    )
    answer_s: int = option(
        20,
        say("Time to answer"),
        "After this there is no answer.",
        steps=(10, 20, 30, 0),
        limits=(1, 600),
        zero=say("no clock"),
    )
    limit: int = option(
        0,
        say("Up to"),
        "The most dots (20 at most), or where a bounce turns.",
        steps=(0, 5, 7, 10, 20),
        limits=(3, 10_000),
        zero=say("usual"),
        rare=True,
    )
    pattern: str = option(
        "mixed",
        say("Dots"),
        "How dots are laid out.",
        words={
            "mixed": say("mixed"),
            "dice": say("dice"),
            # Translators: ten-frames: grids of two rows of five.
            "frames": say("frames"),
            "scattered": say("scattered"),
        },
        rare=True,
    )
    fizz: int = option(
        3,
        say("Fizz every"),
        "Its multiples are fizz.",
        steps=(*range(2, 13),),
        limits=(2, 99),
        rare=True,
    )
    buzz: int = option(
        5,
        say("Buzz every"),
        "Its multiples are buzz.",
        steps=(0, *range(2, 13)),
        limits=(2, 99),
        zero=say("none"),
        rare=True,
    )
    teams: tuple[int, ...] = option(
        (),
        say("Team"),
        "The team with the largest share of right answers wins.",
        steps=(0, 1, 2, 3, 4),
        limits=(1, MOST_TEAMS),
        zero=say("none"),
        rare=True,
    )
    ranking: bool = option(
        False, say("Ranking"), "Show everyone who did best and who was slowest.", rare=True
    )
    lives: int = option(
        0,
        say("Lives"),
        "Misses that knock a pupil out.",
        steps=(0, 1, 2, 3),
        limits=(1, 9),
        zero=say("no limit"),
        rare=True,
    )
    pace: str = option(
        "auto",
        say("Pace"),
        "One seat at a time, or all at once on their own screens.",
        # Translators: one seat at a time.
        words={"auto": say("auto"), "turns": say("turns"), "together": say("together")},
        rare=True,
    )
    one_key: bool = option(
        False, say("One key"), "Answer with key A alone. The box sets this.", rare=True
    )
    own_screens: bool = option(
        False, say("Own screens"), "Every seat has a screen. The box sets this.", rare=True
    )
    first_tablet: int = option(
        0,
        # Translators: the number of the first seat that is a tablet.
        say("First tablet"),
        "Seats from this one on are tablets, with voices of their own. The box sets this.",
        steps=(0, 1),
        limits=(1, HIGHEST_SEAT),
        zero=say("none"),
        rare=True,
    )


def is_a_tablet(seat: Seat, options: Options) -> bool:
    return 0 < options.first_tablet <= seat


GENTLE = {"repeats": 3, "easy_last": True}
_UNTIMED = {"fluent_s": 0, "answer_s": 0, **GENTLE}

PRESETS = (
    # Translators: England's first school year.
    Preset(
        "reception", say("Reception (age 4-5)"), {"kind": "dots", "year": 0, "each": 8, **_UNTIMED}
    ),
    Preset("kindergarten", say("Kindergarten (5-6)"), {"year": 1, **_UNTIMED}),
    Preset("year1", say("Year 1 (age 5-6)"), {"year": 1, **_UNTIMED}),
    Preset("grade1", say("Grade 1 (age 6-7)"), {"kind": "missing", "year": 2, **_UNTIMED}),
    Preset("year2", say("Year 2 (age 6-7)"), {"kind": "missing", "year": 2, **_UNTIMED}),
    Preset(
        "grade2", say("Grade 2 (age 7-8)"), {"kind": "missing", "year": 3, "each": 16, **GENTLE}
    ),
    Preset("year3", say("Year 3 (age 7-8)"), {"kind": "missing", "year": 3, "each": 16, **GENTLE}),
    Preset("year4", say("Year 4 (age 8-9)"), {"kind": "missing", "year": 4, "each": 16, **GENTLE}),
)
# In turns, so that the room's voice reads each question and a family can watch.
FOR_VISITORS: Mapping[str, Value] = {
    "kind": "dots",
    "year": 0,
    "each": 5,
    "pace": "turns",
    **_UNTIMED,
}


def defaults_for(kit: Kit) -> Mapping[str, Value]:
    tablets = {"first_tablet": min(kit.phones)} if kit.phones else {}
    return {"one_key": kit.keys < 3, "own_screens": kit.own_screens, **tablets}


def needs(options: Options) -> Needs:
    if options.kind == Kind.SPOT:
        return Needs(screen=True)
    keys = 1 if options.one_key else 3
    return Needs(keys=keys, screen=True, own_screens=options.pace == "together")


USUAL_BOUNCE = 6  # steps from end to end: 1 to 7


def first_number(options: Options) -> int:
    """Returns where a bounce or fizz buzz starts. By default the count stays above zero."""
    if isinstance(options.start, int):
        return options.start
    step = options.step or 1
    if step > 0:
        return step
    if options.kind == Kind.BOUNCE:
        return (options.limit or -step) - step * USUAL_BOUNCE
    return -step * 30


def bounce_span(options: Options) -> range:
    """Returns the numbers from the first to the one at which the count turns."""
    first, step = first_number(options), options.step or 1
    steps = (options.limit - first) // step if options.limit else USUAL_BOUNCE
    return range(first, first + step * (steps + 1), step)
