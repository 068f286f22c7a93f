"""Follows a class that changes in mid-quiz: a corrected name, a newcomer, a child who goes."""

from collections.abc import Mapping
from dataclasses import replace

from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import Action, fact
from buzzbox_engines.pack_quiz.state import State
from buzzbox_engines.questions import Paper


def changes(state: State, paper: Paper) -> list[Action]:
    """Lists the host's moves that make this paper's pupils those of the quiz."""
    before, now = state.paper.pupils, paper.pupils
    return [
        *(Action("enrol", pupil) for pupil in now if pupil not in before),
        *(Action("unname", seat) for seat, pupil in state.pupils.items() if pupil not in now),
        *(Action("drop", pupil) for pupil in before if pupil not in now),
    ]


def renamed(state: State, paper: Paper) -> State:
    """Gives everyone the name that they have now. Whoever has gone has none."""
    return _with_names(state, {pupil: paper.pupils.get(pupil, "") for pupil in state.paper.pupils})


def enrol(state: State, pupil: int) -> Outcome[State]:
    """Lets a seat choose a newcomer. Moves are stored, so `renamed` brings the name."""
    state = _with_names(state, {**state.paper.pupils, pupil: ""})
    return Outcome(state, (fact("enrolled", pupil=pupil),))


def drop(state: State, pupil: int) -> State:
    """Takes the name of a pupil who has no seat off the paper."""
    if pupil in state.pupils.values():
        return state
    return _with_names(state, {who: n for who, n in state.paper.pupils.items() if who != pupil})


def _with_names(state: State, names: Mapping[int, str]) -> State:
    return replace(state, paper=replace(state.paper, pupils=names))
