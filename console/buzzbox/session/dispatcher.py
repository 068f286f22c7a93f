"""Hands presses, commands and deadlines to the session in stamp order, once that is certain."""

from collections.abc import Callable, Sequence

from buzzbox.core.capabilities import Capabilities
from buzzbox.core.controls import SeatControls
from buzzbox.core.cues import PATIENCE_US, Cues
from buzzbox.core.display import DIM_AFTER_US, Display, Report, next_fade_us
from buzzbox.core.edges import (
    EXACT,
    PAUSE_KEY,
    Batch,
    Bound,
    ColourPress,
    Hum,
    Stroke,
    Switch,
    tie_band_us,
)
from buzzbox.core.faulty import FaultyKeys
from buzzbox.core.intake import Input, Intake, Sent
from buzzbox.core.lane import Lane, Trouble, earliest
from buzzbox.session.commands import (
    Answer,
    Arrive,
    Command,
    Join,
    Leave,
    Move,
    Pause,
    ReportSpeech,
    Resume,
)
from buzzbox.session.events import Event, GameBroke, GamePaused
from buzzbox.session.match import Stage
from buzzbox.session.screens import NOTICE_US, display_of, hints_of, names_of, views_of
from buzzbox.session.session import Session
from buzzbox_engines.events import (
    HOST,
    MOST_SEATS,
    MS,
    SECOND,
    Action,
    Intent,
    Key,
    Seat,
    Shown,
    Void,
)
from buzzbox_engines.words import Message, say

RETRY_US = 1 * MS
MINUTE_US = 60 * SECOND
STALE_US = 2 * SECOND  # outside a race, so late a press was meant for another screen
APOLOGY = say("The game broke. Sorry!")
APOLOGY_US = 10 * SECOND


