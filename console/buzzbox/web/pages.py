"""Works out what each page is told. It runs on the link's thread, from a frozen `Moment`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from buzzbox.core.display import Display, Screen
from buzzbox.core.menus import MOVES, id_of
from buzzbox.i18n.languages import Language
from buzzbox.session.match import Stage
from buzzbox.web import lessons
from buzzbox.web.link import Note
from buzzbox.web.moment import HostsView, Moment
from buzzbox.web.wire import Wire
from buzzbox_engines.events import HOST, TABLE, Seat

STAGES = {Stage.PAUSED: "paused", Stage.DONE: "done"}


class Pages:
    def __init__(self) -> None:
        self._told: dict[str, object] = {}
        self._language: Language | None = None

    def news(self, moment: Moment) -> list[Note]:
        """Only for the audiences whose picture has changed, with the phones first."""
        before, self._told, notes = self._told, {}, list[Note]()
        if (language := moment.display.screens[TABLE].language) != self._language:
            self._language = language  # the server must know before any page asks it for words
            notes.append({"type": "speak", "lang": language.code})
        for audience, made_from, make in self._audiences(moment, language):
            self._told[audience] = made_from
            if before.get(audience) != made_from:
                message = make() | {"lang": language.code}
                notes.append({"type": "post", "to": audience, "message": message})
        return notes

    def _audiences(
        self, moment: Moment, language: Language
    ) -> Iterator[tuple[str, object, Callable[[], Note]]]:
        screens, match = moment.display.screens, moment.match
        # In a lesson a seat's name is the tablet's, and not that of the pupil who has it now.
        wire = Wire({} if match and match.setup.school_class else moment.names, language)
        wire = replace(wire, bots=moment.display.bots, stand_ins=match.stand_ins if match else ())
        join = {"url": moment.invitation.join_url, "code": moment.invitation.code}
        names = {**wire.names, **(lessons.pupils_at_seats(match) if match else {})}
        game = wire.words(match.setup.game.title if match else None)
        for seat, guest in moment.guests.items():
            about: Note = {"seat": seat, "name": names.get(seat, ""), "game": game}
            about["may_pause"] = guest.may_pause
            made_from: object = (screens[seat], wire, about)
            yield f"phone:{guest.number}", made_from, partial(_seat, screens[seat], wire, about)
        tally = [{"seat": seat, "won": won, "played": n} for seat, won, n in moment.standings]
        tally = [] if match and match.setup.game.takes_a_class else tally  # a drill is no contest
        players, holders = _players(moment, wire), _holders(moment.display)
        gone = {seat for seat, guest in moment.guests.items() if guest.long_gone}
        listed = [each for each in players if each["playing"] or each["seat"] not in gone]
        shared = {"game": game, "players": listed, "tally": tally, "holders": holders}

        def table(wire: Wire, join: object) -> Note:
            screen = wire.screen(screens[TABLE], TABLE)
            return {"type": "table", "screen": screen, "join": join, **shared}

        made_from = (screens[TABLE], wire, shared, join)
        yield "tv", made_from, partial(table, wire, join)
        yield "public", made_from, partial(table, replace(wire, open_to_all=True), None)
        if host := moment.host:
            bounds_us = {seat: guest.bound_us for seat, guest in moment.guests.items()}
            players = [each | {"bound_us": bounds_us.get(each["seat"])} for each in players]
            own: Note = {"game": game, "players": players, "join": join}
            own |= {"address": moment.invitation.address, "addresses": moment.invitation.addresses}
            made_from = (made_from, screens[HOST], host, match, own)
            yield "host", made_from, lambda: _host(moment, host, wire) | own


def _seat(screen: Screen, wire: Wire, about: Note) -> Note:
    return {"type": "seat", "screen": wire.screen(screen, about["seat"]), **about}


def _holders(display: Display) -> dict[str, list[Seat]]:
    """For each key that the table's screen explains, the seats whose key it is."""
    seats = [seat for seat in (HOST, *display.people) if seat in display.screens]
    return {
        id_of(key.action): [
            seat
            for seat in seats
            if any(k.action == key.action for k in display.screens[seat].keys)
        ]
        for key in display.screens[TABLE].keys
        if key.action.name not in MOVES
    }


def _players(moment: Moment, wire: Wire) -> list[Note]:
    display, players = moment.display, []
    for seat in sorted({*display.people, *display.bots, *moment.guests}):
        guest, screen = moment.guests.get(seat), display.screens.get(seat)
        kind = "bot" if seat in display.bots else "phone" if guest else "keys"
        away = bool(guest and guest.away and kind != "bot")
        players.append(
            {"seat": seat, "name": wire.names_in_play.get(seat, ""), "kind": kind}
            | {"playing": seat in display.people or kind == "bot", "away": away}
            | {"lamp": bool(screen and screen.view.lamp)}
        )
    return players


def _host(moment: Moment, host: HostsView, wire: Wire) -> Note:
    match, screens = moment.match, moment.display.screens
    under_way = match and match.stage in (Stage.RUNNING, Stage.PAUSED)
    return {
        "type": "host",
        "screen": wire.screen(screens[HOST], HOST),
        "table": wire.screen(screens[TABLE], HOST),
        "stage": STAGES.get(match.stage, "playing") if match else "lobby",
        "free_seats": host.free_seats,
        "band_us": host.band_us,
        "date": host.date,
        "notices": [wire.words(notice) for notice in host.notices],
        "extras": wire.extras(match.state.view(HOST).pause_items if match and under_way else ()),
        "classes": [{"id": c.id, "name": c.name, "pupils": len(c.pupils)} for c in host.classes],
        "lessons": lessons.on_offer(wire),
        "last_lesson": host.last_lesson and lessons.as_chosen(host.last_lesson),
        "can_teach": host.can_teach,
        "live": match and lessons.progress(match, wire),
    }
