"""Opens each part of a box in turn, and goes on past those that fail."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from buzzbox.core.capabilities import Output
from buzzbox.core.edges import Edge, Switch
from buzzbox.core.hum import hum_hertz
from buzzbox.errors import ALREADY_RUNNING, PORT_BUSY, PartError
from buzzbox.hardware.i2c import CONFIG_TXT, I2C_FAST, speed_hz, wire_of
from buzzbox.hardware.inputs.pico.board import Board
from buzzbox.hardware.inputs.source import Source
from buzzbox.hardware.outputs.outputs import Lamp
from buzzbox.hardware.outputs.panel import Panel
from buzzbox.hardware.outputs.piezo import Piezo
from buzzbox.hardware.wiring import Hardware
from buzzbox.setup.boards import board_findings
from buzzbox.setup.findings import Finding
from buzzbox.setup.listener import Listener
from buzzbox.setup.wording import counted
from buzzbox_engines.events import MS, Seat

Part = TypeVar("Part")

FAST_HZ = 400_000
WATCH_US = 400 * MS
RESTLESS_EDGES = 20
USE_GPIOD = 'Under [input], set `driver = "gpiod"`.'
HUM_CURE = (
    "Fit a 4.7 kohm pull-up resistor from its pin to 3V3, and a 10 nF capacitor from its pin to "
    "ground. Use a shorter cable or a twisted pair, and keep it away from mains leads."
)
LAMP_RULE = (
    "Put this line in /etc/udev/rules.d/60-buzzbox.rules, and plug the pads in again: "
    '`ACTION=="add", SUBSYSTEM=="leds", KERNEL=="*::buzz?", '
    'RUN+="/bin/chgrp input /sys%p/brightness", RUN+="/bin/chmod g+w /sys%p/brightness"`'
)


class Checkup:
    """Afterwards it holds the parts that work, open, for the tests that need a person."""

    def __init__(self, hardware: Hardware) -> None:
        self.hardware = hardware
        self.sources: list[Source] = []
        self.lamps: dict[Seat, Lamp] = {}
        self.panels: dict[Seat, Panel] = {}
        self.piezo: Piezo | None = None
        self.findings: list[Finding] = []
        self._check_keys()
        if not any(finding.fix in (ALREADY_RUNNING, PORT_BUSY) for finding in self.findings):
            self._check_outputs()  # or this would wipe that one's panels
        self.findings += self._idle_keys()

    def _opened(self, check: str, open_part: Callable[[], Part], fine: object) -> Part | None:
        try:
            part = open_part()
        except PartError as error:
            self.findings.append(Finding(check, "fault", error.problem, error.fix))
            return None
        self.findings.append(
            Finding(check, "ok", fine(part) if callable(fine) else f"{fine} opens.")
        )
        return part

    def _check_keys(self) -> None:
        hardware, config = self.hardware, self.hardware.config
        openers: list[tuple[str, Callable[[], Source]]]
        openers = [("keys", hardware.gpio_keys)] if config.key_pins else []
        openers += [("usb", partial(hardware.pads, place)) for place in config.usb_places]
        openers += [("pico", partial(hardware.board, place)) for place in config.board_places]
        for check, open_source in openers:
            if source := self._opened(check, open_source, _described):
                self.sources.append(source)
                self.findings += board_findings(source) if isinstance(source, Board) else []
                if source.caveat:
                    fix = LAMP_RULE if check == "usb" else USE_GPIOD
                    self.findings.append(Finding(check, "warning", source.caveat, fix))

    def _check_outputs(self) -> None:
        hardware, config = self.hardware, self.hardware.config
        self.lamps |= hardware.pad_lamps
        for viewer in config.lamp_pins:
            name = Output("lamp", viewer).name
            if lamp := self._opened("lamp", partial(hardware.lamp, viewer), name):
                self.lamps[viewer] = lamp
        if config.table.piezo is not None:
            self.piezo = self._opened("piezo", partial(hardware.piezo, config.table.piezo), "Piezo")
        for viewer in config.oleds:
            name = Output("screen", viewer).name
            if panel := self._opened("panel", partial(hardware.panel, viewer), name):
                self.panels[viewer] = panel
        if not config.oleds and config.board_places:
            self.findings.append(Finding("panel", "ok", "The terminal is the table's screen."))
        elif not config.oleds:
            fix = "Add `oled = {}` under [table], for one at 0x3c on bus 1."
            detail = "No OLED will show the lobby, so it needs a terminal."
            self.findings.append(Finding("panel", "warning", detail, fix))
        for wire in sorted({wire_of(oled.bus) for oled in config.oleds.values()}):
            if hertz := speed_hz(wire):
                self.findings.append(_speed(wire, hertz))

    def _idle_keys(self) -> Iterator[Finding]:
        """Nobody is playing, so every key should be open and still."""
        seen: dict[Switch, list[Edge]] = {}
        outages = set()
        for _, batch in Listener(self.sources, self.hardware.clock).batches(WATCH_US):
            outages |= {str(batch.outage)} if batch.outage else set()
            for edge in batch.edges:
                seen.setdefault(edge.switch, []).append(edge)
        for outage in sorted(outages):
            yield Finding("cable", "fault", f"{outage}.", "Try another USB cable, with no hub.")
        stuck = [switch for switch, edges in seen.items() if all(edge.closed for edge in edges)]
        humming = {switch: hertz for switch, edges in seen.items() if (hertz := hum_hertz(edges))}
        restless = {switch for switch, edges in seen.items() if len(edges) > RESTLESS_EDGES}
        for switch in sorted(stuck):
            fix = (
                "Let go of it, or look for a short. A button needs its normally open (NO) contact."
            )
            yield Finding("stuck keys", "fault", f"{switch.name} is closed all the time.", fix)
        for switch, hertz in sorted(humming.items()):
            yield hum_finding("stuck keys", switch, hertz)
        for switch in sorted(restless - humming.keys()):
            fix = "Look for a loose wire. A long one may need a 4.7 kohm pull-up to 3V3."
            yield Finding("stuck keys", "fault", f"{switch.name} chatters by itself.", fix)
        if self.sources and not (stuck or humming or restless or outages):
            yield Finding("stuck keys", "ok", "Every key is open.")


def hum_finding(check: str, switch: Switch, hertz: int) -> Finding:
    detail = f"{switch.name} chatters at {hertz} Hz: its cable is picking up mains hum."
    return Finding(check, "fault", detail, HUM_CURE)


def _described(source: Source) -> str:
    keys = counted(len(source.switches), "key")
    return f"{source.name}: {keys}, stamped within {source.bound.error_us} us."


def _speed(wire: int, hertz: int) -> Finding:
    detail = f"I2C bus {wire} runs at {hertz // 1000} kHz."
    if hertz >= FAST_HZ:
        return Finding("i2c speed", "ok", detail)
    fix = f"Panels will lag. Add `{I2C_FAST}` to {CONFIG_TXT}, and reboot."
    return Finding("i2c speed", "warning", detail, fix)
