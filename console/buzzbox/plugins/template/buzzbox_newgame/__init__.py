"""A balloon swells. Press to take what it is worth, before it pops."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from buzzbox_engines import plugin as box

from .words import say

TAKE = box.Action("take")
MOST_PUFFS = 15
BONUS = 3
READY_US, PUFF_US, POPPED_US = 1500 * box.MS, 600 * box.MS, 3 * box.SECOND


@dataclass(frozen=True)
class Options:
    """Each of these is an entry in the lobby, and a name for `--set`."""

    rounds: int = box.option(5, say("Balloons"), "How many are blown up.", steps=(1, 3, 5, 9))


# The rules. They are pure: `step` returns a new state, and never changes the old one.


@dataclass(frozen=True)
class State(box.State):
    """Holds the whole game, secrets and all."""

    rounds: int
    scores: dict[box.Seat, int]
    seed: int
    round: int = 0
    puffs: int = 0
    pops_at: int = 0
    taken: dict[box.Seat, int] = field(default_factory=dict)  # this round's points

    @property
    def popped(self) -> bool:
        return self.puffs == self.pops_at


def start(options: Options, seats: tuple[box.Seat, ...], seed: int) -> box.Outcome[State]:
    return box.Outcome(next_balloon(State(options.rounds, dict.fromkeys(seats, 0), seed), 0))


def step(state: State, event: box.Event) -> box.Outcome[State]:
    match event:
        case box.Act(seat=seat, action=action) if action == TAKE and seat in state.racing:
            racing = tuple(each for each in state.racing if each != seat)
            state = replace(state, racing=racing, taken=state.taken | {seat: state.puffs})
            return box.Outcome(state, (box.fact("take", seat=seat, points=state.puffs),))
        case box.Tick(at_us) if not state.popped:
            return puff(state, at_us)
        case box.Tick(at_us) if state.round < state.rounds:
            return box.Outcome(next_balloon(state, at_us))
        case box.Tick():
            best = max(state.scores.values())
            winners = tuple(seat for seat, score in state.scores.items() if score == best > 0)
            return box.Outcome(replace(state, winners=winners))
    return box.Outcome(state)


def next_balloon(state: State, at_us: int) -> State:
    dice = box.Dice(state.seed)  # never `random`, or a game could not be resumed
    pops_at = dice.between(3, MOST_PUFFS)
    state = replace(state, seed=dice.seed, round=state.round + 1, pops_at=pops_at)
    return replace(state, puffs=0, taken={}, deadline_us=at_us + READY_US)


def puff(state: State, at_us: int) -> box.Outcome[State]:
    state = replace(state, puffs=state.puffs + 1)
    if not state.popped:
        # While a seat is `racing`, a press that beat the pop counts, even from a slow phone.
        racing = tuple(seat for seat in state.scores if seat not in state.taken)
        wait_us = PUFF_US if racing else PUFF_US // 4
        return box.Outcome(replace(state, racing=racing, deadline_us=at_us + wait_us))
    boldest = max(state.taken.values(), default=0)
    taken = {seat: points + BONUS * (points == boldest) for seat, points in state.taken.items()}
    scores = {seat: score + taken.get(seat, 0) for seat, score in state.scores.items()}
    state = replace(state, racing=(), taken=taken, scores=scores, deadline_us=at_us + POPPED_US)
    return box.Outcome(state, (box.fact("pop", puffs=state.puffs),))


# The screens. They are given only a sight, so they cannot show when the balloon will pop.


class Player(NamedTuple):
    """Holds a seat's score, and what it has taken from this balloon."""

    seat: box.Seat
    score: int
    taken: int | None


class Sight(NamedTuple):
    """Holds all that one viewer may know."""

    round: int
    rounds: int
    puffs: int
    popped: bool
    may_take: bool
    players: tuple[Player, ...]


def look(state: State, viewer: box.Seat) -> Sight:
    may_take = bool(state.racing) if viewer == box.TABLE else viewer in state.racing
    players = (Player(seat, score, state.taken.get(seat)) for seat, score in state.scores.items())
    return Sight(state.round, state.rounds, state.puffs, state.popped, may_take, tuple(players))


def which_balloon(sight: Sight) -> box.Message:
    return say("Balloon {round} of {rounds}", round=sight.round, rounds=sight.rounds)


def draw(sight: Sight) -> box.View:
    """Draws a panel or a terminal. The room hears the table's sound and speech."""
    tiles = (
        box.Tile(box.seat_label(each.seat), box.plain(each.score), marked=each.taken is not None)
        for each in sight.players
    )
    scores = box.Tiles(tuple(tiles), box.Shape.DISC)
    if sight.popped:
        speech = box.Speech((say("Pop!"),))
        return box.View((box.Big(say("Pop!")), scores), sound=box.BAD, speech=speech)
    if sight.puffs == 0:
        speech = box.Speech((which_balloon(sight),))
        return box.View((box.heading(which_balloon(sight)), scores), speech=speech)
    keys = box.any_key(TAKE, say("Take it!")) if sight.may_take else ()
    squeak = box.Sound(((400 + 50 * sight.puffs, 80),))  # hertz, and milliseconds
    body = (box.Big(box.plain(sight.puffs)), scores)
    return box.View(body, keys, lamp=sight.may_take, sound=squeak)


def describe(sight: Sight) -> dict[str, object]:
    """Gives static/scene.js its data. Each message arrives in the box's language."""
    return {
        **sight._asdict(),
        "headline": say("Pop!") if sight.popped else which_balloon(sight),
        "advice": say("The last to take it in time gets {bonus} more", bonus=BONUS),
        "button": say("Take it!"),
    }


def highlights(sight: Sight) -> box.Highlights:
    """Tells a room's lights and a stream's scoreboard who has pressed, and the scores."""
    pressed = tuple(each.seat for each in sight.players if each.taken is not None)
    return box.Highlights(buzzes=pressed, scores={each.seat: each.score for each in sight.players})


# The bot. It thinks whenever its sight changes.


def think(bot: box.BotSettings, sight: Sight) -> box.Thought[box.BotSettings]:
    fewest, most = {box.Level.EASY: (1, 14), box.Level.NORMAL: (4, 11)}.get(bot.level, (7, 9))
    nerve = box.Dice(bot.seed + sight.round).between(fewest, most)
    action = TAKE if sight.may_take and sight.puffs >= nerve else None
    return box.Thought(bot, action, delay_us=300 * box.MS)


BALLOON = box.Icon.drawn(
    box.plain("O"),
    """
    ...#####...
    .#########.
    .##.######.
    ##.########
    ###########
    ###########
    .#########.
    ..#######..
    ....###....
    .....#.....
    ....###....
    .....#.....
    ......#....
    """,
)
RULES = (
    box.RuleCard("balloon", say("Each puff is a point. Press to take them")),
    box.RuleCard("pop", say("If it pops first, you get nothing")),
    box.RuleCard("bonus", say("The last to take it in time gets {bonus} more", bonus=BONUS)),
)

GAME = box.Game(
    id="NEW-GAME",
    title=say("NEW-TITLE"),
    pitch=say("Press before it pops"),
    icon=BALLOON,
    seats=range(1, 9),
    options=Options,
    how_to_play=lambda options: RULES,
    start=start,
    step=step,
    look=look,
    draw=draw,
    think=think,
    scene=box.Scene(__name__, describe),
    placings=lambda state: box.ranked(state.scores),
    highlights=highlights,
    for_visitors={"rounds": 3},  # so a kiosk offers it
)
