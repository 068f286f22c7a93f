"""Joins the pages to a pipeline: what browsers send goes in as commands, and views go out."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from buzzbox.classroom.lesson import Focus, LessonMode, StartLesson
from buzzbox.core.capabilities import TABLE_SCREEN
from buzzbox.core.display import Display, Report
from buzzbox.core.menus import DO, PICK, moves_a_cursor
from buzzbox.hardware.inputs.phone import Phone
from buzzbox.hardware.loop import RealTime
from buzzbox.hardware.pipeline import Attachment, Pipeline
from buzzbox.modes.night.mode import NightMode
from buzzbox.packs.mode import ChoosePack, PackMode
from buzzbox.session import commands, events
from buzzbox.session.kiosk_settings import SetUpKiosk
from buzzbox.session.match import Match
from buzzbox.storage.restoring import RestartError
from buzzbox.web import protocol
from buzzbox.web.lessons import Teaching, lesson_time_us
from buzzbox.web.owner import OwnersView, kiosk_in
from buzzbox.web.pages import Guest, HostsView, Snapshot, SoundStatus
from buzzbox.web.phones import PhoneSeats
from buzzbox.web.remote import RemoteMode
from buzzbox.web.returning import ReturningPhones
from buzzbox.web.web import Web
from buzzbox_engines.events import HOST, MOST_PLAYERS, MOST_SEATS, MS, SECOND, Action, Intent, Seat
from buzzbox_engines.overview import moving_on
from buzzbox_engines.words import say

log = logging.getLogger("buzzbox")

LOOK_AGAIN_US = 500 * MS  # for phones that have gone quiet, the date, and new classes
LISTED_FOR_US = 60 * SECOND  # on the TV, after a phone that is in no game has gone


class Bridge(Attachment):
    """Takes part in each turn for the web: it seats the phones, and publishes what has changed."""

    def __init__(
        self, web: Web, pipeline: Pipeline, lessons: LessonMode | None, *, tv_is_the_screen: bool
    ) -> None:
        self.web = web
        self.on_pin: Callable[[protocol.PinSent], None] | None = None  # for the page `/box`
        self._pipeline, self._session, self._lessons = pipeline, pipeline.session, lessons
        self._wired = replace(pipeline.session.capabilities, has_pages=True)
        self._tv_is_the_screen = tv_is_the_screen
        self._packs = next((m for m in self._session.modes if isinstance(m, PackMode)), None)
        self._night = next((m for m in self._session.modes if isinstance(m, NightMode)), None)
        self._kiosk = kiosk_in(self._session)
        self._seats = PhoneSeats(web.phones, pipeline)
        self._returns = ReturningPhones(web, pipeline)
        self._published: tuple[int, Display, Match | None] | None = None
        self._look_again_us = 0
        self._phones_have_moved = False
        self._speaking: dict[Seat, int] = {}  # the take that each page has begun to say
        self._remote = RemoteMode(self._session, web)
        self._session.modes.insert(0, self._remote)
        pipeline.attachments.append(self)
        pipeline.session.listeners.append(self._on_event)

    def listen_on(self, shell: RealTime) -> None:
        """Has the loop hand over what the web process sends, and run the pages' writer."""
        link = self.web.link

        def read() -> None:
            if (messages := link.read()) is None:
                shell.loop.remove_reader(link.socket.fileno())
                self._lose_the_web()
            can_wait = messages is not None and all(map(self._can_wait, messages))
            for message in messages or ():
                if isinstance(message, protocol.Restart):
                    shell.stop(RestartError(message.port))
                self.hear(message, self._pipeline.clock())
            if not can_wait:
                shell.wake()

        def wake() -> None:
            shell.loop.call_soon_threadsafe(shell.wake)

        self.web.wake = wake
        shell.loop.add_reader(link.socket.fileno(), read)
        shell.writers.append(self.web.writer)

    def hear(self, message: protocol.ToBox, now_us: int) -> None:
        try:
            self._hear(message, now_us)
        except Exception as error:  # whatever a page sends, it costs no more than that message
            self._session.emit(events.Failed(error, "A page's message failed."))

    def before_turn(self, now_us: int) -> None:
        web, wired = self.web, self._wired
        hosted = web.watchers.host > 0 or self._remote.is_hosting
        keys_in_reach = self.on_pin is None or web.watchers.box > 0
        host_key = hosted or (wired.host_key and keys_in_reach)  # with none, a seat hosts a quiz
        missing = (*wired.missing, say("Web pages")) if web.lost else wired.missing
        wired = replace(
            wired, host_key=host_key, hosted=hosted, missing=missing, invitation=web.invitation
        )
        if web.tvs_open:
            wired = replace(wired, tv_is_open=True, tv_has_the_sound=web.page_has_the_sound)
        self._seats.refit(wired, now_us)
        self._pipeline.outputs.page_has_the_sound = web.page_has_the_sound
        self._phones_have_moved = False

    def after_turn(self, now_us: int) -> int | None:
        if self._phones_have_moved:
            return now_us  # the session's seats are not yet those of the phones
        answered = self._answer_cues(now_us)
        # A scene shows more than a panel. The count comes first, as views are slow to compare.
        shown = self._pipeline.dispatcher.drawings, self._pipeline.display, self._session.match
        if now_us >= self._look_again_us or shown != self._published:
            self._look_again_us, self._published = now_us + LOOK_AGAIN_US, shown
            self.web.writer.submit("pages", partial(self._publish, self._snapshot(now_us)), rank=1)
        if answered:
            return now_us
        return self._look_again_us if self._seats.fitted or self.web.watchers.host else None

    def _can_wait(self, message: protocol.ToBox) -> bool:
        """Most messages are routine pongs, and a turn for each would keep a crowded box busy."""
        if not isinstance(message, protocol.PhonePong) or self._pipeline.is_held_up:
            return False
        phone = self.web.phones.by_number.get(message.phone)
        return phone is not None and phone.seat not in self._session.capabilities.away

    def _on_event(self, event: events.Event) -> None:
        phones, self._published = self.web.phones, None  # it is news, though no view may change
        match event:
            case events.PlayerChanged(seat):
                self._seats.arriving.discard(seat)
            case events.SeatsSwapped(seat, other):
                phones.swap(seat, other, self._pipeline.clock())
                self._phones_have_moved = True
            case events.PlayerRemoved(seat) if (number := phones.number_at(seat)) is not None:
                if not self._returns.move(number):
                    self._drop(number, "removed")
                self._phones_have_moved = True

    def _hear(self, message: protocol.ToBox, now_us: int) -> None:
        phones = self.web.phones.by_number
        match message:
            case protocol.Join(number, name, rude, fingerprint):
                self._seat(number, commands.Arrive(name, rude), fingerprint, now_us)
            case protocol.PadJoin(number, place):
                self._seat_a_pad(number, place, now_us)
            case protocol.TvsOpen(count):
                self.web.tvs_open = count
            case protocol.PhonePong(number) if number not in phones:
                self._returns.heard(number)
            case protocol.PhoneClaim(number):
                self._returns.claim(number, now_us)
            case protocol.HostSent(protocol.Give(seat, to)):
                self._returns.give(seat, to, now_us)
            case protocol.PhoneLeave(number) if number in phones:
                if self._may_leave and not self._returns.hand_back(number, "removed"):
                    leave = commands.RemovePlayer(phones[number].seat)
                    self._pipeline.dispatcher.submit(leave, HOST, now_us)
            case protocol.AboutPhone(number) if number in phones:
                if intent := self._hear_a_phone(phones[number], message):
                    self._pipeline.dispatcher.submit(intent, phones[number].seat, now_us)
            case protocol.HostSent(protocol.Address(address)):
                if address in self.web.invitation.addresses:
                    self.web.choose_address(address)
            case protocol.HostSent(request):
                if intent := self._for_the_host(request):
                    self._pipeline.dispatcher.submit(intent, HOST, now_us)
            case protocol.KioskSent(settings):
                self._pipeline.dispatcher.submit(SetUpKiosk(settings), HOST, now_us)
            case protocol.PinSent() if self.on_pin:
                self.on_pin(message)
            case protocol.SoundMoved(to_a_page):
                self.web.page_has_the_sound = to_a_page
                if intent := self._cut_short(HOST):
                    self._pipeline.dispatcher.submit(intent, HOST, now_us)
            case protocol.TvSpeaking(take, finished):
                if intent := self._report_speech(HOST, take, finished):
                    self._pipeline.dispatcher.submit(intent, HOST, now_us)
            case protocol.Watchers():
                self.web.watchers, self._published = message, None
            case protocol.Followers():
                self.web.followers = message
            case protocol.Control():
                self._pipeline.dispatcher.submit(self._remote.expect(message), HOST, now_us)
            case protocol.Log(text):
                log.warning("Web: %s", text)

    def _hear_a_phone(self, phone: Phone, message: protocol.AboutPhone) -> Intent | None:
        """Keys and pongs go to the phone as a source. Returns what else it asks for."""
        match message:
            case protocol.PhonePong(_, phone_ms, sent_us, heard_us):
                phone.pong(round(phone_ms * MS), sent_us, heard_us)
            case protocol.PhoneKey(_, key, down, phone_ms, heard_us):
                phone.key(key, down, round(phone_ms * MS), heard_us)
            case protocol.Offline():
                phone.hang_up()
                return self._cut_short(phone.seat)
            case protocol.PhoneSpeaking(_, take, finished):
                return self._report_speech(phone.seat, take, finished)
            case protocol.PhoneBuzzer(_, name):
                return commands.ChooseBuzzer(name)
            case protocol.PhonePick(_, item):
                return Action(PICK, item)
            case protocol.PhoneDo(_, action):
                return Action(DO, action)
            case protocol.PhoneAnswer(_, action, phone_ms, heard_us, text, rude):
                made_us = phone.stamp(round(phone_ms * MS), heard_us)
                return commands.Answer(action, made_us, text, rude)
            case protocol.PhoneTyped(_, text, done, rude):
                return commands.TypeText(text, done, rude)
            case protocol.PhoneReading(_, is_open):
                return commands.ReadRules(is_open)
            case protocol.PhonePause():
                return commands.Pause()
            case protocol.PhoneNumber(_, value):
                screen = self._pipeline.display.screens.get(phone.seat)
                if screen and screen.view.number_pad:
                    return Action(screen.view.number_pad, value)
        return None

    def _report_speech(self, seat: Seat, take: int, finished: bool) -> Intent | None:
        if not finished:
            self._speaking[seat] = take
        elif self._speaking.pop(seat, None) is None:
            return None  # it was cut short, and the game has been told
        return commands.ReportSpeech(take, finished)

    def _cut_short(self, seat: Seat) -> Intent | None:
        """A page that has gone, or has lost the sound, cannot say that it has finished."""
        take = self._speaking.get(seat)
        return None if take is None else self._report_speech(seat, take, finished=True)

    def _for_the_host(self, request: protocol.FromHost) -> Intent | None:
        """Returns the command that a message from the host's page stands for."""
        match request:
            case protocol.Pick(item):
                return Action(PICK, item)
            case protocol.Do(item):
                return next((each for each in self._on_offer() if each.id == item), None)
            case protocol.Pause():
                return commands.Pause()
            case protocol.Rename(seat, name):
                return commands.RenamePlayer(seat, name)
            case protocol.Hide(seat, hidden):
                return commands.HideName(seat, hidden)
            case protocol.Unsign(initials):
                return commands.RemoveInitials(initials)
            case protocol.Move(seat, to):
                return commands.SwapSeats(seat, to)
            case protocol.Remove(seat):
                return commands.RemovePlayer(seat)
            case protocol.PutInTeam(seat, team):
                return commands.SetTeam(seat, team)
            case protocol.Shuffle(count):
                return commands.ShuffleTeams(count)
            case protocol.NameTeam(team, name):
                return commands.RenameTeam(team, name)
            case protocol.Lesson(class_id, game, preset) if self._can_teach:
                return StartLesson(game, class_id, preset)
            case protocol.FollowUp(class_id, game, need, year, pupils) if self._can_teach:
                return StartLesson(game, class_id, focus=Focus(need, year, tuple(pupils)))
            case protocol.Away(pupil, is_away) if self._is_in_a_drill:
                return Action("away" if is_away else "back", pupil)
            case protocol.MoveOn(pupil, question) if self._is_in_a_drill:
                return moving_on(pupil, question)
            case protocol.ChoosePack(name) if self._packs:
                return ChoosePack(name)
            case protocol.Date(year, month, day, hour, minute):
                return commands.SetDate(year, month, day, hour, minute)
            case protocol.Setting(name, value):
                return commands.ChangeSetting(name, value)
            case protocol.Off():
                return commands.SwitchOff()
        return None

    def _on_offer(self) -> list[Intent]:
        keys, match = self._pipeline.display.screens[HOST].keys, self._session.match
        bound = [key.action for key in keys if not moves_a_cursor(key.action)]
        bound += self._night.hosts_commands if self._night else ()
        if match is None:
            return bound
        bound += filter(None, [self._pipeline.display.screens[HOST].view.skip])
        return [
            *bound,
            *match.state.view(HOST).touches,
            *(a for item in match.pause_items for a in item.actions),
        ]

    @property
    def _is_in_a_drill(self) -> bool:
        return bool(self._session.match and self._session.match.setup.game.overview)

    @property
    def _may_leave(self) -> bool:
        """A class's tablets stay where the teacher put them."""
        return not (self._session.match and self._session.match.setup.supervised)

    @property
    def _can_teach(self) -> bool:
        """With nobody joined a lesson takes the wired seats, and no child is at a virtual one."""
        return self.on_pin is None or bool(self._session.players.joined)

    def _seat(self, number: int, arrival: commands.Arrive, fingerprint: str, now_us: int) -> None:
        phones, in_play = self.web.phones, self._seats.in_play
        most = MOST_SEATS if self._session.unattended else MOST_PLAYERS
        gone = None if phones.free_seat(in_play, most) else phones.longest_gone(in_play, now_us)
        if gone is not None:
            self._drop(gone, "token")
        if free := phones.free_seat(in_play, most):
            phones.seat(number, free, now_us)
            phones.arrivals[number], phones.fingerprints[number] = arrival, fingerprint
            self._returns.joined(number, arrival.name, now_us)
        else:
            self.web.refuse(number, "full")

    def _seat_a_pad(self, number: int, place: int, now_us: int) -> None:
        """Phones cannot crowd a touch screen out."""
        phones, is_wanted = self.web.phones, self._kiosk and self._kiosk.settings.touch
        if is_wanted and (free := phones.free_seat(self._seats.in_play, MOST_PLAYERS)):
            phones.seat(number, free, now_us)
            phones.pads[number] = place
        else:
            self.web.refuse(number, "full")

    def _drop(self, number: int, why: protocol.Refusal) -> None:
        self.web.phones.remove(number)
        self._returns.forget(number)
        self.web.refuse(number, why)

    def _answer_cues(self, now_us: int) -> bool:
        """Answers for the browsers, since play stops until then, and a browser may nap."""
        signals = [s for s in self._pipeline.display.signals if s.output.kind == "screen"]
        delays_us = {each.seat: each.delay_us for each in self._seats.fitted} if signals else {}
        delays_us |= {TABLE_SCREEN.viewer: 0} if self._tv_is_the_screen else {}
        reports = [
            Report(output, now_us + delays_us[output.viewer], (ticket,))
            for ticket, output in signals
            if output.viewer in delays_us
        ]
        self._pipeline.outputs.reports.extend(reports)
        return bool(reports)

    def _snapshot(self, now_us: int) -> Snapshot:
        session, web, host = self._session, self.web, None
        namesakes = self._returns.namesakes(now_us)
        guests = {
            phone.seat: Guest(
                number,
                session.players[phone.seat],
                away=phone.away(now_us),
                long_gone=now_us > phone.heard_us + LISTED_FOR_US,
                bound_us=phone.bound.error_us + phone.bound.sync_us,
                may_pause=session.offers_a_pause_to(phone.seat),
                may_leave=self._may_leave,
                namesake=namesakes.get(number),
                is_a_pad=number in web.phones.pads,
            )
            for number, phone in web.phones.by_number.items()
            if phone.seat not in self._seats.arriving
        }
        if web.watchers.host:
            notices = (*self._pipeline.dispatcher.notices, *session.warnings, *session.faults())
            host = HostsView(
                session.unattended,
                session.memory.high_scores.names,
                session.band_us,
                str(session.memory.calendar.now()),
                [*dict.fromkeys(notices)],
                Teaching.of(self._lessons, can_teach=self._can_teach),
                self._listed_packs(),
                session.memory.settings,
                self._night.desk() if self._night else None,
                lesson_time_us(session.match, now_us),
                OwnersView.of(session, web.packs()),
            )
        players, standings = session.players.beside(session.match), session.standings
        display, seats = self._pipeline.display, session.capabilities.guests
        teams = session.players.shown_team_names
        about_the_box = (
            web.invitation,
            self._hearing(),
            teams,
            self._kiosk.settings if self._kiosk else None,
        )
        return Snapshot(
            display, session.match, players, guests, seats, standings, host, *about_the_box
        )

    def _listed_packs(self) -> list[protocol.ListedPack]:
        if self._kiosk or not self._packs:
            packs, chosen = self.web.packs(), self._session.memory.kiosk.pack
        else:
            packs, chosen = self._packs.packs, self._packs.pack.name if self._packs.pack else ""
        return [
            protocol.ListedPack(
                p.name, len(p.questions), p.is_a_starter, bool(p.files), p.name == chosen
            )
            for p in packs
        ]

    def _hearing(self) -> SoundStatus:
        outputs, memory = self._pipeline.outputs, self._session.memory
        settings = memory.settings
        source: protocol.SoundSource = "piezo" if outputs.piezo_is_audible else "nowhere"
        if self.web.page_has_the_sound:
            source = "page"
        elif outputs.speaker_works:
            source = "speaker"
        has_more_than_tones = source != "piezo" and (settings.music or settings.voice)
        silencer: protocol.Silencer | None = None
        if memory.is_quiet:
            silencer = "quiet hours"
        elif not (settings.volume and (settings.effects or has_more_than_tones)):
            silencer = "volume"
        return SoundStatus(source, silencer, outputs.speaker_works, self.web.voiceless)

    def _publish(self, snapshot: Snapshot) -> None:
        try:
            for batch in self.web.pages.news(snapshot):
                self.web.link.send(batch)
        except Exception as error:  # a view that cannot be drawn, as on a panel
            self._pipeline.outputs.errors.append(error)
            self._pipeline.outputs.on_report()

    def _lose_the_web(self) -> None:
        log.warning("The web server has stopped. The wired seats play on.")
        self.web.lost, self.web.watchers = True, protocol.Watchers(host=0, box=0)
        self.web.followers = protocol.Followers(events=0, overlay=0)
        self.web.tvs_open = 0
        self.hear(protocol.SoundMoved(to_a_page=False), self._pipeline.clock())
        for phone in self._seats.fitted:
            phone.hang_up()
