"""Describes who was at the table when the box stopped, so that each can be given their place."""

from dataclasses import replace
from typing import Annotated, Any, Literal, get_type_hints

import msgspec
from msgspec import Meta, Struct

from buzzbox.session.players import Player
from buzzbox_engines.events import HIGHEST_SEAT, Seat
from buzzbox_engines.words import plain

KEPT_FOR_S = 6 * 60 * 60  # after the box stops, after its last press, or after a phone goes quiet

_FIELDS = get_type_hints(Player) | {"name": str | None}


class SavedPhone(Struct, frozen=True):
    """Holds what a phone is known again by. The token itself is only in its browser."""

    fingerprint: str
    away_s: Annotated[int, Meta(ge=0, le=KEPT_FOR_S)]
    expected: bool  # it was there when the box stopped


class SavedSeat(Struct, frozen=True):
    """Holds one seat's player, and their phone unless they are on the box's own keys."""

    seat: Annotated[Seat, Meta(ge=1, le=HIGHEST_SEAT)]
    fields: dict[str, Any]  # of a `Player`, with the name as text
    phone: SavedPhone | None = None

    @staticmethod
    def of(seat: Seat, player: Player, phone: SavedPhone | None = None) -> "SavedSeat":
        return SavedSeat(seat, vars(player) | {"name": player.name and str(player.name)}, phone)

    @property
    def player(self) -> Player:
        """Raises `TypeError` or `msgspec.ValidationError` if the fields are not a player's."""
        known = self.fields.keys() & _FIELDS
        fields: dict[str, Any] = {
            name: msgspec.convert(self.fields[name], _FIELDS[name]) for name in known
        }
        name = fields.pop("name", None)
        return replace(Player(**fields), name=plain(name) if name else None)


class SavedTable(Struct, frozen=True):
    """Holds the people. Their game and their night's points are in the journal, by seat.

    The journal's may be older than these people, so `game` and `night` say whether they are theirs.
    """

    seats: tuple[SavedSeat, ...]
    game: Literal["running", "paused"] | None = None
    night: bool = False
    team_names: dict[int, str] = {}
    learned: frozenset[str] = frozenset()

    @property
    def phones(self) -> dict[Seat, SavedPhone]:
        return {each.seat: each.phone for each in self.seats if each.phone}
