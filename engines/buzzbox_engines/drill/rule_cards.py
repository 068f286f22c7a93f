"""Holds the rule cards of a drill, which follow its options."""

from collections.abc import Callable

from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import RuleCard
from buzzbox_engines.drill import art
from buzzbox_engines.drill.art import dots_picture
from buzzbox_engines.drill.focus import fitted
from buzzbox_engines.drill.options import Kind, Options
from buzzbox_engines.widgets import Big, NumberLine, Picture, Text, Tile, Tiles, Widget, note, row
from buzzbox_engines.words import Message, in_a_list, plain, say


def how_to_play(options: Options) -> tuple[RuleCard, ...]:
    miss = rule_card(
        "frog", NumberLine((2, 3, 4, 5), 3, 4), say("Missed one? It will come back"), note
    )
    goal = RuleCard(
        "star",
        say("Each right answer is a star. Fill the rocket together!"),
        (Picture(art.goal_bar(2, 3)), Text(say("Right answers fill the bar for everyone"))),
    )
    options = fitted(options)
    return (task_card(options), *key_cards(options), miss, goal)


def rule_card(
    picture: str, example: Widget, words: Message, set_in: Callable[[Message], Text] = Text
) -> RuleCard:
    return RuleCard(picture, words, (example, set_in(words)))


def task_card(options: Options) -> RuleCard:
    match options.kind:
        case Kind.MISSING:
            return rule_card("missing", Big(plain("4 5 ? 7")), say("Which number is missing?"))
        case Kind.DOTS:
            dots = Picture(dots_picture(4, "dice", Dice(0)))
            return RuleCard(
                "things", say("How many can you see?"), (dots, Text(say("How many dots?")))
            )
        case Kind.SPOT:
            return rule_card("spot", Big(plain("4 5 6 8")), say("Press when the box counts wrong"))
        case Kind.BOUNCE:
            return rule_card(
                "bounce", Big(plain("5 6 7 6 5")), say("Up and back. A shh counts too")
            )
        case Kind.FIZZ:
            lines = [say("Multiples of {number}: Fizz", number=options.fizz)]
            if options.buzz:
                lines += [
                    say("Multiples of {number}: Buzz", number=options.buzz),
                    say("Both: FizzBuzz"),
                ]
            return RuleCard("fizz", in_a_list(lines), tuple(map(Text, lines)))
    return rule_card("count", Big(plain("1 2 3 ?")), say("What comes next?"))


def key_cards(options: Options) -> tuple[RuleCard, ...]:
    if options.kind == Kind.SPOT:
        return ()
    choices = Tiles(tuple(Tile(plain(number), marked=number == 4) for number in (3, 4, 5)))
    if not options.one_key:
        panel = (choices, Text(say("Press the key under your answer")))
        return (RuleCard("choices", say("Find your answer, and press its button"), panel),)
    words = say("Up to 10: tap it out, then wait")
    taps = RuleCard("hand", words, (row(Picture(art.BUTTON), Text(words)),))
    lights = rule_card("choices", choices, say("Press when your answer lights up"))
    return (lights,) if options.kind == Kind.FIZZ else (taps, lights)
