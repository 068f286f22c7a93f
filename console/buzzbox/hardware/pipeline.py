"""Joins the sources to the session and the outputs. One `turn` takes every edge all the way."""

from collections.abc import Callable, Sequence

from buzzbox.config.schema import TimingConfig
from buzzbox.core.capabilities import Capabilities
from buzzbox.core.debounce import Settling
from buzzbox.core.lane import Lane, earliest
from buzzbox.hardware.inputs.source import OnRequest, Source, settling_for
from buzzbox.hardware.outputs.outputs import Outputs
from buzzbox.session.dispatcher import RETRY_US, Dispatcher
from buzzbox.session.session import Session
from buzzbox_engines.contract import GameError
from buzzbox_engines.events import HOST, MS, Seat

NO_BOUNCE = Settling(0, 0, 0, 0, 0)
LONGEST_SAVE_US = 500 * MS  # a disk that takes longer is not waited for
SAVED_YET_US = 4 * MS


class Attachment:
    """Takes part in every turn of a pipeline, as the pages or a terminal do."""

    def before_turn(self, now_us: int) -> None:
        """Feeds the pipeline what it has."""

    def after_turn(self, now_us: int) -> int | None:
        """Takes the new display, and returns when it next needs a turn."""
        return None


class Pipeline:
    """Reads the sources, advances the dispatcher, and puts its display on the outputs."""

    def __init__(
        self,
        session: Session,
        sources: Sequence[Source],
        outputs: Outputs,
        timing: TimingConfig,
        clock: Callable[[], int],
    ) -> None:
        self.session, self.sources, self.outputs, self.clock = session, sources, outputs, clock
        self.attachments: list[Attachment] = []
        self.is_held_up = False  # something is due, and waits for a source
        self._wired = {
            s: Lane(s.name, s.switches, s.bound, settling_for(s, timing.settling)) for s in sources
        }
        self._take_on(self._wired)
        outputs.colours = self._colours
        self.dispatcher = Dispatcher(session, [*self._lanes.values()], timing.tie_us, clock())
        self.dispatcher.on_move = self._show_own_lamp
        self.display = self._before_the_marks = self.dispatcher.display
        self._saving: int | None = None
        self._saving_until_us = 0

    def refit(self, capabilities: Capabilities, phones: Sequence[Source]) -> None:
        lanes = {
            p: self._lanes.get(p) or Lane(p.name, p.switches, p.bound, NO_BOUNCE, far=True)
            for p in phones
        }
        self._take_on(self._wired | lanes)
        for phone, lane in lanes.items():  # or a new one would look as if it had long been silent
            self.dispatcher.feed(lane, phone.read(self.clock()))
        self.dispatcher.refit(capabilities, [*self._lanes.values()])

    def _colours(self) -> dict[Seat, str]:
        players = self.session.players.beside(self.session.match)
        return {seat: player.look.colour for seat, player in players.items()}

    def _take_on(self, lanes: dict[Source, Lane]) -> None:
        self._lanes = lanes
        self._on_request = [(s, lane) for s, lane in lanes.items() if isinstance(s, OnRequest)]

    def turn(self, now_us: int) -> int | None:
        """Returns when to turn again, unless a source or a panel has news first."""
        for attachment in self.attachments:
            attachment.before_turn(now_us)
        for source, lane in self._lanes.items():
            self.dispatcher.feed(lane, source.read(now_us))
        while self.outputs.reports:
            self.dispatcher.hear(self.outputs.reports.popleft())
        try:
            wake_us = self._play(now_us)
        except GameError as error:  # the next thing in the queue may fail as well
            self.session.recover(error)
            return now_us
        except Exception as error:
            self.session.recover(error)
            wake_us = self._play(now_us)  # if the lobby fails too, there is nothing to go back to
        # A page must not show a cue or a mark first.
        if self.outputs.is_sounding_a_cue or self._holds_marks_back(now_us):
            return wake_us
        try:
            return earliest(wake_us, *(each.after_turn(now_us) for each in self.attachments))
        except Exception as error:  # a terminal draws the game's views here
            if self.session.match is None:
                raise
            self.session.recover(error)
            return now_us

    def _play(self, now_us: int) -> int | None:
        if self.outputs.errors:
            error = self.outputs.errors.pop()
            self.outputs.errors.clear()  # each panel may have met the same one
            raise error
        self.dispatcher.advance(now_us)
        if (saving := self.session.memory.journal.saving_marks) != self._saving:
            self._saving, self._saving_until_us = saving, now_us + LONGEST_SAVE_US
        if self._holds_marks_back(now_us):
            self.dispatcher.postpone_cues()
            self.outputs.show(self._before_the_marks)  # a tune must still go on, and stop
            return now_us + SAVED_YET_US
        self._before_the_marks = self.dispatcher.display
        self.display = self.outputs.show(self._before_the_marks)
        if self._pass_on_speech(now_us) or self.outputs.reports:
            return now_us
        wake_us = self.dispatcher.wake_us
        self.is_held_up = wake_us is not None and wake_us <= now_us + RETRY_US
        if self.is_held_up:
            up_to_us = min(self.dispatcher.awaited_us or now_us, now_us)
            for source, lane in self._on_request:
                if not lane.far or self.dispatcher.waits_for(lane):
                    source.hurry(up_to_us)
        return earliest(wake_us, self.outputs.due_us, *(s.due_us for s in self.sources))

    def _show_own_lamp(self, seat: Seat) -> None:
        """Answers a move on its own seat's lamp, which then need not wait for every other view.

        A class's marks must wait for the disk, and nothing may change ahead of a cue.
        """
        match = self.session.running
        if match is None or match.setup.supervised or match.cues or self.session.overlay:
            return
        if self.outputs.has_a_live_lamp(seat) and seat in match.setup.people:
            self.outputs.show_lamp(seat, match.state.view(seat).lamp)

    def _holds_marks_back(self, now_us: int) -> bool:
        """Nothing new is shown until a class's marks are on the disk. Play goes on meanwhile."""
        return self._saving is not None and now_us < self._saving_until_us

    def _pass_on_speech(self, now_us: int) -> bool:
        """Tells the game when the speaker's voice begins and ends. Returns whether it had to."""
        speaker = self.outputs.speaker
        if not (speaker and speaker.speech_reports):
            return False
        for report in speaker.speech_reports if self.session.running else ():
            self.dispatcher.submit(report, HOST, now_us)
        speaker.speech_reports.clear()
        return True
