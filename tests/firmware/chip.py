"""Stand-ins for the chip's side of MicroPython: `machine`, `rp2`, `uctypes`, `os` and `time`.

They run under CPython and MicroPython alike. The PIO program is not run here: `Chip.sample`
does what `real/test_program.py` shows it to do.
"""

TICKS_MASK = (1 << 30) - 1
KEYS_MASK = (1 << 23) - 1
WATCHDOG_CLEAR = {"RP2040": 0x4005_B000, "RP2350": 0x400D_B000}
DMA_DEFAULTS = {
    "enable": True,
    "high_pri": False,
    "inc_read": True,
    "inc_write": True,
    "ring_size": 0,
    "ring_sel": False,
    "treq_sel": 0x3F,
}


class Namespace:
    def __init__(self, **names):
        for name, value in names.items():
            setattr(self, name, value)


class Reset(BaseException):
    """Raised by `machine.reset`, which never returns."""


def ticks_diff(later, earlier):
    difference = (later - earlier) & TICKS_MASK
    return difference - TICKS_MASK - 1 if difference >> 29 else difference


class Channel:
    """A DMA channel. Only one that is paced by the state machine moves any data."""

    def __init__(self, chip):
        self._chip = chip
        self.channel = len(chip.channels)
        self.busy = False
        self.words_left = 0
        chip.channels.append(self)

    def pack_ctrl(self, **fields):
        ctrl = dict(DMA_DEFAULTS, chain_to=self.channel)
        assert all(name in ctrl for name in fields)
        ctrl.update(fields)
        return ctrl

    def config(self, read, write, count, ctrl, trigger=False):
        assert count < 1 << 28, "on the RP2350 the top four bits select a mode"
        self.read, self.write, self.reload, self.ctrl = read, write, count, ctrl
        if trigger:
            self.trigger()

    @property
    def count(self):
        self._chip.catch_up()
        return self.words_left

    def trigger(self):
        self.busy = self.ctrl["enable"]
        self.words_left = self.reload
        if self.busy and self.ctrl["treq_sel"] == 0x3F:
            self._finish()

    def carry(self, word):
        ctrl = self.ctrl
        self._chip.words[self.write] = word
        wrap = (1 << ctrl["ring_size"]) - 1 if ctrl["ring_sel"] else TICKS_MASK
        self.write = self.write & ~wrap | (self.write + 4) & wrap
        self.words_left -= 1
        if not self.words_left:
            self._finish()

    def active(self, on):
        assert not on
        assert not any(channel.ctrl["enable"] for channel in self._chip.channels), "RP2350-E5"
        self.busy = False

    def close(self):
        pass

    def _finish(self):
        self.busy = False
        self.words_left = 0
        if self.ctrl["chain_to"] != self.channel:
            self._chip.channels[self.ctrl["chain_to"]].trigger()


class Chip:
    """A subclass supplies `ticks_us` and `ticks_ms`. The chip itself serves as `mem32`."""

    def __init__(self, board_id, boot_id, model="RP2040", system_hz=125_000_000):
        self.board_id, self.boot_id, self.model = board_id, boot_id, model
        self.system_hz = system_hz
        self.channels = []
        self.words = {}
        self.pulled_up = set()
        self.sampling = False
        self.fifo_words = 0
        self.pins = 0
        self.watchdog_ms = None

    def sample(self, count, pins):
        if pins & KEYS_MASK != self.pins:
            self.pins = pins & KEYS_MASK
            self._push(self.pins)
            self._push(count & TICKS_MASK)

    def catch_up(self):
        """Called whenever the firmware looks at the DMA's progress."""

    def feed(self):
        """Called once a turn, by the main loop."""

    def sleep_ms(self, _):
        pass

    def activate(self, on):
        self.sampling = bool(on)
        if on:
            self.started_at = self.ticks_us()
            self._push(self.pins)
            self._push(0)

    def state_machine(self, number, program, freq, in_base):
        assert number == 0
        self.program, self.pio_hz, self.in_base = program, freq, in_base
        return Namespace(active=self.activate, rx_fifo=lambda: self.fifo_words)

    def addressof(self, buffer):
        start = 0x2000_9A30  # aligned as the heap is, to 16 bytes only
        self.heap = range(start, start + len(buffer))
        return start

    def asm_pio(self, **_):
        return lambda source: source

    def dma(self):
        return Channel(self)

    def __getitem__(self, address):
        assert self.heap.start <= address < self.heap.stop
        return self.words[address]

    def __setitem__(self, address, value):
        assert (address, value) == (WATCHDOG_CLEAR[self.model], 1 << 30)
        self.watchdog_ms = None

    def modules(self):
        chip = self

        class Pin:
            IN, PULL_UP = 0, 1

            def __init__(self, number, mode, pull):
                assert (mode, pull) == (Pin.IN, Pin.PULL_UP)
                self.number = number
                chip.pulled_up.add(number)

        return {
            "machine": Namespace(
                Pin=Pin,
                WDT=self._start_watchdog,
                freq=self._freq,
                mem32=self,
                reset=self._reset,
                unique_id=lambda: bytes.fromhex(self.board_id),
            ),
            "os": Namespace(
                uname=lambda: Namespace(machine="Raspberry Pi Pico with " + self.model),
                urandom=lambda size: self.boot_id.to_bytes(size, "big"),
            ),
            "rp2": Namespace(
                DMA=self.dma,
                PIO=Namespace(SHIFT_LEFT=0, SHIFT_RIGHT=1, JOIN_RX=2),
                StateMachine=self.state_machine,
                asm_pio=self.asm_pio,
            ),
            "time": Namespace(
                sleep_ms=self.sleep_ms,
                ticks_add=lambda ticks, delta: (ticks + delta) & TICKS_MASK,
                ticks_diff=ticks_diff,
                ticks_ms=self.ticks_ms,
                ticks_us=self.ticks_us,
            ),
            "uctypes": Namespace(addressof=self.addressof),
        }

    def _push(self, word):
        for channel in self.channels:
            if channel.busy and channel.ctrl["treq_sel"] == 4:
                channel.carry(word)
                return
        self.fifo_words = min(8, self.fifo_words + 1)

    def _freq(self, hz=None):
        self.system_hz = hz or self.system_hz
        return self.system_hz

    def _start_watchdog(self, timeout):
        assert timeout <= 8388, "the most that the RP2040 can count"
        self.watchdog_ms = timeout
        return self

    def _reset(self):
        raise Reset
