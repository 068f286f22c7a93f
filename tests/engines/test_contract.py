"""What every game promises, under every preset and every option."""

import json
import os
import re
import subprocess
import sys
from dataclasses import replace
from itertools import islice

import pytest

from buzzbox.modes.screens import how_to_play_item
from buzzbox.session.setup import Setup
from buzzbox_engines import registry
from buzzbox_engines.bots import GameWithBots, self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, TABLE, Act, first_seats
from buzzbox_engines.options import options_of
from buzzbox_engines.play import GameState
from buzzbox_engines.sounds import EFFECTS, MUSIC, SILENCE
from buzzbox_engines.views import Menu, View
from tests import tutorial
from tests.engines.cases import (
    GAMES,
    MOST_STEPS,
    RIVALRY,
    bot_game,
    every_case,
    every_game,
    mashed_game,
    states_of,
    viewers,
)
from tests.engines.hidden import WITH_OTHER_SECRETS
from tests.screens import assert_fits, screens_of


@every_case
@pytest.mark.parametrize("level", Level)
def test_bots_play_it_to_the_end(game, options, seats, level):
    facts = [fact for step in bot_game(game, options, seats, level, level) for fact in step.facts]
    names = [fact.name for fact in facts]
    assert (names[0], names[-1], names.count("start"), names.count("end")) == ("start", "end", 1, 1)
    assert set(facts[-1].fields["winners"]) <= {*seats, "P"}
    assert [fact.at_us for fact in facts] == sorted(fact.at_us for fact in facts)
    assert not any(
        {"game", "at_us", "fact"} & json.loads(json.dumps(f.fields)).keys() for f in facts
    )


SIMULATE = """
import sys
from buzzbox.cli.main import buzzbox
from buzzbox_engines import game_ids

for game in game_ids():
    options = ["--facts", "--games", "2", "--seed", sys.argv[1]]
    buzzbox(["simulate", game, *options], standalone_mode=False)
    print("-----")
"""


@pytest.mark.sweep
def test_a_seed_gives_one_game_in_every_process():
    def played(seed, hashes):
        environment = {**os.environ, "PYTHONHASHSEED": hashes}
        output = subprocess.check_output([sys.executable, "-c", SIMULATE, seed], env=environment)
        return output.split(b"-----")[:-1]

    runs = zip(registry.GAMES, played("5", "1"), played("5", "2"), played("6", "1"), strict=True)
    for game, first, again, other_seed in runs:
        assert first == again != other_seed, game.id


@every_case
def test_any_key_at_any_moment_is_safe_and_the_game_still_ends(game, options, seats):
    for seed in range(3):
        *_, state = mashed_game(game, options, seats, seed, 100 + 150 * seed)
        steps = list(islice(self_play(state, Level.NORMAL, seed), MOST_STEPS))
        assert (steps[-1].state if steps else state).over


@every_case
def test_bots_do_only_what_their_view_offers(game, options, seats):
    state = GameState.start(game, options, seats, 2).state
    with_bots = GameWithBots.gather(state, (HOST, *seats), Level.EASY, 2)
    for _ in range(400):
        state = with_bots.state
        if state.over:
            break
        event = with_bots.next_event_alone()
        if isinstance(event, Act) and event.action.name != "end":
            assert event.action in state.view(event.seat).actions
        with_bots, _ = with_bots.step(event)


@every_case
def test_no_view_leaks_a_secret(game, options, seats):
    change = (tutorial.WITH_OTHER_SECRETS | WITH_OTHER_SECRETS)[game.id]
    for state in states_of(game, options, seats):
        views = {viewer: state.view(viewer) for viewer in viewers(seats)}
        for viewer, view in views.items():
            other = replace(state, inner=change(state.inner, viewer))
            assert other != state or state.over
            assert other.look(viewer) == state.look(viewer)
            assert other.view(viewer) == view
        assert_every_sound_is_known(views)
        assert_no_phone_sounds_a_secret(views, replace(state, inner=change(state.inner, TABLE)))


def assert_every_sound_is_known(views):
    sounds = (views[TABLE].sound, *(view.own_sound for view in views.values()))
    assert {sound.name for sound in sounds if sound} <= {*EFFECTS, SILENCE}
    assert views[TABLE].music in (None, *MUSIC)


def assert_no_phone_sounds_a_secret(views, other):
    """Its neighbours hear it, so it may not even play what its owner knows."""
    seat = other.seats[0]
    if other.game.id != "drill":  # whose tablets tell each pupil at once how they did
        assert other.view(seat).own_sound == views[seat].own_sound


@pytest.mark.parametrize("mode", ["keys", "taps", "aloud"])
def test_nothing_heard_in_fiesen7_tells_whose_turn_it_is_even_with_hints(mode):
    def heard(state):
        table, own = state.view(TABLE), [state.view(seat).own_sound for seat in state.seats]
        return table.sound, table.speech, table.music, own

    seats, options = first_seats(3), {"mode": mode, "cards_each": 5, "hints": True}
    for state, *_ in bot_game(registry.game_named("fiesen7"), options, seats, 1, Level.EASY):
        other = replace(state.inner, due=state.inner.due % 3 + 1)
        assert heard(replace(state, inner=other)) == heard(state)


@every_game
def test_a_sample_of_screens_fits(game, options, seats):
    assert_screens_fit(game, options, seats, states_of(game, options, seats)[::11])


@pytest.mark.sweep
@every_case
def test_no_screen_overflows(game, options, seats):
    assert_screens_fit(game, options, seats, states_of(game, options, seats))


def assert_screens_fit(game, options, seats, states):
    setup = Setup(game, options, seats, (), Level.NORMAL)
    shared = [state.view(TABLE) for state in states]
    cards = how_to_play_item(setup)
    shared.append(View(menu=Menu("pause", (cards, *states[-1].view(HOST).pause_items))))
    own = [state.view(seat) for state in states for seat in viewers(seats)[2:]]
    on_stage = set(sample_of(shared + own if setup.needs.own_screens else shared))
    for view in {*shared, *own}:
        in_the_terminal = view in on_stage
        for screen in screens_of(view):
            assert_fits(screen, in_the_terminal=in_the_terminal and len(screen.keys) != 1)


def sample_of(views):
    """Each that has new words, and every tenth, as a terminal is roomy and slow to draw."""
    seen = set()
    for at, view in enumerate(dict.fromkeys(views)):
        drawn = repr((view.body, view.bindings, view.menu, view.badge))
        if not (words := set(re.findall(r"template=(.*?), args=", drawn))) <= seen or at % 10 == 0:
            seen |= words
            yield view


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_the_lobby_offers_only_values_that_are_allowed(game):
    for name, option in options_of(game.options).items():
        for value in option.steps:
            assert option.read(name, value) in (value, (value,))


@pytest.mark.sweep
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_hard_bot_beats_an_easy_one(game):
    winners = []
    for seed in range(40):
        seats = first_seats(max(game.seats[0], 2))
        options = {**game.presets[0].options, **RIVALRY.get(game.id, {})}
        state = GameState.start(game, options, seats, seed).state
        easy = GameWithBots.gather(state, (HOST, *seats[1:]), Level.EASY, seed).bots
        with_bots = GameWithBots(
            state, easy + GameWithBots.gather(state, (1,), Level.HARD, seed).bots
        )
        while not (state := with_bots.state).over:
            event = with_bots.next_event_alone()
            with_bots, _ = with_bots.step(event)
        winners += [state.inner.winners] * (state.inner.winners != ("P",))
    assert winners.count((1,)) > len(winners) * 2 / 3 > 10
