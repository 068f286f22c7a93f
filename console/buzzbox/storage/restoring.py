"""Puts an unpacked backup in the place of the data, so that a kill never leaves a mix to be read.

The data folder may be a mount point, so it cannot be swapped in one step. Instead, one rename
commits to the new data, and whoever next opens the folder finishes the work before reading it:

    .restored/ exists     the new data is whole in there. Delete the old, and rename it to
    .restoring/ exists    the old data has gone. Move the new out, and remove this folder
"""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from fnmatch import fnmatch
from pathlib import Path

from buzzbox.errors import InputError

COMMITTED, MOVING_IN = ".restored", ".restoring"
SCRATCH = "transfer-"
# These are neither backed up nor replaced. A zip may be an earlier backup.
LEFT_ALONE = (".*", "*.log", "*.log.*", "damaged-*", "*.zip", "box.toml", "lost+found")
WAIT_S = 30  # for a box to stop


class RestartError(Exception):
    """Stops a box whose page has committed to a backup. It is to come back on the same port."""

    def __init__(self, port: int) -> None:
        super().__init__(port)
        self.port = port


def is_left_alone(name: str) -> bool:
    return name.startswith(SCRATCH) or any(fnmatch(name, each) for each in LEFT_ALONE)


def replaced_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if not is_left_alone(path.name))


def claim(folder: Path, parts: ExitStack) -> bool:
    """Locks the folder until `parts` closes. Returns False if a box or a restore has it."""
    try:
        import fcntl

        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        handle = os.open(folder, os.O_RDONLY)
        parts.callback(os.close, handle)
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    except (ImportError, OSError):
        pass
    return True


@contextmanager
def with_no_box_running(folder: Path) -> Iterator[None]:
    with ExitStack() as parts:
        if not claim(folder, parts):
            raise InputError(
                f"a box is running on {folder}. Stop it first, or restore on its host's page. "
                "Nothing was changed."
            )
        yield


def commit(unpacked: Path, folder: Path) -> None:
    """Decides for the new data, and touches none of the old. Raises `OSError`."""
    unpacked.rename(folder / COMMITTED)
    sync_folder(folder)


def finish(folder: Path) -> None:
    """Does whatever is left of a restore. The caller has claimed the folder."""
    committed, moving_in = folder / COMMITTED, folder / MOVING_IN
    try:
        if committed.exists():
            for path in replaced_in(folder):
                if path.is_dir() and not path.is_symlink():
                    shutil.rmtree(path)
                else:
                    path.unlink()
            sync_folder(folder)
            committed.rename(moving_in)
            sync_folder(folder)
        if moving_in.exists():
            for path in list(moving_in.iterdir()):
                path.replace(folder / path.name)
            sync_folder(folder)
            moving_in.rmdir()
    except OSError as error:
        raise InputError(
            f"a restore cannot be finished: {error.filename}: {error.strerror}. "
            "Put that right, and the next command finishes it."
        ) from None


def settle(folder: Path) -> None:
    """Finishes any restore that was begun. Call it before reading the folder."""
    give_up_s = time.monotonic() + WAIT_S
    while any(os.access(folder / name, os.F_OK) for name in (COMMITTED, MOVING_IN)):
        with ExitStack() as parts:
            if claim(folder, parts):
                finish(folder)
                return
        if time.monotonic() > give_up_s:
            raise InputError(f"{folder} is being restored. Stop the box that is still using it.")
        time.sleep(0.1)


def clear_scratch_files(folder: Path) -> None:
    """Removes any that a power cut left behind."""
    for left in folder.glob(f"{SCRATCH}*"):
        shutil.rmtree(left, ignore_errors=True)


def sync_folder(folder: Path) -> None:
    """Has its renames reach the disk in order. Windows cannot open a folder."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
