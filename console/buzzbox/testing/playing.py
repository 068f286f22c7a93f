"""Lists the ways to set a game up, and the states that bots and mashing reach in it."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from buzzbox_engines.bots import GameWithBots, self_play
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Level, Outcome
from buzzbox_engines.events import (
    HOST,
    MS,
    TABLE,
    Act,
    Action,
    Event,
    Seat,
    Shown,
    Tick,
    Void,
    first_seats,
)
from buzzbox_engines.options import SetupError, options_of
from buzzbox_engines.play import AnyGame, GameState
from buzzbox_engines.words import Message

Options = Mapping[str, object]
Seats = tuple[Seat, ...]
Variant = tuple[Options, Collection[int]]  # with the numbers of seats to try them at

MOST_STEPS = 30_000
LONGEST_REASON = Message("Seat 40 screen missed its cue")


def preset_variants(game: AnyGame) -> list[Variant]:
    return [(preset.options, (game.seats[:3][-1],)) for preset in game.presets]


def first_preset(game: AnyGame) -> list[Variant]:
    return preset_variants(game)[:1]


def option_variants(
    game: AnyGame, changes: Options, sampled: Mapping[str, Iterable[str]]
) -> Iterator[Variant]:
    """Yields the first preset and `changes`, with the seats and each option at their extremes.

    Of an option with many words, only those that are `sampled` are tried.
    """
    fewest, some, most = game.seats[0], game.seats[:3][-1], game.seats[-1]
    options, quickest = options_of(game.options), {**game.presets[0].options, **changes}
    switched_on = {name: True for name, option in options.items() if option.default is False}
    yield quickest, {fewest, most} - {some}
    if switched_on:
        yield {**quickest, **switched_on}, (fewest, most)
    for name, option in options.items():
        if option.per_seat:
            yield {**quickest, name: option.steps[-1:] * 2}, (some,)
        elif words := sampled.get(name):
            yield from (({**quickest, name: word}, (some,)) for word in words)
        elif isinstance(option.default, str):
            for word in option.steps:
                yield {**quickest, name: word}, (most,)
                yield {**quickest, **switched_on, name: word}, (some,)
        elif not isinstance(option.default, bool):
            two = min(max(fewest, 2), most)
            yield from (({**quickest, name: value}, (two,)) for value in option.limits)


def playable(game: AnyGame, variants: Iterable[Variant]) -> Iterator[tuple[Options, Seats]]:
    for options, counts in variants:
        for seats in map(first_seats, set(counts)):
            with suppress(SetupError):  # not every limit goes with every other
                GameState.start(game, options, seats, 0)
                yield options, seats


def bot_game(
    game: AnyGame, options: Options, seats: Seats, seed: int, level: Level = Level.NORMAL
) -> list[Outcome[GameState]]:
    opening = GameState.start(game, options, seats, seed)
    return [opening, *islice(self_play(opening.state, level, seed), MOST_STEPS)]


def mashed_game(
    game: AnyGame, options: Options, seats: Seats, seed: int, steps: int
) -> Iterator[GameState]:
    """Bots play, while anyone at all presses anything that was ever on offer, and wires fail."""
    dice, state = Dice(seed), GameState.start(game, options, seats, seed).state
    with_bots = GameWithBots.gather(state, (HOST, *seats), Level.EASY, seed)
    known = {Action("nonsense"): None}
    for _ in range(steps):
        state, seat = with_bots.state, dice.pick((HOST, *seats))
        offered = [action for action in state.view(seat).actions if action.name != "end"]
        known |= dict.fromkeys(offered)
        planned = with_bots.next_event()
        at_us = state.at_us + dice.pick((0, 1, 50, 100, 101, 20 * MS, 400 * MS))
        if state.over:
            return
        event: Event
        if state.cues and not dice.one_in(4):
            event = Shown(state.at_us, dice.pick(state.cues).id)
        elif planned and (planned.at_us <= at_us or dice.one_in(2)):
            event = planned
        elif dice.one_in(25):
            event = Void(at_us, LONGEST_REASON)
        elif offered and not dice.one_in(4):
            event = Act(at_us, seat, dice.pick(offered))
        else:
            odd = dice.pick(tuple(known))
            values: tuple[int | str, ...] = (odd.value, -1, 99, "?")
            odd = odd._replace(value=dice.pick(values))
            strays: tuple[Event, ...] = (Act(at_us, seat, odd), Act(at_us, Seat(99), odd))
            event = dice.pick((*strays, Shown(at_us, 1), Tick(at_us)))
        with_bots, _facts = with_bots.step(event)
        yield with_bots.state


def states_of(game: AnyGame, options: Options, seats: Seats) -> list[GameState]:
    played = [step.state for step in bot_game(game, options, seats, 3, Level.EASY)]
    return played[:80] + played[-30:] + list(mashed_game(game, options, seats, 4, 200))


def viewers(seats: Seats) -> Seats:
    return (TABLE, HOST, *dict.fromkeys((seats[0], seats[-1])))
