"""Describes a lesson as its teacher follows it: who is where, and who needs help with what."""

from typing import Literal, NamedTuple

from buzzbox_engines.counting import Mistake, Pupil
from buzzbox_engines.events import Action, Seat
from buzzbox_engines.words import Message

Standing = Literal["called", "working", "waiting", "finished", "away"]


class Asked(NamedTuple):
    """Holds a question that is waiting for its answer."""

    id: int
    words: Message
    since_us: int  # in game time, without what a voice took to read it
    can_move_on: bool


class Learner(NamedTuple):
    """Says how one pupil is doing. With no class there is only a seat."""

    pupil: Pupil | None
    standing: Standing
    seat: Seat | None = None
    right: int = 0
    answered: int = 0
    last_mistake: Mistake | None = None
    called_us: int | None = None
    asked: Asked | None = None
    misses_in_a_row: int = 0
    last_miss: tuple[Message, Message] | None = None  # the question, and what they said to it


class Overview(NamedTuple):
    """Holds all who are at a seat, the next in line, the last to finish and those who are away."""

    stars: int
    goal: int
    learners: tuple[Learner, ...]
    waiting: int  # in all, as the list may be cut short
    finished: int
    closed: frozenset[Seat]  # tablets that have gone


def moving_on(pupil_id: int | None, question_id: int) -> Action:
    """Returns the host's move that passes over this pupil's question, and so over no later one."""
    return Action("move-on", f"{pupil_id}/{question_id}")
