"""Runs the guided round: the real rules on a stacked deck, with one task at a time for each seat.

Everyone swaps to make a set, and ships it on their turn. Then the last seat raids, and the first
seat raids back, so that everyone answers a raid, and a lone learner also makes one.
A task that is left undone is done for its player, so that nobody holds the others up.
"""

from dataclasses import replace

from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import MS, Act, Event, Fact, Seat, Tick, fact, seat_after
from buzzbox_engines.poli import bot, raids, rules
from buzzbox_engines.poli.cards import PLAIN_SPICES, SANDBOX_SIZE, Card, Cards, in_order
from buzzbox_engines.poli.options import Options
from buzzbox_engines.poli.sight import look
from buzzbox_engines.poli.state import SHORTEST_TURN_US, Lesson, Stage, State, Step, Task

READING_US = 4500 * MS
ADMIRING_US = 2000 * MS  # from a shipment to the next turn
SPARE_CARDS = 4  # the deck must not run out by itself


def spice(at: int) -> Card:
    return PLAIN_SPICES[at % len(PLAIN_SPICES)]


def start(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    """Deals each seat a pair and an odd card. The sandbox adds a third, and the deck a rainbow."""
    *others, opener = seats
    hands = {
        seat: in_order((spice(at), spice(at), spice(at + 1))) for at, seat in enumerate(others)
    }
    # The opener's turn comes before it can swap. The first seat gives the card for its pair.
    hands[opener] = in_order((spice(1), spice(1), spice(2), spice(3), spice(3)))
    deck = [spice(3), Card.RAINBOW]
    for at in range(len(others)):
        deck += Card.RAINBOW, spice(at + 1)
    deck += Card.POLI, *map(spice, range(SPARE_CARDS))
    sandbox = tuple(map(spice, range(SANDBOX_SIZE)))
    state = State(options, seed, tuple(deck), sandbox, (), hands, dict.fromkeys(seats, ()), opener)
    state = replace(rules.begin_turn(state, opener, 0), lesson=Lesson(Step.AIM, READING_US))
    return Outcome(state, (fact("start", seats=seats), fact("turn", seat=opener)))


def step(state: State, event: Event) -> Outcome[State]:
    """Steps any game. Only a guided round has more to it than the rules."""
    lesson = state.lesson
    if lesson is None:
        return rules.step(state, event)
    if isinstance(event, Act):
        lesson = lesson._replace(idle=tuple(seat for seat in lesson.idle if seat != event.seat))
        state, task = replace(state, lesson=lesson), lesson.tasks.get(event.seat)
        has_claimed = any(claim.seat == event.seat for claim in state.claims)
        if task is None or event.action.name not in task.value or has_claimed:
            return Outcome(state)
        if is_a_slip(state, event, task):
            slipped = tuple(sorted({*lesson.slipped, event.seat}))
            return Outcome(replace(state, lesson=lesson._replace(slipped=slipped)))
    is_read = isinstance(event, Tick) and lesson.until_us and lesson.until_us <= event.at_us
    if is_read and lesson.step is Step.WINNING:
        return rules.finish(replace(state, deck=(), lesson=None))
    overdue = [seat for seat in lesson.tasks if lesson.help_us(seat) <= event.at_us]
    if overdue:
        helped = overdue if state.raid else overdue[:1]  # the others' ticks come next
        lesson = lesson._replace(idle=tuple(sorted({*lesson.idle, *helped})))
        state, facts = done_for(state, overdue[0], lesson.tasks[overdue[0]], event.at_us)
    else:
        state, facts = rules.step(state, event)
    if any(each.name == "ship" for each in facts):
        state = replace(state, turn_since_us=event.at_us + ADMIRING_US - SHORTEST_TURN_US)
    lesson = noting(lesson, facts)
    if is_read or step_is_done(state, lesson, facts):
        lesson = following(lesson, state.options, event.at_us)
        if lesson.step is Step.RAID_BACK:  # dealt only now, or the first raid might have taken it
            card = Card.POLI if state.options.simple else Card.BOSS
            state = state.with_hand(state.seats[0], gains=(card,))
    tasks = {seat: task for seat in state.seats if (task := task_of(state, lesson, seat))}
    same = [seat for seat in tasks if tasks[seat] is lesson.tasks.get(seat)]
    lesson = lesson._replace(
        tasks=tasks,
        slipped=tuple(seat for seat in lesson.slipped if seat in same),
        asked_us={seat: lesson.asked_us[seat] if seat in same else event.at_us for seat in tasks},
    )
    return Outcome(replace(state, lesson=lesson), facts)


def done_for(state: State, seat: Seat, task: Task, at_us: int) -> Outcome[State]:
    """Does a seat's task as a bot would. A raid goes on as if its time had run out."""
    if state.raid:
        return raids.move_on(state, state.raid, at_us)
    action, _ = bot.as_asked(look(state, seat), task)
    assert action is not None  # the deal leaves a way to do every task
    state, facts = rules.step(state, Act(at_us, seat, action))
    return rules.judge_claims(state) if state.claims else Outcome(state, facts)


def collected(hand: Cards) -> Card:
    return max(hand, key=hand.count)


def is_a_slip(state: State, act: Act, task: Task) -> bool:
    """Says whether a move of the right kind is the wrong one. It is refused, at no cost."""
    if task is Task.SWAP:
        wanted = collected(state.hands[act.seat])
        return rules.cards_named(str(act.action.value))[:1] != (wanted,)
    return task is Task.ANSWER and state.raid is not None and act.action.value != state.raid.card


def noting(lesson: Lesson, facts: tuple[Fact, ...]) -> Lesson:
    swappers = [each.fields["seat"] for each in facts if each.name == "swap"]
    return lesson._replace(swapped=(*lesson.swapped, *(s for s in lesson.tasks if s in swappers)))


def step_is_done(state: State, lesson: Lesson, facts: tuple[Fact, ...]) -> bool:
    if lesson.step is Step.TURNS:
        return state.turns > len(state.seats)
    return any(each.name == "seize" for each in facts)


def following(lesson: Lesson, options: Options, at_us: int) -> Lesson:
    may_be_silent = options.quiet or Card.DOG in options.action_cards
    steps = [each for each in Step if each is not Step.SILENCE or may_be_silent]
    then = steps[steps.index(lesson.step) + 1]
    is_played = then in (Step.TURNS, Step.RAID, Step.RAID_BACK)
    return lesson._replace(step=then, until_us=None if is_played else at_us + READING_US)


def task_of(state: State, lesson: Lesson, seat: Seat) -> Task | None:
    if raid := state.raid:
        if raid.stage is Stage.RACING and raid.race.waits_for(seat):
            return Task.ANSWER
        return Task.ROB if raid.stage is Stage.SEIZING and seat == raid.user else None
    if lesson.step is Step.TURNS:
        return task_in_turns(state, lesson, seat)
    raiders = {Step.RAID: state.seats[-1], Step.RAID_BACK: state.seats[0]}
    return Task.RAID if raiders.get(lesson.step) == seat else None


def task_in_turns(state: State, lesson: Lesson, seat: Seat) -> Task | None:
    if seat != state.turn:
        return None if seat in lesson.swapped else Task.SWAP
    # Nobody can swap on their own turn, so play waits for whoever is next.
    first = state.seats[:-1] if state.turns == 1 else (seat_after(state.seats, seat),)
    if state.turn_is_done or any(each not in lesson.swapped for each in first):
        return None
    return Task.SHIP