class Dispatcher:
    """Stands between the sources and the session. Feed it, advance it, and read its display.

    Two times matter. `_now_us` is the box's. The session's, never later, is how far play has got.
    """

    def __init__(self, session: Session, lanes: Sequence[Lane], tie_us: int, now_us: int) -> None:
        self.session, self._tie_us = session, tie_us
        self._now_us = session.now_us = session.pressed_us = now_us
        self._intake, self._faulty, self._controls = Intake(), FaultyKeys(), SeatControls()
        self._cues = Cues(session.capabilities)
        self._bounds: dict[Seat, Bound] = {}  # of each wired seat's last stroke
        self._race_is_open = False
        self._sorry_until_us = 0
        self.on_move: Callable[[Seat], None] = lambda seat: None  # before any view is drawn again
        self.drawings = 0  # how often the views have been drawn
        self._drawn_at: object = None  # the `_turning_point` of the last time
        self._may_be_renamed = True
        self._named_for: object = None  # the setup, whose bots have names too
        session.lost_parts, session.open_lists = self._part_notices, self._controls.open_lists
        session.listeners.append(self._on_event)
        self.refit(session.capabilities, lanes)
        self._refresh()

    def refit(self, capabilities: Capabilities, lanes: Sequence[Lane]) -> None:
        """Takes on the phones that are there now. A seat in a match must stay until it is over."""
        self.session.refit(capabilities)
        self._cues.capabilities, self._intake.lanes = capabilities, lanes
        self._lanes = {seat: lane for lane in lanes for seat in lane.seats}

    def waits_for(self, lane: Lane) -> bool:
        return self._intake.waits_for(lane)

    def feed(self, lane: Lane, batch: Batch) -> None:
        self._intake.feed(lane, batch)

    def hear(self, report: Report) -> None:
        if report.working and report.output in self._cues.failing:
            self._intake.trust.forgive(report.output.name)
        for shown in self._cues.hear(report):
            self._intake.order.add(shown)

    def postpone_cues(self) -> None:
        """Gives the outputs their full time, since the display is being kept from them."""
        self._cues.overdue_us = self._now_us + PATIENCE_US

    def submit(self, intent: Intent, seat: Seat, at_us: int) -> None:
        """Queues what came through no key, so that it takes its turn among the presses."""
        self._intake.order.add(Sent(at_us, seat, intent))

    def advance(self, now_us: int) -> None:
        self._now_us = now_us
        is_stale = in_a_rush = False
        while True:
            is_stale |= self.session.poll()
            # A crowd's answers, buzzes or arrivals that are queued together share one drawing.
            if is_stale and not (in_a_rush and self._rush_goes_on()):
                self._refresh()
                is_stale = False
            in_a_rush = self._rush_goes_on()
            if trouble := self._cues.trouble(now_us) or self._intake.silence(now_us):
                self._void(trouble)
                in_a_rush = False
            elif not self._release_one():
                if not is_stale:
                    self.session.memory.wear.see_faulty(self._faulty.switches)
                    return
                in_a_rush = False

    @property
    def awaited_us(self) -> int | None:
        """The time up to which the sources must be heard, for the next thing to happen."""
        return self._intake.wake_us(self._timer_us(), self._now_us)

    @property
    def wake_us(self) -> int | None:
        """When to advance again, unless a source has news first. A dark box never asks."""
        now_us = self._now_us
        hints_us = (at_us for h in hints_of(self.session) for at_us in (h.from_us, h.until_us))
        wake_us = earliest(
            self.awaited_us,
            self._cues.overdue_us if self._cues.signals else None,
            self._controls.gestures.next_bar_step_us(now_us),
            (now_us // NOTICE_US + 1) * NOTICE_US if self.notices else None,
            *(at_us for at_us in hints_us if at_us > now_us),
            next_fade_us(self.session.pressed_us, now_us),
            (now_us // MINUTE_US + 1) * MINUTE_US if self._minds_the_hour else None,
        )
        return wake_us if wake_us is None or wake_us > now_us else now_us + RETRY_US

    @property
    def _minds_the_hour(self) -> bool:
        """Whether music may be playing, or waiting to, as the quiet hours begin or end."""
        is_awake = self._now_us - self.session.pressed_us < DIM_AFTER_US
        return is_awake and self.session.memory.settings.has_quiet_hours

    @property
    def display(self) -> Display:
        now_us, signals = self._now_us, self._cues.signals
        screens, chooser = self._controls.screens(now_us), self._controls.chooser
        return display_of(self.session, screens, signals, self.notices, chooser, now_us)

    @property
    def notices(self) -> list[Message]:
        """Says all that is wrong with the box."""
        sorry = [APOLOGY] if self._now_us < self._sorry_until_us else []
        keys = [say("{key} is faulty", key=key.name) for key in sorted(self._faulty.switches)]
        warnings = self.session.warnings if self._now_us < self.session.warn_until_us else ()
        return [*sorry, *warnings, *keys, *self._part_notices()]

    def _part_notices(self) -> list[Message]:
        lost = [
            *self.session.capabilities.missing,
            *self._intake.out_of_order(self._now_us),
            *(output.name for output in sorted(self._cues.failing)),
        ]
        notices = [say("{part}: lost", part=part) for part in dict.fromkeys(lost)]
        trouble = self.session.memory.journal.trouble
        return [*notices, trouble] if trouble else notices

    def _on_event(self, event: Event) -> None:
        self._may_be_renamed = True
        if isinstance(event, GamePaused):
            self._controls.gestures.forget()
            self._race_is_open = False  # one that was called off has not stood
        elif isinstance(event, GameBroke):
            self._sorry_until_us = self._now_us + APOLOGY_US

    def _timer_us(self) -> int | None:
        return earliest(self.session.due_us, self._controls.gestures.due_us, self._faulty.due_us)

    def _rush_goes_on(self) -> bool:
        """Whether the next thing is one of a crowd's, which needs no newer view to be understood.

        Only drawing is put off. Each is still judged by itself, in its turn, and with its own band.
        """
        session, event = self.session, self._intake.order.peek()
        if not (event and session.capabilities.has_a_crowd):
            return False
        if self._turning_point() != self._drawn_at:
            return False
        if (timer_us := self._timer_us()) is not None and timer_us <= event.at_us:
            return False
        if isinstance(event, Stroke):  # a phone's only key in a game of that size is its buzzer
            is_a_phones = event.switch.seat in session.capabilities.guests
            return is_a_phones and bool(session.running) and len(session.people) > MOST_SEATS
        return isinstance(event, Sent) and isinstance(event.intent, Answer | Arrive | Join | Leave)

    def _turning_point(self) -> object:
        """What the sources and the cues must hear of before anything more is released."""
        match = self.session.match
        return match and (match.stage, match.racing, match.cues, match.setup.people)

    def _release_one(self) -> bool:
        """A timer goes before an event with its stamp, and either only once the horizon allows."""
        session = self.session
        horizon_us = session.now_us if self._cues.signals else self._intake.horizon_us(self._now_us)
        timer_us, event_us = self._timer_us(), self._intake.order.next_us
        next_us = min(at_us for at_us in (timer_us, event_us, horizon_us) if at_us is not None)
        session.now_us = max(session.now_us, next_us)
        if timer_us == next_us:
            self._fire_a_timer(session.now_us)
        elif next_us < horizon_us:
            self._dispatch(self._intake.order.take())
        else:
            return False
        return True

    def _fire_a_timer(self, at_us: int) -> None:
        due_us = self.session.due_us
        if due_us is not None and due_us <= at_us:
            self.session.band_us = self._band_us()
            self.session.tick()
        elif held := self._controls.gestures.take_due(at_us):
            self._act(*held)
        else:
            for stuck in self._faulty.tick(at_us):
                self._controls.gestures.up(stuck)  # let go, but with no tap
                if stuck.key == Key.A:
                    self.session.hold(stuck.seat, down=False)

    def _dispatch(self, event: Input) -> None:
        session = self.session
        match event:
            case Trouble():
                self._void(event)
            case Hum():
                self._faulty.hear(event)
            case Shown(cue=cue):
                session.report(Shown(session.now_us, cue))
            case Sent(seat=seat) | Stroke(switch=Switch(seat=seat)) if (
                seat != HOST and seat not in session.capabilities.keys
            ):
                pass  # its phone has gone since
            case Sent(seat=seat, intent=ReportSpeech() as report):
                session.report_speech(report, seat)  # it is no sign that anyone is there
            case Sent(seat=seat, intent=intent):
                session.pressed(seat)
                self._act(seat, intent)
            case ColourPress(seat=seat) if answer := self._controls.answer(event):
                session.pressed(seat)
                self._act(seat, answer)
            case Stroke() if self._faulty.admits(event) and not self._came_too_late(event):
                self._stroke(event._replace(at_us=session.now_us))

    def _came_too_late(self, stroke: Stroke) -> bool:
        """A press that was not waited for cannot be judged beside those that were."""
        seat = stroke.switch.seat
        if seat not in self._intake.racing:
            return stroke.down and stroke.late_us > STALE_US
        return stroke.down and (stroke.at_us < self.session.now_us or self._intake.is_benched(seat))

    def _stroke(self, stroke: Stroke) -> None:
        (seat, key), session = stroke.switch, self.session
        if seat not in session.capabilities.guests:  # a phone's bound only gets better
            self._bounds[seat] = stroke.bound
        if stroke.down:
            session.pressed(seat)
            session.memory.wear.games_unused.pop(stroke.switch, None)
        if key == Key.A:
            session.hold(seat, down=stroke.down)
        elif stroke.switch == PAUSE_KEY and stroke.down:
            self._act(HOST, Pause() if session.running else self._controls.way_up() or Resume())
        if intent := self._controls.stroke(stroke):
            self._act(seat, intent, stroke.late_us)

    def _act(self, seat: Seat, intent: Intent, late_us: int = 0) -> None:
        chosen = self._controls.through_the_menu(seat, intent, self.session.now_us)
        if isinstance(chosen, Action):
            self.session.band_us = self._band_us()
            self.session.send(Move(chosen, late_us), seat)
            self.on_move(seat)
        elif isinstance(chosen, Command):
            self.session.send(chosen, seat)

    def _void(self, trouble: Trouble) -> None:
        matters = self._intake.matters(trouble.part)
        self._intake.trust.blame(trouble, spoilt_a_race=matters and self._race_is_open)
        if matters:
            self.session.report(Void(self.session.now_us, trouble.reason))
            self._race_is_open = False

    def _band_us(self) -> int:
        """How far apart two presses must be for the box to put them in order."""
        session = self.session
        # A source's bound may have grown since the seat's last stroke, and its next is to come.
        bounds = [max(self._bounds.get(s, EXACT), self._lanes[s].bound) for s in session.people]
        if session.match is None or session.match.setup.bots:
            bounds.append(EXACT)  # a bot's
        band_us = tie_band_us(bounds, self._tie_us)
        return min(band_us, session.widest_band_us or band_us)

    def _refresh(self) -> None:
        """Brings the sources' trust, the keys and the cues into line with the session."""
        session, match, trust = self.session, self.session.match, self._intake.trust
        racing = match.racing if match else ()
        self.drawings, self._drawn_at = self.drawings + 1, self._turning_point()
        if match is None or match.stage is Stage.COUNTDOWN:
            trust.start_afresh()
        elif self._race_is_open and not racing:
            trust.race_stood()
        self._race_is_open = bool(racing)
        self._intake.racing = frozenset(racing).intersection(session.people)
        session.band_us = self._band_us()
        self._controls.language = session.language
        setup = match.setup if match else None
        if self._may_be_renamed or setup is not self._named_for:  # so seldom for a press
            self._controls.names = names_of(session, self._controls.names)
            self._may_be_renamed, self._named_for = False, setup
        self._controls.show(views_of(session), session.capabilities, session.people, session.now_us)
        self._intake.timed = frozenset()
        if session.running and session.capabilities.guests:
            self._intake.timed = self._controls.quick_to_press() & {*session.people}
        # A cue sounds even when muted, which bots playing for show must not.
        self._cues.by_sound = bool(session.memory.settings.cue_by_sound and session.people)
        for shown in self._cues.follow(match.cues if match else (), trust.benched, self._now_us):
            self._intake.order.add(shown)
