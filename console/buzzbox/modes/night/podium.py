"""Draws the end of a night. Its pages turn by themselves, and only then can they be dismissed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from buzzbox.core.menus import CHOOSE_HOLD_MS
from buzzbox.modes import screens as shared
from buzzbox.modes.night import scene, speech
from buzzbox.modes.night.commands import EndNight
from buzzbox.modes.night.scene import Finale, Prize, side_name
from buzzbox.modes.night.screens import sides_of, table_of
from buzzbox.modes.night.state import Night
from buzzbox.session.commands import Show
from buzzbox.session.mode import Views
from buzzbox.session.session import Session
from buzzbox_engines.awards import Award
from buzzbox_engines.emblems import CUP, DING, FANFARE
from buzzbox_engines.events import HOST, MS, SECOND, TABLE, Seat
from buzzbox_engines.seats import seat_name, seat_names
from buzzbox_engines.sounds import LOBBY_MUSIC
from buzzbox_engines.speech import names
from buzzbox_engines.views import Item, Menu, SceneData, Sound, View, hold
from buzzbox_engines.widgets import Big, Picture, Text, heading, note, row
from buzzbox_engines.words import Message, milliseconds, plain, say

LINES, MOST_PAGES = 4, 3  # of the standings
AWARDS = {
    Award.QUICKEST_HAND: say("Quickest hand"),
    Award.CLOSEST_CALL: say("Closest call"),
    Award.LONGEST_COUNT: say("Longest count"),
}
DRUM = Sound(((196, 60), (0, 60)) * 4, name="drum")
LOBBY = Item(say("Lobby"), EndNight(), (heading(say("Lobby")),))
CUT_SHORT = hold(LOBBY.action, LOBBY.label, CHOOSE_HOLD_MS)


class Page(NamedTuple):
    """Holds one step of the finale."""

    moment: Literal["suspense", "winner", "award", "over"]
    label: Message
    view: View
    seconds: int = 0
    prizes: tuple[Prize, ...] = ()


class Podium:
    """Holds the finale as the night now stands. Its last page stays, and has the way out."""

    def __init__(self, session: Session, night: Night) -> None:
        self._session, self._sides = session, sides_of(session, night)
        self._prizes = tuple(_prizes(night, session.band_us))
        self._winners = [side for side in self._sides if side.place == 1]
        self._pages = [*self._timed_pages()]
        items = (
            Item(
                page.label,
                Show(f"night-{at}"),
                page.view.body,
                closes=True,
                verb=say("done"),
                then=LOBBY.action,
            )
            for at, page in enumerate(self._pages[1:])
        )
        over = View(menu=Menu("night-podium", (*items, LOBBY)), music=LOBBY_MUSIC)
        self._pages.append(Page("over", LOBBY.label, over, prizes=self._prizes))

    def shown_for_us(self, number: int) -> int | None:
        return self._page(number).seconds * SECOND or None

    def views(self, number: int, may_leave: Sequence[Seat]) -> Views:
        session, page = self._session, self._page(number)
        verdict = say("The night is won by {who}", who=speech.all_of(self._winners))
        finale = Finale(page.moment, verdict, scene.table(self._sides), page.prizes)
        shown = replace(page.view, scene=SceneData("night-finale", lambda: finale))

        def own_finale(seat: Seat) -> Finale:
            prizes = tuple(each for each in self._prizes if seat in each.seats)
            leave = LOBBY.action.id if seat in may_leave else None
            moment: Literal["suspense", "over"] = "over" if number else "suspense"
            return Finale(moment, verdict, scene.table(self._sides, seat), prizes, leave)

        def view_of(viewer: Seat) -> View:
            if viewer in session.capabilities.guests:
                touches = (LOBBY.action,) if viewer in may_leave else ()
                own = SceneData("night-finale", partial(own_finale, viewer))
                return View(touches=touches, scene=own)
            if viewer not in (TABLE, HOST, *session.players.joined):
                return shared.join_view(viewer)
            if viewer == HOST and not shown.menu:
                return View((heading(say("Standings")),), (CUT_SHORT,), scene=shown.scene)
            return shown

        return {viewer: view_of(viewer) for viewer in session.capabilities.viewers}

    def _page(self, number: int) -> Page:
        return self._pages[min(number, len(self._pages) - 1)]

    def _timed_pages(self) -> Iterator[Page]:
        title, winners = say("And the winner is…"), self._winners
        yield Page(
            "suspense", title, View((heading(title),), sound=DRUM, speech=speech.SUSPENSE), 4
        )
        seats = [seat for side in winners for seat in side.seats]
        who = side_name(winners[0]) if len(winners) == 1 else seat_names(seats)
        title = say("The night is won by {who}", who=who)
        won = View(
            (row(Picture(CUP), Text(title)),), sound=FANFARE, speech=speech.crowning(winners)
        )
        yield Page("winner", title, won, 6)
        title = say("Standings")
        for start in range(0, min(len(self._sides), MOST_PAGES * LINES), LINES):
            body = (note(title), table_of(self._sides[start : start + LINES], gains=False))
            yield Page("winner", title, View(body, music=LOBBY_MUSIC), 3)
        for take, prize in enumerate(self._prizes):
            evidence = (note(prize.title), heading(seat_names(prize.seats)), Big(prize.value))
            view = View(evidence, sound=DING.heard_as("star").again(take), music=LOBBY_MUSIC)
            view = replace(view, speech=speech.awarding(prize))
            yield Page("award", prize.title, view, 5, (prize,))


def _prizes(night: Night, band_us: int) -> Iterator[Prize]:
    feats = night.awards(band_us)
    for award, title in AWARDS.items():
        if not (seats := tuple(feat.seat for feat in feats if feat.award is award)):
            continue
        by_seat = night.bests[award]
        ranked = sorted(by_seat, key=by_seat.__getitem__, reverse=not award.is_a_time)
        next_best = None
        if second := next((seat for seat in ranked if seat not in seats), None):
            value = _in_words(award, by_seat[second])
            next_best = say("{label}: {value}", label=seat_name(second), value=value)
        best = _in_words(award, by_seat[ranked[0]])
        yield Prize(award, title, seats, names(seats), best, scene.MEANINGS[award], next_best)


def _in_words(award: Award, value: int) -> Message:
    if not award.is_a_time:
        return plain(value)
    rounded_us = round(value, -2) if value >= MS else value  # as the pages showed it in the game
    return say("{time} ms", time=milliseconds(rounded_us))
