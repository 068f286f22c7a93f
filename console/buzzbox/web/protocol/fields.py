"""Defines what the other modules share: a message's tag, and the bounds of its fields."""

from __future__ import annotations

from typing import Annotated, Literal

from msgspec import Meta, Struct

from buzzbox_engines.events import HIGHEST_SEAT, Seat

LARGEST_NUMBER = 999_999

# msgspec itself refuses NaN, infinities and lone surrogates.
Count = Annotated[int, Meta(ge=0, le=2**53)]
Small = Annotated[int, Meta(ge=0, le=9999)]
Id = Annotated[str, Meta(max_length=200)]
TypedName = Annotated[str, Meta(max_length=40)]
SeatNumber = Annotated[Seat, Meta(ge=1, le=HIGHEST_SEAT)]
RowId = Annotated[int, Meta(ge=0, lt=2**53)]
PhoneMs = Annotated[float, Meta(ge=0, le=1e13)]  # on the browser's own clock

Refusal = Literal["code", "wait", "token", "full", "removed", "replaced", "moved"]


class Tagged(Struct, tag=str.lower):
    """A message. Its `type` is its class's name in lower case, unless the class gives a tag."""
