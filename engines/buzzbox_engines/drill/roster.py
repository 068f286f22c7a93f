"""Follows a class that changes in mid-lesson: a corrected name, a newcomer, a child who goes."""

from dataclasses import replace

from buzzbox_engines.contract import Outcome
from buzzbox_engines.counting import Pupil
from buzzbox_engines.drill import groups
from buzzbox_engines.drill.state import Desk, State
from buzzbox_engines.events import Action, fact


def changes(state: State, pupils: tuple[Pupil, ...]) -> list[Action]:
    """Lists the host's moves that make these the pupils of the lesson."""
    before, now = {pupil.id for pupil in state.roster}, {pupil.id for pupil in pupils}
    newcomers = [Action("enrol", pupil.id) for pupil in pupils if pupil.id not in before]
    # The last go first, so that no seat calls one who is about to go too.
    leavers = [Action("drop", pupil.id) for pupil in state.roster[::-1] if pupil.id not in now]
    return newcomers + leavers


def renamed(state: State, pupils: tuple[Pupil, ...]) -> State:
    """Gives everyone the name that they have now. Whoever has gone has none."""
    latest = {pupil.id: pupil for pupil in pupils}

    def named(pupil: Pupil) -> Pupil:
        now = latest.get(pupil.id) or replace(pupil, name="", reading="")
        return replace(pupil, name=now.name, reading=now.reading, badge=now.badge)

    def relabelled(desk: Desk) -> Desk:
        return desk._replace(pupil=desk.pupil and named(desk.pupil))

    return replace(
        state,
        roster=tuple(map(named, state.roster)),
        waiting=tuple(map(named, state.waiting)),
        desks={seat: relabelled(desk) for seat, desk in state.desks.items()},
        unfinished={who: relabelled(desk) for who, desk in state.unfinished.items()},
        finished={seat: relabelled(desk) for seat, desk in state.finished.items()},
        done=tuple(map(relabelled, state.done)),
    )


def enrol(state: State, pupil_id: int, at_us: int) -> Outcome[State]:
    """Puts a newcomer at the end of the line. Moves are stored, so `renamed` brings the name."""
    if not state.roster or any(pupil.id == pupil_id for pupil in state.roster):
        return Outcome(state)
    pupil = Pupil(pupil_id, "")
    state = replace(state, roster=(*state.roster, pupil), waiting=(*state.waiting, pupil))
    return groups.carry_on(state, at_us).after(fact("enrolled", pupil=pupil_id))


def drop(state: State, pupil_id: int, at_us: int) -> Outcome[State]:
    """Goes on without a pupil. Unlike one who is away, they cannot be brought back."""
    state, facts = groups.mark_away(state, pupil_id, at_us)
    roster = tuple(pupil for pupil in state.roster if pupil.id != pupil_id)
    done = tuple(desk for desk in state.done if desk.pupil and desk.pupil.id != pupil_id)
    away, unfinished = (
        groups.without(state.away, pupil_id),
        groups.without(state.unfinished, pupil_id),
    )
    state = replace(state, roster=roster, away=away, unfinished=unfinished, done=done)
    return Outcome(state, facts)
