"""`mode=keys`: any key flips, and then A, B or C picks one of three calls."""

from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import Act, Action
from buzzbox_engines.fiesen7.moves import call, flip, jump
from buzzbox_engines.fiesen7.state import Phase, State


def act(state: State, event: Act) -> Outcome[State]:
    match event:
        case Act(at_us, seat, Action("key", 0 | 1 | 2 as choice)):
            if state.choices and seat == state.top.seat:
                if state.unseen:
                    return Outcome(state)
                return call(state, state.choices[choice], at_us)
            if state.phase in (Phase.LEAD, Phase.FLIP) and seat == state.due:
                return flip(state, at_us)
            if state.phase in (Phase.FLIP, Phase.CALL):
                return jump(state, event)
    return Outcome(state)
