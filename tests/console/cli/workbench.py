"""A Pi made of fakes, in virtual time, with a maker who does as the commands ask."""

import re
from heapq import heappop, heappush

from buzzbox.hardware.virtual.box import VirtualClock
from buzzbox.hardware.virtual.fakes import FakePanel, MockPins, fake_buses
from buzzbox.setup import checks, interactive, learn
from buzzbox_engines.events import MS
from tests.console.inputs.fake_chip import FakeChip, install
from tests.console.inputs.fake_usb import FakeUsb
from tests.console.inputs.pico.on_a_pty import UsbPorts
from tests.voices import stand_in_voices


class Workbench:
    def __init__(self, monkeypatch, folder, parts):
        self.clock, self.pins, self.panels = VirtualClock(), MockPins(), {}
        self.chip = install(monkeypatch, folder, FakeChip())
        self.usb = FakeUsb(monkeypatch, folder)
        self.serial = UsbPorts(monkeypatch, folder)
        stand_in_voices(monkeypatch, folder)
        self.buses = folder / "buses"
        self.said, self._reactions, self._plans, self._typed = [], [], [], []
        self.answer = lambda question: True
        parts.enter_context(fake_buses(self.panels))
        monkeypatch.setattr("buzzbox.hardware.outputs.panel.BUSES", self.buses)
        monkeypatch.setattr("buzzbox.hardware.loop.monotonic_us", self.clock)
        monkeypatch.setattr("buzzbox.hardware.gpio.open_factory", lambda settings: self.pins)
        monkeypatch.setattr(checks.KeyListener, "pause", lambda _: self._pass_time())
        monkeypatch.setattr(interactive, "confirm", lambda question: self.answer(question))
        for module in (learn, interactive):
            monkeypatch.setattr(module, "typed_line", self._typed_line)
            monkeypatch.setattr(module, "tell", self._hear)

    def fit_panel(self, bus=1, address=0x3C):
        self.panels[bus, address] = FakePanel("ssd1306")
        return self.panels[bus, address]

    def set_speed(self, hertz):
        (self.buses / "i2c-1/of_node").mkdir(parents=True)
        (self.buses / "i2c-1/of_node/clock-frequency").write_bytes(hertz.to_bytes(4))

    def when(self, words, do):
        self._reactions.append((words, do))

    def press(self, pin, *toggles_ms):
        for place, after_ms in enumerate(toggles_ms or (100, 200)):
            self._plan(after_ms, lambda at_us, low=place % 2 == 0: self.chip.edge(pin, at_us, low))

    def press_usb(self, device, code):
        self._plan(100, lambda at_us: device.report({code: 1}, at_us))
        self._plan(200, lambda at_us: device.report({code: 0}, at_us))

    def move_usb(self, device, axis, there, back):
        self._plan(100, lambda at_us: device.move(axis, there, at_us))
        self._plan(200, lambda at_us: device.move(axis, back, at_us))

    def enter(self, after_ms=100, line=""):
        self._plan(after_ms, lambda at_us: self._typed.append(line))

    def _typed_line(self, wait):
        return self._typed.pop() if self._typed else None

    def _plan(self, after_ms, do):
        heappush(self._plans, (self.clock.now_us + round(after_ms * MS), id(do), do))

    def _hear(self, words):
        self.said.append(words)
        for reaction in self._reactions:
            if re.search(reaction[0], words):
                self._reactions.remove(reaction)
                reaction[1]()
                return

    def _pass_time(self):
        self.clock.now_us += 5 * MS
        while self._plans and self._plans[0][0] <= self.clock.now_us:
            at_us, _, do = heappop(self._plans)
            do(at_us)
