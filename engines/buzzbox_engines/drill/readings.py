"""Decides which voice reads each question, and keeps the time that it takes off the pupil's clock.

A voice reports when it begins and when it ends. Until one does, nothing here changes the game.
"""

from buzzbox_engines.drill.options import is_a_tablet
from buzzbox_engines.drill.state import Reading, Stage, State, Turn
from buzzbox_engines.events import HOST, SECOND, Seat

LONGEST_READING_US = 15 * SECOND  # a page may never report the end
TAKES_PER_TURN = 1000
OPENING_TAKE = 0


def voice_for(state: State, turn: Turn) -> Seat:
    """Returns the tablet that reads this question, or `HOST` for the room's loudspeaker."""
    is_private = state.together or len(state.seats) == 1
    return turn.owner if is_private and is_a_tablet(turn.owner, state.options) else HOST


def waits_to_be_asked(state: State, turn: Turn) -> bool:
    """Says whether other seats need the loudspeaker too, so that it reads only on request."""
    if not state.together or voice_for(state, turn) != HOST:
        return False
    return sum(not is_a_tablet(seat, state.options) for seat in state.desks) > 1


def take_of(state: State, turn: Turn) -> int:
    """Numbers a reading. Seats that wait to be asked begin with one that is for them all."""
    is_first = turn.reading.number == 0 and state.desks[turn.owner].answered == 0
    if is_first and waits_to_be_asked(state, turn):
        return OPENING_TAKE
    return turn.id * TAKES_PER_TURN + turn.reading.number % TAKES_PER_TURN


def turn_read_by(state: State, voice: Seat) -> Turn | None:
    """Returns the question that a voice is on. Requests for the loudspeaker wait in line."""
    candidates = state.turns.values() if voice == HOST else [state.turn_of(voice)]
    turns = [turn for turn in candidates if turn and voice_for(state, turn) == voice]
    if not turns or not waits_to_be_asked(state, turns[0]):
        return next(iter(turns), None)

    def is_in_line(turn: Turn) -> bool:
        is_wanted = turn.reading.number > 0 or take_of(state, turn) == OPENING_TAKE
        return is_wanted and bool(turn.unanswered) and not turn.reading.is_over

    def place(turn: Turn) -> tuple[bool, bool, int]:
        return turn.reading.since_us is None, turn.reading.number == 0, turn.reading.asked_us

    return min(filter(is_in_line, turns), key=place, default=None)


def allowance_us(reading: Reading) -> int:
    """Returns how much more a reading that is under way can excuse."""
    return 0 if reading.since_us is None else LONGEST_READING_US - reading.lasted_us


def spoken_us(turn: Turn, at_us: int) -> int:
    """Returns how long the voice has spent on an open question."""
    if turn.stage is not Stage.OPEN or turn.reading.since_us is None:
        return turn.spoken_us
    so_far_us = at_us - max(turn.reading.since_us, turn.shown_us)
    return turn.spoken_us + min(max(so_far_us, 0), allowance_us(turn.reading))


def stopped(turn: Turn, at_us: int) -> Turn:
    total_us = spoken_us(turn, at_us)
    lasted_us = turn.reading.lasted_us + total_us - turn.spoken_us
    reading = turn.reading._replace(since_us=None, lasted_us=lasted_us, is_over=True)
    return turn._replace(spoken_us=total_us, reading=reading)


def begun(turn: Turn, at_us: int) -> Turn:
    """Starts the allowance. After a pause the same reading begins again, with what is left."""
    turn = stopped(turn, at_us)
    return turn._replace(reading=turn.reading._replace(since_us=at_us, is_over=False))


def with_a_new_reading(turn: Turn, at_us: int) -> Turn:
    return turn._replace(reading=Reading(turn.reading.number + 1, at_us))


def repeated(state: State, turn: Turn, at_us: int) -> State:
    """Asks for a question again. A reading that never ended gives up its place in the line."""
    for other in state.turns.values():
        since_us = other.reading.since_us
        if since_us is not None and at_us >= since_us + allowance_us(other.reading):
            state = state.with_turn(stopped(other, at_us))
    return state.with_turn(with_a_new_reading(stopped(turn, at_us), at_us)._replace(key_down=None))
