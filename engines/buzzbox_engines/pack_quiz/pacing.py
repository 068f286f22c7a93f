"""Moves a quiz from each phase to the next, and says how long each lasts."""

import re
import unicodedata
from dataclasses import replace
from functools import lru_cache

from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import MS, SECOND, Action, Seat, fact
from buzzbox_engines.pack_quiz import paging
from buzzbox_engines.pack_quiz.scoring import scored
from buzzbox_engines.pack_quiz.state import Change, Phase, Saved, State
from buzzbox_engines.questions import CLIPS, Paper, Question, Style
from buzzbox_engines.race import Race
from buzzbox_engines.words import Message, say

ROUND_US = 3 * SECOND
SHORTEST_ROUND = 3  # with fewer questions, its title would take more time than it is worth
GLANCE_US, LETTER_US, LISTENING_US = 1500 * MS, 55 * MS, 4 * SECOND
GRACE_US = 1 * SECOND  # for an answer that was made in time to arrive
ALL_IN_US = 600 * MS
LONGEST_WAIT_FOR_A_BUZZ_S = 10
REVEAL_US, TYPED_REVEAL_US, STANDINGS_US = 6 * SECOND, 9 * SECOND, 4 * SECOND
OVERRULING_US = 20 * SECOND  # for a host to read the typed answers. They can go on sooner
UNDO_DEPTH = 20
ENTERING_S = 20  # more, for a number that is picked from a menu digit by digit

# Japanese and Chinese have no spaces, so two of their letters stand for a word.
_WORD = re.compile(r"(?:[\u3000-\u9fff\uff00-\uffef]{1,2}|[^\s\u3000-\u9fff\uff00-\uffef]+)\s*")


def words_of(text: str) -> list[str]:
    return _WORD.findall(text)


@lru_cache(maxsize=1)  # every viewer's sight asks about the same question
def width_of(text: str) -> int:
    return len(text) + sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)


def with_time_for_keys(paper: Paper, style: Style) -> Paper:
    """With no TV, a clock gains the time it takes to page the choices, or to enter a number."""

    def lengthened(question: Question) -> Question:
        more_s = paging.seconds_to_turn(paging.choice_pages(question.choices))
        more_s += ENTERING_S if question.number is not None and style is not Style.BUZZ else 0
        return replace(question, seconds=question.seconds + more_s)

    if not paper.on_panels:
        return paper
    return replace(paper, questions=tuple(map(lengthened, paper.questions)))


def long_enough_us(state: State, usual_us: int, text: str, lines_a_page: int) -> int:
    """With no TV, a phase lasts until a panel has shown every page of its text."""
    if not state.paper.on_panels:
        return usual_us
    return max(usual_us, paging.seconds_to_turn(paging.pages_of(text, lines_a_page)) * SECOND)


def saved_for_undo(state: State, change: Change, label: Message | None = None) -> State:
    """With no label, it is the whole question that undo would strike out."""
    number, label = state.changes + 1, label or say("Undo: question {number}", number=state.number)
    saved = Saved(change, replace(state, history=()), Action("undo", number), label)
    return replace(state, history=(*state.history, saved)[-UNDO_DEPTH:], changes=number)


def move_on(state: State, at_us: int) -> Outcome[State]:
    """Ends the phase, because its time is up or the host says so."""
    match state.phase:
        case Phase.ROUND:
            return ask(state, at_us)
        case Phase.READING:
            return Outcome(open_up(state, at_us))
        case Phase.OPEN if state.style is not Style.BUZZ:
            return Outcome(state.entering(Phase.CLOSING, at_us, GRACE_US))
        case Phase.OPEN | Phase.CLOSING:
            return reveal(saved_for_undo(state, Change.MARKING), at_us)
        case Phase.REVEAL if len(state.standings) > 1 and not is_decided(state):
            return Outcome(state.entering(Phase.STANDINGS, at_us, STANDINGS_US))
    return finish(state) if is_decided(state) else next_question(state, at_us)


