"""Thirty virtual days of a kiosk. The journal has the smallest cap, so that it is reached."""

from contextlib import ExitStack
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from buzzbox.session.commands import ChangeSetting
from tests.benchmarks.figures import Figure, ratio
from tests.remembering import games_in
from tests.soak import HOUR_US, Soak

DAYS, OPEN_HOURS, CAP_BYTES = 30, 10, 2_000_000


def resident_mb():
    status = Path("/proc/self/status").read_text().split()
    return int(status[status.index("VmRSS:") + 1]) / 1024


def figures():
    with TemporaryDirectory() as folder, ExitStack() as parts:
        soak, evenings_mb = Soak(parts, Path(folder), CAP_BYTES), []
        soak.session.send(ChangeSetting("quiet_from", 9 + OPEN_HOURS))
        soak.session.send(ChangeSetting("quiet_until", 9))
        for day in range(1, DAYS + 1):
            soak.run(OPEN_HOURS, gap_s=400)
            soak.wait((day * 24 * HOUR_US - soak.clock.now_us) / 1e6)
            evenings_mb.append(resident_mb())
        games = games_in(Path(folder))
    last, first = mean(evenings_mb[-7:]), mean(evenings_mb[:7])
    yield ratio("soak: memory in the last week, and the first", last, first, "MB", 1.05, True)
    sizes = (size / 1e6 for size in (soak.largest_bytes, CAP_BYTES))
    yield ratio("soak: the journal at its largest, and its cap", *sizes, "MB", 1, True)
    finished, seen = sum(game.ending == "finished" for game in games), soak.happened.pop("finished")
    kept = f"{sum(game.replay for game in games)} replays"
    whole = finished >= seen and len(games) == games[-1].id
    measure = f"soak: results of {len(games)} games, {soak.happened.total()} mishaps"
    yield Figure(measure, f"{finished} finished", kept, "", "all kept", whole, True)
