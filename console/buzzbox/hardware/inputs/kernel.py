"""Reads GPIO keys through `gpiod`. The kernel stamps each edge in its interrupt handler."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

import gpiod
from gpiod.line import Bias, Clock, Direction, Value
from gpiod.line import Edge as Detect

from buzzbox.core.edges import KERNEL_STAMPED, Batch, Edge, Switch
from buzzbox.errors import ALREADY_RUNNING, PartError, join_group
from buzzbox.hardware.event_loop import EventLoop
from buzzbox.hardware.inputs.source import Source
from buzzbox_engines.events import MS
from buzzbox_engines.words import listed, say

DEVICES = Path("/dev")
PI_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")  # their numbers move; labels stay
CONSUMER = "buzzbox"
HOW_TO_FREE = {
    CONSUMER: ALREADY_RUNNING,
    "spi": "Switch SPI off with `sudo raspi-config nonint do_spi 1`, and reboot.",
    "onewire": "Switch 1-Wire off with `sudo raspi-config nonint do_onewire 1`, and reboot.",
}
BUFFER_EVENTS = 1024  # the most that the kernel allows
# Each line has an interrupt thread of its own, so lines can reach the buffer out of stamp order.
HOLD_BACK_US = 4 * MS


def find_chip(label: str | None) -> str:
    """Returns the path of the GPIO chip with this label, or with none, of a Raspberry Pi's."""
    labels, forbidden = {}, None
    for path in sorted(DEVICES.glob("gpiochip*")):
        try:
            with gpiod.Chip(str(path)) as chip:
                labels[chip.get_info().label] = str(path)
        except PermissionError:
            forbidden = path
        except OSError:
            continue
    for wanted in [label] if label else PI_CHIPS:
        if wanted in labels:
            return labels[wanted]
    if forbidden:
        raise PartError(f"no permission to open {forbidden}.", join_group("gpio"))
    if not labels:
        fix = "Run it on a Raspberry Pi. Or try it here, with `buzzbox --virtual`."
        raise PartError(f"this machine has no GPIO chip (no {DEVICES}/gpiochip*).", fix)
    wanted = f"is labelled {label!r}" if label else "is a Raspberry Pi's"
    raise PartError(f"no GPIO chip {wanted}.", f"Set [input] chip to one of: {listed(labels)}.")


class KernelKeys(Source):
    """Reads keys on GPIO pins, with the kernel's own stamps. It is the fairest GPIO source."""

    def __init__(self, pins: Mapping[int, Switch], chip_label: str | None, now_us: int) -> None:
        self.name = say("GPIO keys")
        self.switches = pins.values()
        self.bound = KERNEL_STAMPED
        self._pins = pins
        self._request = _request_lines(find_chip(chip_label), tuple(pins))
        self._global_seqno = 0
        self._line_seqnos = dict.fromkeys(pins, 0)
        self._held_at_start = [edge for edge in self._levels(now_us) if edge.closed]

    def read(self, now_us: int) -> Batch:
        edges, self._held_at_start, lost = self._held_at_start, [], False
        while self._request.wait_edge_events(0):
            events = self._request.read_edge_events(BUFFER_EVENTS)
            for event in events:
                lost |= self._follows_a_loss(event, full=len(events) == BUFFER_EVENTS)
                closed = event.event_type is gpiod.EdgeEvent.Type.FALLING_EDGE
                switch = self._pins[event.line_offset]
                edges.append(Edge(event.timestamp_ns // 1000, switch, closed))
            if len(events) < BUFFER_EVENTS:
                break
        if lost:  # a key's last edge may be among those dropped
            edges += self._levels(max(now_us, *(edge.at_us for edge in edges)))
        return Batch(edges, now_us - HOLD_BACK_US, self.bound, lost)

    def watch(self, loop: EventLoop, wake: Callable[[], None]) -> None:
        loop.add_reader(self._request.fd, wake)

    def close(self) -> None:
        self._request.release()

    def _follows_a_loss(self, event: gpiod.EdgeEvent, *, full: bool) -> bool:
        """Tells whether the kernel dropped any events before this one.

        A full buffer drops its oldest events, and may take another line's only press. That shows
        only in the global number. But bounce that is merged into one event skips that number too,
        harmlessly, so it counts only when the buffer was full.
        """
        line_gap = event.line_seqno > self._line_seqnos[event.line_offset] + 1
        global_gap = event.global_seqno > self._global_seqno + 1
        self._line_seqnos[event.line_offset] = event.line_seqno
        self._global_seqno = max(self._global_seqno, event.global_seqno)
        return line_gap or (full and global_gap)

    def _levels(self, at_us: int) -> list[Edge]:
        levels = zip(self._pins.values(), self._request.get_values(list(self._pins)), strict=True)
        return [Edge(at_us, switch, level is Value.INACTIVE) for switch, level in levels]


def _request_lines(path: str, pins: tuple[int, ...]) -> gpiod.LineRequest:
    # No debounce period: the kernel's would stamp the last bounce, and punish a worn switch.
    settings = gpiod.LineSettings(
        direction=Direction.INPUT,
        edge_detection=Detect.BOTH,
        bias=Bias.PULL_UP,
        event_clock=Clock.MONOTONIC,
    )
    with gpiod.Chip(path) as chip:
        check_free(chip, pins)
        try:
            return chip.request_lines({pins: settings}, CONSUMER, BUFFER_EVENTS)
        except OSError as error:
            problem = f"{path} refused {listed(f'GPIO{pin}' for pin in pins)}: {error.strerror}."
            raise PartError(problem, "Switch off SPI or 1-Wire if it has one of them.") from None


def check_free(chip: gpiod.Chip, pins: Iterable[int]) -> None:
    """Raises `PartError` if the chip lacks one of these pins, or something else is using it."""
    for pin in pins:
        if pin >= (count := chip.get_info().num_lines):
            raise PartError(f"the GPIO chip has no GPIO{pin}.", f"It ends at GPIO{count - 1}.")
        if (line := chip.get_line_info(pin)).used:
            owner = line.consumer or "the kernel"
            fixes = (fix for start, fix in HOW_TO_FREE.items() if owner.startswith(start))
            fix = next(fixes, "Stop that, or use another pin.")
            raise PartError(f"GPIO{pin} is in use by {owner}.", fix)
