"""The secrets that open the pages. They are kept in the data folder until the owner resets them."""

import logging
import os
import secrets
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

log = logging.getLogger("buzzbox")

FILE = "web.json"
# No vowels, so it spells nothing; and none that look alike on a panel.
CODE_LETTERS, CODE_LENGTH, PIN_LENGTH = "BCDFGHJKLMNPQRSTVXZ", 4, 6


class Access(msgspec.Struct, frozen=True):
    """What a browser needs to get in, and the address that the host has chosen to show."""

    pin: Annotated[str, Meta(pattern=rf"\A[0-9]{{{PIN_LENGTH}}}\Z")]
    code: Annotated[str, Meta(pattern=rf"\A[A-Z]{{{CODE_LENGTH}}}\Z")]
    key: Annotated[str, Meta(min_length=32)]  # signs the cookies of unlocked browsers
    address: str | None = None


def new_access(address: str | None = None) -> Access:
    pin = f"{secrets.randbelow(10**PIN_LENGTH):0{PIN_LENGTH}}"
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    return Access(pin, code, secrets.token_urlsafe(32), address)


def read_access(folder: Path) -> Access:
    """Raises `OSError`, or `ValueError` if the file is damaged."""
    try:
        return msgspec.json.decode((folder / FILE).read_bytes(), type=Access)
    except msgspec.DecodeError as error:
        raise ValueError(error) from None


def save_access(folder: Path, access: Access) -> None:
    """A power cut leaves the old file or the new one. Raises `OSError`."""
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    draft = folder / f"{FILE}.{os.getpid()}"
    try:
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            file.write(msgspec.json.encode(access))
            file.flush()
            os.fsync(file.fileno())
        draft.replace(folder / FILE)
    finally:
        draft.unlink(missing_ok=True)


def kept_access(folder: Path) -> Access:
    """The folder's secrets, which are made if it has none. Raises `OSError`."""
    try:
        return read_access(folder)
    except FileNotFoundError:
        pass
    except ValueError:
        log.warning("%s is damaged, so the PIN and the join code are new.", folder / FILE)
    save_access(folder, access := new_access())
    return access
