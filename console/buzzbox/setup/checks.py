"""Runs the checks of `buzzbox doctor` that need nobody at the box."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from statistics import median
from typing import TypeVar

from buzzbox.config.devices import CONFIG_TXT
from buzzbox.config.schema import BoxConfig, SeatConfig
from buzzbox.core.capabilities import Output
from buzzbox.core.edges import Batch, Edge, Switch
from buzzbox.core.hum import hum_hertz
from buzzbox.errors import ALREADY_RUNNING, PORT_BUSY, PartError
from buzzbox.hardware.inputs.pico.board import Board
from buzzbox.hardware.inputs.pico.lines import VERSION
from buzzbox.hardware.inputs.source import Source
from buzzbox.hardware.outputs.outputs import Lamp
from buzzbox.hardware.outputs.panel import I2C_FAST, Panel, root_bus, speed_hz
from buzzbox.hardware.outputs.piezo import Piezo
from buzzbox.hardware.outputs.strip import Strip
from buzzbox.hardware.wiring import Clock, Hardware
from buzzbox.setup.lights import check_boot_lines, describe_strip
from buzzbox.setup.speaker import check_speaker
from buzzbox.setup.stdio import Finding, counted
from buzzbox_engines.events import MS, SECOND, Seat

POLL_US = 5 * MS
CATCH_UP_US = 1 * SECOND

Part = TypeVar("Part")

FAST_HZ = 400_000
WATCH_US = 400 * MS
CHATTER_EDGES = 20
USE_GPIOD = 'Under [input], set `driver = "gpiod"`.'
STUCK_FIX = "Let go of it, or look for a short. A button needs its normally open (NO) contact."
HUM_FIX = (
    "Fit a 4.7 kohm pull-up resistor from its pin to 3V3, and a 10 nF capacitor from its pin to "
    "ground. Use a shorter cable or a twisted pair, and keep it away from mains leads."
)
LAMP_RULE = (
    "Put this line in /etc/udev/rules.d/60-buzzbox.rules, and plug the pads in again: "
    '`ACTION=="add", SUBSYSTEM=="leds", KERNEL=="*::buzz?", '
    'RUN+="/bin/chgrp input /sys%p/brightness", RUN+="/bin/chmod g+w /sys%p/brightness"`'
)

SLOW_ROUND_TRIP_US = 10 * MS

JUMPER_PRESSES = 200
JUMPER_TIMEOUT_US = 200 * MS


class KeyListener:
    """Reads the keys while no game is running. It can poll, as edges carry their own stamps."""

    def __init__(self, sources: Sequence[Source], clock: Callable[[], int]) -> None:
        self.sources, self.clock = sources, clock
        self.lost_edges = False
        self._catch_up([source for source in sources if isinstance(source, Board)])

    def batches(self, for_us: int) -> Iterator[tuple[Source, Batch]]:
        """Yields each source's batches for this long, including the empty ones."""
        until_us = self.clock() + for_us
        while self.clock() < until_us:
            self.pause()
            for source in self.sources:
                batch = source.read(self.clock())
                self.lost_edges |= batch.lost_edges or batch.outage is not None
                yield source, batch

    def pause(self) -> None:
        time.sleep(POLL_US / SECOND)

    def _catch_up(self, boards: list[Board]) -> None:
        """Lets boards reconnect. One ends its session while we are busy, which is no fault."""
        since_us = self.clock()
        while not all(board.has_heard_up_to(since_us) for board in boards):
            if self.clock() - since_us > CATCH_UP_US:
                return
            self.pause()
            for board in boards:
                with suppress(PartError):  # `batches` will tell of it
                    board.poll()


