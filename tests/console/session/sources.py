"""A table whose sources are the test's to delay, silence or break."""

from buzzbox.core.capabilities import CUE_LAMP, TABLE_SCREEN, Capabilities
from buzzbox.core.debounce import Settling
from buzzbox.core.display import Report
from buzzbox.core.edges import Batch, Bound, Edge, Switch
from buzzbox.core.lane import Lane
from buzzbox.session.dispatcher import Dispatcher
from buzzbox_engines.events import MS, SECOND, TABLE, Key, first_seats
from buzzbox_engines.words import plain
from tests.boxes import session_of
from tests.playing import Told, words_in


class Wire:
    """One seat's source. Its edges and its watermark arrive `delay_us` late."""

    def __init__(self, seat, bound):
        self.lane = Lane(
            plain(f"Pad {seat}"), [Switch(seat, key) for key in Key], bound, Settling()
        )
        self.edges, self.delay_us, self.silent, self.drops = [], 0, False, False
        self.shuffle = lambda edges: None

    def read(self, now_us):
        watermark_us = now_us - self.delay_us
        arrived = [edge for edge in self.edges if edge.at_us < watermark_us]
        self.edges = [edge for edge in self.edges if edge.at_us >= watermark_us]
        self.shuffle(arrived)
        dropped, self.drops = self.drops, False
        return Batch(arrived, watermark_us, self.lane.bound, dropped)


class Wired(Told):
    def __init__(self, game, seats, bounds=None, outputs=(CUE_LAMP, TABLE_SCREEN), **options):
        self.facts, self.now_us, self.poll_us = [], 0, 10 * MS
        self.cue_delay_us = dict.fromkeys(outputs, 0)  # None: it never shows
        self.signals, self._answers, self.report_lag_us = [], [], 0
        capabilities = Capabilities(dict.fromkeys(first_seats(seats), 3), False, frozenset(outputs))
        self.session = session_of(capabilities, game, on_fact=self.facts.append, **options)
        bounds = bounds or {}
        self.wires = {seat: Wire(seat, bounds.get(seat, Bound(50))) for seat in capabilities.keys}
        self.dispatcher = Dispatcher(
            self.session, [wire.lane for wire in self.wires.values()], 100, 0
        )
        self.zero_us = self.session.match.zero_us

    def press(self, seat, at_us, for_us=50 * MS, key="A", bounce_us=()):
        stamps_us = [at_us, *(at_us + after_us for after_us in bounce_us), at_us + for_us]
        switch = Switch(seat, Key(key))
        self.wires[seat].edges += [Edge(at, switch, n % 2 == 0) for n, at in enumerate(stamps_us)]

    def wait(self, ms):
        until_us = self.now_us + ms * MS
        self.wait_until(lambda: self.now_us >= until_us)

    def wait_for(self, fact):
        count = len(self.told(fact))
        self.wait_until(lambda: len(self.told(fact)) > count)
        return self.last(fact)

    def wait_for_signal(self):
        """Returns the time at which it will be shown."""
        count = len(self.signals)
        self.wait_until(lambda: len(self.signals) > count)
        return self._answers[-1][1] if self._answers else None

    def wait_until(self, done):
        limit_us = self.now_us + 120 * SECOND
        while not done():
            assert self.now_us < limit_us, f"stuck at: {self.reads()}"
            self.now_us += self.poll_us
            for wire in self.wires.values():
                if not wire.silent:
                    self.dispatcher.feed(wire.lane, wire.read(self.now_us))
            while self._answers and self._answers[0].at_us + self.report_lag_us <= self.now_us:
                self.dispatcher.hear(self._answers.pop(0))
            self.dispatcher.advance(self.now_us)
            for signal in self.dispatcher.display.signals:
                if signal not in self.signals:
                    self._answer(signal)

    def _answer(self, signal):
        self.signals.append(signal)
        if (delay_us := self.cue_delay_us[signal.output]) is not None:
            self._answers.append(Report(signal.output, self.now_us + delay_us, (signal.ticket,)))
            self._answers.sort(key=lambda report: report.at_us)

    def reads(self):
        return words_in(self.dispatcher.display.screens[TABLE].view.body)
