"""Joins the link to a pipeline: what browsers do goes in, and each new display goes out."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from buzzbox.core.capabilities import TABLE_SCREEN
from buzzbox.core.display import Display, Report
from buzzbox.core.lane import earliest
from buzzbox.core.menus import PICK
from buzzbox.hardware.inputs.phone import Phone
from buzzbox.hardware.loop import RealTime
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.session.records import Failed
from buzzbox.session.table import PAUSE
from buzzbox.web import protocol
from buzzbox.web.host import obey_the_host
from buzzbox.web.moment import Guest, HostsView, Moment
from buzzbox.web.plugs import Plugs
from buzzbox.web.web import Web
from buzzbox_engines.events import MOST_SEATS, MS, SECOND, Act, Action, Seat

log = logging.getLogger("buzzbox")

Turn = Callable[[int], int | None]
LOOK_ROUND_US = 500 * MS  # for phones that have gone quiet, the date, and new classes
LISTED_FOR_US = 60 * SECOND  # on the TV, after a phone that is in no game has gone


class Bridge:
    def __init__(self, web: Web, pipeline: Pipeline, turn: Turn, *, tv_is_the_screen: bool) -> None:
        self.web, self.pipeline, self.evening = web, pipeline, pipeline.table.evening
        self.on_pin: Callable[[protocol.PinSent], None] | None = (
            None  # if the box's keys are on a page
        )
        self._turn, self._tv_is_the_screen = turn, tv_is_the_screen
        self._plugs = Plugs(web, pipeline)
        self._published: Display | None = None
        self._look_round_us = 0

    @staticmethod
    def into(shell: RealTime, web: Web, *, tv_is_the_screen: bool) -> "Bridge":
        bridge = Bridge(web, shell.pipeline, shell.turn, tv_is_the_screen=tv_is_the_screen)

        def read() -> None:
            if (messages := web.link.read()) is None:
                shell.loop.remove_reader(web.link.socket)
                bridge._lose_the_web()
            for message in messages or ():
                bridge.hear(message, shell.pipeline.clock())
            shell.wake()

        def wake() -> None:
            with suppress(RuntimeError):  # the loop has closed meanwhile
                shell.loop.call_soon_threadsafe(shell.wake)

        web.wake = wake
        shell.loop.add_reader(web.link.socket, read)
        shell.turn = bridge.turn
        shell.writers.append(web.writer)
        return bridge

    def hear(self, message: protocol.ToBox, now_us: int) -> None:
        try:
            self._hear(message, now_us)
        except Exception as error:  # whatever a page sends, it costs no more than that message
            self.evening.memory.journal.write(Failed(error, "A page's message failed."))

    def _hear(self, message: protocol.ToBox, now_us: int) -> None:
        if isinstance(message, protocol.Join | protocol.HostSent | protocol.Watchers):
            self._published = None  # news for the pages, though the display may not change
        match message:
            case protocol.Join(number, name):
                self._seat(number, name, now_us)
            case protocol.AboutPhone(number) if number in self.web.party.phones:
                self._hear_phone(self.web.party.phones[number], message, now_us)
            case protocol.HostSent(command):
                obey_the_host(self, command, now_us)
            case protocol.PinSent() if self.on_pin:
                self.on_pin(message)
            case protocol.Watchers():
                self.web.watchers = message
            case protocol.Log(text):
                log.warning("Web: %s", text)

    def _hear_phone(self, phone: Phone, message: protocol.AboutPhone, now_us: int) -> None:
        seated = phone in self._plugs.phones
        match message:
            case protocol.PhonePong(_, phone_ms, sent_us, heard_us):
                phone.pong(round(phone_ms * MS), sent_us, heard_us)
            case protocol.PhoneKey(_, key, down, phone_ms, heard_us):
                phone.key(key, down, round(phone_ms * MS), heard_us)
            case protocol.Offline():
                phone.hang_up()
            case protocol.PhonePick(_, item) if seated:
                self.tell(phone.seat, Action(PICK, item), now_us)
            case protocol.PhonePause() if seated and self.evening.offers_a_pause_to(phone.seat):
                self.tell(phone.seat, PAUSE, now_us)
            case protocol.PhoneNumber(_, value) if seated:
                if name := self.pipeline.display.screens[phone.seat].view.number_pad:
                    self.tell(phone.seat, Action(name, value), now_us)

    def turn(self, now_us: int) -> int | None:
        keys_in_reach = self.on_pin is None or self.web.watchers.box > 0
        self._plugs.refit(now_us, keys_in_reach=keys_in_reach)
        self._plugs.see_who_is_away(now_us)
        wake_us = self._turn(now_us)
        if self._answer_cues(now_us):
            wake_us = now_us
        display = self.pipeline.display
        if now_us >= self._look_round_us or display != self._published:
            self._look_round_us, self._published = now_us + LOOK_ROUND_US, display
            self.web.writer.submit("pages", partial(self._publish, self._moment(now_us)), rank=1)
        watched = self._plugs.phones or self.web.watchers.host
        return earliest(wake_us, self._look_round_us if watched else None)

    def tell(self, seat: Seat, action: Action, now_us: int) -> None:
        self.pipeline.table.tell(Act(now_us, seat, action))

    @property
    def in_play(self) -> tuple[Seat, ...]:
        return self.evening.match.state.seats if self.evening.match else ()

    @property
    def can_teach(self) -> bool:
        """With nobody joined a lesson takes the wired seats, and no child is at a virtual one."""
        return self.on_pin is None or bool(self.evening.lobby.people)

    def _seat(self, number: int, name: str, now_us: int) -> None:
        party = self.web.party
        if party.is_full and (gone := party.longest_gone(self.in_play, now_us)) is not None:
            party.remove(gone)
            self.web.send_soon(protocol.Drop(gone, "token"))
        if not party.is_full and (free := party.free_seats(self.in_play)):
            party.seat(number, free[0], now_us)
            party.name(free[0], name)
            self.evening.memory.tally.forget(free[0])
        else:
            self.web.send_soon(protocol.Drop(number, "full"))

    def _answer_cues(self, now_us: int) -> bool:
        """For a browser, since the table stops until it has an answer, and a browser may nap."""
        signals = [s for s in self.pipeline.display.signals if s.output.kind == "screen"]
        delays_us = {each.seat: each.delay_us for each in self._plugs.phones} if signals else {}
        delays_us |= {TABLE_SCREEN.viewer: 0} if self._tv_is_the_screen else {}
        reports = [
            Report(output, now_us + delays_us[output.viewer], (ticket,))
            for ticket, output in signals
            if output.viewer in delays_us
        ]
        self.pipeline.outputs.reports.extend(reports)
        return bool(reports)

    def _moment(self, now_us: int) -> Moment:
        party, memory, table = self.web.party, self.evening.memory, self.pipeline.table
        guests = {
            phone.seat: Guest(
                number,
                phone.away(now_us),
                now_us > phone.heard_us + LISTED_FOR_US,
                phone.bound.error_us + phone.bound.sync_us,
                self.evening.offers_a_pause_to(phone.seat),
            )
            for number, phone in party.phones.items()
        }
        host = None
        if self.web.watchers.host:
            free = party.free_seats(self.in_play)[: MOST_SEATS - len(party.phones)]
            date = str(memory.calendar.now())
            host = HostsView(
                free,
                table.band_us,
                date,
                table.notices,
                memory.journal.classes,
                memory.last_lesson,
                self.can_teach,
            )
        display, match = self.pipeline.display, self.evening.match
        standings, invitation = memory.tally.standings, self.web.invitation
        return Moment(display, match, guests, party.names, standings, host, invitation)

    def _publish(self, moment: Moment) -> None:
        try:
            self.web.link.send(self.web.pages.news(moment))
        except Exception as error:  # a view that cannot be drawn, as on a panel
            self.pipeline.outputs.errors.append(error)
            self.pipeline.outputs.on_report()

    def _lose_the_web(self) -> None:
        log.warning("The web server has stopped. The wired seats play on.")
        self.web.lost, self.web.watchers = True, protocol.Watchers(host=0, box=0)
        for phone in self._plugs.phones:
            phone.hang_up()