class BoxCheck:
    """Opens each part of a box in turn, and goes on past those that fail.

    Afterwards it has the `findings`, and holds the working parts open for the interactive tests.
    """

    def __init__(self, hardware: Hardware) -> None:
        self.hardware = hardware
        self.sources: list[Source] = []
        self.lamps: dict[Seat, Lamp] = {}
        self.panels: dict[Seat, Panel] = {}
        self.piezo: Piezo | None = None
        self.strip: Strip | None = None
        self.speaker: str | None = None  # its name, if it opens
        self.findings: list[Finding] = []
        self._check_keys()
        if not any(finding.fix in (ALREADY_RUNNING, PORT_BUSY) for finding in self.findings):
            self._check_outputs()  # which would wipe the panels of another Buzzbox
        self.findings += self._check_idle_keys()

    def _try_to_open(self, check: str, open_part: Callable[[], Part]) -> Part | None:
        try:
            return open_part()
        except PartError as error:
            self.findings.append(Finding(check, "fault", error.problem, error.fix))
            return None

    def _open_output(self, check: str, open_part: Callable[[], Part], name: object) -> Part | None:
        if part := self._try_to_open(check, open_part):
            self.findings.append(Finding(check, "ok", f"{name} opens."))
        return part

    def _check_keys(self) -> None:
        hardware, config = self.hardware, self.hardware.config
        openers: list[tuple[str, Callable[[], Source]]]
        openers = [("keys", hardware.gpio_keys)] if config.key_pins else []
        openers += [("usb", partial(hardware.pads, place)) for place in config.usb_places]
        openers += [("pico", partial(hardware.board, place)) for place in config.board_places]
        for check, open_source in openers:
            if source := self._try_to_open(check, open_source):
                self.sources.append(source)
                self.findings.append(Finding(check, "ok", _describe_source(source)))
                if isinstance(source, Board):
                    self.findings += _board_findings(source)
                if source.caveat:
                    fix = LAMP_RULE if check == "usb" else USE_GPIOD
                    self.findings.append(Finding(check, "warning", source.caveat, fix))

    def _check_outputs(self) -> None:
        hardware, config = self.hardware, self.hardware.config
        self.lamps |= hardware.pad_lamps
        for viewer in config.lamp_pins:
            name = Output("lamp", viewer).name
            if lamp := self._open_output("lamp", partial(hardware.lamp, viewer), name):
                self.lamps[viewer] = lamp
        if config.pixel_runs:
            self.strip = self._open_output("strip", hardware.strip, describe_strip(config))
        self.findings += check_boot_lines(config)
        if config.table.piezo is not None:
            self.piezo = self._open_output(
                "piezo", partial(hardware.piezo, config.table.piezo), "Piezo"
            )
        if (wanted := config.table.speaker_name) is not None:
            self.findings.append(check_speaker(wanted, is_fitted=True))
            self.speaker = wanted if self.findings[-1].status == "ok" else None
        for viewer in config.oleds:
            name = Output("screen", viewer).name
            if panel := self._open_output("panel", partial(hardware.panel, viewer), name):
                self.panels[viewer] = panel
                if viewer not in config.i2c_oleds:
                    detail = f"{name} opens, but nothing answers on SPI, so a loose wire would not "
                    detail += "show. `buzzbox doctor --test` draws on it."
                    self.findings[-1] = Finding("panel", "ok", detail)
        if not config.oleds and config.board_places:
            self.findings.append(Finding("panel", "ok", "The terminal is the table's screen."))
        elif not config.oleds:
            fix = "Add `oled = {}` under [table], for one at 0x3c on bus 1."
            detail = "No OLED will show the lobby, so it needs a terminal."
            self.findings.append(Finding("panel", "warning", detail, fix))
        for bus in sorted({root_bus(oled.bus) for oled in config.i2c_oleds.values()}):
            if hertz := speed_hz(bus):
                self.findings.append(_speed_finding(bus, hertz))

    def _check_idle_keys(self) -> Iterator[Finding]:
        """Watches the keys for a moment. Nobody is playing, so each should be open and still."""
        seen: dict[Switch, list[Edge]] = {}
        outages = set()
        for _, batch in KeyListener(self.sources, self.hardware.clock).batches(WATCH_US):
            if batch.outage:
                outages.add(str(batch.outage))
            for edge in batch.edges:
                seen.setdefault(edge.switch, []).append(edge)
        for outage in sorted(outages):
            yield Finding("cable", "fault", f"{outage}.", "Try another USB cable, with no hub.")
        stuck = [switch for switch, edges in seen.items() if all(edge.closed for edge in edges)]
        humming = {switch: hertz for switch, edges in seen.items() if (hertz := hum_hertz(edges))}
        chattering = {switch for switch, edges in seen.items() if len(edges) > CHATTER_EDGES}
        for switch in sorted(stuck):
            detail = f"{switch.name} is closed all the time."
            yield Finding("stuck keys", "fault", detail, STUCK_FIX)
        for switch, hertz in sorted(humming.items()):
            yield hum_finding("stuck keys", switch, hertz)
        for switch in sorted(chattering - humming.keys()):
            fix = "Look for a loose wire. A long one may need a 4.7 kohm pull-up to 3V3."
            yield Finding("stuck keys", "fault", f"{switch.name} chatters by itself.", fix)
        if self.sources and not (stuck or humming or chattering or outages):
            yield Finding("stuck keys", "ok", "Every key is open.")


