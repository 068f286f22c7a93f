"""Stands in for a kernel's GPIO chip: one shared buffer, its numbering, and a real descriptor."""

import os
from collections import deque
from contextlib import nullcontext
from types import SimpleNamespace

import gpiod
from gpiod.line import Direction, Value


class FakeChip:
    def __init__(self, label="pinctrl-bcm2711"):
        self.label, self.owners, self.low = label, {}, set()
        self.pins, self.settings, self.released = (), None, False
        self.outputs = {}  # the settings with which each was claimed
        self.on_output = lambda pin, value: None
        self._events, self._seqnos = deque(), {}

    def __enter__(self):
        return self

    def __exit__(self, *_):
        return False

    def get_info(self):
        return SimpleNamespace(label=self.label, num_lines=28)

    def get_line_info(self, pin):
        return SimpleNamespace(used=pin in self.owners, consumer=self.owners.get(pin, ""))

    def request_lines(self, config, consumer=None, event_buffer_size=None):
        [(pins, settings)] = config.items()
        if settings.direction is Direction.OUTPUT:
            self.outputs[pins] = settings
            return nullcontext(SimpleNamespace(set_value=self.on_output))
        self.pins, self.settings, self.released = pins, settings, False
        self._events = deque(maxlen=event_buffer_size or 16 * len(self.pins))
        self._seqnos = {}
        self.fd, self._bell = os.pipe()
        return self

    def edge(self, pin, at_us, low, merged=0):
        """`merged` more edges came before the interrupt thread ran."""
        self.low = self.low | {pin} if low else self.low - {pin}
        if pin not in self.pins or self.released:
            return
        self._seqnos[pin] = self._seqnos.get(pin, 0) + 1
        self._seqnos["all"] = self._seqnos.get("all", 0) + 1 + merged
        kind = gpiod.EdgeEvent.Type.FALLING_EDGE if low else gpiod.EdgeEvent.Type.RISING_EDGE
        if not self._events:
            os.write(self._bell, b"!")
        self._events.append(
            gpiod.EdgeEvent(kind.value, at_us * 1000, pin, self._seqnos["all"], self._seqnos[pin])
        )

    def wait_edge_events(self, timeout=None):
        return bool(self._events)

    def read_edge_events(self, max_events=None):
        events = [self._events.popleft() for _ in range(min(max_events or 64, len(self._events)))]
        if not self._events:
            os.read(self.fd, 1)
        return events

    def get_values(self, pins):
        return [Value.INACTIVE if pin in self.low else Value.ACTIVE for pin in pins]

    def release(self):
        self.released = True
        os.close(self.fd)
        os.close(self._bell)


def install(monkeypatch, folder, *chips):
    for number in range(len(chips)):
        (folder / f"gpiochip{number}").touch()
    monkeypatch.setattr("buzzbox.hardware.inputs.kernel.DEVICES", folder)
    monkeypatch.setattr(gpiod, "Chip", lambda path: chips[int(path[-1])])
    return chips[-1] if chips else None
