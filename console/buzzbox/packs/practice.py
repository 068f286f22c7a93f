"""Writes the two easy questions of a guided round, so that learning uses up none of a pack's."""

from dataclasses import replace

from buzzbox.i18n.languages import Language
from buzzbox_engines.questions import Paper, Question, Style
from buzzbox_engines.words import Message, say

SECONDS = 20  # enough, and yet someone idle does not hold the rest up for long
SUM_SECONDS = 30  # since one key takes many taps to reach a digit

TITLE = say("Practice")
FLY = say("Which animal can fly?")
FLIERS = (say("Dog"), say("Bird"), say("Pig"), say("Fox"))
MOO = say("Which animal says moo?")
ANIMALS = (say("Cat"), say("Duck"), say("Cow"), say("Frog"))
# Translators: another way to type the answer "Cow".
COW = say("A cow")
SUMS = ((say("How many days are in a week?"), "7"), (say("How many hours are in a day?"), "24"))


def practice_paper(paper: Paper, style: Style, language: Language) -> Paper:
    """The second question has no choices if the real game has any that is typed or spoken."""

    def question(text: Message, right: Message, choices: tuple[Message, ...]) -> Question:
        spelt = tuple(map(language.spell, choices))
        return Question(language.spell(text), (language.spell(right),), spelt, seconds=SECONDS)

    first, second = question(FLY, FLIERS[1], FLIERS), question(MOO, ANIMALS[2], ANIMALS)
    if style is Style.CLOSEST:
        first, second = (Question(language.spell(q), (a,), seconds=SUM_SECONDS) for q, a in SUMS)
    elif any(not q.choices and (style is Style.BUZZ or q.number is None) for q in paper.questions):
        second = replace(second, answers=(*second.answers, language.spell(COW)), choices=())
    return replace(paper, pack=language.spell(TITLE), questions=(first, second), left_out=0)
