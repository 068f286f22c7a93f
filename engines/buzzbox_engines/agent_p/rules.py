"""Steps through a round's screens: by the clock on the river, by the keys beside a real copy."""

from dataclasses import replace

from buzzbox_engines.agent_p import companion, practice, river
from buzzbox_engines.agent_p.agent import P
from buzzbox_engines.agent_p.options import Options
from buzzbox_engines.agent_p.runner import run_rounds
from buzzbox_engines.agent_p.state import Answer, Moment, Progress, State, World
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import MS, Act, Action, Event, Seat, Tick, fact

ONWARD, UNDO = Action("onward"), Action("undo")
GLANCE_US, LETTER_US, DICE_US = 1300 * MS, 35 * MS, 900 * MS
TIP_US, BRIEF_TIP_US = 4500 * MS, 2500 * MS
PATIENCE_US = 20_000 * MS  # after which a guided game answers for whoever has not
BRIEF = (Moment.CARD, Moment.CHASE, Moment.ALONE, Moment.RANKED, Moment.PICKED)


def start(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    mode, dice = river if options.river else companion, Dice(seed)
    return begin(mode.opening(options, seats, dice.word()), dice.word())


def begin(world: World, secret: int) -> Outcome[State]:
    progress, options = play_on(world, ()), world.options
    opened = fact("start", seats=tuple(world.players), mode=options.mode, hard=options.hard)
    return show_next_screen(State(progress, secret), progress, 0).after(opened)


def play_on(opening: World, answers: tuple[Answer, ...]) -> Progress:
    mode = practice if opening.guided else river if opening.options.river else companion
    return run_rounds(mode.play_round, opening, answers)


def step(state: State, event: Event) -> Outcome[State]:
    progress, screen = state.progress, state.screen
    match event:
        case Act(_, seat) if seat not in screen.world.players:
            return Outcome(state)
        case Act(action=action) if action == UNDO and state.history:
            # The dice fall as they did, or undoing would be a way to roll P's gun again.
            state = replace(state, progress=state.history[-1], history=state.history[:-1])
            undone = fact("undo", facts=len(screen.facts))
            return Outcome(replace(state, steps=state.steps + 1), (undone,))
        case Act(at_us, seat, action) if action in screen.choices.get(seat, ()):
            if screen.world.guided and action != practice.asked_of(screen.world, screen.news, seat):
                return Outcome(replace(state, erred=tuple(sorted({*state.erred, seat}))))
            state = replace(state, erred=tuple(each for each in state.erred if each != seat))
            progress = play_on(progress.opening, (*progress.answers, Answer(seat, action)))
        case Tick(at_us) if screen.world.guided and screen.choices:
            late = (
                Answer(s, practice.asked_of(screen.world, screen.news, s)) for s in screen.choices
            )
            progress = play_on(progress.opening, (*progress.answers, *late))
            state = replace(state, erred=())
        case Act() if screen.world.guided:  # nobody hurries a tip away
            return Outcome(state)
        case Tick(at_us) | Act(at_us, action=Action("onward")) if not screen.choices:
            progress = progress._replace(screens=progress.screens[1:])
        case _:
            return Outcome(state)
    history = () if state.options.river else (*state.history, state.progress)
    return show_next_screen(replace(state, history=history), progress, at_us)


def show_next_screen(state: State, progress: Progress, at_us: int) -> Outcome[State]:
    screen, deadline_us = progress.screens[0], None
    if state.options.river and not screen.choices:
        reading_us = GLANCE_US + LETTER_US * len(screen.news.text.template)
        reading_us += DICE_US if screen.news.throw else 0
        if screen.world.guided:
            is_brief = screen.news.moment in BRIEF and screen.news.cast != (P,)
            reading_us = BRIEF_TIP_US if is_brief else TIP_US
        deadline_us = at_us + reading_us
    elif screen.world.guided:
        deadline_us = at_us + PATIENCE_US
    state = replace(state, progress=progress, steps=state.steps + 1, deadline_us=deadline_us)
    return Outcome(state, screen.facts)
