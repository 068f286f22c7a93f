"""Runs the parts of `buzzbox doctor` that need a person: `--test` and `--record`.

The tests measure each key's bounce, and ask about each lamp, panel and sound. A recording is a
race, as a capture that `buzzbox judge` can read.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from PIL import ImageDraw

from buzzbox.config.schema import MOST_DEBOUNCE_MS, TimingConfig
from buzzbox.core.capabilities import Output
from buzzbox.core.debounce import Settling
from buzzbox.core.display import Screen
from buzzbox.core.edges import Edge, Switch, tie_band_us
from buzzbox.core.hum import hum_hertz
from buzzbox.hardware.inputs.capture import COLUMNS
from buzzbox.hardware.outputs.panel import Panel
from buzzbox.hardware.outputs.piezo import Piezo
from buzzbox.hardware.outputs.strip import LIT, WHITE
from buzzbox.render.bitmaps import HEIGHT, WIDTH, Bitmap
from buzzbox.render.frame import frame
from buzzbox.render.short import short_frames
from buzzbox.setup.checks import BoxCheck, KeyListener, hum_finding
from buzzbox.setup.lights import try_strip
from buzzbox.setup.speaker import check_speaker
from buzzbox.setup.stdio import Finding, confirm, tell, typed_line
from buzzbox_engines.emblems import FANFARE
from buzzbox_engines.events import HOST, MS, SECOND, TABLE
from buzzbox_engines.views import View
from buzzbox_engines.widgets import Big, heading
from buzzbox_engines.words import listed, say

STILL_US = 200 * MS  # longer than any bounce, and shorter than a deliberate press
PRESSES = 3
KEY_TIMEOUT_US = 30 * SECOND
DRUMMING_US = 2 * STILL_US
MOST_NAMED = 4
SLOWLY = "half a second down, half a second up"


CUE_AFTER_US = 2 * SECOND


class Bounce(NamedTuple):
    """Holds the worst bounce that was measured on one key."""

    presses: int = 0
    longest_us: int = 0  # from a burst's first edge to its last
    gap_us: int = 0  # the longest break before a press settled
    reach_us: int = 0  # the longest way from a first edge to the closing that counted
    dropout_us: int = 0  # the longest break that should not have been a release


Bounces = dict[Switch, Bounce | None]


def measure(edges: Sequence[Edge], settling: Settling) -> Bounce:
    """Measures a key's bounce from slow presses. A quick tap looks like bounce, and is skipped."""
    presses = longest = gap = reach = dropout = 0
    for burst in bursts(edges):
        if burst[0].closed != burst[-1].closed:
            continue
        longest = max(longest, burst[-1].at_us - burst[0].at_us)
        bouncing = may_be_hum = burst[0].closed
        if not burst[0].closed:  # a release, which completes a press
            presses += 1
        at_rest = burst[-1]._replace(at_us=burst[-1].at_us + STILL_US)
        for edge, following in pairwise([*burst, at_rest]):
            span_us = following.at_us - edge.at_us
            if edge.closed and may_be_hum and span_us >= settling.hum_us:
                # Until now it might have been hum, and a stamp outlasts only so much of that.
                may_be_hum, reach = False, max(reach, edge.at_us - burst[0].at_us - settling.hum_us)
            if edge.closed and bouncing and span_us >= settling.press_us:
                bouncing, reach = False, max(reach, edge.at_us - burst[0].at_us)
            elif not edge.closed and edge is not burst[-1]:
                if bouncing:
                    gap = max(gap, span_us)
                else:
                    dropout = max(dropout, span_us)
    return Bounce(presses, longest, gap, reach, dropout)


