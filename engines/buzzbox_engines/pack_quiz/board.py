"""Works out the TV's part of the scene, which is about as small for two hundred as for eight."""

from collections.abc import Sequence
from enum import Enum, auto
from fractions import Fraction
from statistics import median_low
from typing import NamedTuple

from buzzbox_engines.events import Seat
from buzzbox_engines.pack_quiz.hosting import MARKED
from buzzbox_engines.pack_quiz.sight import Asked, Sight, Table
from buzzbox_engines.pack_quiz.state import Phase
from buzzbox_engines.questions import Style, number_in
from buzzbox_engines.widgets import Name

MOST_IN_A_GROUP = 6
MOST_IN_THE_ROLL, NAMED_IN_A_CROWD, MOST_LATEST = 8, 6, 14
MOST_REPLIES, MOST_ROWS = 8, 8
LINE_IN_MEDIANS = 4  # a wild guess must not squeeze the others into one spot


class Group(NamedTuple):
    """Holds the first few of some players, and how many there are."""

    seats: tuple[Seat, ...]
    size: int


class Doing(Enum):
    """Names where one player is in this question."""

    THINKING = auto()
    ANSWERED = auto()
    ANSWERING = auto()
    RIGHT = auto()
    WRONG = auto()
    OUT = auto()


class Chip(NamedTuple):
    """Holds one player in the roll along the foot of the TV."""

    seat: Seat
    team: int  # 0 is no team
    doing: Doing
    points: int
    gain: int
    gap_us: int | None  # behind the first to buzz


class Reply(NamedTuple):
    """Holds one answer and who gave it. A guess has its miss, and its place on the number line."""

    text: str
    right: bool
    hidden: bool
    by: Group
    miss: str | None
    along: int | None  # from -100 to 100, with the answer at 0


class Reveal(NamedTuple):
    """Holds how a question went."""

    replies: tuple[Reply, ...]
    other_replies: int
    best: Group  # those who were right, quickest first, or else the closest
    best_us: int
    losers: Group  # of a life
    slower_by_us: int | None  # than the next slowest, where all were right
    struck: bool


class Row(NamedTuple):
    """Holds one line of the standings: a team, or someone who plays alone."""

    members: Group
    team: int  # 0 is no team
    score: int
    change: int
    place: int


class Board(NamedTuple):
    """Holds what the TV draws."""

    phase: Phase
    pack: str
    left_out: int
    pupils: dict[Seat, Name]
    unseated: int  # pupils
    answered: int
    playing: int
    roll: tuple[Chip, ...]
    unlisted: int  # of a crowd, who would be in the roll if there were room
    latest: tuple[Seat, ...] | None  # to answer, which a crowd has in place of a roll
    answering: Seat | None
    tied: Group
    band_us: int
    wrong: Seat | None  # the last who buzzed and missed
    reveal: Reveal | None
    rows: tuple[Row, ...]
    sides: int


def group(seats: Sequence[Seat]) -> Group:
    return Group(tuple(seats[:MOST_IN_A_GROUP]), len(seats))


def board_of(sight: Sight, table: Table) -> Board:
    floor, asked, is_marked = sight.floor, sight.asked, sight.phase in MARKED
    is_a_crowd = len(table.points) > MOST_IN_THE_ROLL
    seats = notable(sight, table) if is_a_crowd else sorted(table.points)
    listed = seats[:NAMED_IN_A_CROWD] if is_a_crowd else seats
    ranks = sight.phase in (Phase.STANDINGS, Phase.OVER)
    return Board(
        phase=sight.phase,
        pack=sight.pack,
        left_out=sight.left_out,
        pupils={seat: Name(name) for seat, name in table.pupils.items()},
        unseated=len(table.names),
        answered=len(table.answered),
        playing=len(table.answered) + len(table.awaited),
        roll=tuple(chip(sight, table, seat) for seat in listed),
        unlisted=len(seats) - len(listed),
        latest=table.answered[-MOST_LATEST:] if is_a_crowd and not (floor or is_marked) else None,
        answering=floor.answering if floor and not is_marked else None,
        tied=group(floor.tied if floor else ()),
        band_us=floor.band_us if floor else 0,
        wrong=floor.wrong[-1] if floor and floor.wrong else None,
        reveal=reveal(sight, table, asked) if asked and sight.phase is Phase.REVEAL else None,
        rows=tuple(
            Row(group(each.members), each.team, each.score, each.change, each.place)
            for each in table.standings[: MOST_ROWS if ranks else 0]
        ),
        sides=sight.sides,
    )


