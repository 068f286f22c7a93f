"""Lists every game under every preset and option, and the states that bots and mashing reach."""

from contextlib import suppress
from itertools import islice

import pytest

from buzzbox_engines import registry
from buzzbox_engines.bots import GameWithBots, self_play
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, MS, TABLE, Act, Action, Shown, Tick, Void, first_seats
from buzzbox_engines.options import SetupError, options_of
from buzzbox_engines.play import GameState
from buzzbox_engines.words import say
from tests import tutorial

GAMES = tuple({game.id: game for game in (tutorial.GAME, *registry.GAMES)}.values())
MOST_STEPS = 30_000
LONGEST_REASON = say("Seat 40 screen missed its cue")
SHORTER = {"drill": {"length": 5}}  # or 40 seats would each have a whole lesson
HARDER = {"poli": {"simple": False, "set_aside": 24}}  # its first preset leaves most cards out
QUICKER = {"quiz": {"target": 2}}  # among 40 seats, nobody has five points for a long time
# Of an option with many words, these are the ones that lead to screens of their own.
SAMPLED = {("drill", "focus"): ("changing_direction", "multiples", "below_zero")}
RIVALRY = {"drill": {"ranking": True}}  # where everyone would otherwise win together


def preset_variants(game, which=slice(None)):
    """Yields each preset's options, with the number of seats to try them at."""
    for preset in game.presets[which]:
        yield {**preset.options, **SHORTER.get(game.id, {})}, (game.seats[:3][-1],)


def first_preset(game):
    return preset_variants(game, slice(1))


def other_variants(game):
    yield from preset_variants(game, slice(1, None))
    yield from option_variants(game)


def option_variants(game):
    """Yields the first preset with the seats, and then each option, at their extremes."""
    fewest, some, most = game.seats[0], game.seats[:3][-1], game.seats[-1]
    options = options_of(game.options)
    quickest = {**game.presets[0].options, **SHORTER.get(game.id, {}), **HARDER.get(game.id, {})}
    quickest |= QUICKER.get(game.id, {})
    switched_on = {name: True for name, option in options.items() if option.default is False}
    yield quickest, {fewest, most} - {some}
    if switched_on:
        yield {**quickest, **switched_on}, (fewest, most)
    for name, option in options.items():
        if option.per_seat:
            yield {**quickest, name: option.steps[-1:] * 2}, (some,)
        elif words := SAMPLED.get((game.id, name)):
            yield from (({**quickest, name: word}, (some,)) for word in words)
        elif isinstance(option.default, str):
            for word in option.steps:
                yield {**quickest, name: word}, (most,)
                yield {**quickest, **switched_on, name: word}, (some,)
        elif not isinstance(option.default, bool):
            yield from (({**quickest, name: value}, (max(fewest, 2),)) for value in option.limits)


def cases(variants, marks=()):
    for game in GAMES:
        for options, counts in variants(game):
            label = ",".join(f"{name}={value}" for name, value in options.items())
            for seats in map(first_seats, set(counts)):
                with suppress(SetupError):  # not every limit goes with every other
                    GameState.start(game, options, seats, 0)
                    name = f"{game.id}-{len(seats)}-{label}"
                    yield pytest.param(game, options, seats, id=name, marks=marks)


CASE = ("game", "options", "seats")
every_game = pytest.mark.parametrize(CASE, list(cases(first_preset)))
every_case = pytest.mark.parametrize(
    CASE, [*cases(first_preset), *cases(other_variants, pytest.mark.sweep)]
)


def few_then_many(few, many):
    """Runs a test with `games=few` in `make test`, and with `games=many` in `make test-sweeps`."""
    return pytest.mark.parametrize("games", [few, pytest.param(many, marks=pytest.mark.sweep)])


def bot_game(game, options, seats, seed, level=Level.NORMAL):
    opening = GameState.start(game, options, seats, seed)
    return [opening, *islice(self_play(opening.state, level, seed), MOST_STEPS)]


def mashed_game(game, options, seats, seed, steps):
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
            odd = odd._replace(value=dice.pick((odd.value, -1, 99, "?")))
            event = dice.pick(
                (Act(at_us, seat, odd), Act(at_us, 99, odd), Shown(at_us, 1), Tick(at_us))
            )
        with_bots, _ = with_bots.step(event)
        yield with_bots.state


def states_of(game, options, seats):
    played = [step.state for step in bot_game(game, options, seats, 3, Level.EASY)]
    return played[:80] + played[-30:] + list(mashed_game(game, options, seats, 4, 200))


def viewers(seats):
    return (TABLE, HOST, *dict.fromkeys((seats[0], seats[-1])))
