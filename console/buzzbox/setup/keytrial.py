"""Has a person press each key, and measures its bounce."""

from collections import defaultdict
from collections.abc import Iterator

from buzzbox.core.debounce import Settling
from buzzbox.core.edges import Edge, Switch
from buzzbox.core.hum import hum_hertz
from buzzbox.setup.bounce import STILL_US, Bounce, bursts, measure, suggestions
from buzzbox.setup.checks import Checkup, hum_finding
from buzzbox.setup.findings import Finding
from buzzbox.setup.listener import Listener, typed_line
from buzzbox.setup.wording import tell
from buzzbox_engines.events import MS, SECOND
from buzzbox_engines.words import listed

PRESSES = 3
PATIENCE_US = 30 * SECOND
DRUMMING_US = 2 * STILL_US
MOST_NAMED = 4
SLOWLY = "half a second down, half a second up"

Bounces = dict[Switch, Bounce | None]


def try_keys(checkup: Checkup, listener: Listener) -> Iterator[Finding]:
    timing = checkup.hardware.config.timing
    switches = sorted(switch for source in checkup.sources for switch in source.switches)
    bounces, humming = _listen(listener, switches, timing.settling) if switches else ({}, {})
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


def _listen(
    listener: Listener, switches: list[Switch], settling: Settling
) -> tuple[Bounces, dict[Switch, int]]:
    """Returns each key's bounce, or else the frequency at which it hums."""
    tell(f"Press each key {PRESSES} times, slowly: {SLOWLY}.")
    tell("Enter moves on.")
    edges: dict[Switch, list[Edge]] = defaultdict(list)
    bounces: Bounces = dict.fromkeys(switches)
    humming: dict[Switch, int] = {}
    moving: set[Switch] = set()
    hurried: set[Edge] = set()  # the first of each burst that has been called too quick
    quiet_since_us = listener.clock()
    for _, batch in listener.batches(len(switches) * PATIENCE_US):
        now_us = listener.clock()
        for edge in batch.edges:
            if edge.switch in humming:
                continue
            edges[edge.switch].append(edge)
            moving.add(edge.switch)
            quiet_since_us = now_us
        stop = typed_line(wait=False) is not None or now_us - quiet_since_us > PATIENCE_US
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
                if burst[0] not in hurried:
                    hurried.add(burst[0])
                    tell(f"  {switch.name}: too quick to count. Go {SLOWLY}.")
            elif still and not burst[-1].closed:
                tell(f"  {switch.name}: {_progress(switch, bounces)}")
        if stop or not _left(bounces):
            break
    return bounces, humming


def _too_quick(burst: list[Edge], *, still: bool) -> bool:
    """A tap ends as it began. Someone who keeps tapping must not have to stop to be told."""
    if still:
        return burst[0].closed != burst[-1].closed
    return burst[-1].at_us - burst[0].at_us > DRUMMING_US


def _left(bounces: Bounces) -> list[Switch]:
    return [switch for switch, each in bounces.items() if not each or each.presses < PRESSES]


def _progress(switch: Switch, bounces: Bounces) -> str:
    left = _left(bounces)
    if switch in left:
        return f"{(bounces[switch] or Bounce()).presses} of {PRESSES}"
    more = f" and {len(left) - MOST_NAMED} more" if len(left) > MOST_NAMED else ""
    names = listed(str(each.name) for each in left[:MOST_NAMED])
    return f"done. Left: {names}{more}." if left else "done."
