"""Holds the rule cards of a quiz with a pack, which follow its options."""

from buzzbox_engines.common import signs
from buzzbox_engines.contract import RuleCard
from buzzbox_engines.emblems import BELL, CUP, HEART, TICK
from buzzbox_engines.pack_quiz import art
from buzzbox_engines.pack_quiz.keypad import SIGNS
from buzzbox_engines.pack_quiz.options import Options
from buzzbox_engines.questions import Style
from buzzbox_engines.widgets import Picture, Text, Tile, Tiles, heading, row
from buzzbox_engines.words import plain, say

AIMS = {
    Style.EVERYONE: say("The box asks, and everyone answers at once"),
    Style.BUZZ: say("The box asks, and the first to buzz answers"),
    Style.CLOSEST: say("The box asks for a number, and everyone guesses"),
    Style.LAST_ONE_OUT: say("The box asks. Answer right to keep your lives"),
}
SCORING = {
    Style.EVERYONE: say("A right answer scores. The quicker, the more"),
    Style.BUZZ: say("A right answer scores, and a wrong one costs"),
    Style.CLOSEST: say("The nearest guesses score the most"),
    Style.LAST_ONE_OUT: say("Wrong costs a life. If all are right, the slowest pays"),
}
MOST_POINTS = say("The most points after the last question wins")
LAST_LIFE = say("The last player with a life left wins")


LETTER_TILES = Tiles(tuple(Tile(plain(letter), marked=letter == "B") for letter in "ABC"))
CHOOSING = RuleCard(
    "phone",
    say("Touch your answer on a phone. On keys, tap once for A, twice for B, and wait"),
    (LETTER_TILES, Text(say("Tap once for A, twice for B. Wait, and it locks in"))),
)
WINNING = RuleCard("crown", MOST_POINTS, (row(Picture(CUP), Text(MOST_POINTS)),))


def how_to_play(options: Options) -> tuple[RuleCard, ...]:
    style = Style(options.style)
    aim, scoring = AIMS[style], SCORING[style]
    asking = RuleCard("cards", aim, (row(Picture(art.CARD), Text(aim)),))
    match style:
        case Style.BUZZ:
            spoken = say(
                "With no choices, answer aloud. The host marks it, or you see it and own up"
            )
            owning = Text(say("Say it. The host marks it, or you see it and own up"))
            return (
                RuleCard("buzzer", aim, (row(Picture(BELL), Text(aim)),)),
                CHOOSING,
                RuleCard("speech", spoken, (heading(say("No choices?")), owning)),
                RuleCard("tick", scoring, (heading(say("Be sure")), Text(scoring))),
                WINNING,
            )
        case Style.CLOSEST:
            entering = say("Type your guess on a phone. On keys, pick each digit, then the tick")
            digits = Text(say("On keys, pick each digit, and then the tick"))
            return (
                asking,
                RuleCard("phone", entering, (signs(*(face for face, _ in SIGNS.values())), digits)),
                RuleCard("target", scoring, (row(Picture(art.TARGET), Text(scoring)),)),
                WINNING,
            )
        case Style.LAST_ONE_OUT:
            return (
                asking,
                CHOOSING,
                RuleCard("heart", scoring, (Picture(HEART.times(options.lives)), Text(scoring))),
                RuleCard("crown", LAST_LIFE, (row(Picture(CUP), Text(LAST_LIFE)),)),
            )
    quick = RuleCard("hourglass", scoring, (row(Picture(TICK), Text(scoring)),))
    return (asking, CHOOSING, quick, WINNING)
