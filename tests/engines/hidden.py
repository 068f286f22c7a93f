"""For each game, a way to change everything that no viewer may know, and nothing else."""

from dataclasses import replace

from buzzbox_engines.events import Key
from buzzbox_engines.fiesen7.cards import Card, seat_after


def slowest(state):
    state = replace(state, seed=state.seed + 1, cue_at_us=state.cue_at_us + 1, until_us=0)
    if state.key and state.phase.name != "GO":
        return replace(state, key=Key.A if state.key != Key.A else Key.B)
    return state


def quiz(state):
    if state.phase.name == "ARMED" and state.race.stamps_us:
        # Who is ahead, before the tie band has passed.
        first_us, stamps_us = state.first_us - 1, dict(reversed(state.race.stamps_us.items()))
        state = replace(state, first_us=first_us, race=replace(state.race, stamps_us=stamps_us))
    return replace(state, seed=state.seed + 1)


def fiesen7(state):
    stacks = {seat: (Card.GUN,) * len(stack) for seat, stack in state.stacks.items()}
    state = replace(state, seed=state.seed + 1, stacks=stacks)
    if state.options.hints or state.phase.name in ("LEAD", "CONFIRM"):
        return state
    pile = tuple(played._replace(position=played.position + 5) for played in state.pile)
    return replace(state, pile=pile, due=seat_after(state.seats, state.due))


WITH_OTHER_SECRETS = {"slowest": slowest, "quiz": quiz, "fiesen7": fiesen7}
