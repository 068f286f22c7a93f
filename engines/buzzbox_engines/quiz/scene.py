"""Tells the quiz's pages what to draw, and where everyone finished.

The TV, a player's phone and a host's phone each get a part of their own. A player's holds only
what their phone shows, so it stays small among forty, and changes seldom.
"""

from collections.abc import Mapping
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from buzzbox_engines.contract import Placing
from buzzbox_engines.events import Action, Seat
from buzzbox_engines.quiz.sight import Sight
from buzzbox_engines.quiz.state import News, Phase, State
from buzzbox_engines.race import Verdict
from buzzbox_engines.teams import team_name
from buzzbox_engines.words import Message, say

MOST_DESKS = 8
DESKS_BEFORE_A_CROWD = 6
MOST_IN_THE_QUEUE = 5  # of those who are named
MOST_LOCKOUTS = 4


class Score(NamedTuple):
    """Says how a team stands, or someone who plays alone."""

    team: int  # 0 is no team
    members: tuple[Seat, ...]
    points: int
    place: int
    out: bool  # of this question


class Buzz(NamedTuple):
    """Holds one press in the queue."""

    seat: Seat
    place: int  # whoever is answering has the first, and a tie shares one
    gap_us: int
    tied: bool


class Lockout(NamedTuple):
    """Tells of an early press. A page counts `for_ms` from when it hears of a new `until_us`."""

    seat: Seat
    until_us: int
    for_ms: int


class Clock(NamedTuple):
    """Holds the seconds that are left for an answer, and how many there were."""

    left: int
    of: int


class Floor(NamedTuple):
    """Says who has just buzzed or been marked, for the TV and the host."""

    answering: Seat | None
    passing_on: bool
    gap_us: int  # of whoever is answering
    tied: tuple[Seat, ...]
    band_us: int
    clock: Clock | None
    queue: tuple[Buzz, ...]  # only its head
    queued: int
    wrong: tuple[Seat, ...]
    news: News | None


class Studio(NamedTuple):
    """Holds what the TV draws."""

    floor: Floor
    host: Seat | None
    leaders: tuple[Score, ...]
    crowd: tuple[Score, ...]  # those for whom there is no desk
    lockouts: tuple[Lockout, ...]


class Turn(Enum):
    """Names where one player is in this question."""

    WAITING = auto()
    LIVE = auto()
    PRESSED = auto()  # and it is too soon to say who was first
    QUEUED = auto()
    ANSWERING = auto()
    MATE_BUZZED = auto()
    OUT = auto()
    SCORED = auto()


class Contestant(NamedTuple):
    """Holds what a player's phone draws."""

    turn: Turn
    score: Score
    own_points: int
    answering: Seat | None
    buzz: Buzz | None  # their own, or a team-mate's
    clock: Clock | None
    lockout: Lockout | None
    news: News | None  # if it is about them or their team


class Entry(NamedTuple):
    """Holds one line of the host's score sheet, with the moves that change it."""

    seat: Seat
    points: int
    team: int
    add: Action
    deduct: Action
    change_team: Action


class Controls(NamedTuple):
    """Holds what a host's phone draws. A move that cannot be made now is None."""

    floor: Floor
    arm: Action | None
    right: Action | None
    wrong: Action | None
    skip: Action | None
    undo: Action | None
    undo_label: Message
    end: Action | None
    entries: tuple[Entry, ...]


class Data(NamedTuple):
    """Holds all that the scene draws. Just one of the last three is there."""

    phase: Phase
    question: int
    target: int  # 0 is none
    void_reason: Message | None
    studio: Studio | None = None
    contestant: Contestant | None = None
    controls: Controls | None = None


def describe(sight: Sight) -> Data:
    # The rules count a question as soon as it is answered, but its verdict is still on show.
    question = sight.question - (sight.phase is Phase.MARKED)
    target = (sight.lesson.real if sight.lesson else sight.options).target
    data = Data(sight.phase, question, target, sight.void_reason)
    if sight.viewer in sight.points:
        if sight.phase in (Phase.ARMED, Phase.ANSWERING):
            # A phone goes by its turn, which is live only once the room has been shown the arming.
            data = data._replace(phase=Phase.ASKING)
        return data._replace(contestant=contestant(sight))
    if sight.options.host and sight.hosting:
        return data._replace(controls=controls(sight))
    return data._replace(studio=studio(sight))


def studio(sight: Sight) -> Studio:
    everyone = scores(sight.points, sight.teams, sight.wrong)
    desks = MOST_DESKS if len(everyone) <= MOST_DESKS else DESKS_BEFORE_A_CROWD
    return Studio(
        floor=floor(sight),
        host=Seat(sight.options.host) or None,
        leaders=everyone[:desks],
        crowd=everyone[desks:],
        lockouts=lockouts(sight)[:MOST_LOCKOUTS],
    )


