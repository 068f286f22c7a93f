"""Teaches the game in a guided round: a stacked deck, no clock, and another go after a mistake."""

from dataclasses import replace

from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import MS, Event, Seat, Tick, fact, seat_after
from buzzbox_engines.fiesen7 import rules
from buzzbox_engines.fiesen7.cards import COUGH, HIGHEST, Card, Played
from buzzbox_engines.fiesen7.screens import call_in_words, explanation, on_the_pile
from buzzbox_engines.fiesen7.sight import Sight, Teaching
from buzzbox_engines.fiesen7.state import Fault, Lesson, Options, Phase, State
from buzzbox_engines.seats import seat_name, seat_tag
from buzzbox_engines.widgets import Tile, Tiles, Widget
from buzzbox_engines.words import Message, plain, say, side_by_side

READING_US = 4000 * MS
QUIET_MS = 1200  # a newcomer taps slowly
YOUR_TURN = say("Your turn. Flip a card")
# In the order of play. Even at a table of six, everyone flips one of the first six.
_ONE_TO_FIVE = (Card.SINGLE, Card.SINGLE, Card.PHONE, Card.PHONE, Card.GUN)
CARDS = (*_ONE_TO_FIVE, Card.DOUBLE, Card.SINGLE, Card.DOUBLE)
KIDS_CARDS = (*_ONE_TO_FIVE, Card.GUN, Card.SINGLE, Card.SINGLE, Card.SINGLE)


