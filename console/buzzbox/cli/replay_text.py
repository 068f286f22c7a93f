"""A stored game in words, press by press."""

import json
from collections.abc import Iterator, Sequence

from buzzbox.session.match import STAND_IN
from buzzbox.session.records import Step
from buzzbox.storage.history import PastGame
from buzzbox_engines.events import HOST, JOIN, SECOND, Act, Event, Fact, Seat, Shown, Void
from buzzbox_engines.words import exact_milliseconds, listed


def press_by_press(game: PastGame, steps: Sequence[Step]) -> Iterator[str]:
    """A gap runs from the cue or press before."""
    bots = set(game.bots)
    last_us, acts = None, (step.event for step in steps if isinstance(step.event, Act))
    with_values = {act.action.name for act in acts if act.action.value}  # for the rest, 0 is none
    for step in steps:
        match step.event:
            case Act(seat=seat, action=action) if action.name == STAND_IN:
                bots.add(seat)
            case Act(seat=seat, action=action) if action == JOIN:
                bots.discard(seat)
        event, what = step.event, _in_words(bots, step.event, with_values)
        if event and what:
            later = last_us is not None and event.at_us >= last_us and not isinstance(event, Shown)
            gap = f"+{exact_milliseconds(event.at_us - (last_us or 0))}" if later else ""
            yield f"{_seconds(event.at_us)}  {gap:>11}  {what}"
            last_us = event.at_us
        for fact in step.facts:
            yield f"{_seconds(fact.at_us)}  {'':11}    {_fact_in_words(fact)}"


def _seconds(at_us: int) -> str:
    return "{:5}.{:06}".format(*divmod(at_us, SECOND))


def _in_words(bots: set[Seat], event: Event | None, with_values: set[str]) -> str | None:
    match event:
        case Act(_, seat, action, _, late_us):
            who = "host" if seat == HOST else f"seat {seat}" + " (bot)" * (seat in bots)
            value = f" {action.value}" if action.name in with_values else ""
            late = f", made {exact_milliseconds(late_us)} ms earlier" if late_us else ""
            return f"{who}: {action.name}{value}{late}"
        case Shown():
            return "cue shown"
        case Void(_, reason):
            return f"void: {reason}"
    return None


def _fact_in_words(fact: Fact) -> str:
    if fact.name == "pause" and not fact.fields:  # only in games from before format 3
        return "pause, which takes back all since this time"
    fields = (f"{name} {json.dumps(value)}" for name, value in fact.fields.items() if value != [])
    return f"{fact.name}: {listed(fields)}".rstrip(": ").replace('"', "")
