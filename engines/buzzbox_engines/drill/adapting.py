"""Shares a lesson's questions among topics, to suit one pupil."""

from collections.abc import Mapping
from dataclasses import replace

from buzzbox_engines.counting import Plan, Skill
from buzzbox_engines.drill.focus import levels_of
from buzzbox_engines.drill.options import ANY, Kind, Options
from buzzbox_engines.drill.state import Desk
from buzzbox_engines.drill.syllabus import YEARS, Topic, topics_for

USUAL, IN_DOUBT, MASTERED = 100, 200, 50  # percent of a topic's share
MORE_IF_ALL_MISSED = 200  # percent
PARTS_OF_A_LESSON = 5  # of which a skill that is due gets one, at least
MOST_RETURNS = 2  # skills in a lesson, beyond those that it asks often anyway
MOST_MISSES_AHEAD = 2  # in a lesson, and then the pupil is back with their own year
MOST_SETBACKS = 3
EASY_DOTS = (3, 5)  # the most on each of the two lowest rungs

_DOTS = {Skill.SEEING_HOW_MANY, Skill.COUNTING_OBJECTS}
_SEQUENCES = {*Skill} - _DOTS - {Skill.CHANGING_DIRECTION, Skill.MULTIPLES}


def owed(options: Options, desk: Desk) -> dict[Topic, int]:
    """Returns the topics that are still short of their share, and by how much."""
    plan = desk.pupil.plan if desk.pupil else Plan()
    topics = topics_for(options)
    shares = {topic: topic.share * _weight(topic.skill, options, desk, plan) for topic in topics}
    if _is_free_to_choose(options):
        if plan.may_move_on and desk.missed_ahead < MOST_MISSES_AHEAD:
            shares |= _next_years(options, plan)
        shares |= _returns(options, plan, shares)
    whole, had = sum(shares.values()), desk.had
    debts = {topic: desk.quota * part - had.count(topic) * whole for topic, part in shares.items()}
    return {topic: debt for topic, debt in debts.items() if debt > 0}


def rungs_down(desk: Desk) -> int:
    """Says how much easier a pupil's next question should be. One slip changes nothing."""
    return max(desk.setbacks - 1, 0)


def eased(options: Options, desk: Desk, topic: Topic) -> Topic:
    """Gives what to ask in place of a topic that is owed, for a beginner or after misses."""
    if options.kind != Kind.DOTS:
        return levels_of(topic.skill, 0)[0]
    few = topics_for(options)[0]
    return few._replace(high=min(few.high, EASY_DOTS[_rung_of_dots(options, desk)]))


def needs_easing(options: Options, desk: Desk) -> bool:
    """Sequences after Reception stay as they are, since the report finds needs by their misses."""
    if options.kind == Kind.DOTS:
        return _rung_of_dots(options, desk) < len(EASY_DOTS)
    return options.year == 0 and _is_free_to_choose(options) and rungs_down(desk) > 0


def _rung_of_dots(options: Options, desk: Desk) -> int:
    """Reception begins on the lowest rung, and climbs only by right answers."""
    rung = len(EASY_DOTS) - rungs_down(desk)
    return min(rung, desk.right) if options.year == 0 else rung


def _weight(skill: Skill, options: Options, desk: Desk, plan: Plan) -> int:
    """Weighs a skill by what earlier lessons showed, and by its misses, which include today's."""
    right, asked = desk.record.get(skill, (0, 0))
    weight = MASTERED if _has_mastered(skill, options, plan) else USUAL
    weight = IN_DOUBT if skill in plan.in_doubt else weight
    return weight * (100 + MORE_IF_ALL_MISSED * (asked - right) // (asked + 1))


def _has_mastered(skill: Skill, options: Options, plan: Plan) -> bool:
    return plan.mastered.get(skill, -1) >= options.year


def _is_free_to_choose(options: Options) -> bool:
    """Numbers that the teacher has set are kept to, and a count of `spot` is put to everyone."""
    if options.kind == Kind.DOTS:
        return not options.limit
    return options.kind in (Kind.COUNT, Kind.MISSING) and not options.step and options.start == ANY


def _next_years(options: Options, plan: Plan) -> dict[Topic, int]:
    """Gives the next year's topics to a pupil who has mastered two thirds of this year's work."""
    topics = topics_for(options)
    to_learn = [topic for topic in topics if not _has_mastered(topic.skill, options, plan)]
    if 3 * sum(t.share for t in to_learn) > sum(t.share for t in topics):
        return {}
    if options.year + 1 == len(YEARS):
        return {}
    not_yet = {topic.skill for topic in to_learn}
    return {
        topic._replace(is_ahead=True): topic.share * MASTERED * 100
        for topic in topics_for(replace(options, year=options.year + 1))
        if topic.skill not in not_yet and topic not in topics
    }


def _returns(options: Options, plan: Plan, shares: Mapping[Topic, int]) -> dict[Topic, int]:
    """Makes up the share of each skill that is due, if the lesson has too little of it."""
    whole, held = sum(shares.values()), dict.fromkeys(Skill, 0)
    for topic, share in shares.items():
        held[topic.skill] += share
    askable = _DOTS if options.kind == Kind.DOTS else _SEQUENCES
    short = [s for s in plan.due if s in askable and held[s] * PARTS_OF_A_LESSON < whole]
    short = short[:MOST_RETURNS]
    part = (whole - sum(held[skill] for skill in short)) // (PARTS_OF_A_LESSON - len(short))
    topics = {topic.skill: topic for topic in shares}
    extra = {topics.get(s) or levels_of(s, options.year)[1]: part - held[s] for s in short}
    return {topic: shares.get(topic, 0) + more for topic, more in extra.items()}
