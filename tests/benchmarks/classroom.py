"""The report: its time for ten times the answers, and what it finds in simulated classes."""

import io
import random
import time
from contextlib import redirect_stderr
from pathlib import Path
from tempfile import TemporaryDirectory

from buzzbox.classroom.classes import pupils_of, record_answers
from buzzbox.cli.main import buzzbox
from buzzbox.storage.database import opened
from tests.benchmarks.figures import Figure, ratio
from tests.benchmarks.scaling import best
from tests.console.classroom.marks import class_of
from tests.console.classroom.school import DRILL, NAMES, children, detection, lesson

FEW_LESSONS = 40  # a school year's, and enough that starting up is not most of the time
SEEDS = range(2000, 2040)  # the report's threshold was chosen on others


def reporting_ms(lessons):
    dice = random.Random(1)
    with TemporaryDirectory() as folder:
        with opened(Path(folder)) as db:
            group = class_of(db, *NAMES)
            pupils = pupils_of(db, group.id)
            minds = dict(zip((p.id for p in pupils), children(len(pupils), dice), strict=True))
            facts = lesson(pupils, minds, DRILL.preset("year2").options, dice)
            with db:
                for number in range(lessons):
                    record_answers(db, number, group.id, facts)
        line = ["--data", folder, "class", "report", group.name, "--out", f"{folder}/report.html"]
        started = time.process_time()
        with redirect_stderr(io.StringIO()):
            buzzbox.main(line, standalone_mode=False)
        return (time.process_time() - started) * 1000


def share_of(measure, results, target="", is_met=lambda share: True):
    share, count = sum(results) / len(results), f"{sum(results)} of {len(results)}"
    return Figure(measure, count, "", f"{100 * share:.1f} %", target, is_met(share))


def finding(label, **how):
    with TemporaryDirectory() as folder, opened(Path(folder)) as db:
        results = detection(db, SEEDS, **how)
        (answers,) = db.execute("SELECT count(*) FROM answers").fetchone()
    flagged, named = results.pop(None), [each for some in results.values() for each in some]
    yield share_of(f"weaknesses named, {label}", named, ">= 90 %", lambda share: share >= 0.9)
    yield from (share_of(f"  {weakness}", some) for weakness, some in results.items())
    yield share_of("  other pupils flagged", flagged, "<= 5 %", lambda share: share <= 0.05)
    yield Figure(
        "  questions each", f"{answers / (len(named) + len(flagged)):.1f}", "", "", "", True
    )


def figures():
    yield ratio("reporting ten times the answers", *best(reporting_ms, FEW_LESSONS), "ms", 12)
    for preset in ("year1", "year2", "year3"):
        yield from finding(preset, preset=preset)
    yield from finding("year2, showing 30-50 %", shows=(0.3, 0.5))
