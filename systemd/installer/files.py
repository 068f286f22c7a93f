"""Changes to files, each of them whole after a power cut, and each of them undoable."""

import os
import shutil
from contextlib import ExitStack, suppress
from pathlib import Path


def read(path: Path) -> str:
    """Line endings and bytes that are not UTF-8 come out of `write` as they went in."""
    return path.read_bytes().decode(errors="surrogateescape")


def write(path: Path, text: str | None, mode: int = 0o644) -> None:
    """None removes the file."""
    if text is None:
        path.unlink(missing_ok=True)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    path = path.resolve()
    draft = path.with_name(f".{path.name}.new")
    try:
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode), "wb") as file:
            file.write(text.encode(errors="surrogateescape"))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise OSError(error.errno, error.strerror, str(path)) from None


def change(undo: ExitStack, path: Path, text: str | None, mode: int = 0o644) -> bool:
    """Returns whether the file was any different."""
    before = read(path) if path.exists() else None
    if before != text:
        write(path, text, mode)
        undo.callback(write, path, before, mode)
    return before != text


def point(link: Path, target: Path | None) -> None:
    if target is None:
        link.unlink(missing_ok=True)
        return
    draft = link.with_name(f".{link.name}.new")
    draft.unlink(missing_ok=True)
    draft.symlink_to(target.relative_to(link.parent))
    draft.replace(link)


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def empty(folder: Path) -> None:
    """The folder itself stays, as it may be a mount point."""
    for path in list(folder.glob("*")):
        remove(path)
