"""Teaches the duel in a guided round, where each samurai is told which cards to pick."""

from dataclasses import replace
from typing import NamedTuple

from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import MS, Act, Event, Seat, Tick, fact
from buzzbox_engines.kiri_ai import classic, rules
from buzzbox_engines.kiri_ai.art import track
from buzzbox_engines.kiri_ai.duel import SIDES, Card, Pair, Play, with_side
from buzzbox_engines.kiri_ai.options import Options
from buzzbox_engines.kiri_ai.screens import play_label, play_name, scores, situation
from buzzbox_engines.kiri_ai.sight import Sight
from buzzbox_engines.kiri_ai.stances import APPROACH, CHANGE
from buzzbox_engines.kiri_ai.state import Lesson, Phase, Picks, Samurai, State
from buzzbox_engines.seats import seat_name
from buzzbox_engines.speech import names
from buzzbox_engines.widgets import Grid, Line, Size, Tiles, Track, Widget
from buzzbox_engines.words import Message, plain, say, side_by_side

READING_US = 4000 * MS
LINGER_US = 1800 * MS  # on the last beat of each clash
PATIENCE_US = 20_000 * MS  # after which the cards are picked for whoever has not


class Task(NamedTuple):
    """Holds what one samurai may pick in one round, and the reason that they are given."""

    why: Message
    picks: Picks


class Round(NamedTuple):
    """Holds both samurai's tasks, and a remark on each clash that comes of them."""

    tasks: Pair[Task]
    remarks: tuple[Message, ...]


def pick(why: Message, *plays: Play) -> Task:
    return Task(why, (plays,))


LEG, HIGH, LOW = Play(Card.LEG), Play(Card.HIGH), Play(Card.LOW)
CLOSE_IN = pick(say("3 hits win. Get close."), Play(Card.MOVE, 2))
ANY_CUT = Task(say("You drew a new card."), tuple((Play(cut),) for cut in classic.BLOCKS))
AIM_WITH_STANCES = say("2 hits win.")

# Whichever cut is picked in the second round, these leave the cards for the later ones.
HANDS = (
    (Card.MOVE, Card.HEAD, Card.LEG, Card.BLOCK_LOW, Card.LIGHTNING),
    (Card.MOVE, Card.HEAD, Card.LEG, Card.LEG, Card.MOVE),
)
CLASSIC = (
    Round((CLOSE_IN, CLOSE_IN), (say("Now 2 apart. Cuts reach 3 spaces"),)),
    Round((ANY_CUT, ANY_CUT), (say("Both hit! Each hit costs a heart"),)),
    Round(
        (
            pick(say("The foe aims at your leg."), Play(Card.BLOCK_LOW)),
            pick(say("Strike now!"), LEG),
        ),
        (say("Blocked! For real, guess: head, side or leg"),),
    ),
    Round(
        (
            pick(say("One card hits twice."), Play(Card.LIGHTNING)),
            pick(say("Try to get away."), Play(Card.MOVE, -1)),
        ),
        (say("Lightning takes two hearts, but only once a game"),),
    ),
)
STANCES = (
    Round(
        (pick(AIM_WITH_STANCES, APPROACH, HIGH), pick(AIM_WITH_STANCES, APPROACH, CHANGE)),
        (say("First cards: now 2 apart"), say("High hits 2 away, with the sword up: Heaven")),
    ),
    Round(
        (pick(say("Get close."), APPROACH, CHANGE), pick(say("Low hits 1 away."), LOW, APPROACH)),
        (
            say("Low hits 1 away, with the sword down: Earth"),
            say("Second cards: now on the same space"),
        ),
    ),
    Round(
        (pick(say("Strike now!"), Play(Card.BALANCED), LOW), pick(say("Sword up."), CHANGE, HIGH)),
        (say("Balanced hits on the same space"),),
    ),
)


