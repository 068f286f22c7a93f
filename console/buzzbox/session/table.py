"""The table: hands events and deadlines to the evening in stamp order, once that is certain."""

from collections.abc import Sequence

from buzzbox.core.capabilities import Capabilities
from buzzbox.core.controls import SeatControls
from buzzbox.core.cues import Cues
from buzzbox.core.display import Display, Report, next_fade_us
from buzzbox.core.edges import PAUSE_KEY, Batch, Hum, Stroke, Switch
from buzzbox.core.faulty import FaultyKeys
from buzzbox.core.intake import Input, Intake
from buzzbox.core.lane import Lane, Trouble, earliest
from buzzbox.session.band import TieBand
from buzzbox.session.evening import Evening
from buzzbox.session.match import Stage
from buzzbox.session.notices import (
    APOLOGY,
    APOLOGY_US,
    Hint,
    key_notices,
    next_hint_us,
    next_turn_us,
    part_notices,
)
from buzzbox.session.pause import PAUSE_HOLD_US, PauseRequests, Request
from buzzbox.session.staging import staged
from buzzbox_engines.events import HOST, MS, SECOND, Act, Action, Key, Seat, Shown, Void
from buzzbox_engines.seats import seat_name
from buzzbox_engines.words import Message, say

RETRY_US = 1 * MS
PAUSE_HINT_US = 2 * SECOND
STALE_US = 2 * SECOND  # outside a race, so late a press was meant for another screen
PAUSE = Action("pause")


