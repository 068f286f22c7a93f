"""Walks through the story's moments: by the clock on the river, by the keys beside a real copy."""

from __future__ import annotations

from dataclasses import dataclass, replace

from buzzbox_engines.agent_p import companion, river
from buzzbox_engines.agent_p.agent import Who
from buzzbox_engines.agent_p.options import Options
from buzzbox_engines.agent_p.story import Answer, Moment, Telling, told
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Cue, Outcome
from buzzbox_engines.events import MS, Act, Action, Event, Seat, Tick, fact

ONWARD, UNDO = Action("onward"), Action("undo")
GLANCE_US, LETTER_US, DICE_US = 1300 * MS, 35 * MS, 900 * MS
MODES = {"river": river, "companion": companion}


@dataclass(frozen=True, slots=True)
class State:
    telling: Telling
    secret: int  # where the cursors start, so that clicks do not give a kayak card away
    steps: int = 0
    history: tuple[Telling, ...] = ()  # what undo goes back to, latest last
    deadline_us: int | None = None
    cues: tuple[Cue, ...] = ()  # nothing here is against the clock
    racing: tuple[Seat, ...] = ()

    @property
    def moment(self) -> Moment:
        return self.telling.moments[0]

    @property
    def options(self) -> Options:
        return self.moment.world.options

    @property
    def winners(self) -> tuple[Who, ...] | None:
        return self.moment.winners


def start(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    mode, dice = MODES[options.mode], Dice(seed)
    telling = told(mode.play_round, mode.opening(options, seats, dice.word()), ())
    opened = fact("start", seats=seats, mode=options.mode, hard=options.hard)
    return showing(State(telling, dice.word()), telling, 0).after(opened)


def step(state: State, event: Event) -> Outcome[State]:
    telling, moment = state.telling, state.moment
    match event:
        case Act(_, seat) if seat not in moment.world.players:
            return Outcome(state)
        case Act(action=action) if action == UNDO and state.history:
            # The dice fall as they did, or undoing would be a way to roll P's gun again.
            state = replace(state, telling=state.history[-1], history=state.history[:-1])
            undone = fact("undo", facts=len(moment.facts))
            return Outcome(replace(state, steps=state.steps + 1), (undone,))
        case Act(at_us, seat, action) if action in moment.choices.get(seat, ()):
            answers = (*telling.answers, Answer(seat, action))
            telling = told(MODES[state.options.mode].play_round, telling.opening, answers)
        case Tick(at_us) | Act(at_us, action=Action("onward")) if not moment.choices:
            telling = telling._replace(moments=telling.moments[1:])
        case _:
            return Outcome(state)
    history = () if state.options.river else (*state.history, state.telling)
    return showing(replace(state, history=history), telling, at_us)


def showing(state: State, telling: Telling, at_us: int) -> Outcome[State]:
    moment, deadline_us = telling.moments[0], None
    if state.options.river and not moment.choices:
        reading_us = GLANCE_US + LETTER_US * len(moment.news.text.template)
        deadline_us = at_us + reading_us + (DICE_US if moment.news.throw else 0)
    state = replace(state, telling=telling, steps=state.steps + 1, deadline_us=deadline_us)
    return Outcome(state, moment.facts)