def is_decided(state: State) -> bool:
    if state.number == len(state.paper.questions):
        return True
    sides = [each for each in state.standings if any(map(state.is_playing, each.members))]
    alive = sum(each.score > 0 for each in sides)
    has_rivals = len(sides) > 1 or bool(state.out_on)
    return state.style is Style.LAST_ONE_OUT and alive <= has_rivals and state.number > 0


def next_question(state: State, at_us: int) -> Outcome[State]:
    before, number = state.question.round if state.number else "", state.number + 1
    state = replace(state, number=number, given={}, gains={}, struck=False, words=0)
    state = replace(state, cursors={}, drafts={}, answering=None, tied=(), race=Race(()))
    title = state.question.round
    coming = [each.round for each in state.paper.questions[number - 1 :][:SHORTEST_ROUND]]
    if number == 1 or (title not in ("", before) and coming == [title] * SHORTEST_ROUND):
        return Outcome(state.entering(Phase.ROUND, at_us, ROUND_US))
    return ask(state, at_us)


def ask(state: State, at_us: int) -> Outcome[State]:
    question = state.question
    asked = (fact("ask", number=state.number, text=question.text, choices=question.choices),)
    if state.style is Style.BUZZ:
        return Outcome(arm(replace(state, words=1, opened_us=at_us), at_us), asked)
    reading_us = GLANCE_US + LETTER_US * width_of(question.text)
    reading_us += LISTENING_US if question.media.endswith(CLIPS) else 0
    reading_us = long_enough_us(state, reading_us, question.text, paging.PAGE_LINES)
    return Outcome(state.entering(Phase.READING, at_us, reading_us), asked)


def open_up(state: State, at_us: int) -> State:
    if state.style is Style.BUZZ:
        seconds = min(state.question.seconds, LONGEST_WAIT_FOR_A_BUZZ_S)
        state = replace(state, words=len(words_of(state.question.text)))
        return state.entering(Phase.OPEN, at_us, seconds * SECOND)
    state = replace(state, opened_us=at_us)
    return state.entering(Phase.OPEN, at_us, state.question.seconds * SECOND)


def may_buzz(state: State) -> tuple[Seat, ...]:
    out = {mate for seat in state.given for mate in state.side_of(seat)}
    return tuple(seat for seat in state.awaited if seat not in out)


def arm(state: State, at_us: int) -> State:
    """Starts a race among the sides that have not answered, and reads on."""
    state = replace(state, race=Race(may_buzz(state)).cued(at_us), answering=None, tied=())
    if state.words >= len(words_of(state.question.text)):
        return open_up(state, at_us)
    return state.entering(Phase.READING, at_us, None)


def call_on_the_first(state: State, at_us: int) -> Outcome[State]:
    dice, first = Dice(state.seed), state.race.verdict.first
    seat, tied = dice.pick(first), first if len(first) > 1 else ()
    state = replace(state, seed=dice.seed, answering=seat, tied=tied)
    state = state.entering(Phase.ANSWERING, at_us, state.question.seconds * SECOND)
    return Outcome(state, (fact("answer", seat=seat, tied=tied),))


def reveal(state: State, at_us: int) -> Outcome[State]:
    to_judge = bool(state.given) and not state.question.choices and state.style is not Style.BUZZ
    state = replace(state, cursors={}, drafts={})
    answer = paging.the_answer(state.question.choices, state.question.answers)
    for_us = TYPED_REVEAL_US if to_judge else REVEAL_US
    if to_judge and state.paper.hosted and state.style is not Style.CLOSEST:
        for_us = OVERRULING_US
    for_us = long_enough_us(state, for_us, answer, paging.ANSWER_LINES)
    return scored(state.entering(Phase.REVEAL, at_us, for_us))


def finish(state: State) -> Outcome[State]:
    winners = tuple(seat for each in state.standings if each.place == 1 for seat in each.members)
    if not any(each.score > 0 for each in state.standings):
        winners = ()
    scores = {seat: state.standing_of[seat].score for seat in state.points}
    state = replace(state, phase=Phase.OVER, winners=tuple(sorted(winners)), cursors={})
    return Outcome(state, (fact("end", winners=state.winners, scores=scores),))
