"""Teaches the quiz, to its host and its players, in three questions of the host's own."""

from dataclasses import replace

from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import HOST, MS, SECOND, Act, Action, Event, Seat, Tick
from buzzbox_engines.quiz import rule_cards, rules, screens
from buzzbox_engines.quiz.options import Options
from buzzbox_engines.quiz.sight import Sight
from buzzbox_engines.quiz.state import Lesson, Phase, State, Topic
from buzzbox_engines.seats import seat_name, seat_number
from buzzbox_engines.widgets import Big, Widget
from buzzbox_engines.words import Message, say

READ_US = 4500 * MS
PATIENCE_US = 20 * SECOND  # with an idle host, whose move is then made for them
LINES_UNDER_A_TIP = 3
MOST_QUESTIONS = 5  # with the two that are asked again, if the host marks against the tip


def start(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    state, facts = rules.start(replace(options, target=0, answer_s=0), seats, seed)
    return Outcome(replace(state, lesson=Lesson(Topic.HOSTING, options), until_us=READ_US), facts)


def step(state: State, event: Event) -> Outcome[State]:
    after, facts = _teach(state, event)
    if after.phase in (Phase.ASKING, Phase.ANSWERING) and after.until_us is None:
        after = replace(after, until_us=event.at_us + PATIENCE_US)
    return Outcome(after, facts)


def _teach(state: State, event: Event) -> Outcome[State]:
    assert state.lesson
    is_the_hosts = isinstance(event, Act) and event.seat in (HOST, state.options.host)
    if state.lesson.topic is Topic.HOSTING and (is_the_hosts or isinstance(event, Tick)):
        lesson = state.lesson._replace(topic=Topic.RIGHT)
        return Outcome(replace(state, lesson=lesson, until_us=None))
    if state.lesson.topic is Topic.WINNING and isinstance(event, Tick):
        return rules.finish(state)
    if state.lesson.topic is Topic.WINNING and isinstance(event, Act):
        return Outcome(state)
    if isinstance(event, Tick) and state.phase in (Phase.ASKING, Phase.ANSWERING):
        after, facts = rules.host_does(state, _as_the_tip_says(state), event.at_us)
    else:
        after, facts = rules.step(state, event)
    if after.question <= state.question:
        return Outcome(after, facts)
    topic, scored = state.lesson.topic, after.phase is Phase.MARKED
    was_missed = bool(state.wrong) or any(each.fields.get("right") is False for each in facts)
    if after.question > MOST_QUESTIONS:
        topic = Topic.WINNING
    elif {Topic.RIGHT: scored, Topic.WRONG: was_missed}.get(topic, True):
        topic = Topic(topic + 1)
    until_us = event.at_us + READ_US if scored or topic is Topic.WINNING else None
    lesson = state.lesson._replace(topic=topic)
    return Outcome(replace(after, lesson=lesson, until_us=until_us), facts)


def _as_the_tip_says(state: State) -> Action:
    assert state.lesson
    if state.phase is Phase.ASKING or state.answering is None:
        return Action("arm")
    is_wrong = state.lesson.topic is Topic.WRONG and not state.wrong
    return Action("wrong" if is_wrong else "right", state.answering)


def tip(sight: Sight) -> Message | None:
    if sight.lesson is None or sight.phase in (Phase.VOID, Phase.OVER):
        return None
    topic, real = sight.lesson
    if topic is Topic.HOSTING and sight.options.host:
        host = seat_name(Seat(sight.options.host))
        return say("{who} is the host, who asks. The rest buzz", who=host)
    if topic is Topic.HOSTING:
        return say("Whoever has the host key or page asks. The rest buzz")
    if topic is Topic.WINNING:
        return rule_cards.winning(real)
    if sight.phase is Phase.MARKED:
        if topic is Topic.FREE:
            return say("These are the scores so far")
        return say("A right answer scores one point")
    if sight.viewer in sight.points:
        return _for_a_player(sight, topic, real)
    return _for_the_host(sight, topic)


def _for_a_player(sight: Sight, topic: Topic, real: Options) -> Message:
    """It does not change as the buzzers are armed, since panels are drawn one by one."""
    if sight.viewer in sight.wrong:
        if real.penalty:
            return say("Wrong costs you points, and the others may try")
        return say("You had your one try. Now the others get theirs")
    if sight.viewer == sight.answering:
        if topic is Topic.FREE and real.answer_s:
            return say("Answer aloud. In the game you have {seconds} s", seconds=real.answer_s)
        if topic is Topic.WRONG and not sight.wrong:
            return say("Say a wrong answer, to see what happens")
        return say("It is your go: say your answer aloud")
    if sight.answering and sight.may_buzz:
        return say("Buzz now, to be next if that answer is wrong")
    if sight.answering:
        return say("You are in the queue, in case that answer is wrong")
    if sight.wrong:
        return say("That answer was wrong, so you may buzz")
    if sight.viewer in sight.locked_until_us:
        return say("Buzz once the buzzers are on. Sooner locks you out")
    return say("Listen. Once the buzzers are on, buzz first")


def _for_the_host(sight: Sight, topic: Topic) -> Message:
    """The table has it too, since a host with only a key reads the table's screen."""
    host = seat_name(Seat(sight.options.host)) if sight.options.host else say("Host")
    if sight.phase is Phase.ANSWERING and sight.answering:
        if topic is Topic.FREE:
            return say("{host}: you decide. Mark it correct or wrong", host=host)
        if topic is Topic.WRONG and not sight.wrong:
            return say("{host}: pretend their answer is wrong, and mark it so", host=host)
        return say("{host}: pretend their answer is correct, and mark it so", host=host)
    if sight.phase is Phase.ARMED and sight.wrong:
        return say("After a wrong answer, the others may buzz")
    if sight.phase is Phase.ARMED:
        return say("The buzzers are on! The first to buzz answers")
    if sight.question == 1:
        return say("{host}: ask “2 plus 2?”, then arm the buzzers", host=host)
    return say("{host}: ask anything, then arm the buzzers", host=host)


def under_the_tip(sight: Sight, body: tuple[Widget, ...]) -> tuple[Widget, ...]:
    topic = sight.lesson and sight.lesson.topic
    if topic is Topic.WINNING or (topic is Topic.FREE and sight.phase is Phase.MARKED):
        return (screens.leaders(sight, LINES_UNDER_A_TIP),)
    if sight.phase is Phase.ANSWERING and sight.answering:
        return (Big(seat_number(sight.answering)),)
    return tuple(each for each in body if isinstance(each, Big)) or body[:1]
