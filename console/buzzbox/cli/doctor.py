"""`buzzbox doctor`."""

from __future__ import annotations

import json
import re
import shlex
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from buzzbox.cli.files import BoxFlag, check_writable, force_flag, write_whole
from buzzbox.errors import InputError, PartError
from buzzbox.setup.findings import Finding, print_findings
from buzzbox.setup.wording import counted
from buzzbox_engines.events import DEFAULT_TIE_US, SECOND

if TYPE_CHECKING:
    from buzzbox.setup.checks import Checkup

FAULT_FOUND = 1
USUAL_SECONDS = 5


@click.command()
@click.option(
    "--test", is_flag=True, help="Try each key, lamp and panel with you, and measure bounce."
)
@click.option(
    "--jumper", metavar="OUT,IN", help="Measure the stamps' error between two joined pins."
)
@click.option("--record", "capture", type=Path, metavar="FILE", help="Record a race for `judge`.")
@click.option(
    "--seconds",
    type=click.IntRange(1, 3600),
    metavar="N",
    help="To record, after the cue (5).",
)
@force_flag
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@click.pass_obj
def doctor(
    box: BoxFlag,
    test: bool,
    jumper: str | None,
    capture: Path | None,
    seconds: int | None,
    force: bool,
    as_json: bool,
) -> None:
    """Check a real box, and say how to mend it.

    It exits with 1 if it finds a fault.
    """
    from buzzbox.config.schema import BoxConfig
    from buzzbox.hardware.loop import monotonic_us
    from buzzbox.hardware.wiring import Hardware
    from buzzbox.setup.checks import Checkup
    from buzzbox.setup.trial import try_everything

    box, pins = box.or_the_usual(), _pair_of_pins(jumper) if jumper is not None else None
    config = box.named()
    if seconds and not capture:
        raise InputError("--seconds goes with --record.")
    if capture:
        check_writable(capture, force=force)
    if config is None:
        fix = "Run `buzzbox init`. Until then, `buzzbox` is the virtual box."
        findings = [Finding("box.toml", "fault", "There is no box.toml.", fix), _chip()]
    else:
        with ExitStack() as parts:
            checkup = Checkup(Hardware(config, monotonic_us, parts))
            seats = counted(len(config.seat), "seat")
            findings = [Finding("box.toml", "ok", f"{box.path} has {seats}.")]
            findings += checkup.findings
            findings += try_everything(checkup) if test else []
            findings += [_record(checkup, capture, seconds or USUAL_SECONDS)] if capture else []
    if pins:
        from buzzbox.setup.jumper import check_jumper

        measured = check_jumper(config or BoxConfig(), *pins, monotonic_us)
        findings += [] if measured.detail in (each.detail for each in findings) else [measured]
    faults = sum(finding.status == "fault" for finding in findings)
    if as_json:
        print(
            json.dumps(
                {"ok": not faults, "checks": [each._asdict() for each in findings]}, indent=2
            )
        )
    else:
        print_findings(findings)
        more = "" if test or capture or pins else " `doctor --test` tries each key, lamp and panel."
        print(f"\nFaults to mend: {faults}." if faults else f"\nNo faults.{more}")
    if faults:
        sys.exit(FAULT_FOUND)


def _pair_of_pins(text: str) -> tuple[int, int]:
    pair = re.fullmatch(r"\s*([0-9]{1,4})\s*[,: ]\s*([0-9]{1,4})\s*", text)
    if not pair or int(pair[1]) == int(pair[2]):
        raise InputError(f"--jumper takes two different BCM pins, such as 20,21, not {text!r}.")
    return int(pair[1]), int(pair[2])


def _chip() -> Finding:
    from buzzbox.hardware.gpio import naming_gpio_faults

    try:
        with naming_gpio_faults("keys"):
            from buzzbox.hardware.inputs.kernel import find_chip

            return Finding("keys", "ok", f"The GPIO chip is {find_chip(None)}.")
    except PartError as error:
        return Finding("keys", "fault", error.problem, error.fix)


def _record(checkup: Checkup, path: Path, seconds: int) -> Finding:
    from buzzbox.setup.record import record

    if not checkup.sources:
        return Finding("record", "fault", "There are no keys to record.", "Mend the keys first.")
    recording = record(checkup, seconds * SECOND)
    write_whole(path, recording.text)
    seats = len(checkup.hardware.config.seat)
    command = f"buzzbox judge {shlex.quote(str(path))} --cue-us {recording.cue_us} --seats {seats}"
    command += f" --tie-us {recording.band_us}" if recording.band_us != DEFAULT_TIE_US else ""
    detail = f"Recorded {counted(recording.edges, 'edge')}. To judge them: {command}"
    if recording.lost_edges:
        return Finding("record", "fault", detail, "Some were lost, so record it again.")
    return Finding("record", "ok", detail)