def start(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    # With draws, no screen has a tie-break to show.
    state, facts = rules.start(replace(options, seven_spaces=False, draws=True), seats, seed)
    rounds = CLASSIC if state.classic else STANCES
    script = tuple((left.picks, right.picks) for (left, right), _ in rounds)
    if state.classic:
        state = replace(state, samurai=(stacked(HANDS[0]), stacked(HANDS[1])))
    lesson = Lesson(script, last_tips(options, seats[0]))
    return Outcome(replace(state, lesson=lesson, deadline_us=PATIENCE_US), facts)


def stacked(hand: tuple[Card, ...]) -> Samurai:
    deck = list(classic.DECK)
    for card in hand:
        deck.remove(card)
    return Samurai(hand, tuple(deck))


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
        picks = lesson.script[state.turn - 1][side]
        mistaken = all(chosen != plays[: len(chosen)] for plays in picks)
        lesson = lesson._replace(mistaken=with_side(lesson.mistaken, side, mistaken))
        state = replace(state, lesson=lesson)
        if mistaken:
            return Outcome(state)
    if isinstance(event, Tick) and state.phase is Phase.CHOOSING:
        after, facts = pick_for_the_idle(state, lesson, event.at_us)
    else:
        after, facts = rules.step(state, event)
    # An announcement makes the other pick again, so it starts the wait again too.
    if after.phase is Phase.CHOOSING and (state.clash or facts):
        after = replace(after, deadline_us=event.at_us + PATIENCE_US)
    if after.winners is not None:
        return Outcome(replace(after, winners=None, deadline_us=event.at_us + READING_US))
    if after.phase is not state.phase and after.clash and after.deadline_us is not None:
        last_beat = Phase.BLOWS if any(after.clash.blows) else Phase.MOVES
        if after.phase is last_beat:
            after = replace(after, deadline_us=after.deadline_us + LINGER_US)
    return Outcome(after, facts)


def pick_for_the_idle(state: State, lesson: Lesson, at_us: int) -> Outcome[State]:
    outcome = Outcome(replace(state, lesson=lesson._replace(mistaken=(False, False))))
    for side in SIDES:
        state, facts = outcome
        if state.phase is not Phase.CHOOSING:
            break
        for play in lesson.script[state.turn - 1][side][0][len(state.samurai[side].chosen) :]:
            state, facts = outcome
            action = rules.action_for(state.samurai[side], play, in_classic=state.classic)
            outcome = rules.choose(state, side, action, at_us).after(*facts)
    return outcome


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
    why, picks = tasks[sight.side]
    if teaching.mistaken:
        # A phone does not tell of a card until it is confirmed, so this must suit any draft.
        why = say("For this lesson:")
    elif sight.seen[1 - sight.side].announced:
        why = say("Warned, you pick anew.")
    return side_by_side((why, what_to_pick(picks)))


def what_to_pick(picks: Picks) -> Message:
    if len(picks) > 1:
        return say("Pick any cut")
    plays = picks[0]
    if len(plays) == 2:
        moves = {APPROACH: say("approach"), CHANGE: say("change stance")}
        first, second = (moves.get(play) or play_name(play) for play in plays)
        return say("Pick {first}, then {second}", first=first, second=second)
    is_special = plays[0].card in classic.SPECIALS
    return say('Pick "{call}"', call=play_name(plays[0]) if is_special else play_label(plays[0]))


def under_the_tip(sight: Sight, body: tuple[Widget, ...]) -> tuple[Widget, ...]:
    """Keeps the hand while a card is to be picked, and shows both cards once they are turned."""
    if sight.phase is Phase.CHOOSING and isinstance(body[-1], Tiles):
        return situation(sight), body[-1]
    field = next((each for each in body if isinstance(each, Track)), track(sight.field))
    if not sight.clash:
        return scores(sight), field
    left, right = (play_name(play) for play in sight.clash.plays)
    return scores(sight), field, Grid((Line((left, plain("/"), right)),), Size.SMALL)
