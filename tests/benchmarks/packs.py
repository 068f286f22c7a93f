"""Importing ten times the questions, in each kind of file, beside the smaller import."""

import io
import time
from contextlib import redirect_stdout
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from buzzbox.cli.main import buzzbox
from buzzbox.packs.checking import MOST_QUESTIONS
from tests.benchmarks.figures import ratio
from tests.benchmarks.scaling import best
from tests.console.classroom.rosters import workbook

HEADINGS = ["Question", "Answer 1", "Answer 2", "Answer 3", "Answer 4", "Correct"]
LINES = {
    "csv": "{},{},{},{},{},2\n",
    "txt": "{}\nA. {}\nB. {}\nC. {}\nD. {}\nANSWER: B\n\n",
    "gift": "{} {{~{} ={} ~{} ~{}}}\n\n",
}


@cache
def content(kind, count):
    rows = [[f"Which is door {n}?", *(f"The {n}{at}" for at in "abcd")] for n in range(count)]
    if kind == "xlsx":
        return workbook(Quiz=[HEADINGS, *([*row, 2] for row in rows)])
    first = ",".join(HEADINGS) + "\n" if kind == "csv" else ""
    return (first + "".join(LINES[kind].format(*row) for row in rows)).encode()


def importing_ms(kind, count):
    with TemporaryDirectory() as folder, redirect_stdout(io.StringIO()) as said:
        path = Path(folder, f"quiz.{kind}")
        path.write_bytes(content(kind, count))
        started = time.process_time()
        line = ["--data", folder, "pack", "import", str(path), "--name", "Doors"]
        buzzbox.main(line, standalone_mode=False)
        spent = time.process_time() - started
    assert f"with {count:,} questions" in said.getvalue()
    return spent * 1000


def figures():
    for kind in ("xlsx", *LINES):
        times = best(partial(importing_ms, kind), MOST_QUESTIONS // 10)
        yield ratio(f"importing ten times the questions, .{kind}", *times, "ms", 12)
