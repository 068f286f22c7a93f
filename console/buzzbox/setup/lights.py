"""Says what strips and low-lit lamps need at boot, and checks them for `buzzbox doctor`."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path

from buzzbox.config.devices import CONFIG_TXT
from buzzbox.config.schema import BoxConfig
from buzzbox.core.capabilities import Output
from buzzbox.hardware.outputs.strip import LIT, WHITE, Strip
from buzzbox.setup.stdio import Finding, counted
from buzzbox_engines.events import TABLE

BOOT_CONFIG = Path(CONFIG_TXT)
MODEL = Path("/proc/device-tree/model")
WHITE_MA, DARK_MA = 60, 1  # for one pixel
CORE_CLOCKS = "`core_freq=250` on a Zero 2 W or Pi 3, or `core_freq_min=500` on a Pi 4"


def most_milliamps(config: BoxConfig) -> int:
    """Returns what the strip draws with every run white."""
    lit = sum(map(len, config.pixel_runs.values()))
    return config.strip_length * DARK_MA + lit * WHITE_MA * config.strip.brightness // 100


def low_lamp_lines(config: BoxConfig) -> list[str]:
    """Returns the lines of config.txt that hold low-lit lamps dark until Buzzbox starts."""
    return [f"gpio={pin}=op,dh" for pin in config.low_lamp_pins.values()]


def boot_lines(config: BoxConfig) -> dict[str, str]:
    """Returns the lines that this Pi's config.txt needs, each with what goes wrong without it."""
    lines = {
        line: f"{Output('lamp', viewer).name} may be lit until Buzzbox starts."
        for viewer, line in zip(config.low_lamp_pins, low_lamp_lines(config), strict=True)
    }
    if config.pixel_runs and (line := _core_clock_line()):
        lines[line] = "The strip may flicker, as SPI's clock slows down when the Pi is idle."
    return lines


def _core_clock_line() -> str | None:
    """A Pi 5 needs none, as its SPI has a clock of its own."""
    model = re.search(r"Raspberry Pi (?:Compute Module )?(Zero|\d)", _text_of(MODEL))
    if model is None or model[1] == "5":
        return None
    return "core_freq_min=500" if model[1] == "4" else "core_freq=250"


def check_boot_lines(config: BoxConfig) -> Iterator[Finding]:
    written = {line.partition("#")[0].strip() for line in _text_of(BOOT_CONFIG).splitlines()}
    for line, trouble in boot_lines(config).items():
        if written and line not in written:
            yield Finding("boot", "warning", trouble, f"Add `{line}` to {CONFIG_TXT}, and reboot.")


def describe_strip(config: BoxConfig) -> str:
    return (
        f"The strip of {counted(config.strip_length, 'pixel')} (up to {most_milliamps(config)} mA)"
    )


def try_strip(strip: Strip, ask: Callable[[str, object, str, str], Finding]) -> Iterator[Finding]:
    """Has a person confirm the order of the colours, and then each run. A strip cannot answer."""
    strip.show(dict.fromkeys(strip.runs, ("#ff0000", LIT)))
    fix = (
        'If it is green, set `order = "rgb"` under [strip]. If it is dark or flickers, check that '
    )
    fix += "GPIO10 goes to the DIN end, and that its supply and the Pi share a ground."
    yield ask("strip test", "The strip", "is a steady red", fix)
    for viewer in strip.runs:
        strip.show({viewer: (WHITE, LIT)})
        whose = "The table's run" if viewer == TABLE else f"Seat {viewer}'s run"
        fix = "Count its first and last pixels again, from 1 at the DIN end."
        yield ask("strip test", whose, "of pixels is white, and no other", fix)
    strip.show({})


def _text_of(path: Path) -> str:
    try:
        return path.read_text(errors="replace")
    except OSError:  # not a Pi
        return ""