def notable(sight: Sight, table: Table) -> list[Seat]:
    """Lists those of a crowd who have buzzed, or whom this question has moved, best first."""
    gaps_us = sight.floor.gaps_us if sight.floor and sight.phase not in MARKED else {}
    moved = sorted(table.gains, key=lambda seat: -table.gains[seat])
    return [*dict.fromkeys([*sorted(gaps_us, key=gaps_us.__getitem__), *moved])]


def chip(sight: Sight, table: Table, seat: Seat) -> Chip:
    gaps_us = sight.floor.gaps_us if sight.floor and sight.phase not in MARKED else {}
    points, gain = table.points[seat], table.gains.get(seat, 0)
    return Chip(seat, table.teams[seat], doing(sight, table, seat), points, gain, gaps_us.get(seat))


def doing(sight: Sight, table: Table, seat: Seat) -> Doing:
    if seat not in table.answered and seat not in table.awaited:
        return Doing.OUT
    if sight.phase in MARKED:
        if sight.style is Style.CLOSEST:
            return Doing.RIGHT if seat in table.gains else Doing.THINKING
        said = next((said for said in table.said if seat in said.seats), None)
        return Doing.THINKING if said is None else Doing.RIGHT if said.right else Doing.WRONG
    if sight.floor and seat == sight.floor.answering:
        return Doing.ANSWERING
    if seat in table.answered:
        return Doing.WRONG if sight.floor else Doing.ANSWERED
    return Doing.THINKING


def reveal(sight: Sight, table: Table, asked: Asked) -> Reveal:
    shown = [said for said in table.said if said.text or said.hidden][:MOST_REPLIES]
    replies = [Reply(s.text, s.right, s.hidden, group(s.seats), None, None) for s in shown]
    best = [seat for said in table.said if said.right for seat in said.seats]
    if sight.style is Style.CLOSEST:
        replies = on_the_line(replies, number_in(asked.answers[0]) or Fraction())
        nearest = (s for s, r in zip(shown, replies, strict=True) if r.miss == replies[0].miss)
        best = [seat for said in nearest for seat in said.seats]
    best.sort(key=table.took_us.__getitem__)
    losers = [*table.gains] if sight.style is Style.LAST_ONE_OUT else []
    safe = [seat for seat in best if seat not in losers]
    slower_by_us = None
    if losers and safe and {*losers} <= {*best}:
        slower_by_us = min(table.took_us[seat] for seat in losers) - table.took_us[safe[-1]]
    return Reveal(
        replies=tuple(replies),
        other_replies=max(len(table.said) - MOST_REPLIES, 0),
        best=group(best),
        best_us=table.took_us[best[0]] if best else 0,
        losers=group(losers),
        slower_by_us=slower_by_us,
        struck=sight.struck,
    )


def on_the_line(replies: Sequence[Reply], answer: Fraction) -> list[Reply]:
    """Places each guess to scale. One that is far beyond the others waits at the line's end."""
    errors = [(number_in(reply.text) or 0) - answer for reply in replies]
    misses = [abs(error) for error in errors if error] or [Fraction(1)]
    reach = min(max(misses), LINE_IN_MEDIANS * median_low(misses))
    return [
        reply._replace(
            miss=f"{float(abs(error)):.12g}", along=max(-100, min(round(100 * error / reach), 100))
        )
        for reply, error in zip(replies, errors, strict=True)
    ]
