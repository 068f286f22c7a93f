"""Works out what a question's answers are worth, in each style."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import SECOND, Seat, fact
from buzzbox_engines.pack_quiz.state import State
from buzzbox_engines.questions import Style, number_in

FULL_MARKS = 1000  # for each of a question's points
NEAREST_THREE = (1000, 600, 300)


def scored(state: State) -> Outcome[State]:
    """Puts this question's gains into the points, in place of any that it gave before."""
    gains = {} if state.struck else _gains(state)
    points = {s: n - state.gains.get(s, 0) + gains.get(s, 0) for s, n in state.points.items()}
    out_on = {seat: state.out_on.get(seat, state.number) for seat in points if points[seat] <= 0}
    has_lives = state.style is Style.LAST_ONE_OUT
    state = replace(state, points=points, gains=gains, out_on=out_on if has_lives else {})
    marks = [_mark(state, seat) for seat in state.points if state.is_playing(seat)]
    question = state.question
    about = {"number": state.number, "text": question.text, "answers": question.answers}
    return Outcome(state, (fact("marks", **about, struck=state.struck, marks=marks),))


def _mark(state: State, seat: Seat) -> dict[str, object]:
    given = state.given.get(seat)
    return {
        "seat": seat,
        "pupil": state.pupils.get(seat),
        "said": given and given.text,
        "right": bool(given and given.right),
        "took_us": given and given.took_us,
        "gain": state.gains.get(seat, 0),
    }


def _gains(state: State) -> Mapping[Seat, int]:
    full, given = FULL_MARKS * state.question.points, state.given
    match state.style:
        case Style.EVERYONE:  # from full marks at once, down to half at the last moment
            clock_us = state.question.seconds * SECOND
            right = (seat for seat in given if given[seat].right)
            return {seat: full - full * given[seat].took_us // (2 * clock_us) for seat in right}
        case Style.BUZZ:  # a wrong answer must cost, or it would pay to buzz and guess
            return {seat: full if given[seat].right else -full // 4 for seat in given}
        case Style.CLOSEST:
            return _for_the_nearest(state)
    return dict.fromkeys(losers(state), -1)


def misses(state: State) -> Mapping[Seat, Fraction]:
    """Gives how far out each guess was."""
    answer = state.question.number or 0
    guesses = {seat: number_in(given.text) for seat, given in state.given.items()}
    return {seat: abs(guess - answer) for seat, guess in guesses.items() if guess is not None}


def _for_the_nearest(state: State) -> Mapping[Seat, int]:
    """Equal misses share a place. The furthest out score nothing, unless all are level."""
    missed = misses(state)
    places = sorted({*missed.values()})
    prizes = dict(zip(places[:-1] or places, NEAREST_THREE, strict=False))
    return {s: prizes[miss] * state.question.points for s, miss in missed.items() if miss in prizes}


def losers(state: State) -> tuple[Seat, ...]:
    """Those who were wrong or silent, or else the slowest. Rivals never all go out together."""
    playing, given = tuple(filter(state.is_playing, state.points)), state.given
    losing = tuple(seat for seat in playing if not (seat in given and given[seat].right))
    if not losing and playing:
        last_us = max(given[seat].took_us for seat in playing)
        band_us = max(given[seat].band_us for seat in playing)
        slowest = tuple(seat for seat in playing if last_us - given[seat].took_us <= band_us)
        return () if slowest == playing else slowest
    lives = (state.points[seat] - state.gains.get(seat, 0) for seat in playing)
    all_would_go = losing == playing and max(lives, default=0) == 1
    return () if all_would_go and len(playing) > 1 else losing
