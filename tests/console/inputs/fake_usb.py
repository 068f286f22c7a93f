"""Stands in for sysfs and python-evdev, which needs a compiler. hw_tests/ has the real ones."""

import errno
import fcntl
import os
import shutil
import sys
from collections import deque
from types import SimpleNamespace

from buzzbox.hardware.loop import monotonic_us

BUZZ, ENCODER = ("054c", "1000"), ("0079", "0006")
KEYBOARD, GAMEPAD, BUTTON = ("046d", "c31c"), ("045e", "028e"), ("1234", "0001")
KEYS = {BUZZ: range(704, 724), ENCODER: range(288, 300), GAMEPAD: range(304, 319)}
# The least, the greatest and the resting value of a stick, a trigger and a hat.
AXES = {GAMEPAD: {0: (-32768, 32767, 0), 2: (0, 255, 0), 16: (-1, 1, 0)}}


def bitmap(bits):
    number = sum(1 << bit for bit in bits)
    words = range(max(bits, default=0) // 64, -1, -1)
    return " ".join(f"{(number >> 64 * word) % 2**64:x}" for word in words)


class FakeUsb:
    def __init__(self, monkeypatch, folder):
        self.folder, self.devices = folder / "input", {}
        self.folder.mkdir()
        monkeypatch.setattr("buzzbox.hardware.inputs.usb.INPUT_CLASS", self.folder)
        monkeypatch.setattr(
            "buzzbox.hardware.inputs.pads.fcntl",
            SimpleNamespace(**vars(fcntl) | {"ioctl": lambda *_: 0}),
        )
        module = SimpleNamespace(InputDevice=lambda node: self.devices[node.name].open())
        monkeypatch.setitem(sys.modules, "evdev", module)

    def plug(self, ids, port="usb-1.1", keys=None, interface=0, interval="8ms"):
        name = f"event{len(self.devices)}"
        files = {"id/vendor": ids[0], "id/product": ids[1], "id/bustype": "0003"}
        files |= {"phys": f"{port}/input{interface}", "name": "Acme", "properties": "0"}
        files["capabilities/key"] = bitmap(keys or KEYS.get(ids, range(1, 128)))
        files["capabilities/abs"] = bitmap(AXES.get(ids, ()))
        files["device/ep_81/interval"] = interval
        if ids == BUZZ:
            files |= {f"device/leds/0003:054C.0001::buzz{n}/brightness": "?" for n in range(1, 5)}
        for path, text in files.items():
            (self.folder / name / "device" / path).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name / "device" / path).write_text(text + "\n")
        self.devices[name] = FakeDevice(self.folder / name, AXES.get(ids, {}))
        return self.devices[name]


class FakeDevice:
    def __init__(self, folder, axes):
        self.axes, self.grabbed = dict(axes), False
        self.folder, self.down, self.fd, self.forbidden = folder, set(), None, False
        self._events = deque()

    def open(self):
        if self.forbidden:
            raise PermissionError(errno.EACCES, "Permission denied")
        self.fd, self._bell = os.pipe()
        return self

    def report(self, changes, at_us=None):
        for code, down in changes.items():
            self.down = self.down | {code} if down else self.down - {code}
            self._queue(1, code, down, at_us or monotonic_us())

    def move(self, axis, value, at_us=None):
        self.axes[axis] = (*self.axes[axis][:2], value)
        self._queue(3, axis, value, at_us or monotonic_us())

    def absinfo(self, axis):
        low, high, value = self.axes[axis]
        return SimpleNamespace(min=low, max=high, value=value)

    def grab(self):
        if self.grabbed:
            raise OSError(errno.EBUSY, "Device or resource busy")
        self.grabbed = True

    def ungrab(self):
        self.grabbed = False

    def overflow(self):
        while self._events:
            self.read_one()
        self._queue(0, 3, 0, 0)

    def unplug(self):
        shutil.rmtree(self.folder)

    def lamps(self):
        return [path.read_text() for path in sorted(self.folder.rglob("brightness"))]

    def _queue(self, kind, code, value, at_us):
        if self.fd is not None:
            sec, usec = divmod(at_us, 1_000_000)
            self._events.append(
                SimpleNamespace(type=kind, code=code, value=value, sec=sec, usec=usec)
            )
            os.write(self._bell, b"!")

    def read_one(self):
        if not self.folder.exists():
            raise OSError(errno.ENODEV, "No such device")
        return os.read(self.fd, 1) and self._events.popleft() if self._events else None

    def active_keys(self):
        return list(self.down)

    def close(self):
        os.close(self.fd)
        os.close(self._bell)
        self.fd, self.grabbed = None, False
