"""Plays an evening in the dispatcher's place, with no box, and so as fast as the rules go."""

from buzzbox.session.commands import Move, StartMatch
from buzzbox.session.match import Stage
from buzzbox.session.setup import Setup
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, Shown
from buzzbox_engines.registry import game_named


def step_once(session, turn):
    """Shows a cue, or lets time pass, or else has a person do something that is on offer."""
    match = session.match
    session.now_us = match.zero_us + match.state.at_us
    if match.cues:
        session.report(Shown(session.now_us, match.cues[0].id))
    elif match.due_us is not None:
        session.now_us = match.due_us
        session.tick()
    else:
        views = {seat: match.state.view(seat) for seat in (*match.setup.people, HOST)}
        seat, view = next(each for each in views.items() if each[1].bindings or each[1].menu)
        session.now_us += 1000
        session.send(Move(Dice(turn).pick(view.actions)), seat)


def play_to(stage, session, rounds=3):
    """A game of `slowest` in which seat 1 never presses."""
    capabilities, game = session.capabilities, game_named("slowest")
    session.send(
        StartMatch(Setup.fitted(capabilities, game, {"rounds": rounds}, (1,), 3, Level.NORMAL))
    )
    while session.match.stage is not stage:
        step_once(session, 0)


def play_a_game(session, rounds=3):
    play_to(Stage.DONE, session, rounds)
