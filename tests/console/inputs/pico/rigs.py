"""The real firmware and the real host code, joined by a cable in virtual time."""

from collections import deque

from buzzbox.config.schema import TimingConfig
from buzzbox.core.capabilities import CUE_LAMP, TABLE_SCREEN, Capabilities
from buzzbox.core.edges import Switch
from buzzbox.core.lane import earliest
from buzzbox.errors import PartError
from buzzbox.hardware.inputs.pico.board import Board
from buzzbox.hardware.outputs.outputs import Outputs
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.hardware.virtual.box import VirtualClock
from buzzbox.render.frame import frame
from buzzbox_engines.events import MS, SECOND, TABLE, Key
from buzzbox_engines.words import plain
from tests.boxes import session_of
from tests.firmware.simulated import SimulatedBoard
from tests.playing import Told, words_in


class Way:
    """One direction of a cable. Bytes keep their order, whatever their delays."""

    def __init__(self):
        self.delay_us, self.alter, self.queue = lambda: 300, lambda data: data, deque()

    def send(self, data, now_us):
        if data:
            last_us = self.queue[-1][0] if self.queue else 0
            self.queue.append((max(now_us + self.delay_us(), last_us), self.alter(data)))

    def arrived(self, now_us):
        data = b""
        while self.queue and self.queue[0][0] <= now_us:
            data += self.queue.popleft()[1]
        return data

    @property
    def due_us(self):
        return self.queue[0][0] if self.queue else None


class Pico:
    """A board with its cable and its `source`. Seat n's key is on GPn."""

    def __init__(self, clock, seats, name="Pico", tick_us=10 * MS, **board):
        self.board, self.up, self.down = SimulatedBoard(**board), Way(), Way()
        self.plugged_in, self.connected, self.received = True, False, b""
        self._clock, self._tick_us, self._next_tick_us = clock, tick_us, 0
        pins = {seat: Switch(seat, Key.A) for seat in seats}
        self.source = Board(plain(name), pins, self.board.board_id, self, clock)

    def connect(self):
        if not self.plugged_in:
            raise PartError("no Pico was found.", "Plug it in.")
        self.connected, self.received = True, b""
        return True

    def read(self):
        if not self.plugged_in:
            raise OSError("unplugged")
        data, self.received = self.received, b""
        return data

    def write(self, data):
        self.up.send(data, self._clock())

    def close(self):
        self.connected = False

    def work(self, now_us):
        """Returns whether the host would be woken."""
        if (data := self.up.arrived(now_us)) or now_us >= self._next_tick_us:
            self._next_tick_us = now_us + self._tick_us
            self.board.receive(data)
            self.down.send(self.board.run(now_us), now_us)
        self.received += self.down.arrived(now_us)
        return self.connected and (self.received or not self.plugged_in)

    @property
    def due_us(self):
        return earliest(self._next_tick_us, self.up.due_us, self.down.due_us)


class World:
    """The host gets a turn only when it has asked for one, or when bytes have come."""

    def __init__(self, clock, picos, turn):
        self.clock, self.picos, self.turn = clock, picos, turn
        self.turns, self._wake_us = 0, clock()

    def wait(self, ms):
        self._run(self.clock() + round(ms * MS), lambda: False)

    def wait_until(self, done, limit_s=60):
        assert self._run(self.clock() + limit_s * SECOND, done), "it never happened"

    def _run(self, until_us, done):
        while not done():
            next_us = earliest(self._wake_us, *(pico.due_us for pico in self.picos))
            self.clock.now_us = now_us = max(min(next_us, until_us), self.clock())
            if next_us > until_us:
                return False
            woken = [pico for pico in self.picos if pico.work(now_us)]
            if woken or (self._wake_us is not None and self._wake_us <= now_us):
                self.turns, self._wake_us = self.turns + 1, self.turn(now_us)
        return True


class Listening(World):
    """One board and no table. It checks the promise of every watermark."""

    def __init__(self, seats=(1, 2), **board):
        self.pico = Pico(clock := VirtualClock(), seats, **board)
        self.source, self.edges, self.troubles, self.watermark_us = self.pico.source, [], [], 0
        super().__init__(clock, [self.pico], self._read)

    def start(self):
        self.wait_until(lambda: self.source.session and self.source.session.timeline)
        return self

    def _read(self, now_us):
        batch = self.source.read(now_us)
        assert all(edge.at_us >= self.watermark_us for edge in batch.edges)
        assert self.watermark_us <= batch.watermark_us <= now_us
        self.watermark_us = batch.watermark_us
        self.edges += [(edge, batch.bound) for edge in batch.edges]
        self.troubles += [batch] if batch.outage or batch.lost_edges else []
        return self.source.due_us


class PicoTable(World, Told):
    def __init__(self, clock, picos, game="slowest", others=(), tie_us=0, **options):
        sources = [*(pico.source for pico in picos), *others]
        seats = sorted(switch.seat for source in sources for switch in source.switches)
        capabilities = Capabilities(
            dict.fromkeys(seats, 1), False, frozenset({CUE_LAMP, TABLE_SCREEN})
        )
        self.facts, self.lit_us = [], []
        session = session_of(capabilities, game, on_fact=self.facts.append, **options)
        outputs = Outputs({TABLE: lambda lit: lit and self.lit_us.append(clock())}, None, {}, clock)
        self.pipeline = Pipeline(session, sources, outputs, TimingConfig(tie_us), clock)
        super().__init__(clock, picos, self.pipeline.turn)

    def wait_for(self, fact):
        count = len(self.told(fact))
        self.wait_until(lambda: len(self.told(fact)) > count)
        return self.last(fact)

    def wait_for_the_cue(self):
        self.wait_for("cue")
        return self.lit_us[-1]

    def reads(self):
        screen = self.pipeline.display.screens[TABLE]
        frame(screen, strict=True)
        return words_in(screen.view.body)


def press(pico, stamps_us):
    """Each seat's key closes at its true time, and they all open together."""
    pins = 0
    for seat, at_us in sorted(stamps_us.items(), key=lambda pair: pair[1]):
        pico.board.set_keys(at_us, pins := pins | 1 << seat)
    pico.board.set_keys(max(stamps_us.values()) + 60 * MS, 0)


def race(table, pico, after_us):
    cue_us = table.wait_for_the_cue()
    press(pico, {seat: cue_us + 200 * MS + us for seat, us in after_us.items()})
    return table.wait_for("round")
