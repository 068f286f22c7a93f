"""Runs the duel under either rule set: both choose in secret, reveal, and choose again."""

from dataclasses import replace

from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import MS, Act, Action, Event, Fact, Seat, Tick, fact
from buzzbox_engines.kiri_ai import classic, stances
from buzzbox_engines.kiri_ai.duel import (
    FORWARD,
    MOST_TURNS,
    SIDES,
    Blow,
    Card,
    Clash,
    Play,
    Stance,
    with_side,
)
from buzzbox_engines.kiri_ai.options import Options
from buzzbox_engines.kiri_ai.state import Phase, Samurai, State

BEAT_US = {Phase.CARDS: 1100 * MS, Phase.MOVES: 800 * MS, Phase.BLOWS: 2200 * MS}
STARTS = {
    Action("start", f"{stance} {space}"): (stance, space)
    for stance in Stance
    for space in stances.STARTING_SPACES
}
TAKE_BACK = Action("take-back")


def start(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    dice, phase = Dice(seed), Phase.CHOOSING
    if options.rules == "classic":
        field = classic.OPENING
        left, right = (refilled(Samurai((), dice.shuffled(classic.DECK)), dice) for _ in SIDES)
    else:
        field = stances.OPENING
        left, right, _ = (
            Samurai((*stances.HAND, card)) for card in dice.shuffled(stances.SPECIALS)
        )
        if options.seven_spaces:
            size, phase = stances.LONG_FIELD, Phase.PLACING
            field = field._replace(size=size, places=(1, size))
    starter = dice.below(2)
    state = State(options, dice.seed, (seats[0], seats[1]), (left, right), field, starter, phase)
    return Outcome(with_new_cursors(state), (fact("start", seats=seats, rules=options.rules),))


def choices(samurai: Samurai, *, in_classic: bool) -> dict[Action, tuple[int, Play]]:
    """Returns each action on offer, with its card's place in the hand."""
    plays_of = classic.plays_of if in_classic else stances.plays_of
    out = (samurai.locked, *(play.card for play in samurai.chosen))
    return {
        Action("play", f"{place} {card} {play.steps}"): (place, play)
        for place, card in enumerate(samurai.hand)
        if card not in out
        for play in plays_of(card)
    }


def action_for(samurai: Samurai, play: Play, *, in_classic: bool) -> Action:
    """Returns the action that makes a play with the first card that can. Equal cards are alike."""
    on_offer = choices(samurai, in_classic=in_classic)
    return next(action for action, (_, each) in on_offer.items() if each == play)


def both_at_once(first: Action, second: Action) -> Action:
    """Returns the action that plays two cards, for a phone, which keeps them until it confirms."""
    return Action("play-both", f"{first.value}, {second.value}")


def pairs(samurai: Samurai) -> dict[Action, tuple[Play, Play]]:
    """Returns each pair of cards on offer under `stances`. One replaces a first card, if any."""
    singles = choices(samurai._replace(chosen=()), in_classic=False)
    return {
        both_at_once(first, second): (one, other)
        for first, (_, one) in singles.items()
        for second, (_, other) in singles.items()
        if one.card is not other.card
    }


def reach(clash: Clash, side: int) -> tuple[int, ...]:
    """Returns the spaces that this side's blade swept, nearest first."""
    if clash.blows[side] in (None, Blow.WRONG_STANCE):
        return ()
    card, field = clash.plays[side].card, clash.moved
    distances = stances.STRIKES[card][1] if field.stances else range(1, classic.REACH + 1)
    places = (field.places[side] + far * FORWARD[side] for far in distances)
    return tuple(place for place in places if place == field.within(place))


def step(state: State, event: Event) -> Outcome[State]:
    match event:
        case Tick(at_us) if state.clash:
            return next_beat(state, state.clash, at_us)
        case Act(at_us, seat, action) if seat in state.seats and state.phase is Phase.PLACING:
            return place(state, state.seats.index(seat), action)
        case Act(at_us, seat, action) if seat in state.seats and state.phase is Phase.CHOOSING:
            return choose(state, state.seats.index(seat), action, at_us)
    return Outcome(state)


def with_samurai(state: State, side: int, samurai: Samurai) -> State:
    return replace(state, samurai=with_side(state.samurai, side, samurai))


def with_new_cursors(state: State) -> State:
    dice = Dice(state.seed)
    left, right = (samurai._replace(cursor=dice.below(1 << 30)) for samurai in state.samurai)
    return replace(state, samurai=(left, right), seed=dice.seed)


def place(state: State, side: int, action: Action) -> Outcome[State]:
    if action not in STARTS or state.samurai[side].start:
        return Outcome(state)
    state = with_samurai(state, side, state.samurai[side]._replace(start=STARTS[action]))
    left, right = (samurai.start for samurai in state.samurai)
    if not (left and right):
        return Outcome(state)
    places, facing = (left[1], state.field.size + 1 - right[1]), (left[0], right[0])
    state = replace(state, field=state.field._replace(places=places, stances=facing))
    placed = fact("place", places=places, stances=facing)
    return Outcome(with_new_cursors(replace(state, phase=Phase.CHOOSING)), (placed,))


def chosen_after(state: State, side: int, action: Action) -> tuple[Play, ...]:
    """Returns all that this side would have chosen, or nothing if the action plays no card."""
    mine = state.samurai[side]
    if choice := choices(mine, in_classic=state.classic).get(action):
        return (*mine.chosen, choice[1])
    return () if state.classic else pairs(mine).get(action, ())


def choose(state: State, side: int, action: Action, at_us: int) -> Outcome[State]:
    mine, theirs = state.samurai[side], state.samurai[1 - side]
    if len(mine.chosen) == state.to_choose:
        return Outcome(state)
    if action == TAKE_BACK:
        return Outcome(with_samurai(state, side, mine._replace(chosen=())))
    if not (chosen := chosen_after(state, side, action)):
        return Outcome(state)
    play = chosen[-1]
    state = with_samurai(state, side, mine._replace(chosen=chosen))
    announced: tuple[Fact, ...] = ()
    if is_announced(play):
        announced = (fact("announce", seat=state.seats[side], card=play.card),)
    if announced and theirs.chosen and not is_announced(theirs.chosen[0]):
        state = with_new_cursors(with_samurai(state, 1 - side, theirs._replace(chosen=())))
    if all(len(samurai.chosen) == state.to_choose for samurai in state.samurai):
        return reveal(state, at_us).after(*announced)
    return Outcome(state, announced)


def is_announced(play: Play) -> bool:
    return play.card in classic.SPECIALS


def reveal(state: State, at_us: int) -> Outcome[State]:
    left, right = state.samurai
    plays = (left.chosen[0], right.chosen[0])
    if state.classic:
        clash = classic.clash(state.field, plays, state.starter)
        more: dict[str, object] = {"starter": state.seats[state.starter]}
    else:
        clash = stances.clash(state.field, plays)
        more = {"stances": clash.after.stances}
    state = replace(
        state,
        phase=Phase.CARDS,
        deadline_us=at_us + BEAT_US[Phase.CARDS],
        samurai=(spend_card(left, state), spend_card(right, state)),
        clash=clash,
        clashes=state.clashes + 1,
        revealed=(clash,) if state.phase is Phase.CHOOSING else (*state.revealed, clash),
    )
    revealed = fact(
        "reveal",
        **more,
        cards=tuple(play.card for play in plays),
        steps=tuple(play.steps for play in plays),
        before=clash.before.places,
        after=clash.after.places,
        lives=clash.after.lives,
        blows=clash.blows,
    )
    return Outcome(state, (revealed,))


def spend_card(samurai: Samurai, state: State) -> Samurai:
    card, later = samurai.chosen[0].card, samurai.chosen[1:]
    special = card in classic.SPECIALS or card in stances.SPECIALS
    samurai = samurai._replace(chosen=later)
    if special or state.classic:
        place = samurai.hand.index(card)
        samurai = samurai._replace(hand=samurai.hand[:place] + samurai.hand[place + 1 :])
    if special:
        return samurai._replace(gone=(*samurai.gone, card), locked=None)
    if state.classic:
        return samurai._replace(used=(*samurai.used, card))
    return samurai._replace(locked=None if later else card)


def refilled(samurai: Samurai, dice: Dice) -> Samurai:
    while len(samurai.hand) < classic.HAND_SIZE:
        if not samurai.deck:
            samurai = samurai._replace(deck=dice.shuffled(samurai.used), used=())
        samurai = samurai._replace(hand=(*samurai.hand, samurai.deck[0]), deck=samurai.deck[1:])
    return samurai


def next_beat(state: State, clash: Clash, at_us: int) -> Outcome[State]:
    """Goes on to the moves or the blows of a clash, leaving out a part where nothing happens."""
    if state.phase is Phase.CARDS and any(
        p.card in (Card.MOVE, Card.STEP, Card.RUSH) for p in clash.plays
    ):
        phase, field = Phase.MOVES, clash.moved
    elif state.phase is not Phase.BLOWS and any(clash.blows):
        phase, field = Phase.BLOWS, clash.after
        if state.classic and state.edge is None:
            state = replace(state, edge=classic.clean_hitter(clash))
    else:
        return after_the_clash(replace(state, clash=None, deadline_us=None), at_us)
    return Outcome(replace(state, phase=phase, field=field, deadline_us=at_us + BEAT_US[phase]))


def after_the_clash(state: State, at_us: int) -> Outcome[State]:
    lives = state.field.lives
    if not any(lives):
        return finish(state, state.wins_a_double_fall)
    if all(lives) and state.samurai[0].chosen:
        return reveal(state, at_us)
    if not all(lives) or state.turn == MOST_TURNS:
        return finish(state, None if lives[0] == lives[1] else lives.index(max(lives)))
    if state.classic:
        dice = Dice(state.seed)
        left, right = (refilled(samurai, dice) for samurai in state.samurai)
        state = replace(state, samurai=(left, right), seed=dice.seed)
    state = replace(state, phase=Phase.CHOOSING, turn=state.turn + 1, starter=1 - state.starter)
    return Outcome(with_new_cursors(state))


def finish(state: State, side: int | None) -> Outcome[State]:
    winners = () if side is None else (state.seats[side],)
    return Outcome(
        replace(state, phase=Phase.OVER, winners=winners), (fact("end", winners=winners),)
    )
