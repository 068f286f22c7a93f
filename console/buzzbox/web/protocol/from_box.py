"""Defines what the box tells the web process."""

from __future__ import annotations

import msgspec

from buzzbox.web.protocol.fields import (
    Refusal,
    Tagged,
)
from buzzbox.web.protocol.to_pages import (
    Brand,
    Page,
)


class Invite(Tagged):
    """Gives the secrets that browsers need. `key` signs the cookies of unlocked ones."""

    pin: str
    code: str
    key: str
    join_url: str
    token: str = ""  # for the host's commands over HTTP


class Start(Invite, tag="hello", kw_only=True):
    """The first message, with the data folder and whether the box is virtual."""

    data: str
    virtual: bool
    lang: str
    scenes: dict[str, str] = {}  # the folder of each game that has one, by its id
    plugins: list[str] = []  # those of the scenes that are not our own
    kiosk: bool = False
    box: str = ""  # the path of `box.toml`, for backups
    phones: dict[int, str] = {}  # from before a restart: each one's number and token's fingerprint
    party: bool = False  # an unlocked TV's page offers a seat
    ticket: str = ""  # unlocks the first browser that brings it


class Speak(Tagged):
    """Says that the box has changed its language."""

    lang: str


class Rebrand(Tagged):
    """Gives a kiosk's new look, for the page on which a phone is asked for the join code."""

    brand: Brand | None


class Post(Tagged):
    """Carries a `Page` to an audience: "public", "tv", "host", "box", "overlay" or "phone:N"."""

    to: str
    message: msgspec.Raw  # passed on as the bytes that came

    @staticmethod
    def of(to: str, page: Page) -> Post:
        return Post(to, msgspec.Raw(msgspec.json.encode(page)))


class Ask(Tagged):
    """Asks for these phones to be pinged at once."""

    phones: list[int]


class Drop(Tagged):
    """Takes a phone's token back."""

    phone: int
    why: Refusal


class Live(Tagged):
    """Carries one of the live events, for the public WebSocket."""

    event: msgspec.Raw


class Controlled(Tagged):
    """Answers a `Control`, with the reason if it was refused."""

    number: int
    reason: str | None


FromBox = Live | Controlled | Start | Invite | Speak | Rebrand | Post | Ask | Drop
