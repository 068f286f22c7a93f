"""Writes a page for each child's parents, which says nothing about any other child."""

from typing import Literal, NamedTuple

from buzzbox.classroom.needs import EVERYTHING, Need
from buzzbox.classroom.scores import total
from buzzbox.classroom.summary import SECURE_PERCENT, SHAKY_PERCENT, Standing
from buzzbox.i18n.languages import Words
from buzzbox_engines.counting import Mistake, Skill

MOST_STRENGTHS, MOST_NEEDS = 5, 2  # more would not fit the page, or be read
FEWEST_FOR_A_START = 3  # right answers
EASIEST_FIRST = (
    Skill.SEEING_HOW_MANY, Skill.COUNTING_OBJECTS, Skill.COUNTING_ON, Skill.COUNTING_BACK,
    Skill.CHANGING_DIRECTION, Skill.CROSSING_TENS, Skill.COUNTING_IN_STEPS, Skill.BACK_IN_STEPS,
    Skill.CROSSING_HUNDREDS, Skill.MULTIPLES, Skill.BELOW_ZERO,
)  # fmt: skip

Reason = Literal["need", "speed", "next", "more", "early"]


class Note(NamedTuple):
    """Holds what one family is told, in their words and not a teacher's."""

    pupil: Standing
    secure: list[str]
    begun: list[str]  # mostly right, but not yet secure
    reason: Reason  # why these are the things to practise
    to_practise: list[str]
    game: str


def note_on(pupil: Standing, _: Words) -> Note:
    secure, begun = _strengths(pupil)
    reason, needs = _to_practise(pupil, secure)

    def hardest(skills: list[Skill], room: int) -> list[str]:
        return [_at_home(Need(skill), _)[0] for skill in skills[max(len(skills) - room, 0) :]]

    can_do = hardest(secure, MOST_STRENGTHS)
    started = hardest(begun, MOST_STRENGTHS - len(can_do))
    topics, games = zip(*(_at_home(need, _) for need in needs[:MOST_NEEDS]), strict=True)
    return Note(pupil, can_do, started, reason, [*topics], games[0])


def _strengths(pupil: Standing) -> tuple[list[Skill], list[Skill]]:
    """Lists what is secure and what is begun. A few right in each of many skills are no luck."""
    hard = {finding.need.skill for finding in pupil.findings}
    scores = {s: pupil.skills[s] for s in EASIEST_FIRST if s in pupil.skills.keys() - hard}
    scores = {s: score for s, score in scores.items() if score.right >= FEWEST_FOR_A_START}
    secure = [skill for skill, score in scores.items() if score.reaches(SECURE_PERCENT)]
    if not pupil.is_doing_well and total(scores[skill] for skill in secure).percent is None:
        secure = []
    begun = [s for s, score in scores.items() if s not in secure and score.reaches(SHAKY_PERCENT)]
    return secure, begun


def _to_practise(pupil: Standing, secure: list[Skill]) -> tuple[Reason, list[Need]]:
    if pupil.findings:
        return "need", [finding.need for finding in pupil.findings]
    if pupil.slow:
        return "speed", [Need(skill) for skill in pupil.slow]
    if not pupil.skills:
        return "early", [EVERYTHING]
    scores = pupil.skills
    shaky = [s for s in scores if scores[s].missed > 1 and not scores[s].reaches(SECURE_PERCENT)]
    if pupil.is_doing_well and secure and not shaky:
        harder = EASIEST_FIRST[EASIEST_FIRST.index(secure[-1]) + 1 :]
        return ("next", [Need(harder[0])]) if harder else ("more", [Need(secure[-1])])
    weakest = min(shaky or scores, key=lambda skill: scores[skill].right / scores[skill].asked)
    all_is_well = pupil.has_enough and scores[weakest].reaches(SHAKY_PERCENT)
    return "more" if all_is_well else "early", [Need(weakest)]


def _at_home(need: Need, _: Words) -> tuple[str, str]:
    """Gives a need in plain words, and a game for it that takes only what a home has."""
    handful = _(
        "Grab a handful of spoons or socks, and each guess how many there are. Then count them "
        "together, moving each one aside. The nearest guess wins."
    )
    catch = _(
        "Throw a rolled-up sock to each other. Whoever catches it says the next number. "
        "Start from a different number each time, and see how long you can keep going."
    )
    river = _(
        "Lay a scarf on the floor as a river, and give it a round number, such as 40 or 200. "
        "Start three numbers before it, and count each step as you walk across. Then count back."
    )
    stairs = _(
        "Choose a step, such as twos, fives or tens. Say the next number on each stair or "
        "paving stone. Then turn round, and count all the way back."
    )
    table: dict[Skill | Mistake | None, tuple[str, str]] = {
        Skill.SEEING_HOW_MANY: (
            _("Seeing how many there are at a glance, up to six"),
            _(
                "Roll a die, and cover it with a cup after two seconds. How many spots were "
                "there? Lift the cup to check, and then swap over."
            ),
        ),
        Skill.COUNTING_OBJECTS: (_("Counting things one by one"), handful),
        Skill.COUNTING_ON: (_("Saying the next number, as in 14, 15, 16"), catch),
        Skill.COUNTING_BACK: (
            _("Counting backwards, as in 9, 8, 7"),
            _(
                "Be rockets! Pick a number, crouch down, and take turns to count back from it. "
                "After five numbers, jump up and blast off. Pick a bigger number next time."
            ),
        ),
        Skill.CROSSING_TENS: (_("Counting past a ten, as in 39, 40, 41"), river),
        Skill.CROSSING_HUNDREDS: (_("Counting past a hundred, as in 199, 200, 201"), river),
        Skill.COUNTING_IN_STEPS: (_("Counting in jumps, as in 5, 10, 15"), stairs),
        Skill.BACK_IN_STEPS: (_("Counting backwards in jumps, as in 40, 30, 20"), stairs),
        Skill.CHANGING_DIRECTION: (
            _("Counting up and then down, as in 6, 7, 6"),
            _(
                "Count aloud together. Whenever someone claps, the count turns round and goes "
                "the other way. Take turns to be the one who claps."
            ),
        ),
        Skill.MULTIPLES: (
            _("Spotting the numbers of a times table"),
            _(
                "Take turns to count from 1, but clap in place of every number in the three "
                "times table. Can you reach 30? Then try another table."
            ),
        ),
        Skill.BELOW_ZERO: (
            _("Counting below zero"),
            _(
                "Draw a tall building with floors under the ground, and call the ground floor "
                "zero. Move a toy up and down in the lift, and call out each floor."
            ),
        ),
        Mistake.REVERSED_DIGITS: (
            _("Telling apart numbers such as 13 and 31"),
            _(
                "Write 1 to 9 on scraps of paper. Pick two, and make both numbers that you can, "
                "such as 24 and 42. Say each aloud. Which is bigger?"
            ),
        ),
        Mistake.SKIPPED: (_("Counting without leaving a number out"), catch),
        Mistake.REPEATED: (_("Counting without saying a number twice"), catch),
        None: (_("Counting together, with small numbers"), handful),
    }
    return table[need.skill or need.mistake]
