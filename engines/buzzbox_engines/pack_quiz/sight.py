"""Tells a viewer what they may know. Before the reveal, only a host may know an answer.

A phone's sight changes as seldom as it can, since two hundred of them may have to be told.
"""

from collections.abc import Mapping
from enum import Enum, auto
from typing import NamedTuple

from buzzbox_engines.events import HOST, SECOND, TABLE, Action, Seat
from buzzbox_engines.pack_quiz import answering, hosting, pacing
from buzzbox_engines.pack_quiz.options import Options
from buzzbox_engines.pack_quiz.scoring import misses
from buzzbox_engines.pack_quiz.state import Given, Phase, Standing, State
from buzzbox_engines.questions import CLIPS, Style
from buzzbox_engines.words import Message

PHONES_CLOCK_S = 5  # a phone is told the time this often, until the last so many seconds


class Kind(Enum):
    """Names how a question is answered."""

    CHOICE = auto()
    TEXT = auto()
    NUMBER = auto()
    SPOKEN = auto()


class Asked(NamedTuple):
    """Holds as much of the question as has been shown."""

    kind: Kind
    text: str
    is_whole: bool
    width: int  # of the whole text, in Latin letters, so that room can be kept for it
    choices: tuple[str, ...]
    tried: tuple[int, ...]  # the choices that have been found wrong, in `buzz`
    media: str
    points: int
    seconds: int
    answers: tuple[str, ...]  # none until they may be known

    @property
    def has_a_clip(self) -> bool:
        return self.media.endswith(CLIPS)


class Floor(NamedTuple):
    """Holds who has buzzed, in `buzz`."""

    answering: Seat | None
    tied: tuple[Seat, ...]
    gaps_us: Mapping[Seat, int]  # behind the first
    band_us: int
    wrong: tuple[Seat, ...]


class Said(NamedTuple):
    """Holds one answer, with all who gave it. One that is hidden has no text, but for the host."""

    text: str
    right: bool
    hidden: bool
    seats: tuple[Seat, ...]  # quickest first


class Own(NamedTuple):
    """Holds what is a player's own."""

    keys: int  # 0 for a phone
    is_playing: bool
    may_answer: bool
    may_buzz: bool
    given: Given | None  # it is never right before the reveal
    cursor: int | None
    draft: str
    points: int
    gain: int
    standing: Standing | None  # after a reveal
    pupil: str | None
    names: Mapping[int, str]  # to choose from, for a seat that has no pupil yet


class Table(NamedTuple):
    """Holds what the table and the host see of everyone."""

    answered: tuple[Seat, ...]
    awaited: tuple[Seat, ...]
    said: tuple[Said, ...]  # after a reveal. Right first, or in `closest`, nearest first
    took_us: Mapping[Seat, int]
    gains: Mapping[Seat, int]
    points: Mapping[Seat, int]
    teams: Mapping[Seat, int]
    standings: tuple[Standing, ...]
    pupils: Mapping[Seat, str]
    keys: Mapping[Seat, int]  # of each seat in the game that is not a phone
    names: Mapping[int, str]  # of the pupils who have no seat yet
    naming: Seat | None  # whose turn it is to pick a pupil on the table's screen
    to_read: str  # the whole question, for the voice alone: in `buzz`, no screen may show it yet


class Controls(NamedTuple):
    """Holds what the host may do now."""

    skip: Action | None
    may_overrule: bool
    undo: tuple[Message, Action] | None  # what it would take back, and the move
    is_the_last_chance: bool


class Sight(NamedTuple):
    """Holds all that one viewer may know. Screens and bots get this, never the state."""

    viewer: Seat
    options: Options
    phase: Phase
    pack: str
    left_out: int
    hosted: bool
    number: int
    length: int
    round: str
    sides: int
    seconds_in: int  # to this phase, by which a panel turns its pages. A phone is told 0
    seconds_left: int | None
    seconds_allowed: int  # for this phase, while its clock is shown
    asked: Asked | None
    floor: Floor | None
    struck: bool
    own: Own | None
    table: Table | None
    controls: Controls | None
    winners: tuple[Seat, ...]

    @property
    def style(self) -> Style:
        return Style(self.options.style)


def look(state: State, viewer: Seat) -> Sight:
    sees_all, paper = viewer in (TABLE, HOST), state.paper
    on_a_phone = not sees_all and viewer not in paper.keys
    in_words = state.takes_buzzes and state.phase is Phase.READING
    return Sight(
        viewer=viewer,
        options=state.options,
        phase=state.phase,
        pack=paper.pack,
        left_out=paper.left_out,
        hosted=paper.hosted,
        number=state.number,
        length=len(paper.questions),
        round=state.question.round if state.number else "",
        sides=len(state.standings) if sees_all or _is_marked(state) else 0,
        seconds_in=0 if on_a_phone or in_words else state.beats,
        seconds_left=_seconds_left(state, roughly=on_a_phone),
        seconds_allowed=_seconds_allowed(state),
        asked=_asked(state, viewer),
        floor=_floor(state, sees_all=sees_all) if state.style is Style.BUZZ else None,
        struck=state.struck,
        own=_own(state, viewer) if viewer in state.points else None,
        table=_table(state, viewer) if sees_all else None,
        controls=_controls(state) if viewer == HOST else None,
        winners=state.winners or (),
    )


def _is_marked(state: State) -> bool:
    return state.phase in hosting.MARKED


def _seconds_allowed(state: State) -> int:
    if state.phase not in (Phase.OPEN, *hosting.SPEAKING) or state.until_us is None:
        return 0
    return (state.until_us - state.since_us) // SECOND


