"""Defines the replies to the pages' HTTP requests."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from buzzbox.storage.figures import Figures
from buzzbox.web.protocol.to_pages import (
    Brand,
)


class KioskAnswer(Struct):
    """The reply to a request under /kiosk/. A refusal has only `ok` and `said`."""

    ok: bool
    said: list[str] = []
    logo: str = ""  # the name under which an upload was kept
    brand: Brand | None = None
    call: str = ""  # to play, in the preview's language
    panels: list[bytes] = []  # as PNG files
    figures: Figures | None = None


class PackQuestion(Struct):
    """A pack's question, on its way to or from the editor."""

    text: str
    answers: tuple[str, ...]
    choices: tuple[str, ...]
    round: str
    points: int
    seconds: int
    media: str
    margin: str
    stored: str  # the name of its picture or clip under /media/


class PackAnswer(Struct):
    """The reply to a request under /packs/. A plain refusal has only `ok` and `said`."""

    ok: bool
    said: list[str] = []
    question: Literal["answers-are", "replace"] | None = None  # for the host to settle first
    fault_at: int | None = None  # the index of a question that cannot be saved
    name: str = ""
    version: str = ""  # it changes whenever the pack does
    questions: list[PackQuestion] = []
    left_out: list[str] = []
    stored: str = ""


class ListedSound(Struct):
    """A sound that the host may replace, and their own `file` if that plays instead."""

    name: str
    label: str
    file: str | None


class SoundGroup(Struct):
    """Sounds that are listed together."""

    label: str
    sounds: list[ListedSound]


class SoundsAnswer(Struct):
    """The reply to a request under /own-sounds. A refusal has only `ok` and `said`."""

    ok: bool
    said: list[str]  # if it is `ok`, what is wrong with the files in the folder
    groups: list[SoundGroup]
