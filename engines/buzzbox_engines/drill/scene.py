"""Tells the drill's pages what to draw: the goal, who is where, and a question or its answer."""

from itertools import product
from typing import NamedTuple

from buzzbox_engines.chance import Dice, dice_for
from buzzbox_engines.drill.art import FACES, Layout
from buzzbox_engines.drill.options import Kind, Options, bounce_span, is_a_tablet
from buzzbox_engines.drill.questions import Answer, Question, word_for
from buzzbox_engines.drill.sight import Occupant, Progress, QuestionSight, Sight
from buzzbox_engines.drill.state import REPEAT, InputMode, Phase, Stage
from buzzbox_engines.events import Action, Seat
from buzzbox_engines.widgets import Name
from buzzbox_engines.words import Message

CELL = 100  # the room that each thing to count has
MOST_NUDGE = 14
MOST_IN_THE_FINALE = 48
# The columns and rows over which things are scattered, by the most things that each takes.
TABLET_GRIDS = {5: (3, 3), 8: (4, 3), 14: (5, 4), 20: (6, 4)}
TV_GRIDS = {6: (5, 2), 10: (7, 2), 20: (9, 3)}
NUMBERS_SHOWN = 3  # before a gap


class Goal(NamedTuple):
    """Holds the stars that everyone has won, and how many they need."""

    stars: int
    needed: int


class Seated(NamedTuple):
    """Says who is at a seat. With no class there is no name, and the player's own is used."""

    seat: Seat
    name: Name | None
    badge: int | None  # which any page may show
    here: bool
    called: bool


class Tray(NamedTuple):
    """Holds a die, a ten-frame or a field, with each thing's corner in the order of counting."""

    width: int
    height: int
    places: tuple[tuple[int, int], ...]


class Things(NamedTuple):
    """Holds things to count. `variety` picks which creature or fruit they are."""

    pattern: str
    trays: tuple[Tray, ...]
    variety: int
    touched: tuple[int, ...] = ()  # their places, in the order that the pupil has counted them
    touches: tuple[Action, ...] = ()  # one for each place, if this viewer may count them


class Hops(NamedTuple):
    """Holds a number line, and the numbers on it that lead to the right one."""

    numbers: tuple[int, ...]
    path: tuple[int, ...]


class Mark(NamedTuple):
    """Holds the right answer, once it may be shown."""

    right: bool
    answer: Answer
    slip: int | None  # what the box said in its place, if it got so far
    hops: Hops | None  # after a miss


class Task(NamedTuple):
    """Holds the question on a screen."""

    id: int
    whose: Seat | None  # nobody is named beside an answer
    mine: bool
    input_mode: InputMode
    things: Things | None
    numbers: tuple[Answer | None, ...]  # None is the gap
    step: int | None  # where the question gives it
    choices: tuple[Answer, ...]
    beat: int
    taps: int
    pressed: bool
    mark: Mark | None
    repeat: Action | None  # has it read aloud again
    read_here: bool  # by this viewer's own voice. A tablet's may be read by the room's


class Team(NamedTuple):
    """Holds a team's share of right answers."""

    number: int
    percent: int
    seats: tuple[Seat, ...]


class Ranked(NamedTuple):
    """Holds one line of the ranking."""

    seat: Seat
    place: int
    misses: int
    mean_us: int


class Data(NamedTuple):
    """Holds all that the scene draws."""

    phase: Phase
    kind: Kind
    has_a_class: bool
    to_come: int
    goal: Goal | None
    seated: tuple[Seated, ...]
    next_badge: int | None
    played: tuple[int, ...]  # at the end, the badges of those who took part
    progress: Progress | None
    lives: int  # 0 if nobody is knocked out
    task: Task | None
    ends: tuple[int, int] | None  # of a bounce
    multiples: dict[str, int]  # the words of fizz buzz
    void_reason: Message | None
    teams: tuple[Team, ...]
    ranking: tuple[Ranked, ...]


def describe(sight: Sight) -> Data:
    options, asked, at_a_seat = sight.options, sight.asked or sight.watched, sight.viewer > 0
    span = bounce_span(options) if options.kind == Kind.BOUNCE else None
    divisors = {"fizz": options.fizz, "buzz": options.buzz} if options.kind == Kind.FIZZ else {}
    return Data(
        phase=sight.phase,
        kind=Kind(options.kind),
        has_a_class=sight.has_a_class,
        to_come=sight.to_come,
        # Otherwise every star in the class would be sent to each tablet that is at work.
        goal=None if at_a_seat and asked else Goal(sight.stars, sight.goal),
        seated=tuple(map(seated, sight.occupants)),
        next_badge=sight.next_badge,
        played=sight.played[:MOST_IN_THE_FINALE],
        progress=sight.progress,
        lives=options.lives,
        task=task_of(asked, sight) if asked and not asked.void_reason else None,
        ends=(span[0], span[-1]) if span else None,
        multiples={word: divisor for word, divisor in divisors.items() if divisor},
        void_reason=asked.void_reason if asked else None,
        teams=tuple(Team(team, share, members(team, options)) for team, share in sight.teams),
        ranking=ranking(sight),
    )


