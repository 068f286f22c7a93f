"""Defines every message that passes between browsers, the web process and the box, as JSON.

    browser ── FromBrowser ──► web process ── ToBox ──► box
    browser ◄──── ToPage ───── web process ◄─ FromBox ─ box

The pages' scripts are checked against these types: run `make page-types` after changing one.
"""

import msgspec

from buzzbox.web.protocol.fields import *
from buzzbox.web.protocol.from_box import *
from buzzbox.web.protocol.from_box import FromBox
from buzzbox.web.protocol.from_browsers import *
from buzzbox.web.protocol.replies import *
from buzzbox.web.protocol.screens import *
from buzzbox.web.protocol.sounds import *
from buzzbox.web.protocol.to_box import *
from buzzbox.web.protocol.to_box import ToBox
from buzzbox.web.protocol.to_pages import *


def as_line(message: FromBox | ToBox) -> bytes:
    """Encodes a message for the socket between the two processes, which carries one a line."""
    return msgspec.json.encode(message) + b"\n"
