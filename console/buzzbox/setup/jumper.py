"""Measures the stamps' error, by making edges at known times on a jumper wire."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from statistics import median

import gpiod
from gpiod.line import Direction, Drive, Value

from buzzbox.config.schema import BoxConfig, SeatConfig
from buzzbox.errors import PartError
from buzzbox.hardware.inputs.kernel import CONSUMER, check_free, find_chip
from buzzbox.hardware.inputs.source import Source
from buzzbox.hardware.wiring import Clock, Hardware
from buzzbox.setup.checks import USE_GPIOD
from buzzbox.setup.findings import Finding
from buzzbox.setup.listener import Listener
from buzzbox_engines.events import MS

EDGES = 200
PATIENCE_US = 200 * MS


@contextmanager
def pin_as_a_key(chip_label: str | None, pin: int) -> Iterator[Callable[[bool], None]]:
    """Gives a function that closes or opens it. It is open-drain, so no wiring can short it."""
    settings = gpiod.LineSettings(
        direction=Direction.OUTPUT, drive=Drive.OPEN_DRAIN, output_value=Value.ACTIVE
    )
    with gpiod.Chip(find_chip(chip_label)) as chip:
        check_free(chip, [pin])
        with chip.request_lines({pin: settings}, CONSUMER) as line:
            yield lambda closed: line.set_value(pin, Value.INACTIVE if closed else Value.ACTIVE)


def check_jumper(config: BoxConfig, out_pin: int, in_pin: int, clock: Clock) -> Finding:
    """The receiving pin is opened just as the box's keys are."""
    probe = BoxConfig((SeatConfig((in_pin,)),), input=config.input)
    try:
        with ExitStack() as parts:
            source = Hardware(probe, clock, parts).gpio_keys()
            close = parts.enter_context(pin_as_a_key(config.input.chip, out_pin))
            return stamp_error(source, close, clock)
    except PartError as error:
        return Finding("stamp error", "fault", error.problem, error.fix)


def stamp_error(source: Source, close: Callable[[bool], None], clock: Clock) -> Finding:
    """Counts from just before each call that closes the pin, so the true error is less."""
    listener, lags_us = Listener([source], clock), []
    for closed in [True, False] * EDGES:
        listener.pause()
        before_us = clock()
        close(closed)
        edges = (edge for _, batch in listener.batches(PATIENCE_US) for edge in batch.edges)
        edge = next((edge for edge in edges if edge.closed == closed), None)
        if edge is None:
            fix = "Join the two with a jumper wire. 20 means GPIO20, not the header's pin 20."
            return Finding("stamp error", "fault", "An edge did not arrive.", fix)
        if closed:
            lags_us.append(edge.at_us - before_us)
    if min(lags_us) < 0:
        return Finding("stamp error", "fault", "The stamps are on some other clock.", USE_GPIOD)
    usual_us, worst_us, bound_us = round(median(lags_us)), max(lags_us), source.bound.error_us
    detail = f"{EDGES} presses were stamped within {worst_us} us (median {usual_us} us). "
    detail += f"The box allows for {bound_us} us."
    if worst_us <= bound_us:
        return Finding("stamp error", "ok", detail)
    return Finding("stamp error", "warning", detail, f"Under [input], set bound_us = {worst_us}.")
