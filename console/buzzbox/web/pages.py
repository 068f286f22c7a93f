"""Works out what each page is told. It runs on the link's thread, from a frozen `Moment`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import get_args

from msgspec import structs

from buzzbox.core.display import Display
from buzzbox.core.menus import MOVES, id_of
from buzzbox.i18n.languages import Language
from buzzbox.session.match import Stage
from buzzbox.web import lessons, protocol
from buzzbox.web.moment import HostsView, Moment
from buzzbox.web.renderer import PageRenderer
from buzzbox_engines.events import HOST, TABLE, Seat

STAGES: dict[Stage, protocol.GameStage] = {Stage.PAUSED: "paused", Stage.DONE: "done"}
SHAPES: tuple[protocol.PlayerShape, ...] = get_args(protocol.PlayerShape)
GOLDEN_ANGLE = 137.5  # keeps neighbours' hues far apart, however many there are


def look_of(seat: Seat) -> tuple[int, protocol.PlayerShape]:
    """Returns the hue and the shape that a seat's player is drawn with."""
    return round(seat * GOLDEN_ANGLE + 50) % 360, SHAPES[(seat - 1) % len(SHAPES)]


class Pages:
    """Remembers what each audience was last told, so that it is told only what is new."""

    def __init__(self) -> None:
        self._told: dict[str, object] = {}
        self._language: Language | None = None

    def news(self, moment: Moment) -> list[protocol.FromBox]:
        """Returns a post for each audience whose page has changed, with the phones first."""
        before, self._told, news = self._told, {}, list[protocol.FromBox]()
        if (language := moment.display.screens[TABLE].language) != self._language:
            self._language = language  # the server must know before any page asks it for words
            news.append(protocol.Speak(language.code))
        for audience, made_from, make in _audiences(moment, language):
            self._told[audience] = made_from
            if before.get(audience) != made_from:
                news.append(protocol.Post.of(audience, make()))
        return news


def _audiences(
    moment: Moment, language: Language
) -> Iterator[tuple[str, object, Callable[[], protocol.Page]]]:
    """Yields each audience, all that its page depends on, and a function that makes the page."""
    screens, match, lang = moment.display.screens, moment.match, language.code
    # In a lesson a seat's name is the tablet's, and not that of the pupil who has it now.
    render = PageRenderer({} if match and match.setup.school_class else moment.names, language)
    render = replace(render, bots=moment.display.bots, stand_ins=match.stand_ins if match else ())
    join = protocol.Invitation(moment.invitation.join_url, moment.invitation.code)
    names = {**render.names, **(lessons.pupils_at_seats(match) if match else {})}
    game = render.words(match.setup.game.title) if match else None

    def phone(seat: Seat, name: str, may_pause: bool) -> protocol.Page:
        screen = render.screen(screens[seat], seat)
        return protocol.SeatPage(lang, screen, game, seat, name, *look_of(seat), may_pause)

    for seat, guest in moment.guests.items():
        about = (seat, names.get(seat, ""), guest.may_pause)
        yield f"phone:{guest.number}", (screens[seat], render, game, about), partial(phone, *about)
    tally = [protocol.Score(*standing) for standing in moment.standings]
    tally = [] if match and match.setup.game.takes_a_class else tally  # a drill is no contest
    players, holders = _players(moment, render), _holders(moment.display)
    gone = {seat for seat, guest in moment.guests.items() if guest.long_gone}
    listed = [each for each in players if each.playing or each.seat not in gone]

    def table(render: PageRenderer, join: protocol.Invitation | None) -> protocol.Page:
        screen = render.screen(screens[TABLE], TABLE)
        return protocol.TablePage(lang, screen, game, listed, tally, holders, join)

    made_from: object = (screens[TABLE], render, game, listed, tally, holders, join)
    yield "tv", made_from, partial(table, render, join)
    yield "public", made_from, partial(table, replace(render, open_to_all=True), None)
    if host := moment.host:
        bounds_us = {seat: guest.bound_us for seat, guest in moment.guests.items()}
        players = [structs.replace(each, bound_us=bounds_us.get(each.seat)) for each in players]
        made_from = (made_from, screens[HOST], host, match, players, moment.invitation)
        yield "host", made_from, partial(_host, moment, host, render, players, join)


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


def _players(moment: Moment, render: PageRenderer) -> list[protocol.Player]:
    display, players = moment.display, []
    for seat in sorted({*display.people, *display.bots, *moment.guests}):
        guest, screen = moment.guests.get(seat), display.screens.get(seat)
        kind: protocol.PlayerKind = "bot" if seat in display.bots else "phone" if guest else "keys"
        name, playing = render.names_in_play.get(seat, ""), seat in display.people or kind == "bot"
        away, lamp = bool(guest and guest.away and kind != "bot"), bool(screen and screen.view.lamp)
        players.append(protocol.Player(seat, name, *look_of(seat), kind, playing, away, lamp))
    return players


def _host(
    moment: Moment,
    host: HostsView,
    render: PageRenderer,
    players: list[protocol.Player],
    join: protocol.Invitation,
) -> protocol.HostPage:
    match, screens = moment.match, moment.display.screens
    under_way = match and match.stage in (Stage.RUNNING, Stage.PAUSED)
    return protocol.HostPage(
        lang=render.language.code,
        screen=render.screen(screens[HOST], HOST),
        table=render.screen(screens[TABLE], HOST),
        game=render.words(match.setup.game.title) if match else None,
        stage=STAGES.get(match.stage, "playing") if match else "lobby",
        players=players,
        free_seats=host.free_seats,
        band_us=host.band_us,
        join=join,
        address=moment.invitation.address,
        addresses=moment.invitation.addresses,
        date=host.date,
        notices=[render.words(notice) for notice in host.notices],
        extras=render.extras(match.state.view(HOST).pause_items if match and under_way else ()),
        classes=[protocol.SchoolClass(c.id, c.name, len(c.pupils)) for c in host.classes],
        lessons=lessons.on_offer(render),
        last_lesson=lessons.as_chosen(host.last_lesson) if host.last_lesson else None,
        can_teach=host.can_teach,
        live=lessons.progress(match, render) if match else None,
    )
