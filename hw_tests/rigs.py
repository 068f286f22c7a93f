"""Closes real keys for the tests, through jumper wires on a Pi, gpio-sim lines or uinput."""

import os
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

SIM_LABEL = "pinctrl-bcm2711"  # so that Buzzbox finds it just as it finds a Pi's
BUZZ_CODES, ENCODER_CODES = range(704, 724), range(288, 300)
EV_ABS, HAT0X = 3, 16


@contextmanager
def simulated_chip():
    """Gives the sysfs folder that has a folder for each line."""
    chip = Path("/sys/kernel/config/gpio-sim/buzzbox")
    bank = chip / "bank"
    bank.mkdir(parents=True)
    (bank / "num_lines").write_text("28")
    (bank / "label").write_text(SIM_LABEL)
    (chip / "live").write_text("1")
    names = (path.read_text().strip() for path in (chip / "dev_name", bank / "chip_name"))
    try:
        yield Path("/sys/devices/platform", *names)
    finally:
        (chip / "live").write_text("0")
        bank.rmdir()
        chip.rmdir()


@contextmanager
def simulated_keys(lines, pins):
    with ExitStack() as files:
        pulls = {pin: os.open(lines / f"sim_gpio{pin}/pull", os.O_WRONLY) for pin in pins}
        for pull in pulls.values():
            files.callback(os.close, pull)
            os.pwrite(pull, b"pull-up", 0)
        yield lambda pin, closed: os.pwrite(pulls[pin], b"pull-down" if closed else b"pull-up", 0)


@contextmanager
def jumpered_keys(jumpers):
    """`jumpers` maps each key's pin to the pin that is wired to it."""
    from buzzbox.setup.checks import pin_as_a_key

    with ExitStack() as lines:
        keys = {pin: lines.enter_context(pin_as_a_key(None, out)) for pin, out in jumpers.items()}
        yield lambda pin, closed: keys[pin](closed)


class UinputPad:
    """Makes a USB device that the kernel cannot tell from the real one, but for its lamps."""

    def __init__(self, kind, port="usb-test-1"):
        from evdev import AbsInfo, UInput, ecodes

        from buzzbox.hardware.inputs.usb import usb_devices

        ids, codes = {
            "buzz": ((0x054C, 0x1000), BUZZ_CODES),
            "encoder": ((0x0079, 0x0006), ENCODER_CODES),
            "other": ((0x1234, 0x0001), range(1, 128)),
        }[kind]
        hat = (HAT0X, AbsInfo(0, -1, 1, 0, 0, 0))
        axes = {EV_ABS: [hat]} if kind == "other" else {}
        self._key = ecodes.EV_KEY
        self._device = UInput({self._key: codes, **axes}, kind, *ids, phys=f"{port}/input0")
        while not any(found.port == port for found in usb_devices()):
            time.sleep(0.01)

    def report(self, changes):
        for code, down in changes.items():
            self._device.write(self._key, code, int(down))
        self._device.syn()

    def move_hat(self, to):
        self._device.write(EV_ABS, HAT0X, to)
        self._device.syn()

    def typed(self):
        """Returns the events that another program, such as a console, has been given."""
        return list(iter(self._device.device.read_one, None))

    def unplug(self):
        self._device.close()
