"""Teaches the duel in a guided round, where each samurai is told which cards to pick."""

from dataclasses import replace
from typing import NamedTuple

from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import MS, Act, Event, Seat, Tick, fact
from buzzbox_engines.kiri_ai import classic, rules
from buzzbox_engines.kiri_ai.duel import SIDES, Card, Pair, Play, with_side
from buzzbox_engines.kiri_ai.screens import play_label, play_name, scores, track
from buzzbox_engines.kiri_ai.sight import Sight
from buzzbox_engines.kiri_ai.stances import APPROACH, CHANGE
from buzzbox_engines.kiri_ai.state import Lesson, Options, Phase, Samurai, State
from buzzbox_engines.seats import seat_name
from buzzbox_engines.speech import names
from buzzbox_engines.widgets import Tiles, Track, Widget
from buzzbox_engines.words import Message, say, side_by_side

READING_US = 4000 * MS
LINGER_US = 1800 * MS  # on the last beat of each clash


class Task(NamedTuple):
    """Holds what one samurai is to pick in one round, and the reason that they are given."""

    why: Message
    plays: tuple[Play, ...]


class Round(NamedTuple):
    """Holds both samurai's tasks, and a remark on each clash that comes of them."""

    tasks: Pair[Task]
    remarks: tuple[Message, ...]


def both(why: Message, *plays: Play) -> Pair[Task]:
    return Task(why, plays), Task(why, plays)


HEAD, SIDE, LEG = Play(Card.HEAD), Play(Card.SIDE), Play(Card.LEG)
HIGH, LOW = Play(Card.HIGH), Play(Card.LOW)
HIGH_REACH = say("High hits 2 away.")

CLASSIC = (
    Round(both(say("3 hits win."), HEAD), (say("Both miss: 6 spaces apart is too far"),)),
    Round(
        both(say("Cuts reach 3 spaces."), Play(Card.MOVE, 2)),
        (say("Now you are 2 apart, so cuts can reach"),),
    ),
    Round(
        (
            Task(say("Guess the foe's cut."), (Play(Card.BLOCK_SIDE),)),
            Task(say("You are in reach."), (SIDE,)),
        ),
        (say("No hit: a block stops the cut at its own height"),),
    ),
    Round(both(say("Strike now!"), LEG), (say("Both hit! Each hit costs a heart"),)),
    Round(
        (
            Task(say("One card hits twice."), (Play(Card.LIGHTNING),)),
            Task(say("Strike now!"), (HEAD,)),
        ),
        (say("Lightning takes two hearts, but only once a game"),),
    ),
)
STANCES = (
    Round(
        both(say("2 hits win."), HIGH, APPROACH),
        (
            say("Both miss: the high cut hits only from 2 away"),
            say("Then the second cards: now you are 2 apart"),
        ),
    ),
    Round(
        (Task(HIGH_REACH, (HIGH, CHANGE)), Task(HIGH_REACH, (LOW, HIGH))),
        (
            say("High hits! Low misses: it needs the sword down"),
            say("Sword down is the Earth stance. Up is Heaven"),
        ),
    ),
    Round(
        (
            Task(say("Low hits 1 away."), (APPROACH, LOW)),
            Task(say("Try a new cut."), (Play(Card.BALANCED), CHANGE)),
        ),
        (
            say("Balanced misses: it hits only on the same space"),
            say("Sword down, and 1 away: the low cut hits!"),
        ),
    ),
)


