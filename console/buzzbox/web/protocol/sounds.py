"""Defines what a page plays. The engines' views.py says what each part means."""

from __future__ import annotations

from msgspec import Struct


class Sound(Struct):
    """A recording, or with no `name`, notes as (hertz, milliseconds). It plays when it is new."""

    notes: tuple[tuple[int, int], ...]
    take: int
    name: str
    alone: bool  # all else stops for it


class Sentence(Struct, frozen=True):
    """Words that the box has signed. A page posts them to /speech, to hear the box's voice."""

    text: str
    lang: str
    signature: str


class Speech(Struct):
    """The same sentences twice: for a browser's own voice, and for one that has none."""

    for_a_browser: list[str]
    for_the_box: list[Sentence]
    expect: list[Sentence]
    take: int
    after_ms: int
    timed: bool


class Music(Struct):
    """A recording that plays for as long as it is named. One that plays once is an effect."""

    name: str
    loops: bool


class Gains(Struct):
    """How loudly to play each kind of sound, from 0 to 1."""

    music: float
    effects: float
    voice: float


class Audio(Struct):
    """All that one page may play."""

    sound: Sound | None
    speech: Speech | None
    music: Music | None
    gains: Gains
    box_has_a_voice: bool  # for this language
    room_has_a_voice: bool  # as far as the box knows, something can say the table's speech
