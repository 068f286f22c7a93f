"""Plays an evening with no box round it, and so as fast as the rules can go."""

from buzzbox.session.match import Stage
from buzzbox.session.setup import Setup
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, Act, Shown
from buzzbox_engines.registry import game_named


def step_once(evening, turn):
    """Shows a cue, or lets time pass, or else has a person do something that is on offer."""
    match = evening.match
    at_us = match.zero_us + match.state.at_us
    if evening.cues:
        evening.tell(Shown(at_us, evening.cues[0].id))
    elif match.due_us is not None:
        evening.tick(match.due_us, 100)
    else:
        views = {seat: match.state.view(seat) for seat in (*match.setup.people, HOST)}
        seat, view = next(each for each in views.items() if each[1].bindings or each[1].menu)
        evening.act(Act(at_us + 1000, seat, Dice(turn).pick(view.actions)))


def play_to(stage, evening, rounds=3):
    """A game of `slowest` in which seat 1 never presses."""
    capabilities, game = evening.lobby.capabilities, game_named("slowest")
    evening.start(Setup.fitted(capabilities, game, {"rounds": rounds}, (1,), 3, Level.NORMAL), 0)
    while evening.match.stage is not stage:
        step_once(evening, 0)


def play_a_game(evening, rounds=3):
    play_to(Stage.DONE, evening, rounds)
