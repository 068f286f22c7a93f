"""Does the host's heavy work, one job at a time, each in a short-lived process of its own.

A thread would share the interpreter's lock with the phones' stamps, and keep its memory afterwards.
This module has both ends: `run` is for the web process, and `serve` for the job's.
"""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from buzzbox.errors import InputError
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.i18n.phrases import message_of, translated
from buzzbox.web.server import limits
from buzzbox.web.server.words import _, fault_in_words


class Result(msgspec.Struct):
    """Says how a job went: an HTTP status, sentences for the host, and any file that it made."""

    status: int
    said: list[str] = []
    content: bytes = b""
    file_name: str = ""


class NotFoundError(InputError):
    """A job was asked for something that is not there."""


def run(job: msgspec.Struct, data: str, most_s: int | None = None) -> Result:
    """Runs the module that defines the job as a new process, and blocks until it is done."""
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", type(job).__module__, data, _.language.code],
            input=msgspec.msgpack.encode(job),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            timeout=most_s or limits.JOB_S,
            check=True,
        )
    except subprocess.TimeoutExpired:
        return Result(500, [_("That took too long, and was stopped.")])
    except (subprocess.CalledProcessError, OSError):
        return Result(500, [_("The box could not do that. It may be short of memory.")])
    return msgspec.msgpack.decode(done.stdout, type=Result)


def serve(kinds: Any, do: Callable[[Any, Path], Result]) -> None:
    """Does the job that `run` has sent to this process, which is one of the union `kinds`."""
    if hasattr(os, "nice"):
        os.nice(10)  # the table and the phones come first
    _.language = LANGUAGES[sys.argv[2]]
    job = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=kinds)
    sys.stdout.buffer.write(msgspec.msgpack.encode(attempt(do, job, Path(sys.argv[1]))))


def attempt(do: Callable[[Any, Path], Result], job: msgspec.Struct, folder: Path) -> Result:
    """Does a job in this process, and turns any error into words for the host."""
    try:
        return do(job, folder)
    except InputError as error:
        said = translated(message_of(error), _)
        return Result(404 if isinstance(error, NotFoundError) else 400, [said])
    except Exception as error:
        return Result(500, [_("The box could not do that."), fault_in_words(error)])