def hum_finding(check: str, switch: Switch, hertz: int) -> Finding:
    detail = f"{switch.name} chatters at {hertz} Hz: its cable is picking up mains hum."
    return Finding(check, "fault", detail, HUM_FIX)


def _describe_source(source: Source) -> str:
    keys = counted(len(source.switches), "key")
    return f"{source.name}: {keys}, stamped within {source.bound.error_us} us."


def _speed_finding(bus: int, hertz: int) -> Finding:
    detail = f"I2C bus {bus} runs at {hertz // 1000} kHz."
    if hertz >= FAST_HZ:
        return Finding("i2c speed", "ok", detail)
    fix = f"Panels will lag. Add `{I2C_FAST}` to {CONFIG_TXT}, and reboot."
    return Finding("i2c speed", "warning", detail, fix)


def _board_findings(board: Board) -> Iterator[Finding]:
    session = board.session
    if not (session and session.hello and session.pings.quickest_us is not None):
        return
    detail = f"{board.name} has the id {session.hello.board}, and speaks protocol {VERSION}."
    yield Finding("pico version", "ok", detail)
    round_trip_us, sync_us = session.pings.quickest_us, board.bound.sync_us
    detail = f"{board.name} answers in {round_trip_us} us, "
    detail += f"so its clock is known within {sync_us} us of this machine's."
    if round_trip_us <= SLOW_ROUND_TRIP_US:
        yield Finding("pico round trip", "ok", detail)
    else:
        fix = "That widens ties with other sources. Plug it in with no hub, and stop busy programs."
        yield Finding("pico round trip", "warning", detail, fix)


@contextmanager
def pin_as_a_key(chip_label: str | None, pin: int) -> Iterator[Callable[[bool], None]]:
    """Gives a function that closes or opens a pin. It is open-drain, so no wiring can short it."""
    import gpiod  # it exists only on Linux
    from gpiod.line import Direction, Drive, Value

    from buzzbox.hardware.inputs.kernel import CONSUMER, check_free, find_chip

    settings = gpiod.LineSettings(
        direction=Direction.OUTPUT, drive=Drive.OPEN_DRAIN, output_value=Value.ACTIVE
    )
    with gpiod.Chip(find_chip(chip_label)) as chip:
        check_free(chip, [pin])
        with chip.request_lines({pin: settings}, CONSUMER) as line:
            yield lambda closed: line.set_value(pin, Value.INACTIVE if closed else Value.ACTIVE)


def check_jumper(config: BoxConfig, out_pin: int, in_pin: int, clock: Clock) -> Finding:
    """Measures the stamps' error on a jumper wire. `in_pin` is opened as the box's keys are."""
    probe = BoxConfig((SeatConfig((in_pin,)),), input=config.input)
    try:
        with ExitStack() as parts:
            source = Hardware(probe, clock, parts).gpio_keys()
            close = parts.enter_context(pin_as_a_key(config.input.chip, out_pin))
            return stamp_error(source, close, clock)
    except PartError as error:
        return Finding("stamp error", "fault", error.problem, error.fix)


def stamp_error(source: Source, close: Callable[[bool], None], clock: Clock) -> Finding:
    """Times edges from just before the call that makes each, so the true error is less."""
    listener, lags_us = KeyListener([source], clock), []
    for closed in [True, False] * JUMPER_PRESSES:
        listener.pause()
        before_us = clock()
        close(closed)
        edges = (edge for _, batch in listener.batches(JUMPER_TIMEOUT_US) for edge in batch.edges)
        edge = next((edge for edge in edges if edge.closed == closed), None)
        if edge is None:
            fix = "Join the two with a jumper wire. 20 means GPIO20, not the header's pin 20."
            return Finding("stamp error", "fault", "An edge did not arrive.", fix)
        if closed:
            lags_us.append(edge.at_us - before_us)
    if min(lags_us) < 0:
        return Finding("stamp error", "fault", "The stamps are on some other clock.", USE_GPIOD)
    usual_us, worst_us, bound_us = round(median(lags_us)), max(lags_us), source.bound.error_us
    detail = f"{JUMPER_PRESSES} presses were stamped within {worst_us} us (median {usual_us} us). "
    detail += f"The box allows for {bound_us} us."
    if worst_us <= bound_us:
        return Finding("stamp error", "ok", detail)
    return Finding("stamp error", "warning", detail, f"Under [input], set bound_us = {worst_us}.")