class Table:
    """Two times matter. `_now_us` is the box's; `_at_us`, never later, is how far play has got."""

    def __init__(self, evening: Evening, lanes: Sequence[Lane], tie_us: int, now_us: int) -> None:
        self.evening = evening
        self.band_us = tie_us  # as it was at the last change
        self._now_us = self._at_us = evening.pressed_us = now_us
        self._band = TieBand(evening, tie_us)
        self._intake = Intake()
        self._faulty = FaultyKeys()
        self._controls = SeatControls()
        self._pause_requests = PauseRequests()
        self._pause_to_come: Request | None = None  # granted, and waiting for a verdict
        self._cues = Cues(evening.lobby.capabilities)
        self._race_is_open = False
        self._failed_us: int | None = None
        self.refit(evening.lobby.capabilities, lanes)

    def refit(self, capabilities: Capabilities, lanes: Sequence[Lane]) -> None:
        """Phones come and go. A seat that is in a match must stay until it is over."""
        self.evening.refit(capabilities, self._now_us)
        self._cues.capabilities, self._intake.lanes = capabilities, lanes
        self._seats = frozenset(capabilities.viewers)
        self._band.refit(lanes)
        try:
            self._changed()
        except Exception as error:  # from a game's views, as in a turn
            self.recover(error)

    def waits_for(self, lane: Lane) -> bool:
        return self._intake.waits_for(lane)

    def feed(self, lane: Lane, batch: Batch) -> None:
        self._intake.feed(lane, batch)

    def hear(self, report: Report) -> None:
        if report.working and report.output in self._cues.failing:
            self._intake.trust.forgive(report.output.name)
        for shown in self._cues.hear(report):
            self._intake.order.add(shown)

    def tell(self, act: Act) -> None:
        """An action that came through no key."""
        self._intake.order.add(act)

    def advance(self, now_us: int) -> None:
        self._now_us = now_us
        if self.evening.catch_up(self._part_notices, self._at_us):
            self._changed()
        while True:
            if trouble := self._cues.trouble(now_us) or self._intake.silence(now_us):
                self._void(trouble)
            elif not self._release_one():
                self.evening.memory.wear.see_faulty(self._faulty.switches)
                return

    def recover(self, error: Exception) -> None:
        """From an exception in a game's rules, bots or views."""
        self.evening.recover(error, self._at_us)
        self._failed_us = self._now_us
        self._changed()

    @property
    def wake_us(self) -> int | None:
        """When to advance again, unless a source has news first. A dark table never asks."""
        wake_us = earliest(
            self._intake.wake_us(self._timer_us(), self._now_us),
            self._cues.overdue_us if self._cues.signals else None,
            self._controls.gestures.next_bar_step_us(self._now_us),
            next_turn_us(self._now_us) if self.notices else None,
            next_hint_us(self._hints(), self._now_us),
            next_fade_us(self.evening.pressed_us, self._now_us),
        )
        return wake_us if wake_us is None or wake_us > self._now_us else self._now_us + RETRY_US

    @property
    def display(self) -> Display:
        screens, signals = self._controls.screens(self._now_us), self._cues.signals
        return staged(screens, signals, self.evening, self.notices, self._hints(), self._now_us)

    @property
    def notices(self) -> list[Message]:
        failed = self._failed_us is not None and self._now_us < self._failed_us + APOLOGY_US
        return [*[APOLOGY][:failed], *key_notices(self._faulty.switches), *self._part_notices()]

    def _hints(self) -> list[Hint]:
        """Holds that will pause may look like faults meanwhile, and tempt people to let go."""
        requests, hints = self._pause_requests, []
        if self._pause_to_come:
            return [Hint.at(self._at_us, say("Pausing in a moment"))]
        if hold := requests.deciding:
            words = say("Keep holding to pause")
            hints.append(Hint(words, hold.due_us - PAUSE_HINT_US, hold.due_us))
        elif hold := requests.out_of_step:
            words = say("To pause, start together")
            hints.append(Hint(words, hold.due_us - PAUSE_HINT_US, hold.due_us + PAUSE_HOLD_US))
        if tap := requests.unseconded:
            words = say("{who} asks to pause", who=seat_name(tap.seat))
            hints.append(Hint(words, tap.since_us, tap.open_until_us))
        return hints + self.evening.hints

    def _part_notices(self) -> list[Message]:
        outputs = (output.name for output in sorted(self._cues.failing))
        parts = [
            *self.evening.lobby.capabilities.missing,
            *self._intake.out_of_order(self._now_us),
            *outputs,
        ]
        return part_notices(parts, self.evening.memory.journal.trouble)

    def _timer_us(self) -> int | None:
        pause = self._pause_requests.deciding
        timers_us = (self.evening.due_us, self._controls.gestures.due_us, self._faulty.due_us)
        return earliest(*timers_us, pause.due_us if pause else None)

    def _release_one(self) -> bool:
        """A timer goes before an event with its stamp, and either only once the horizon allows."""
        horizon_us = self._at_us if self._cues.signals else self._intake.horizon_us(self._now_us)
        timer_us, event_us = self._timer_us(), self._intake.order.next_us
        next_us = min(at_us for at_us in (timer_us, event_us, horizon_us) if at_us is not None)
        self._at_us = max(self._at_us, next_us)
        if timer_us == next_us:
            self._fire_a_timer()
        elif next_us < horizon_us:
            self._dispatch(self._intake.order.take())
        else:
            return False
        return True

    def _fire_a_timer(self) -> None:
        at_us, due_us = self._at_us, self.evening.due_us
        pause = self._pause_requests.deciding
        if due_us is not None and due_us <= at_us:
            self.evening.tick(at_us, self._band.us)
            self._changed()
        elif held := self._controls.gestures.take_due(at_us):
            self._act(*held)
        elif pause and pause.due_us <= at_us:
            self._pause_to_come = self._pause_to_come or pause
            self._pause_requests.clear()
            self._changed()
        else:
            for stuck in self._faulty.tick(at_us):
                self._controls.gestures.up(stuck)  # let go, but with no tap
                if stuck.key == Key.A:
                    self._pause_requests.let_go(stuck.seat)

    def _dispatch(self, event: Input) -> None:
        match event:
            case Trouble():
                self._void(event)
            case Hum():
                self._faulty.hear(event)
            case Shown(cue=cue):
                self.evening.tell(Shown(self._at_us, cue))
                self._changed()
            case Act(seat=seat) | Stroke(switch=Switch(seat=seat)) if seat not in self._seats:
                pass  # its phone has gone since
            case Act(seat=seat, action=action) if action == PAUSE:
                self.evening.pressed(seat, self._at_us)
                self._ask_to_pause(seat, held=False)
            case Act(seat=seat, action=action):
                self.evening.pressed(seat, self._at_us)
                self._act(seat, action)
            case Stroke() if self._faulty.admits(event) and not self._came_too_late(event):
                self._stroke(event._replace(at_us=self._at_us))

    def _came_too_late(self, stroke: Stroke) -> bool:
        """A press that the table did not wait for cannot be judged beside those that it did."""
        seat = stroke.switch.seat
        if seat not in self._intake.racing:
            return stroke.down and stroke.late_us > STALE_US
        return stroke.down and (stroke.at_us < self._at_us or self._intake.is_benched(seat))

    def _stroke(self, stroke: Stroke) -> None:
        seat, key = stroke.switch
        self._band.see(stroke)
        if stroke.down:
            self.evening.pressed(seat, self._at_us)
            self.evening.memory.wear.pressed(stroke.switch)
        if stroke.switch == PAUSE_KEY and stroke.down:
            if self.evening.running and self.evening.people:
                self._ask_to_pause(HOST, held=False)
            else:
                self._act(HOST, self._controls.way_out())
        elif key == Key.A and not stroke.down:
            self._pause_requests.let_go(seat)
        elif key == Key.A:
            self._ask_to_pause(seat, held=True)
        if action := self._controls.stroke(stroke):
            self._act(seat, action, stroke.late_us)

    def _act(self, seat: Seat, action: Action, late_us: int = 0) -> None:
        if chosen := self._controls.through_the_menu(seat, action, self._at_us):
            self.evening.act(Act(self._at_us, seat, chosen, self._band.us, late_us))
            self._changed()

    def _ask_to_pause(self, seat: Seat, *, held: bool) -> None:
        evening, match = self.evening, self.evening.running
        if match and evening.people and seat in (HOST, *evening.members):
            alone = evening.attendance.may_pause_alone(seat, match, self._at_us)
            self._pause_requests.add(Request(seat, self._at_us, held, alone))

    def _pause_if_it_is_time(self) -> None:
        request, match = self._pause_to_come, self.evening.running
        if request and match and not match.pause_must_wait(request.since_us):
            self._race_is_open &= not self.evening.racing  # one that is called off has not stood
            self.evening.pause(self._at_us, request.seat)
            self._controls.gestures.forget()
        if not self.evening.running:
            self._pause_to_come = None
            self._pause_requests.clear()

    def _void(self, trouble: Trouble) -> None:
        matters = self._intake.matters(trouble.part)
        self._intake.trust.blame(trouble, spoilt_a_race=matters and self._race_is_open)
        if matters:
            self.evening.tell(Void(self._at_us, trouble.reason))
            self._race_is_open = False
            self._changed()

    def _changed(self) -> None:
        evening, trust = self.evening, self._intake.trust
        self._pause_if_it_is_time()
        if evening.match is None or evening.match.stage is Stage.COUNTDOWN:
            trust.start_afresh()
        elif self._race_is_open and not evening.racing:
            trust.race_stood()
        self._race_is_open = bool(evening.racing)
        self._intake.racing = frozenset(evening.racing).intersection(evening.people)
        self.band_us = self._band.us
        views = evening.views(self.band_us)
        self._controls.language = evening.memory.language
        self._controls.show(views, evening.lobby.capabilities, evening.people, self._at_us)
        timed = evening.running and evening.lobby.capabilities.guests
        self._intake.timed = (
            self._controls.quick_to_press() & {*evening.people} if timed else frozenset()
        )
        for shown in self._cues.follow(evening.cues, trust.benched, self._now_us):
            self._intake.order.add(shown)