def start(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    state, facts = rules.start(replace(options, seven_spaces=False), seats, seed)
    rounds = CLASSIC if state.classic else STANCES
    script = tuple((left.plays, right.plays) for (left, right), _ in rounds)
    if state.classic:
        dice = Dice(seed)
        left, right = (stacked([turn[side][0].card for turn in script], dice) for side in SIDES)
        state = rules.with_new_cursors(replace(state, samurai=(left, right)))
    return Outcome(replace(state, lesson=Lesson(script, last_tips(options, seats[0]))), facts)


def stacked(hand: list[Card], dice: Dice) -> Samurai:
    deck = list(classic.DECK)
    for card in hand:
        deck.remove(card)
    return Samurai(dice.shuffled(hand), dice.shuffled(deck))


def last_tips(options: Options, winner: Seat) -> tuple[Message, ...]:
    """Says who won, and then what the round did not show."""
    tips = [say("{who} wins: the foe has no hearts left", who=seat_name(winner))]
    if options.rules == "stances":
        tips.append(say("Your second card is locked for the next round"))
        tips.append(say("You have one secret special, to use once"))
        if options.seven_spaces:
            tips.append(say("On 7 spaces, you first pick where to start"))
    return (*tips, say("For real, you choose. Outguess your foe!"))


def step(state: State, event: Event) -> Outcome[State]:
    """Plays by the rules. A guided round also refuses other cards, and waits for its tips."""
    if not (lesson := state.lesson):
        return rules.step(state, event)
    if state.phase is Phase.OVER:
        return next_last_tip(state, lesson, event)
    if isinstance(event, Act) and event.seat in state.seats and state.phase is Phase.CHOOSING:
        side = state.seats.index(event.seat)
        chosen = rules.chosen_after(state, side, event.action)
        mistaken = chosen != lesson.script[state.turn - 1][side][: len(chosen)]
        lesson = lesson._replace(mistaken=with_side(lesson.mistaken, side, mistaken))
        state = replace(state, lesson=lesson)
        if mistaken:
            return Outcome(state)
    after, facts = rules.step(state, event)
    if after.winners is not None:
        return Outcome(replace(after, winners=None, deadline_us=event.at_us + READING_US))
    if after.phase is not state.phase and after.clash and after.deadline_us is not None:
        last_beat = Phase.BLOWS if any(after.clash.blows) else Phase.MOVES
        if after.phase is last_beat:
            after = replace(after, deadline_us=after.deadline_us + LINGER_US)
    return Outcome(after, facts)


def next_last_tip(state: State, lesson: Lesson, event: Event) -> Outcome[State]:
    if not isinstance(event, Tick):
        return Outcome(state)
    if later := lesson.last_tips[1:]:
        lesson = lesson._replace(last_tips=later)
        return Outcome(replace(state, lesson=lesson, deadline_us=event.at_us + READING_US))
    return Outcome(replace(state, winners=state.standing), (fact("end", winners=state.standing),))


# The tips


def tip(sight: Sight) -> Message | None:
    if not (teaching := sight.teaching):
        return None
    if sight.phase is Phase.OVER:
        return teaching.last_tip
    tasks, remarks = (CLASSIC if sight.classic else STANCES)[sight.turn - 1]
    if sight.clash:
        return remarks[len(sight.revealed) - 1]
    if not sight.mine:
        if sight.classic:
            return say("{who}, pick a card in secret", who=names(sight.seats))
        return say("{who}, pick two cards in secret", who=names(sight.seats))
    if sight.seen[sight.side].ready:
        return say("Your pick is secret until the foe has picked too")
    why, plays = tasks[sight.side]
    if teaching.mistaken:
        why = say("Not that one.")
    elif sight.seen[1 - sight.side].announced:
        why = say("Warned, you pick anew.")
    return side_by_side((why, what_to_pick(plays)))


def what_to_pick(plays: tuple[Play, ...]) -> Message:
    if len(plays) == 2:
        first, second = (say("approach") if play == APPROACH else play_name(play) for play in plays)
        return say("Pick {first}, then {second}", first=first, second=second)
    is_special = plays[0].card in classic.SPECIALS
    return say('Pick "{call}"', call=play_name(plays[0]) if is_special else play_label(plays[0]))


def under_the_tip(sight: Sight, body: tuple[Widget, ...]) -> tuple[Widget, ...]:
    """Keeps the field, with the hand while a card is to be picked, or else with the hearts."""
    field = next((each for each in body if isinstance(each, Track)), track(sight.field))
    if sight.phase is Phase.CHOOSING and isinstance(body[-1], Tiles):
        return field, body[-1]
    return scores(sight), field