def start(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    """Deals each card to the seat that will be due for it. Only the last to flip runs out."""
    dealt: dict[Seat, tuple[Card, ...]] = dict.fromkeys(seats, ())
    due = winner = seats[0]
    for card in KIDS_CARDS if options.kids else CARDS:
        dealt[due] += (card,)
        winner, due = due, seat_after(seats, due, card.counts)
    stacks = {seat: cards + (Card.SINGLE,) * (seat != winner) for seat, cards in dealt.items()}
    quiet_ms = max(options.quiet_ms, QUIET_MS, options.hold_ms + 1)
    gentle = replace(options, clock_ms=0, hints=True, recap=False, quiet_ms=quiet_ms)
    state = State(gentle, seed, stacks, seats[0], lesson=Lesson(last_tips(options, winner)))
    opening = fact("start", stacks=tuple(map(len, stacks.values())), leader=seats[0])
    return Outcome(state, (opening,))


def last_tips(options: Options, winner: Seat) -> tuple[Message, ...]:
    """Says who won, and then how the real game will be harder."""
    tips = [say("{who} is first out of cards, and wins!", who=seat_name(winner))]
    if seconds := options.clock_ms // 1000:
        tips.append(
            say("For real: slip or wait {seconds}s, and you take the pile", seconds=seconds)
        )
    else:
        tips.append(say("For real: slip, and you take the pile"))
    if options.mode == "aloud":
        tips.append(say("If you hear a wrong call, accuse its player"))
    if not options.hints:
        tips.append(say("Nobody will tell you the count or whose turn it is"))
    return tuple(tips)


def step(state: State, event: Event) -> Outcome[State]:
    """Plays by the rules. A guided round also takes mistakes back, and waits for its tips."""
    if not (lesson := state.lesson):
        return rules.step(state, event)
    if isinstance(event, Tick) and lesson.until_us is not None and lesson.until_us <= event.at_us:
        return after_reading(state, lesson, event.at_us)
    if state.phase is Phase.OVER:
        return Outcome(state)
    after, facts = rules.step(state, event)
    reading = lesson._replace(until_us=event.at_us + READING_US, mistake=None)
    if after.phase is Phase.REVIEW:
        return Outcome(another_go(state, reading._replace(mistake=after.fault)))
    if after.winners is not None:
        ending = replace(after, winners=None, until_us=None, echo_until_us=None, lesson=reading)
        return Outcome(ending, tuple(each for each in facts if each.name != "end"))
    if after.flips > state.flips and after.phase is Phase.FLIP:
        after = replace(after, lesson=reading)  # no press follows a gun, or a call made aloud
    elif (after.flips, after.phase) != (state.flips, state.phase):
        after = replace(after, lesson=Lesson(lesson.last_tips))
    return Outcome(after, facts)


def after_reading(state: State, lesson: Lesson, at_us: int) -> Outcome[State]:
    if state.phase is not Phase.OVER:
        return Outcome(replace(state, lesson=Lesson(lesson.last_tips)))
    if later := lesson.last_tips[1:]:
        return Outcome(replace(state, lesson=Lesson(later, at_us + READING_US)))
    return Outcome(replace(state, winners=state.emptied), (fact("end", winners=state.emptied),))


def another_go(state: State, lesson: Lesson) -> State:
    """Goes back to just before a fault, so that the stacked deck stays in order."""
    state = replace(state, taps=0, cut_in=None, jumps=(), accusers=(), until_us=None, lesson=lesson)
    if state.phase is not Phase.CONFIRM:
        return state
    if state.emptied:
        return replace(state, phase=Phase.LAST_CARD, until_us=lesson.until_us)
    return replace(state, phase=Phase.FLIP)


# The tips


def tip(sight: Sight) -> Message | None:
    teaching = sight.teaching
    if teaching is None or sight.phase is Phase.VOID or sight.accusers:
        return None  # those screens explain themselves
    if sight.phase is Phase.OVER:
        return teaching.last_tip
    if teaching.mistake and should_hear_of(teaching.mistake, sight.viewer):
        return explanation(teaching.mistake, tuple(sight.stacks))
    seat, task = next_task(sight, teaching)
    if seat == sight.viewer:
        return task
    if task == YOUR_TURN:
        return say("{who} flips next", who=seat_name(seat))
    return say("{who}: {task}", who=seat_name(seat), task=task)


def should_hear_of(mistake: Fault, viewer: Seat) -> bool:
    """Whoever is due keeps their own tip while others press out of turn."""
    return viewer in mistake.seats or viewer != mistake.due


def next_task(sight: Sight, teaching: Teaching) -> tuple[Seat, Message]:
    top = teaching.top
    if top is None:
        return teaching.due, say("First out of cards wins. Flip yours!")
    if sight.phase is Phase.WORD:
        return top.seat, say("Phone! Pick a sound instead of {number}", number=top.numbers[0])
    if top.card is Card.GUN and teaching.reading:
        return top.seat, say(
            "Gun! It counts as {number}. Say and press nothing", number=top.numbers[0]
        )
    aloud = sight.options.mode == "aloud" and teaching.reading
    if sight.phase is not Phase.FLIP or aloud:
        return top.seat, side_by_side((card_rule(top, sight.sound), how_to_call(top, sight)))
    if top.card.counts == 2:
        skipped = seat_name(seat_after(tuple(sight.stacks), top.seat))
        return teaching.due, say("A double skips {who}, so you flip", who=skipped)
    return teaching.due, YOUR_TURN


def card_rule(top: Played, sound: str) -> Message:
    if top.card.has_phone and sound == COUGH:
        return say("Phone! Cough for {number}.", number=top.numbers[0])
    if top.card.has_phone:
        return say("Phone! The sound for {number}.", number=top.numbers[0])
    if top.card is Card.DOUBLE:
        return say("A double counts two.")
    if top.position >= HIGHEST:
        return say("After 7, count back down.")
    return say("Count on by one.") if top.position else say("We count the cards.")


def how_to_call(top: Played, sight: Sight) -> Message:
    call = call_in_words(top.right_call(sight.sound))
    if sight.options.mode == "keys":
        return say('Pick "{call}"', call=call)
    if sight.options.mode == "aloud":
        return say('Say "{call}" aloud', call=call)
    if top.card.has_phone:
        return say("Press and hold")
    taps = top.numbers[-1]
    return say("Tap {count} times", count=taps) if taps > 1 else say("Tap once")


def under_the_tip(sight: Sight, body: tuple[Widget, ...]) -> tuple[Widget, ...]:
    """Keeps the top card. Before the first flip and after the last, it shows the stacks."""
    if sight.phase is Phase.WORD:  # whose words need the room
        return ()
    if sight.top and sight.phase is not Phase.OVER:
        return (on_the_pile(sight, sight.top),)
    stacks = (Tile(plain(cards), seat_tag(seat)) for seat, cards in sight.stacks.items())
    return (Tiles(tuple(stacks)),)
