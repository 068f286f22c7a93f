"""A simulated class, which plays the real drill and has its answers stored as the box would."""

import random
from typing import NamedTuple

from buzzbox.classroom.classes import pupils_of, record_answers
from buzzbox.classroom.enrolment import Entry, enrol
from buzzbox.classroom.report import summarise
from buzzbox_engines.counting import Mistake, Skill
from buzzbox_engines.events import SECOND, Act, Action, Shown, Tick, first_seats
from buzzbox_engines.play import GameState
from buzzbox_engines.registry import game_named

DRILL = game_named("drill")
WEAKNESSES = (Skill.CROSSING_TENS, Skill.COUNTING_BACK, Mistake.REVERSED_DIGITS)
NAMES = tuple(f"Pupil {number}" for number in range(1, 31))


class Child(NamedTuple):
    weakness: Skill | Mistake | None
    shows: float  # how often the weakness does, when it could
    slips: float  # how often they press a wrong key
    guesses: float  # how often they press any key

    def choice(self, shown, right, choices, dice):
        if dice.random() < self.shows and (tempting := self.belief(shown[-1], right)):
            # If what they believe is not on offer, they must guess.
            return dice.choice([each for each in choices if each in tempting] or choices)
        if dice.random() < self.guesses:
            return dice.choice(choices)
        if dice.random() < self.slips:
            return dice.choice([each for each in choices if each != right])
        return right

    def belief(self, last, right):
        """Worked out from the numbers, and not from the drill's own diagnosis."""
        step, backwards = right - last, int(str(right)[::-1])
        if self.weakness is Skill.CROSSING_TENS and abs(step) == 1 and last // 10 != right // 10:
            return (right - 10, right + 10)
        if self.weakness is Skill.COUNTING_BACK and step < 0:
            return (last - step,)
        if self.weakness is Mistake.REVERSED_DIGITS and right % 10 and backwards != right:
            return (backwards,)
        return ()


def children(size, dice, shows=(0.5, 0.9)):
    """Two in five have a weakness."""
    planted = [WEAKNESSES[at % 3] if at < size * 2 // 5 else None for at in range(size)]
    dice.shuffle(planted)
    return [
        Child(weakness, dice.uniform(*shows), dice.uniform(0.02, 0.12), dice.uniform(0, 0.15))
        for weakness in planted
    ]


def lesson(pupils, minds, options, dice):
    """The facts of one drill on a six-seat box."""
    seed = dice.getrandbits(32)
    state, new = GameState.start(DRILL, options, first_seats(6), seed, pupils)
    facts, seated, to_do = list(new), {}, []
    while not state.over:
        to_do += [(each.name, each.fields) for each in new if each.name in ("call", "ask")]
        if state.cues:
            event = Shown(state.at_us, state.cues[0].id)
        elif to_do:
            what, told = to_do.pop(0)
            if what == "call":
                seated[told["seat"]], action = minds[told["pupil"]], Action("here", told["pupil"])
            else:
                said = seated[told["seat"]].choice(
                    told["shown"], told["answer"], told["choices"], dice
                )
                action = Action("choose", told["choices"].index(said))
            event = Act(state.at_us + 2 * SECOND, told["seat"], action)
        else:
            event = Tick(state.deadline_us)
        state, new = state.step(event)
        facts += new
    return facts


def teach(db, seed, preset="year2", lessons=3, names=NAMES, **how):
    """A new class, and the child behind each of its names."""
    dice, options = random.Random(seed), DRILL.preset(preset).options
    group = enrol(db, f"Class {seed}", [Entry(name) for name in names]).of
    ids = [pupil.id for pupil in pupils_of(db, group.id)]
    minds = dict(zip(ids, children(len(ids), dice, **how), strict=True))
    for number in range(lessons):
        facts = lesson(pupils_of(db, group.id), minds, options, dice)
        with db:
            record_answers(db, group.id * lessons + number, group.id, facts)
    return group, list(minds.values())


def detection(db, seeds, **how):
    """For each weakness, whether the report names it in each child who has it. Under None,
    whether it flags each of the other children.
    """
    results = {weakness: [] for weakness in (*WEAKNESSES, None)}
    for seed in seeds:
        group, minds = teach(db, seed, **how)
        for pupil, mind in zip(summarise(db, group).pupils, minds, strict=True):
            found = [each.need.skill or each.need.mistake for each in pupil.findings]
            results[mind.weakness].append(mind.weakness in found if mind.weakness else bool(found))
    return results
