from dataclasses import replace

from buzzbox_newgame import GAME, TAKE, Options, start, step

from buzzbox.testing import check_game
from buzzbox_engines.plugin import Act, Tick


def with_other_secrets(state, viewer):
    """Changes all that this viewer may not know, so that `check_game` can look for leaks."""
    return replace(state, seed=state.seed + 1, pops_at=state.pops_at if state.popped else 99)


def test_it_keeps_the_contract():
    check_game(GAME, with_other_secrets)


def play_one_balloon(pops_at, takes_at):
    """Three seats play. `takes_at` gives the puff at which each presses."""
    state = replace(start(Options(rounds=1), (1, 2, 3), seed=1).state, pops_at=pops_at)
    while state.winners is None:
        now_us = state.deadline_us
        state = step(state, Tick(now_us)).state
        for seat in (seat for seat, puff in takes_at.items() if puff == state.puffs):
            state = step(state, Act(now_us + 1, seat, TAKE)).state
    return state


def test_each_puff_is_a_point_and_the_boldest_gets_three_more():
    state = play_one_balloon(pops_at=9, takes_at={1: 2, 2: 8, 3: 5})
    assert (state.scores, state.winners) == ({1: 2, 2: 11, 3: 5}, (2,))


def test_a_press_after_the_pop_takes_nothing():
    state = play_one_balloon(pops_at=4, takes_at={1: 1, 2: 4})
    assert state.scores == {1: 4, 2: 0, 3: 0}
