"""Finds USB pads and encoders through sysfs, which is quick and needs no permission."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from buzzbox.config.devices import Kind

INPUT_CLASS = Path("/sys/class/input")
KINDS: dict[str, Kind] = {"054c:0002": "buzz", "054c:1000": "buzz", "0079:0006": "encoder"}


class UsbDevice(NamedTuple):
    """Describes a set of USB buzzers that is plugged in."""

    kind: Kind
    port: str  # the only thing that tells two of a kind apart
    event: str

    @property
    def node(self) -> Path:
        return Path("/dev/input") / self.event

    def lamp_file(self, pad: int) -> Path | None:
        leds = INPUT_CLASS / self.event / "device/device/leds"
        return next(leds.glob(f"*::buzz{pad}/brightness"), None)


def usb_devices() -> Iterator[UsbDevice]:
    for folder in sorted(INPUT_CLASS.glob("event*")):
        try:
            vendor, product, phys = (
                (folder / "device" / name).read_text().strip()
                for name in ("id/vendor", "id/product", "phys")
            )
        except OSError:  # unplugged just now
            continue
        if kind := KINDS.get(f"{vendor}:{product}"):
            yield UsbDevice(kind, phys.removesuffix("/input0"), folder.name)
