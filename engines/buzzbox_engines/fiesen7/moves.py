"""Makes the moves that all three modes share: flips, calls, faults and the win."""

from dataclasses import replace

from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import MS, SECOND, Act, Seat, fact, seat_after
from buzzbox_engines.fiesen7.cards import (
    COUGH,
    Call,
    Card,
    Played,
    Why,
    mistake_in,
    three_calls,
    three_words,
)
from buzzbox_engines.fiesen7.state import Fault, Phase, State

ECHO_US = 600 * MS
LAST_GUN_US = 1 * SECOND
LAST_CARD_ALOUD_US = 3 * SECOND
REVIEWED_CARDS = 4
REVIEW_STEP_US = 250 * MS
REVIEW_US = 3 * SECOND


def flip(state: State, at_us: int) -> Outcome[State]:
    seat, options, dice = state.due, state.options, Dice(state.seed)
    played = Played(seat, state.stacks[seat][0], state.position)
    picks_a_word = options.own_sounds and played.card.has_phone and state.sound == COUGH
    choices: tuple[Call, ...] = ()
    if picks_a_word:
        choices = three_words(played, dice)
    elif options.mode == "keys":
        choices = three_calls(played, state.sound, dice)
    state = replace(
        state,
        seed=dice.seed,
        stacks={**state.stacks, seat: state.stacks[seat][1:]},
        pile=(*state.pile, played),
        flips=state.flips + 1,
        cue_id=state.cue_id + 1,
        unseen=True,
        choices=choices,
        taps=0,
        cut_in=None,
        echo_until_us=None,
        until_us=None,
    )
    offered = {"choices": choices} if options.mode == "keys" else {}
    flipped = fact("flip", seat=seat, card=played.card, **offered)
    if picks_a_word:
        return Outcome(replace(state, phase=Phase.WORD, unseen=False), (flipped,))
    if played.card is Card.GUN or options.mode == "aloud":
        return pass_the_turn(state, at_us).after(flipped)
    return Outcome(replace(state, phase=Phase.CALL), (flipped,))


def record_call(state: State, said: Call, at_us: int) -> Outcome[State]:
    """Notes and echoes what the top card's owner said, without judging it."""
    pile = (*state.pile[:-1], state.top._replace(said=said))
    heard = replace(state, pile=pile, choices=(), taps=0, echo_until_us=at_us + ECHO_US)
    return Outcome(heard, (fact("call", seat=state.top.seat, said=said),))


def call(state: State, said: Call, at_us: int) -> Outcome[State]:
    right = state.top.right_call(state.sound)
    state, heard = record_call(state, said, at_us)
    if said == right:
        return pass_the_turn(state, at_us).after(*heard)
    return bad_card(state, mistake_in(said, right), at_us).after(*heard)


def name_the_sound(state: State, choice: int, at_us: int) -> Outcome[State]:
    """Sets the round's word. Picking it is also its first call."""
    said = state.choices[choice]
    named = fact("word", seat=state.due, word=said[0])
    return call(replace(state, sound=str(said[0])), said, at_us).after(named)


def pass_the_turn(state: State, at_us: int) -> Outcome[State]:
    state = replace(state, since_us=at_us)
    if state.stacks[state.top.seat]:
        until_us = state.clock_from(at_us)
        return Outcome(replace(state, phase=Phase.FLIP, due=state.next_to_flip, until_us=until_us))
    if state.options.mode == "aloud" or state.top.card is Card.GUN:
        return Outcome(replace(state, phase=Phase.LAST_CARD, until_us=None, unseen=True))
    return finish(state)


def on_card_shown(state: State, at_us: int) -> State:
    """Starts the clocks that wait for the top card to be on the screen."""
    state = replace(state, unseen=False)
    if state.phase is Phase.CALL:
        return replace(state, since_us=at_us, until_us=state.clock_from(at_us))
    if state.phase is Phase.LAST_CARD:
        wait_us = LAST_CARD_ALOUD_US if state.options.mode == "aloud" else LAST_GUN_US
        return replace(state, until_us=at_us + wait_us)
    return state


def jump(state: State, act: Act) -> Outcome[State]:
    """Notes a press out of turn. `rules.judge_jumps` judges it once the tie band has passed."""
    if any(earlier.seat == act.seat for earlier in state.jumps):
        return Outcome(state)
    return Outcome(replace(state, jumps=(*state.jumps, act)))


def bad_card(state: State, why: Why, at_us: int, place: int | None = None) -> Outcome[State]:
    """Faults the owner of the card at `place` in the pile, or of the top card."""
    place = len(state.pile) - 1 if place is None else place
    seat, stacks = state.pile[place].seat, dict(state.stacks)
    fine: tuple[Card, ...] = ()
    if state.options.first_card_penalty and place == 0:
        for other, stack in state.stacks.items():
            if other != seat:
                fine += stack[:1]
                stacks[other] = stack[1:]
    return fault(replace(state, stacks=stacks), (seat,), why, at_us, fine, place)


def fault(
    state: State,
    seats: tuple[Seat, ...],
    why: Why,
    at_us: int,
    fine: tuple[Card, ...] = (),
    place: int | None = None,
) -> Outcome[State]:
    """Deals the pile to the offenders, one card at a time, in the order given."""
    cards = (*(played.card for played in state.pile), *fine)
    shares = {seat: cards[turn :: len(seats)] for turn, seat in enumerate(seats)}
    leader = seats[(len(cards) - 1) % len(seats)]
    if state.options.next_leads and why is not Why.FALSE_ACCUSATION:
        leader = seat_after(state.seats, leader)
    evidence = state.pile if place is None else state.pile[: place + 1]
    offenders = tuple(sorted(seats))
    record = Fault(
        seats=offenders,
        why=why,
        cards=len(cards),
        last_cards=evidence[-REVIEWED_CARDS:],
        shares=tuple(len(shares[seat]) for seat in offenders),
        fined=bool(fine),
        due=state.due,
        call_was_due=state.phase is Phase.CALL,
        sound=state.sound,
    )
    reviewing = replace(
        state,
        phase=Phase.REVIEW,
        until_us=at_us + REVIEW_STEP_US,
        stacks={seat: stack + shares.get(seat, ()) for seat, stack in state.stacks.items()},
        due=leader,
        pile=(),
        choices=(),
        taps=0,
        jumps=(),
        accusers=(),
        echo_until_us=None,
        fault=record,
        reviewed=1,
    )
    facts = (fact("fault", seat=seat, why=why, cards=len(shares[seat])) for seat in seats)
    return Outcome(reviewing, tuple(facts))


def review(state: State, at_us: int) -> Outcome[State]:
    """Turns up the replay's cards one by one, lingers, then starts the next round."""
    count = len(state.fault.last_cards) if state.fault else 0
    if state.reviewed < count:
        return Outcome(replace(state, reviewed=state.reviewed + 1, until_us=at_us + REVIEW_STEP_US))
    if state.reviewed == count:
        until_us = at_us + REVIEW_US - count * REVIEW_STEP_US
        return Outcome(replace(state, reviewed=count + 1, until_us=until_us))
    if not all(state.stacks.values()):
        return finish(state)
    return Outcome(replace(state, phase=Phase.LEAD, since_us=at_us, until_us=None, sound=COUGH))


def finish(state: State) -> Outcome[State]:
    over = replace(state, phase=Phase.OVER, winners=state.emptied)
    return Outcome(over, (fact("end", winners=state.emptied),))