def seated(occupant: Occupant) -> Seated:
    name = None if occupant.name is None else Name(occupant.name)
    return Seated(occupant.seat, name, occupant.badge, occupant.here, occupant.called)


def task_of(asked: QuestionSight, sight: Sight) -> Task:
    question, options = asked.question, sight.options
    mark = mark_of(asked, question) if question and asked.stage is Stage.MARKED else None
    watching = asked is sight.watched
    layout = question.layout if question else None
    is_heard = sight.has_a_loudspeaker or is_a_tablet(sight.viewer, options)
    grids = TABLET_GRIDS if sight.viewer > 0 else TV_GRIDS
    things = things_in(layout, asked.id, grids) if layout else None
    if things and question and not mark:
        may_touch = sight.viewer > 0 and not watching
        touches = (Action("touch", place) for place in range(question.number) if may_touch)
        things = things._replace(touched=asked.touched, touches=tuple(touches))
    return Task(
        id=asked.id,
        whose=asked.who.seat if asked.who and not mark else None,
        mine=sight.viewer > 0 and not watching,
        input_mode=asked.input_mode,
        things=things,
        numbers=with_a_gap(question, options) if question else asked.counted[-NUMBERS_SHOWN - 1 :],
        step=question.step if question and options.kind in (Kind.COUNT, Kind.FIZZ) else None,
        choices=() if watching else asked.choices,
        beat=asked.beat,
        taps=asked.taps,
        pressed=bool(asked.grades),
        mark=mark,
        repeat=REPEAT if asked.can_be_repeated and is_heard and not watching else None,
        read_here=sight.aloud is not None,
    )


def with_a_gap(question: Question, options: Options) -> tuple[Answer | None, ...]:
    if question.layout:
        return ()
    said: list[Answer] = [*question.shown[-NUMBERS_SHOWN:]]
    if options.kind == Kind.FIZZ:  # the last stays a number, or the count could be lost
        said[:-1] = [word_for(n, options) or n for n in question.shown[-NUMBERS_SHOWN:-1]]
    if question.silent:
        said[-1] = "shh"
    return (*said, None, *question.after)


def mark_of(asked: QuestionSight, question: Question) -> Mark:
    right = all(grade.right for grade in asked.grades)
    slip = next(iter(asked.counted[len(question.shown) :]), None)
    return Mark(right, question.answer, slip, None if right or question.layout else hops(question))


def hops(question: Question) -> Hops:
    """Takes a run-up along the numbers that were shown, as far back as they go the same way."""
    right, step = question.number, question.step
    path = [right]
    for number in reversed(question.shown[-NUMBERS_SHOWN:]):
        if number != path[0] - step:
            break
        path.insert(0, number)
    line = sorted(right + step * away for away in range(-NUMBERS_SHOWN, 2))
    return Hops(tuple(n for n in line if n >= 0 or min(path) < 0), tuple(path))


def things_in(layout: Layout, question_id: int, grids: dict[int, tuple[int, int]]) -> Things:
    dice = dice_for(sum(layout.groups), question_id)
    variety = dice.below(1000)
    if layout.pattern == "scattered":
        return Things(layout.pattern, (scattered(layout.groups[0], grids, dice),), variety)
    return Things(layout.pattern, tuple(tray_of(layout.pattern, n) for n in layout.groups), variety)


def tray_of(pattern: str, count: int) -> Tray:
    columns, rows, cells = (3, 3, FACES[count - 1]) if pattern == "dice" else (5, 2, range(count))
    places = tuple((CELL * (cell % columns), CELL * (cell // columns)) for cell in cells)
    return Tray(CELL * columns, CELL * rows, places)


def scattered(count: int, grids: dict[int, tuple[int, int]], dice: Dice) -> Tray:
    """Nudges each thing within a cell of its own, so that no two touch."""
    columns, rows = next(grid for most, grid in grids.items() if count <= most)
    cells = sorted(dice.shuffled(tuple(product(range(rows), range(columns))))[:count])

    pitch = CELL + MOST_NUDGE

    def nudged(cell: int) -> int:
        return pitch * cell + dice.between(0, MOST_NUDGE)

    places = tuple((nudged(column), nudged(row)) for row, column in cells)
    return Tray(pitch * columns, pitch * rows, places)


def members(team: int, options: Options) -> tuple[Seat, ...]:
    return tuple(Seat(seat) for seat, each in enumerate(options.teams, 1) if each == team)


def ranking(sight: Sight) -> tuple[Ranked, ...]:
    results = [(each.misses, each.mean_us) for each in sight.ranking]
    return tuple(
        Ranked(each.seat, results.index(result) + 1, *result)
        for each, result in zip(sight.ranking, results, strict=True)
    )
