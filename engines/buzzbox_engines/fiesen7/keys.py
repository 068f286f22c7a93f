"""`mode=keys`: any key flips, and then A, B or C picks one of three calls."""

from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import Act, Action
from buzzbox_engines.fiesen7.moves import call, flip, jump
from buzzbox_engines.fiesen7.state import Phase, State


def act(state: State, event: Act) -> Outcome[State]:
    match event:
        case Act(at_us, seat, Action("key", 0 | 1 | 2 as choice)):
            if state.choices and seat == state.top.seat:
                if state.unseen or state.made_too_soon(event):
                    return Outcome(state)
                return call(state, state.choices[choice], at_us)
            if state.may_flip(event):
                return flip(state, at_us)
            if state.phase in (Phase.FLIP, Phase.CALL):
                return jump(state, event)
    return Outcome(state)
