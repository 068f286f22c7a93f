"""Defines the commands that set a box up and check it.

They are `init`, `wiring`, `doctor`, `judge`, `firmware` and `pin`.
"""

from __future__ import annotations

import json
import re
import shlex
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from buzzbox.cli import flags
from buzzbox.core.debounce import Settling
from buzzbox.errors import InputError, PartError
from buzzbox.setup.stdio import Finding, counted, print_findings, tell
from buzzbox_engines.events import DEFAULT_TIE_US, MOST_SEATS, SECOND

if TYPE_CHECKING:
    from buzzbox.setup.checks import BoxCheck

FAULT_FOUND = 1
USUAL_SECONDS = 5


@click.command()
@click.option(
    "--preset", metavar="NAME", help="one-key (the default), three-key, buzz, pico or touch."
)
@click.option(
    "--learn", is_flag=True, help="Ask for each button to be pressed, and note where it is."
)
@click.option("--seats", type=click.IntRange(1, MOST_SEATS), metavar="N", help="How many seats.")
@click.option(
    "--keys", type=click.Choice([1, 3]), help="At each seat, with --learn (1) or --preset pico (3)."
)
@flags.force_flag
@click.pass_obj
def init(
    box: flags.BoxFlag,
    preset: str | None,
    learn: bool,
    seats: int | None,
    keys: int | None,
    force: bool,
) -> None:
    """Write a box.toml, and print its wiring.

    It goes in this folder, or where --box says. It keeps the language that --lang names.
    """
    from msgspec.structs import replace

    from buzzbox.setup.presets import box_text, preset_for
    from buzzbox.setup.wiring_plan import wiring_text

    path = box.path or flags.HERE
    if learn and preset:
        raise InputError("give --preset or --learn, not both.")
    chosen = None if learn else preset_for(preset or "one-key", seats, keys)
    flags.check_writable(path, force=force)
    if chosen:
        config = chosen.build(seats or chosen.usual_seats)
    else:
        from buzzbox.hardware.gpio import explaining_gpio_errors
        from buzzbox.hardware.loop import monotonic_us

        with explaining_gpio_errors("--learn"):
            from buzzbox.setup.learn import WiringLearner
        with ExitStack() as parts:
            config = WiringLearner(monotonic_us, parts).learn(seats, keys or 1)
    if language := flags.global_flag("lang"):
        config = replace(config, lang=language.code)
    flags.write_whole(path, box_text(config))
    print(wiring_text(config), flush=True)
    what = counted(len(config.seat), "seat") + (f", {chosen.about}" if chosen else "")
    command = f"buzzbox --box {shlex.quote(str(path))}" if box.path else "buzzbox"
    first = "`buzzbox firmware install`, then " if config.board_places else ""
    tell(f"Wrote {path}: {what}.")
    tell(f"Next: {first}`{command} doctor`. `{command} wiring` prints the wires again.")


@click.command()
@click.pass_obj
def wiring(box: flags.BoxFlag) -> None:
    """Print the wiring of the box.toml that there is."""
    from buzzbox.setup.wiring_plan import wiring_text

    if (config := box.or_the_usual().named()) is None:
        raise InputError("there is no box.toml. Write one with `buzzbox init`.")
    print(wiring_text(config))


