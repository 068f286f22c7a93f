"""Holds the rule cards of Last one loses, which follow its options."""

from buzzbox_engines.contract import RuleCard
from buzzbox_engines.emblems import CUP, HEART
from buzzbox_engines.slowest.art import DUCK, SNAIL
from buzzbox_engines.slowest.options import Options
from buzzbox_engines.widgets import Big, Picture, Text, heading, note, row
from buzzbox_engines.words import plain, say

MOST_HEARTS = 5


def how_to_play(options: Options) -> tuple[RuleCard, ...]:
    duck = RuleCard(
        "duck",
        say("A duck may come first. Press only for the signal"),
        (row(Picture(DUCK), Text(say("Never press for the duck"))),),
    )
    return (
        signal(options),
        RuleCard(
            "snail",
            say("The slowest loses the round"),
            (row(Picture(SNAIL), Text(say("The slowest loses the round"))),),
        ),
        RuleCard(
            "wait",
            say("A press before the signal loses the round"),
            (heading(say("Don't guess")), Text(say("Press before GO! and you lose the round"))),
        ),
        *([duck] if options.decoys else []),
        stake(options),
    )


def signal(options: Options) -> RuleCard:
    waiting = (Text(say("Wait for the signal")), Big(say("GO!")))
    if options.choice:
        words = say("Wait for the signal, then press the button it shows")
        return RuleCard("choice", words, (*waiting, Text(say("Press the key it names"))))
    words = say("Press as soon as you see GO!")
    return RuleCard("go", words, (*waiting, Text(say("Then press, fast!"))))


def stake(options: Options) -> RuleCard:
    if not options.rounds:
        few = options.lives <= MOST_HEARTS
        hearts = Picture(HEART.times(options.lives if few else 1))
        lives = hearts if few else row(hearts, Big(plain(options.lives)))
        words = say("Each lost round costs a life. The last player with a life left wins")
        return RuleCard("crown", words, (lives, Text(say("The last with a life wins"))))
    panel = (Picture(CUP), Text(say("Fewest losses wins")))
    if options.tie_break:
        words = say("Whoever loses the fewest rounds wins. If level, the quickest does")
        return RuleCard("crown", words, (*panel, note(say("If level, the quickest"))))
    return RuleCard("crown", say("Whoever loses the fewest rounds wins"), panel)