def suggestions(bounces: Iterable[Bounce], timing: TimingConfig) -> dict[str, int]:
    """Returns the settings that are too short for these keys, at 1.5 times what they need."""
    worst = Bounce(*(max(values) for values in zip(Bounce(), *bounces, strict=True)))
    needs_us = {"gap_ms": worst.gap_us, "reach_ms": worst.reach_us, "release_ms": worst.dropout_us}
    return {
        name: min(need_us * 3 // 2 // MS + 1, MOST_DEBOUNCE_MS)
        for name, need_us in needs_us.items()
        if need_us >= getattr(timing, name) * MS
    }


def bursts(edges: Sequence[Edge]) -> list[list[Edge]]:
    """Splits a key's edges wherever it was still. Each burst is one press or one release."""
    found: list[list[Edge]] = []
    for edge in sorted(edges, key=lambda edge: edge.at_us):
        if found and edge.closed == found[-1][-1].closed:
            continue
        if not found or edge.at_us - found[-1][-1].at_us >= STILL_US:
            found.append([])
        found[-1].append(edge)
    return found


def run_interactive_tests(box_check: BoxCheck) -> Iterator[Finding]:
    """Has a person press each key, and confirm that each output works."""
    listener = KeyListener(box_check.sources, box_check.hardware.clock)
    yield from _test_keys(box_check, listener)
    for source in box_check.sources:
        if hasattr(source, "grab"):  # the answers may have to be typed on a seat's keyboard
            source.grab(grabs=False)
    for viewer, lamp in box_check.lamps.items():
        lamp(True)
        fix = "Check its pin, its resistor, and that the LED's long leg is towards the pin. "
        fix += "If it is dark only now, its `lamp_active_low` or `cue_lamp_active_low` is wrong."
        yield _ask_about("lamp test", Output("lamp", viewer).name, "is lit, and no other", fix)
        lamp(False)
    if box_check.strip:
        yield from try_strip(box_check.strip, _ask_about)
    for viewer, panel in box_check.panels.items():
        name = Output("screen", viewer).name
        picture = _drawn_for(panel, View((heading(name),))).copy()
        ImageDraw.Draw(picture).rectangle((0, 0, WIDTH - 1, panel.height - 1), outline=255)
        panel.show(picture)
        fix = 'If it is noisy or shifted, swap its driver between "ssd1306" and "sh1106". '
        fix += "If it shows another name, swap the two panels' buses. "
        fix += "If it is squashed or striped, change its height between 64 and 32."
        if viewer not in box_check.hardware.config.i2c_oleds:
            fix += " If it is dark, check its DC, RES and CS wires."
        yield _ask_about("panel test", name, "shows its name in a whole frame", fix)
    if box_check.piezo:
        _play_fanfare(box_check.piezo, listener)
        fix = "Check its pin. It must be a passive piezo, not a buzzer with one tone of its own."
        yield _ask_about("piezo test", "The piezo", "played a rising tune", fix)
    if box_check.speaker is not None:
        check_speaker(box_check.speaker, is_fitted=True, play=True)
        fix = "Turn it up, on the speaker and in `alsamixer`, or name another device as `speaker`."
        yield _ask_about("speaker test", "The speaker", "played a fanfare", fix)


def _drawn_for(panel: Panel, view: View) -> Bitmap:
    return frame(Screen(view)) if panel.height == HEIGHT else short_frames(Screen(view))[0]


def _ask_about(check: str, part: object, does: str, fix: str) -> Finding:
    if confirm(f"{part} {does}?"):
        return Finding(check, "ok", f"{part} works.")
    return Finding(check, "fault", f"{part} did not pass.", fix)


def _play_fanfare(piezo: Piezo, listener: KeyListener) -> None:
    piezo.play(FANFARE, listener.clock())
    while piezo.due_us is not None:
        listener.pause()
        piezo.play(FANFARE, listener.clock())


def _test_keys(box_check: BoxCheck, listener: KeyListener) -> Iterator[Finding]:
    timing = box_check.hardware.config.timing
    switches = sorted(switch for source in box_check.sources for switch in source.switches)
    if not switches:
        return
    bounces, humming = _collect_presses(listener, switches, timing.settling)
    for switch, hertz in sorted(humming.items()):
        yield hum_finding("key test", switch, hertz)
    for switch, bounce in bounces.items():
        if bounce is None:
            fix = "Check both its wires, and that it is on the pin that box.toml names."
            yield Finding("key test", "fault", f"{switch.name} was never heard.", fix)
        elif not bounce.presses:
            fix = "Try again, and hold it for half a second each time."
            yield Finding("key test", "warning", f"{switch.name} was too quick to measure.", fix)
        else:
            detail = f"{switch.name} works, and bounces for up to {bounce.longest_us / MS:.1f} ms."
            yield Finding("key test", "ok", detail)
    measured = [bounce for bounce in bounces.values() if bounce and bounce.presses]
    if better := suggestions(measured, timing):
        fix = f"Under [timing], set {listed(f'{name} = {ms}' for name, ms in better.items())}."
        yield Finding("bounce", "warning", "A switch bounces for longer than is allowed for.", fix)
    elif measured:
        yield Finding("bounce", "ok", "The debounce settings cover every switch measured.")


def _collect_presses(
    listener: KeyListener, switches: list[Switch], settling: Settling
) -> tuple[Bounces, dict[Switch, int]]:
    """Asks for presses, and returns each key's bounce, or else the frequency at which it hums."""
    tell(f"Press each key {PRESSES} times, slowly: {SLOWLY}.")
    tell("Enter moves on.")
    edges: dict[Switch, list[Edge]] = defaultdict(list)
    bounces: Bounces = dict.fromkeys(switches)
    humming: dict[Switch, int] = {}
    moving: set[Switch] = set()
    warned: set[Edge] = set()  # the first of each burst that has been called too quick
    quiet_since_us = listener.clock()
    for _, batch in listener.batches(len(switches) * KEY_TIMEOUT_US):
        now_us = listener.clock()
        for edge in batch.edges:
            if edge.switch in humming:
                continue
            edges[edge.switch].append(edge)
            moving.add(edge.switch)
            quiet_since_us = now_us
        stop = typed_line(wait=False) is not None or now_us - quiet_since_us > KEY_TIMEOUT_US
        for switch in sorted(moving):
            burst = bursts(edges[switch])[-1]
            if hertz := hum_hertz(burst):  # it will never be still, so it is not waited for
                humming[switch] = hertz
                moving.remove(switch)
                del bounces[switch]
                tell(f"  {switch.name}: it hums, so leave it.")
                continue
            still = stop or now_us - edges[switch][-1].at_us > STILL_US
            if still:
                moving.remove(switch)
                bounces[switch] = measure(edges[switch], settling)
            if _too_quick(burst, still=still):
                if burst[0] not in warned:
                    warned.add(burst[0])
                    tell(f"  {switch.name}: too quick to count. Go {SLOWLY}.")
            elif still and not burst[-1].closed:
                tell(f"  {switch.name}: {_progress(switch, bounces)}")
        if stop or not _unfinished(bounces):
            break
    return bounces, humming


def _too_quick(burst: list[Edge], *, still: bool) -> bool:
    """Tells whether a burst is a tap, which ends as it began, or tapping that has not stopped."""
    if still:
        return burst[0].closed != burst[-1].closed
    return burst[-1].at_us - burst[0].at_us > DRUMMING_US


def _unfinished(bounces: Bounces) -> list[Switch]:
    return [switch for switch, each in bounces.items() if not each or each.presses < PRESSES]


def _progress(switch: Switch, bounces: Bounces) -> str:
    left = _unfinished(bounces)
    if switch in left:
        return f"{(bounces[switch] or Bounce()).presses} of {PRESSES}"
    more = f" and {len(left) - MOST_NAMED} more" if len(left) > MOST_NAMED else ""
    names = listed(str(each.name) for each in left[:MOST_NAMED])
    return f"done. Left: {names}{more}." if left else "done."


class Recording(NamedTuple):
    """Holds a recorded race as the text of a capture, with what `judge` must be told about it."""

    text: str
    edges: int
    cue_us: int
    lost_edges: bool
    band_us: int  # a capture has no bounds, so `judge` must be told what they come to


def record(box_check: BoxCheck, for_us: int) -> Recording:
    """Gives a cue, and goes on for `for_us` after it, or until Ctrl-C. Stamps start from 0."""
    clock, edges = box_check.hardware.clock, list[Edge]()
    listener, start_us = KeyListener(box_check.sources, clock), clock()
    cue_us = start_us + CUE_AFTER_US
    tell("Recording. Ready...")
    bounds = {source.name: source.bound for source in box_check.sources}

    def listen(for_us: int) -> None:
        for source, batch in listener.batches(for_us):
            edges.extend(batch.edges)
            bounds[source.name] = max(bounds[source.name], batch.bound)

    with suppress(KeyboardInterrupt):
        listen(CUE_AFTER_US)
        cue_us = _give_the_cue(box_check)
        listen(for_us)
    seats = {key.seat: bounds[each.name] for each in box_check.sources for key in each.switches}
    seats.pop(HOST, None)
    band_us = tie_band_us(list(seats.values()), box_check.hardware.config.timing.tie_us)
    rows = (
        f"{max(edge.at_us - start_us, 0)},{edge.switch.seat},{edge.switch.key},{edge.closed:d}"
        for edge in sorted(edges, key=lambda edge: edge.at_us)
        if edge.switch.seat != HOST
    )
    lines = [",".join(COLUMNS), *rows]
    text = "\n".join(lines) + "\n"
    return Recording(text, len(lines) - 1, cue_us - start_us, listener.lost_edges, band_us)


def _give_the_cue(box_check: BoxCheck) -> int:
    if TABLE in box_check.lamps:
        box_check.lamps[TABLE](True)
    elif box_check.strip and TABLE in box_check.strip.runs:
        box_check.strip.show({TABLE: (WHITE, LIT)})
    elif TABLE in box_check.panels:
        panel = box_check.panels[TABLE]
        panel.show(_drawn_for(panel, View((Big(say("GO!")),), inverted=True)))
    at_us = box_check.hardware.clock()
    tell("GO!")
    return at_us