def floor(sight: Sight) -> Floor:
    waiting = [buzz(sight, seat) for seat in sight.queue_us if seat != sight.answering]
    return Floor(
        answering=sight.answering,
        passing_on=sight.passing_on,
        gap_us=sight.queue_us.get(sight.answering, 0) if sight.answering else 0,
        tied=sight.tied,
        band_us=sight.band_us,
        clock=clock(sight),
        queue=tuple(waiting[:MOST_IN_THE_QUEUE]),
        queued=len(waiting),
        wrong=sight.wrong,
        news=sight.news,
    )


def contestant(sight: Sight) -> Contestant:
    me, news = sight.viewer, sight.news
    everyone = scores(sight.points, sight.teams, sight.wrong)
    score = next(each for each in everyone if me in each.members)
    queued = next((seat for seat in score.members if seat in sight.queue_us), None)
    return Contestant(
        turn=turn(sight, score),
        score=score,
        own_points=sight.points[me],
        answering=None if score.out else sight.answering,
        buzz=buzz(sight, queued) if queued else None,
        clock=clock(sight) if sight.answering == me else None,
        lockout=next((each for each in lockouts(sight) if each.seat == me), None),
        news=news if news and news.seat in score.members else None,
    )


def turn(sight: Sight, score: Score) -> Turn:
    if sight.phase is Phase.MARKED:
        return Turn.SCORED if sight.answering in score.members else Turn.WAITING
    if sight.answering == sight.viewer:
        return Turn.ANSWERING
    if score.out:
        return Turn.OUT
    if sight.viewer in sight.queue_us:
        return Turn.QUEUED
    if sight.answering in score.members or sight.queue_us.keys() & score.members:
        return Turn.MATE_BUZZED
    if sight.may_buzz:
        return Turn.LIVE
    return Turn.PRESSED if sight.live and sight.phase is Phase.ARMED else Turn.WAITING


def controls(sight: Sight) -> Controls:
    phase, points, teams = sight.phase, sight.points, sight.teams
    answering = sight.answering if phase is Phase.ANSWERING else None
    return Controls(
        floor=floor(sight),
        arm=Action("arm") if phase in (Phase.ASKING, Phase.MARKED) and not sight.is_won else None,
        right=Action("right", answering) if answering else None,
        wrong=Action("wrong", answering) if answering else None,
        skip=Action("pass") if phase is Phase.ARMED and not sight.passing_on else None,
        undo=sight.undo,
        undo_label=sight.undo_label,
        end=Action("end") if phase is not Phase.OVER and sight.lesson is None else None,
        entries=tuple(
            Entry(
                seat,
                points[seat],
                teams[seat],
                add=Action("add", seat),
                deduct=Action("deduct", seat),
                change_team=Action("team", seat),
            )
            for seat in points
        ),
    )


def buzz(sight: Sight, seat: Seat) -> Buzz:
    gap_us = sight.queue_us[seat]
    tied = Verdict(sight.queue_us, (), (), sight.band_us).too_close(seat)
    ahead = sum(
        other == sight.answering or other_us < gap_us - sight.band_us
        for other, other_us in sight.queue_us.items()
    )
    return Buzz(seat, 1 if seat == sight.answering else ahead + 1, gap_us, tied)


def clock(sight: Sight) -> Clock | None:
    return Clock(sight.seconds_left, sight.options.answer_s) if sight.seconds_left else None


def lockouts(sight: Sight) -> tuple[Lockout, ...]:
    for_ms = sight.options.lockout_ms
    return tuple(Lockout(seat, at_us, for_ms) for seat, at_us in sight.locked_until_us.items())


def scores(
    points: Mapping[Seat, int], teams: Mapping[Seat, int], wrong: tuple[Seat, ...] = ()
) -> tuple[Score, ...]:
    """Ranks the teams and those who play alone, best first."""
    return _ranked(tuple(points.items()), tuple(teams.items()), wrong)


@lru_cache(maxsize=4)  # forty phones ask for the same ranking at every buzz
def _ranked(
    seats_points: tuple[tuple[Seat, int], ...],
    seats_teams: tuple[tuple[Seat, int], ...],
    wrong: tuple[Seat, ...],
) -> tuple[Score, ...]:
    points = dict(seats_points)
    sides: dict[tuple[int, int], list[Seat]] = {}
    for seat, team in seats_teams:
        sides.setdefault((team, 0 if team else seat), []).append(seat)
    totals = {side: sum(points[seat] for seat in members) for side, members in sides.items()}
    best_first = sorted(totals.values(), reverse=True)
    ranked = (
        Score(
            team=side[0],
            members=tuple(members),
            points=totals[side],
            place=best_first.index(totals[side]) + 1,
            out=any(seat in wrong for seat in members),
        )
        for side, members in sides.items()
    )
    return tuple(sorted(ranked, key=lambda score: score.place))


def placings(state: State) -> list[Placing]:
    """Team-mates share a place, and the next team has the next one."""

    def worded(score: Score) -> Message:
        if score.team:
            return say("{team} · Points: {points}", team=team_name(score.team), points=score.points)
        return say("Points: {points}", points=score.points)

    return [
        Placing(seat, score.place, worded(score), score.points)
        for score in scores(state.points, state.teams)
        for seat in score.members
    ]
