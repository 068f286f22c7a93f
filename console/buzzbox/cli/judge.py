"""`buzzbox judge`."""

import gc
import json
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import click

from buzzbox.core.debounce import Settling
from buzzbox.core.edges import EXACT, Batch, Edge, Hum, Stroke, Switch
from buzzbox.core.lane import Lane
from buzzbox.errors import InputError
from buzzbox.hardware.inputs.capture import read_capture
from buzzbox_engines.events import DEFAULT_TIE_US, MOST_SEATS, MS, SECOND, Seat, first_seats
from buzzbox_engines.race import Race, Verdict
from buzzbox_engines.words import listed, plain

ALL_SETTLED_US = 1 * SECOND  # longer than any debounce setting


class Heard(NamedTuple):
    """What a capture's edges come to, in stamp order."""

    presses: list[Stroke]
    hums: list[Hum]  # the first of each key that hummed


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
@click.option("--json", "as_json", is_flag=True, help="Print the verdict as JSON.")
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
    # Edges form no cycles, and looking for some among millions would take longer than judging.
    gc.disable()
    context.call_on_close(gc.enable)
    config = context.obj.named()
    edges, timing = read_capture(capture), config.timing if config else None
    highest = max((edge.switch.seat for edge in edges), default=0)
    if seats is None and not highest:
        raise InputError(f"{capture}: there are no edges in it. If nobody pressed, give --seats.")
    if seats is not None and highest > seats:
        raise InputError(f"{capture}: it has edges from seat {highest}, but --seats is {seats}.")
    if tie_us is None:
        tie_us = timing.tie_us if timing else DEFAULT_TIE_US
    presses, hums = debounced(edges, timing.settling if timing else Settling())
    race = replace(Race.of_reactions(first_seats(seats or highest)), band_us=tie_us).cued(cue_us)
    for press in presses:
        race = race.pressed(press.switch.seat, press.at_us, tie_us)
    if as_json:
        _print_json(presses, hums, race.verdict)
    else:
        _print_words(presses, hums, race.verdict, cue_us)


def debounced(edges: list[Edge], settling: Settling) -> Heard:
    lane = Lane(plain("capture"), {edge.switch for edge in edges}, EXACT, settling)
    found = lane.feed(Batch(edges, (edges[-1].at_us if edges else 0) + ALL_SETTLED_US, EXACT))
    presses = [each for each in found if isinstance(each, Stroke) and each.down]
    hums: dict[Switch, Hum] = {}
    for each in found:
        if isinstance(each, Hum):
            hums.setdefault(each.switch, each)
    return Heard(sorted(presses), sorted(hums.values()))


def _print_json(presses: list[Stroke], hums: list[Hum], verdict: Verdict) -> None:
    rows = [{"seat": p.switch.seat, "key": p.switch.key, "at_us": p.at_us} for p in presses]
    lists = {
        name: getattr(verdict, name) for name in ("order", "first", "losers", "early", "absent")
    }
    humming = [{"seat": h.switch.seat, "key": h.switch.key, "at_us": h.at_us} for h in hums]
    fields = {"presses": rows, **lists, "reactions_us": verdict.times_us, "humming": humming}
    print(json.dumps(fields))


def _print_words(presses: list[Stroke], hums: list[Hum], verdict: Verdict, cue_us: int) -> None:
    print(f"Presses: {len(presses)}. Cue at {cue_us} us. Ties within {verdict.band_us} us.\n")
    print("Seat   After the cue   Behind the first")
    for seat, time_us in verdict.times_us.items():
        gap = f"+{verdict.gap_us(seat) / MS:.3f} ms" if seat != verdict.order[0] else ""
        remark = "too close to call" if verdict.too_close(seat) else ""
        print(f"{seat:>4} {time_us / MS:>12.3f} ms {gap:>18}   {remark}".rstrip())
    for seat in verdict.early:
        at_us = next(press.at_us for press in presses if press.switch.seat == seat)
        print(f"{seat:>4} {(at_us - cue_us) / MS:>12.3f} ms {'':>18}   false start")
    for seat in verdict.absent:
        print(f"{seat:>4} {'-':>15} {'':>18}   no press within 3 s")
    for hum in hums:
        print(f"\n{hum.switch.name} hummed: it pulsed by itself, and was ignored while it did.")
    if hums:
        print("`buzzbox doctor` names the cure.")
    why = "false start" if verdict.early else "no press" if verdict.absent else "slowest"
    print(f"\nFirst: {_seats(verdict.first)}\nLoses: {_seats(verdict.losers)} ({why})")


def _seats(seats: tuple[Seat, ...]) -> str:
    return f"seats {listed(seats)}" if len(seats) > 1 else f"seat {seats[0]}" if seats else "nobody"