@click.command()
@click.option(
    "--test", is_flag=True, help="Try each key, lamp and panel with you, and measure bounce."
)
@click.option(
    "--jumper", metavar="OUT,IN", help="Measure the stamps' error between two joined pins."
)
@click.option("--record", "capture", type=Path, metavar="FILE", help="Record a race for `judge`.")
@click.option(
    "--seconds", type=click.IntRange(1, 3600), metavar="N", help="To record, after the cue (5)."
)
@flags.force_flag
@flags.json_flag("Print the findings as JSON.")
@click.pass_obj
def doctor(
    box: flags.BoxFlag,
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
    from buzzbox.hardware.wiring import Hardware, laptop_speaker
    from buzzbox.setup.checks import BoxCheck
    from buzzbox.setup.interactive import run_interactive_tests
    from buzzbox.setup.speaker import check_speaker
    from buzzbox.setup.voices import check_voices

    box, pins = box.or_the_usual(), _pair_of_pins(jumper) if jumper is not None else None
    config = box.named()
    if seconds and not capture:
        raise InputError("--seconds goes with --record.")
    if capture:
        flags.check_writable(capture, force=force)
    if config is None:
        fix = "Run `buzzbox init`. Until then, `buzzbox` is the virtual box."
        findings = [Finding("box.toml", "fault", "There is no box.toml.", fix), _chip()]
        if box.path:
            findings = [Finding("box.toml", "ok", f"{box.path} is for the virtual box.")]
        if (wanted := laptop_speaker()) is not None:
            findings.append(check_speaker(wanted, is_fitted=False, play=test))
    else:
        with ExitStack() as parts:
            checkup = BoxCheck(Hardware(config, monotonic_us, parts))
            seats = counted(len(config.seat), "seat")
            findings = [Finding("box.toml", "ok", f"{box.path} has {seats}.")]
            findings += checkup.findings
            if test:
                findings += run_interactive_tests(checkup)
            if capture:
                findings.append(_record(checkup, capture, seconds or USUAL_SECONDS))
    if mqtt := box.mqtt():
        from buzzbox.setup.broker import check_broker

        findings.append(check_broker(mqtt))
    findings += check_voices(flags.data_folder())
    findings += _own_sounds()
    if pins:
        from buzzbox.setup.checks import check_jumper

        measured = check_jumper(config or BoxConfig(), *pins, monotonic_us)
        if measured.detail not in (each.detail for each in findings):
            findings.append(measured)
    faults = sum(finding.status == "fault" for finding in findings)
    if as_json:
        checks = [each._asdict() for each in findings]
        print(json.dumps({"ok": not faults, "checks": checks}, indent=2))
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


def _own_sounds() -> list[Finding]:
    from buzzbox.i18n.languages import Words
    from buzzbox.sound.library import NAMES, Library

    library = Library(flags.data_folder())
    findings = [Finding("own sounds", "warning", each) for each in library.problems(Words())]
    if count := sum(map(library.is_replaced, NAMES)):
        findings.append(Finding("own sounds", "ok", f"Yours replace {counted(count, 'sound')}."))
    return findings


def _chip() -> Finding:
    from buzzbox.hardware.gpio import explaining_gpio_errors

    try:
        with explaining_gpio_errors("keys"):
            from buzzbox.hardware.inputs.kernel import find_chip

            return Finding("keys", "ok", f"The GPIO chip is {find_chip(None)}.")
    except PartError as error:
        return Finding("keys", "fault", error.problem, error.fix)


def _record(checkup: BoxCheck, path: Path, seconds: int) -> Finding:
    from buzzbox.setup.interactive import record

    if not checkup.sources:
        return Finding("record", "fault", "There are no keys to record.", "Mend the keys first.")
    recording = record(checkup, seconds * SECOND)
    flags.write_whole(path, recording.text)
    seats = len(checkup.hardware.config.seat)
    command = f"buzzbox judge {shlex.quote(str(path))} --cue-us {recording.cue_us} --seats {seats}"
    command += f" --tie-us {recording.band_us}" if recording.band_us != DEFAULT_TIE_US else ""
    detail = f"Recorded {counted(recording.edges, 'edge')}. To judge them: {command}"
    if recording.lost_edges:
        return Finding("record", "fault", detail, "Some were lost, so record it again.")
    return Finding("record", "ok", detail)


@click.command()
@click.argument("capture", type=Path)
@click.option(
    "--cue-us", type=click.IntRange(0), default=0, metavar="T", help="The cue's stamp (0)."
)
@click.option(
    "--seats",
    type=click.IntRange(1, MOST_SEATS),
    metavar="N",
    help="How many took part (the highest in the file).",
)
@click.option("--tie-us", type=click.IntRange(0), metavar="T", help="The tie band (100).")
@flags.json_flag("Print the verdict as JSON.")
@click.pass_context
def judge(
    context: click.Context,
    capture: Path,
    cue_us: int,
    seats: int | None,
    tie_us: int | None,
    as_json: bool,
) -> None:
    """Judge a recorded race as the box would.

    CAPTURE is a CSV file with the columns at_us, seat, key and level.
    """
    from buzzbox.setup import judging

    config = context.obj.named()
    settling = config.timing.settling if config else Settling()
    if tie_us is None:
        tie_us = config.timing.tie_us if config else DEFAULT_TIE_US
    with suppress(MemoryError):  # the message waits until the memory has been given back
        heard, verdict = judging.judged(capture, settling, seats, cue_us, tie_us)
        if as_json:
            judging.print_json(heard, verdict)
        else:
            judging.print_words(heard, verdict, cue_us)
        return
    raise InputError(
        f"{capture}: there is not enough memory to judge it. "
        "Stop other programs, or judge it on another computer."
    )


@click.group(no_args_is_help=False)
def firmware() -> None:
    """Look after a Pico button board."""


@firmware.command()
@click.option("--id", "board_id", metavar="ID", help="Which Pico, if several are plugged in.")
@click.option("--port", metavar="PATH", help="Its serial port, if it is not found by itself.")
def install(board_id: str | None, port: str | None) -> None:
    """Copy the firmware onto a Pico that has MicroPython.

    It replaces the board's main.py, and any other file with the name of one of the firmware's.
    """
    from buzzbox.hardware.inputs.pico.serial_port import find_pico
    from buzzbox.setup.firmware import firmware_files, install_on

    if board_id is not None and port is not None:
        raise InputError("give --id or --port, not both.")
    if "" in (board_id, port):
        raise InputError(f"{'--id' if port is None else '--port'} is empty.")
    files = firmware_files()
    if port is None:
        board_id, port = find_pico(board_id and board_id.lower(), "Give --id with")
    install_on(port, files)
    which = f"Pico {board_id}" if board_id else port
    tell(f"Copied {len(files)} files to {which}. Next: `buzzbox doctor`.")


@click.command()
@click.option(
    "--reset", is_flag=True, help="Make a new PIN and join code, and lock every browser again."
)
def pin(reset: bool) -> None:
    """Print the PIN that unlocks the host's page."""
    from buzzbox.storage.table_file import erase_table
    from buzzbox.web.invitation import FILE, kept_access, new_access, read_access, save_access

    folder = flags.data_folder()
    try:
        if reset:
            address = None
            with suppress(FileNotFoundError, ValueError):
                address = read_access(folder).address
            save_access(folder, new_access(address))
            erase_table(folder)
        access = kept_access(folder)
    except OSError as error:
        raise InputError(f"{folder / FILE}: cannot use it: {error.strerror}.") from None
    click.echo(access.pin)
    if reset:
        tell(f"The join code is now {access.code}. Every browser needs the new PIN.")
    else:
        tell(f"The join code is {access.code}.")


@click.command()
@click.option("--reset", is_flag=True, help="Make a new token, so that the old one stops working.")
def token(reset: bool) -> None:
    """Print the token with which a Stream Deck sends the host's commands."""
    from buzzbox.web.invitation import FILE, kept_access, renew_token

    folder = flags.data_folder()
    try:
        click.echo((not reset and kept_access(folder).token) or renew_token(folder))
    except OSError as error:
        raise InputError(f"{folder / FILE}: cannot use it: {error.strerror}.") from None
