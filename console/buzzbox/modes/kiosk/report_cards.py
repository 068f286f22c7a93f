"""Ends a kiosk's quiz with praise for a lone visitor, and a title for each of a family."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

from buzzbox.modes.kiosk.scene import ReportCard, ReportCards
from buzzbox.modes.screens import Body
from buzzbox.session.events import MatchOpened, Record, Step
from buzzbox.session.match import Match, Stage
from buzzbox.session.mode import Mode, Views
from buzzbox.session.session import Session
from buzzbox_engines.events import SECOND, TABLE, Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import SceneData
from buzzbox_engines.widgets import heading, note
from buzzbox_engines.words import Message, say

CARD_US = 3 * SECOND  # a panel shows a family's cards in turn
MOST_CARDS = 6  # more visitors get the usual podium

Title = tuple[Message, Message]  # and the reason for it
BIG_BRAIN = say("Big brain"), say("The most points")
PSYCHIC = say("Surely psychic"), say("Knew what nobody else did")
LIGHTNING = say("Lightning finger"), say("First in, right or wrong")
PHILOSOPHER = say("The philosopher"), say("Would not be hurried")
INVENTOR = say("The inventor"), say("Had the most original answers")
SPECTATOR = say("Moral support"), say("Let the others have a go")
GOOD_SPORT = say("Good sport"), say("Made the others look good")


class Mark(NamedTuple):
    """Holds how one visitor answered one question. With no answer, there is no time."""

    right: bool
    took_us: int | None


Marks = Mapping[int, Mapping[Seat, Mark]]  # by the question's number


class ReportCardMode(Mode):
    """Follows a quiz's marks, and turns its result into report cards. It stores nothing."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._marks: dict[int, dict[Seat, Mark]] = {}
        self._turns, self._turned_us = 0, 0
        session.recorders.append(self._on_record)

    def laid_over(self, views: Views) -> Views:
        if not (cards := self._cards()):
            return views
        scene = SceneData("report-cards", lambda: ReportCards(cards))
        shown = {card.seat: card for card in cards} | {TABLE: cards[self._turns % len(cards)]}
        return views | {
            viewer: replace(views[viewer], body=_body(card, alone=len(cards) == 1), scene=scene)
            for viewer, card in shown.items()
            if viewer in views
        }

    @property
    def due_us(self) -> int | None:
        match = self._finished
        return self._turned_us + CARD_US if match and len(match.state.seats) > 1 else None

    def tick(self) -> None:
        self._turns, self._turned_us = self._turns + 1, self._session.now_us

    @property
    def _finished(self) -> Match | None:
        match = self._session.match
        is_over = match and match.stage is Stage.DONE and match.setup.counts
        return match if is_over and self._marks else None

    def _cards(self) -> tuple[ReportCard, ...]:
        if (match := self._finished) is None or len(match.placings) > MOST_CARDS:
            return ()
        scores = {cast("Seat", each.who): each.score for each in match.placings}
        winners = [seat for seat in scores if seat in match.winners]
        return report_cards(self._marks, scores, winners)

    def _on_record(self, record: Record) -> None:
        if isinstance(record, MatchOpened):
            self._marks = {}
        for fact in record.facts if isinstance(record, Step) else ():
            if fact.name == "marks" and (match := self._session.match) and match.setup.content:
                fields = cast("dict[str, Any]", fact.fields)
                marks = {m["seat"]: Mark(m["right"], m["took_us"]) for m in fields["marks"]}
                self._marks[fields["number"]] = marks
            self._turns, self._turned_us = -1, self._session.now_us - CARD_US


def report_cards(
    marks: Marks, scores: Mapping[Seat, Message | None], winners: Sequence[Seat]
) -> tuple[ReportCard, ...]:
    """`scores` has the best first. Nobody wins with no right answer."""
    own = {seat: [each[seat] for each in marks.values() if seat in each] for seat in scores}
    rights = {seat: tuple(mark.right for mark in own[seat]) for seat in scores}
    winners = [seat for seat in winners if any(rights[seat])]
    titles = {seat: _praise(rights[seat]) for seat in scores} if len(scores) == 1 else {}
    for title, claimants in _claims(marks, own, winners):
        free = [seat for seat in claimants if seat not in titles]
        titles |= dict.fromkeys(free, title)
    return tuple(
        ReportCard(seat, rights[seat], score, *titles.get(seat, GOOD_SPORT), seat in winners)
        for seat, score in scores.items()
    )


def _praise(rights: Sequence[bool]) -> Title:
    right, asked = sum(rights), len(rights)
    if right == 0:
        return say("Explorer!"), say("New things learnt: {count}", count=asked)
    reason = say("{right} right, of {asked}", right=right, asked=asked)
    if right == asked:
        return say("Genius!"), reason
    return say("Expert!") if 2 * right > asked else say("Bright spark!"), reason


def _claims(
    marks: Marks, own: Mapping[Seat, Sequence[Mark]], winners: Sequence[Seat]
) -> Iterator[tuple[Title, Sequence[Seat]]]:
    """Yields each title with those of whom it is true. A visitor gets their first."""
    times = {seat: [m.took_us for m in own[seat] if m.took_us is not None] for seat in own}
    mean_us = {seat: sum(each) // len(each) for seat, each in times.items() if each}
    wrong = {seat: len(times[seat]) - sum(m.right for m in own[seat]) for seat in mean_us}
    knew = [[seat for seat in each if each[seat].right] for each in marks.values() if len(each) > 1]
    yield BIG_BRAIN, winners
    yield SPECTATOR, [seat for seat in own if not times[seat]]
    yield PSYCHIC, [seat for seat in own if [seat] in knew and seat not in winners][:1]
    if len({*mean_us.values()}) > 1:
        yield LIGHTNING, [min(mean_us, key=mean_us.__getitem__)]
        yield PHILOSOPHER, [max(mean_us, key=mean_us.__getitem__)]
    yield INVENTOR, [seat for seat in wrong if 0 < wrong[seat] == max(wrong.values())]


def _body(card: ReportCard, *, alone: bool) -> Body:
    whose = () if alone else (note(seat_name(card.seat)),)
    return (*whose, heading(card.title), note(card.reason))
