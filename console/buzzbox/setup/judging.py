"""Does the work of `buzzbox judge`: debounces a capture's edges, and prints the verdict."""

import heapq
import json
from array import array
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice, repeat
from pathlib import Path

from buzzbox.core.debounce import Settling
from buzzbox.core.edges import Edge, Switch
from buzzbox.core.hum import Change, HumFilter
from buzzbox.errors import InputError
from buzzbox.hardware.inputs.capture import read_capture
from buzzbox_engines.events import MS, SECOND, Seat, first_seats
from buzzbox_engines.race import Race, Verdict
from buzzbox_engines.words import listed

ALL_SETTLED_US = 1 * SECOND  # longer than any debounce setting
PRINTED_AT_ONCE = 1000  # presses

Moment = tuple[int, Switch]  # a stamp, and the key that it belongs to


class Heard:
    """Holds the presses and hums that each key's edges come to, by the live debounce."""

    def __init__(self, edges: Mapping[Switch, Iterable[Edge]], settling: Settling) -> None:
        self.presses_us = {switch: array("q") for switch in edges}
        hums_us: dict[Switch, int] = {}
        for switch, its_edges in edges.items():
            for change in _changes(its_edges, settling):
                if change.of_hum:
                    hums_us.setdefault(switch, change.at_us)
                elif change.on:
                    self.presses_us[switch].append(change.at_us)
        self.first_hums = sorted((at_us, switch) for switch, at_us in hums_us.items())

    def presses(self) -> Iterable[Moment]:
        """Yields every key's presses, in stamp order."""
        each_keys = (zip(stamps_us, repeat(key)) for key, stamps_us in self.presses_us.items())
        return heapq.merge(*each_keys)


def _changes(edges: Iterable[Edge], settling: Settling) -> Iterator[Change]:
    key, at_us = HumFilter(settling), 0
    for at_us, _, closed in edges:
        yield from key.settle(at_us)
        if hum := key.edge(at_us, closed):
            yield hum
    yield from key.settle(at_us + ALL_SETTLED_US)


def judged(
    capture: Path, settling: Settling, seats: int | None, cue_us: int, tie_us: int
) -> tuple[Heard, Verdict]:
    """Judges a capture. With no `seats`, they go up to the highest in the file."""
    edges = read_capture(capture)
    highest = max((switch.seat for switch in edges), default=0)
    if seats is None and not highest:
        raise InputError(f"{capture}: there are no edges in it. If nobody pressed, give --seats.")
    if seats is not None and highest > seats:
        raise InputError(f"{capture}: it has edges from seat {highest}, but --seats is {seats}.")
    heard = Heard(edges, settling)
    race = replace(Race.of_reactions(first_seats(seats or highest)), band_us=tie_us).cued(cue_us)
    for at_us, switch in heard.presses():
        race = race.pressed(switch.seat, at_us, tie_us)
    return heard, race.verdict


def print_json(heard: Heard, verdict: Verdict) -> None:
    """Prints one object. Its presses go out a few at a time, since there may be millions."""
    print('{"presses": [', end="")
    presses, comma = iter(heard.presses()), ""
    while some := _in_json(islice(presses, PRINTED_AT_ONCE)):
        print(comma + json.dumps(some).strip("[]"), end="")
        comma = ", "
    lists = {
        name: getattr(verdict, name) for name in ("order", "first", "losers", "early", "absent")
    }
    rest = {**lists, "reactions_us": verdict.times_us, "humming": _in_json(heard.first_hums)}
    print("],", json.dumps(rest).removeprefix("{"))


def _in_json(moments: Iterable[Moment]) -> list[dict[str, object]]:
    return [{"seat": seat, "key": key, "at_us": at_us} for at_us, (seat, key) in moments]


def print_words(heard: Heard, verdict: Verdict, cue_us: int) -> None:
    count = sum(map(len, heard.presses_us.values()))
    print(f"Presses: {count}. Cue at {cue_us} us. Ties within {verdict.band_us} us.\n")
    print("Seat   After the cue   Behind the first")
    for seat, time_us in verdict.times_us.items():
        gap = f"+{verdict.gap_us(seat) / MS:.3f} ms" if seat != verdict.order[0] else ""
        remark = "too close to call" if verdict.too_close(seat) else ""
        print(f"{seat:>4} {time_us / MS:>12.3f} ms {gap:>18}   {remark}".rstrip())
    for seat in verdict.early:
        at_us = next(at_us for at_us, switch in heard.presses() if switch.seat == seat)
        print(f"{seat:>4} {(at_us - cue_us) / MS:>12.3f} ms {'':>18}   false start")
    for seat in verdict.absent:
        print(f"{seat:>4} {'-':>15} {'':>18}   no press within 3 s")
    for _, switch in heard.first_hums:
        print(f"\n{switch.name} hummed: it pulsed by itself, and was ignored while it did.")
    if heard.first_hums:
        print("`buzzbox doctor` names the cure.")
    why = "false start" if verdict.early else "no press" if verdict.absent else "slowest"
    print(f"\nFirst: {_seats(verdict.first)}\nLoses: {_seats(verdict.losers)} ({why})")


def _seats(seats: tuple[Seat, ...]) -> str:
    return f"seats {listed(seats)}" if len(seats) > 1 else f"seat {seats[0]}" if seats else "nobody"
