"""Teaches the game in a guided round: a stacked deck, no clock, and another go after a mistake."""

from dataclasses import replace

from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import MS, Act, Action, Event, Seat, Tick, fact, seat_after
from buzzbox_engines.fiesen7 import moves, rules
from buzzbox_engines.fiesen7.cards import HIGHEST, Card, Played
from buzzbox_engines.fiesen7.options import Options
from buzzbox_engines.fiesen7.screens import call_in_words, explanation, on_the_pile
from buzzbox_engines.fiesen7.sight import Sight, Teaching
from buzzbox_engines.fiesen7.state import Fault, Lesson, Phase, State
from buzzbox_engines.seats import seat_name, seat_tag
from buzzbox_engines.widgets import Tile, Tiles, Widget
from buzzbox_engines.words import Message, plain, say, side_by_side

READING_US = 4000 * MS
QUIET_MS = 1200  # a newcomer taps slowly
PATIENCE_US = 15_000 * MS  # for one move, however many tries it takes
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
    lesson = Lesson(last_tips(options, winner), PATIENCE_US)
    state = State(gentle, seed, stacks, seats[0], lesson=lesson)
    opening = fact("start", stacks=tuple(map(len, stacks.values())), leader=seats[0])
    return Outcome(state, (opening,))


def last_tips(options: Options, winner: Seat) -> tuple[Message, ...]:
    """Says who won, and then how the real game will be harder."""
    tips = [say("{who} is first out of cards, and wins!", who=seat_name(winner))]
    if seconds := options.clock_ms // 1000:
        tips.append(
            say("For real: slip or wait {seconds}s, and you take the pile", seconds=seconds)
        )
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
    if isinstance(event, Tick) and lesson.help_us is not None and lesson.help_us <= event.at_us:
        lesson = lesson._replace(help_us=event.at_us + READING_US)
        state = replace(state, lesson=lesson, jumps=())
        after, facts = make_the_move(state, event.at_us)
    else:
        after, facts = rules.step(state, event)
    read_us = event.at_us + READING_US
    if after.phase is Phase.REVIEW:
        return Outcome(another_go(state, lesson._replace(until_us=read_us, mistake=after.fault)))
    if after.winners is not None:
        lesson = Lesson(lesson.last_tips, None, read_us)
        ending = replace(after, winners=None, until_us=None, echo_until_us=None, lesson=lesson)
        return Outcome(ending, tuple(each for each in facts if each.name != "end"))
    if (after.flips, after.phase) != (state.flips, state.phase):
        # No press follows a gun, or a call made aloud.
        is_to_be_read = after.flips > state.flips and after.phase is Phase.FLIP
        help_us = event.at_us + PATIENCE_US
        lesson = Lesson(lesson.last_tips, help_us, read_us if is_to_be_read else None)
        after = replace(after, lesson=lesson)
    if after.phase is Phase.FLIP and after.position >= HIGHEST:  # the way down is unaided
        after = replace(after, options=replace(after.options, hints=False))
    return Outcome(after, facts)


def make_the_move(state: State, at_us: int) -> Outcome[State]:
    """Moves for someone who is stuck or idle, unless they are tapping out a call."""
    match state.phase:
        case Phase.LEAD | Phase.FLIP:
            return moves.flip(state, at_us)
        case Phase.CALL if not state.taps:
            return moves.call(state, state.top.right_call(state.sound), at_us)
        case Phase.WORD:
            return moves.name_the_sound(state, 0, at_us)
        case Phase.CONFIRM:
            accused = state.pile[state.accused_card].seat
            return rules.step(state, Act(at_us, accused, Action("confirm", "right")))
    return Outcome(state)


def after_reading(state: State, lesson: Lesson, at_us: int) -> Outcome[State]:
    if state.phase is not Phase.OVER:
        return Outcome(replace(state, lesson=Lesson(lesson.last_tips, lesson.help_us)))
    if later := lesson.last_tips[1:]:
        return Outcome(replace(state, lesson=Lesson(later, None, at_us + READING_US)))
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
    top = teaching.top
    if top and top.card is Card.GUN and teaching.reading:
        return say("A gun counts too, in silence. Press nothing")
    aloud = sight.options.mode == "aloud" and teaching.reading
    if top and (sight.phase is not Phase.FLIP or aloud):
        return tip_for_a_call(sight, top)
    return tip_for_a_flip(sight, teaching)


def should_hear_of(mistake: Fault, viewer: Seat) -> bool:
    """Whoever is due keeps their own tip while others press out of turn."""
    return viewer in mistake.seats or viewer != mistake.due


def tip_for_a_flip(sight: Sight, teaching: Teaching) -> Message:
    top, is_mine = teaching.top, teaching.due == sight.viewer
    turn = (
        say("Flip your card") if is_mine else say("{who} flips next", who=seat_name(teaching.due))
    )
    if top is None:
        why = say("First out of cards wins.")
    elif top.position == 0:
        why = say("Whoever slips takes the pile.")
    elif top.card.counts == 2:
        why = say("A double skips {who}.", who=seat_name(seat_after(tuple(sight.stacks), top.seat)))
    else:
        return turn
    return side_by_side((why, turn))


def tip_for_a_call(sight: Sight, top: Played) -> Message:
    """Another seat is told the card's rule, but never the order that goes with it."""
    rule, who = card_rule(top), seat_name(top.seat)
    if sight.viewer in sight.stacks and sight.viewer != top.seat:
        return side_by_side((rule, say("{who} calls", who=who)))
    task = side_by_side((rule, how_to_call(top, sight)))
    return task if sight.viewer == top.seat else say("{who}: {task}", who=who, task=task)


def card_rule(top: Played) -> Message:
    if top.position > HIGHEST:
        return say("No help now.")
    if top.position == HIGHEST:
        return say("After 7, down to 1, then up.")
    if top.card.has_phone:
        return say("A phone counts too.")
    if top.card is Card.DOUBLE:
        first, second = top.numbers
        return say("Double! {first} and {second}.", first=first, second=second)
    return say("Count on by one.") if top.position else say("We count the cards.")


def how_to_call(top: Played, sight: Sight) -> Message:
    if top.position >= HIGHEST:
        return say("Call it!")
    if sight.phase is Phase.WORD:
        return say("Pick a sound")
    call = call_in_words(top.right_call(sight.sound))
    if sight.options.mode == "keys":
        return say('Pick "{call}"', call=call)
    if sight.options.mode == "aloud":
        return say('Say "{call}" aloud', call=call)
    if top.card.has_phone:
        return say('Hold for "{call}"', call=call)
    taps = top.numbers[-1]
    if top.card is Card.DOUBLE:
        return say("Tap the last: {count} times", count=taps)
    return say("Tap {count} times", count=taps) if taps > 1 else say("Tap once")


def under_the_tip(sight: Sight, body: tuple[Widget, ...]) -> tuple[Widget, ...]:
    """Keeps the top card. Before the first flip and after the last, it shows the stacks."""
    if sight.phase is Phase.WORD:  # whose words need the room
        return ()
    if sight.top and sight.phase is not Phase.OVER:
        return (on_the_pile(sight, sight.top),)
    stacks = (Tile(plain(cards), seat_tag(seat)) for seat, cards in sight.stacks.items())
    return (Tiles(tuple(stacks)),)