def _seconds_left(state: State, *, roughly: bool) -> int | None:
    if not (whole := _seconds_allowed(state)):
        return None
    left = whole - state.beats
    return min(left + -left % PHONES_CLOCK_S, whole) if roughly and left > PHONES_CLOCK_S else left


def _asked(state: State, viewer: Seat) -> Asked | None:
    if state.phase in (Phase.NAMING, Phase.ROUND, Phase.OVER):
        return None
    question, buzzing = state.question, state.style is Style.BUZZ
    kind = Kind.TEXT if question.number is None else Kind.NUMBER
    kind = Kind.CHOICE if question.choices else Kind.SPOKEN if buzzing else kind
    is_known = _is_marked(state) or state.phase is Phase.OWNING
    for_the_host = viewer == HOST and kind is Kind.SPOKEN and state.phase is Phase.ANSWERING
    text = question.text
    if buzzing and not (is_known or for_the_host):
        # Seats' screens are drawn one by one, so a race is read from the table's alone.
        reads = viewer in (TABLE, HOST) or state.phase is Phase.ANSWERING
        text = "".join(pacing.words_of(text)[: state.words if reads else 0]).rstrip()
    hides_choices = state.takes_buzzes or state.phase is Phase.READING
    choices = () if hides_choices else question.choices
    tried = tuple(at for at, each in enumerate(choices) if not answering.is_open(state, each))
    return Asked(
        kind=kind,
        text=text,
        is_whole=text == question.text,
        width=pacing.width_of(question.text),
        choices=choices,
        tried=tuple(at for at in tried if choices[at] not in question.answers),
        media=question.media,
        points=question.points,
        seconds=question.seconds,
        answers=question.answers if is_known or for_the_host else (),
    )


def _floor(state: State, *, sees_all: bool) -> Floor:
    """Nobody is shown as first until a tie can be ruled out."""
    stamps_us = state.race.stamps_us if state.answering and sees_all else {}
    first_us = min(stamps_us.values(), default=0)
    gaps_us = {seat: at_us - first_us for seat, at_us in stamps_us.items()}
    wrong = tuple(seat for seat, given in state.given.items() if not given.right)
    return Floor(state.answering, state.tied, gaps_us, state.race.band_us if gaps_us else 0, wrong)


def _own(state: State, seat: Seat) -> Own:
    given, cursor, is_playing = (
        state.given.get(seat),
        state.cursors.get(seat),
        state.is_playing(seat),
    )
    if given and not _is_marked(state):
        given = given._replace(right=False)
    may_answer = state.phase is Phase.OPEN and is_playing and not given
    if state.style is Style.BUZZ:
        may_answer = state.phase in hosting.SPEAKING and seat == state.answering
    may_buzz = state.takes_buzzes or state.phase is Phase.ANSWERING
    pupil = state.pupils.get(seat)
    may_name = pupil is None and (seat not in state.paper.screenless or seat == _naming(state))
    return Own(
        keys=state.paper.keys.get(seat, 0),
        is_playing=is_playing,
        may_answer=may_answer,
        may_buzz=may_buzz and state.race.waits_for(seat),
        given=given,
        cursor=cursor.choice if cursor else None,
        draft=state.drafts.get(seat, ""),
        points=state.points[seat],
        gain=state.gains.get(seat, 0),
        standing=state.standing_of[seat] if _is_marked(state) else None,
        pupil=None if pupil is None else state.paper.pupils[pupil],
        names=_free_names(state) if may_name else {},
    )


def _naming(state: State) -> Seat | None:
    """Seats with no screen take turns at the table's."""
    if state.phase is not Phase.NAMING or len(state.pupils) == len(state.paper.pupils):
        return None
    unnamed = state.points.keys() - state.pupils.keys() - state.absent
    return min(unnamed.intersection(state.paper.screenless), default=None)


def _free_names(state: State) -> Mapping[int, str]:
    taken = {*state.pupils.values()}
    return {pupil: name for pupil, name in state.paper.pupils.items() if pupil not in taken}


def _table(state: State, viewer: Seat) -> Table:
    is_marked, paper = _is_marked(state), state.paper
    is_being_asked = state.phase in (Phase.READING, Phase.OPEN)
    return Table(
        answered=tuple(state.given),
        awaited=state.awaited,
        said=_said(state, viewer) if is_marked else (),
        took_us={seat: given.took_us for seat, given in state.given.items() if is_marked},
        gains=state.gains,
        points=state.points,
        teams=state.teams,
        standings=state.standings,
        pupils={seat: paper.pupils[pupil] for seat, pupil in state.pupils.items()},
        keys={seat: keys for seat, keys in paper.keys.items() if seat in state.points},
        names=_free_names(state),
        naming=_naming(state),
        to_read=state.question.text if viewer == TABLE and is_being_asked else "",
    )


def _said(state: State, viewer: Seat) -> tuple[Said, ...]:
    groups: dict[object, list[Seat]] = {}
    for seat in sorted(state.given, key=lambda seat: state.given[seat].took_us):
        text = state.given[seat].text
        groups.setdefault((text if state.question.choices else text.casefold()) or seat, []).append(
            seat
        )
    missed = misses(state) if state.style is Style.CLOSEST else {}
    said = []
    for seats in groups.values():
        text, right, _, _, hidden = state.given[seats[0]]
        said.append(Said("" if hidden and viewer != HOST else text, right, hidden, (*seats,)))
    return tuple(
        sorted(said, key=lambda s: (missed.get(s.seats[0], 0), not s.right, -len(s.seats)))
    )


def _controls(state: State) -> Controls:
    may_overrule = bool(state.number) and hosting.may_overrule(state)
    undo = (state.history[-1].label, state.history[-1].undo) if state.history else None
    return Controls(hosting.skipping(state), may_overrule, undo, hosting.is_the_last_chance(state))
