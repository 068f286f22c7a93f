"""The files that commands read and write."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from buzzbox.errors import InputError

if TYPE_CHECKING:
    from buzzbox.config.schema import BoxConfig

HERE = Path("box.toml")


@dataclass(frozen=True)
class BoxFlag:
    """`--box`, as every command finds it in its context."""

    path: Path | None

    def named(self) -> BoxConfig | None:
        if self.path is None:
            return None
        from buzzbox.config.validate import read_box

        return read_box(self.path)

    def or_the_usual(self) -> BoxFlag:
        if self.path:
            return self
        from platformdirs import user_config_path

        places = (HERE, user_config_path("buzzbox") / HERE)
        return BoxFlag(next((path for path in places if path.exists()), None))


def global_flag(name: str) -> Any:
    return click.get_current_context().find_root().params[name]


def named_data_folder() -> Path | None:
    folder: Path | None = global_flag("data")
    return folder


def data_folder() -> Path:
    from platformdirs import user_data_path

    return named_data_folder() or user_data_path("buzzbox")


def has_a_terminal() -> bool:
    return sys.platform != "win32" and all(s and s.isatty() for s in (sys.stdin, sys.stdout))


force_flag = click.option("--force", is_flag=True, help="Replace the file if there is one.")


def check_writable(path: Path, *, force: bool) -> None:
    """Call it before any work that a refusal would waste."""
    if path.is_dir() or not path.parent.is_dir():
        why = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
        raise InputError(f"{path}: cannot write it: {why}.")
    if not os.access(path.parent, os.W_OK):
        raise InputError(f"{path}: cannot write it: no permission.")
    if (path.exists() or path.is_symlink()) and not force:
        asked = sys.stdin is not None and sys.stdin.isatty()
        if not (asked and click.confirm(f"{path} exists. Replace it?", err=True)):
            raise InputError(f"{path} exists, and was left as it is. --force replaces it.")


def write_whole(path: Path, text: str) -> None:
    """All of it, or the file stays as it was."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}")
    try:
        if target.exists() and not target.is_file():  # a device or a pipe must not be replaced
            target.write_text(text, encoding="utf-8")
            return
        draft.write_text(text, encoding="utf-8")
        draft.replace(target)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise InputError(f"{path}: cannot write it: {error.strerror}.") from None
