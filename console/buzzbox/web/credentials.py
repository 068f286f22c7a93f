"""Reads the secrets that systemd hands to the service after `install.sh --tv` or `--hotspot`.

See `LoadCredential=` in systemd.exec(5). Without the service there are none.
"""

import logging
import os
from pathlib import Path

import msgspec

from buzzbox.core.capabilities import Hotspot

log = logging.getLogger("buzzbox")


def _credential(name: str) -> bytes:
    if not (folder := os.environ.get("CREDENTIALS_DIRECTORY")):
        return b""
    try:
        return Path(folder, name).read_bytes().strip()
    except OSError:
        return b""


def screen_token() -> str:
    """Returns the token by which the box's own screen is known, or nothing if it has none."""
    return _credential("screen").decode(errors="replace")


def own_hotspot() -> Hotspot | None:
    """Returns the Wi-Fi network that this machine makes, if it makes one."""
    if not (text := _credential("hotspot")):
        return None
    try:
        settings = msgspec.toml.decode(text)
        return msgspec.convert([settings.get(name) for name in Hotspot._fields], Hotspot)
    except (msgspec.DecodeError, UnicodeDecodeError):
        log.warning("hotspot.toml is damaged, so no Wi-Fi code is shown. Run install.sh again.")
        return None
