"""Work on classes, which a short-lived process does.

A thread would share the interpreter's lock with the phones' stamps, and keep its memory afterwards.
"""

import subprocess
import sys

import msgspec

from buzzbox.web.server.limits import JOB_S
from buzzbox.web.server.words import _


class Import(msgspec.Struct, tag=True):
    name: str
    file: str
    content: bytes
    columns: tuple[str, ...]
    sheet: str | None
    encoding: str | None


class Report(msgspec.Struct, tag=True):
    class_id: int
    suffix: str


class Forget(msgspec.Struct, tag=True):
    class_id: int


Job = Import | Report | Forget


class Result(msgspec.Struct):
    status: int
    said: list[str] = []
    content: bytes = b""


def run(job: Job, data: str) -> Result:
    """Blocks until it is done."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "buzzbox.web.server.clerk", data, _.language.code],
            input=msgspec.msgpack.encode(job),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=JOB_S,
            check=True,
        )
    except subprocess.TimeoutExpired:
        return Result(500, [_("That took too long, and was stopped.")])
    except (subprocess.CalledProcessError, OSError):
        return Result(500, [_("The box could not do that. It may be short of memory.")])
    return msgspec.msgpack.decode(done.stdout, type=Result)
