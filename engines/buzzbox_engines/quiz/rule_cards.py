"""Holds the rule cards of the quiz, which follow its options."""

from buzzbox_engines.contract import RuleCard
from buzzbox_engines.emblems import BELL, CUP
from buzzbox_engines.events import Seat
from buzzbox_engines.quiz.options import Options
from buzzbox_engines.seats import seat_name
from buzzbox_engines.widgets import Picture, Text, heading, note, row
from buzzbox_engines.words import Message, say


def how_to_play(options: Options) -> tuple[RuleCard, ...]:
    host = (
        say("{who} hosts", who=seat_name(Seat(options.host)))
        if options.host
        else say("The host key")
    )
    marking = say("A right answer scores a point. After a wrong one, the next to buzz has a go")
    if options.penalty:
        marking = say("A right answer scores a point. A wrong one costs, and the next has a go")
    return (
        RuleCard(
            "host",
            say("The host asks a question aloud, and then arms the buzzers, which turns them on"),
            (heading(host), Text(say("Ask a question of your own, then tap to arm"))),
        ),
        RuleCard(
            "buzzer",
            say("Buzz once the signal comes. The first answers, and the others queue up"),
            (row(Picture(BELL), Text(say("The first to buzz answers"))),),
        ),
        RuleCard(
            "padlock",
            say("Buzz too soon, and you are locked out a moment"),
            (
                heading(say("Don't jump")),
                Text(say("Buzz too soon, and you are locked out a moment")),
            ),
        ),
        RuleCard(
            "tick",
            marking,
            (
                heading(say("Host marks")),
                Text(say("Tap if correct. Hold if wrong: the next answers")),
            ),
        ),
        RuleCard(
            "trophy",
            winning(options),
            (row(Picture(CUP), Text(winning(options))), note(say("Pause to undo a mark"))),
        ),
    )


def winning(options: Options) -> Message:
    if options.target:
        return say("The first to score {points} wins", points=options.target)
    return say("The most points wins, when the host ends the quiz")
