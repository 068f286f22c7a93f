"""Gives someone who comes back in another browser their own player again.

The host may do it for anyone. A guest may do it alone, but the first phone then keeps its token
and takes the player back if it returns, so nobody who is still in the room can lose their place.
"""

from typing import NamedTuple

from buzzbox.hardware.pipeline import Pipeline
from buzzbox.i18n.text import as_a_name
from buzzbox.session.commands import RemovePlayer
from buzzbox.web.pages import Namesake
from buzzbox.web.protocol import Refusal
from buzzbox.web.web import Web
from buzzbox_engines.events import HOST, SECOND, Seat

CLAIM_AFTER_US = 30 * SECOND  # of silence from the first phone


class _Joined(NamedTuple):
    """Holds the name with which a phone joined, and when."""

    name: str  # as it was typed, before any 2 was put after it
    at_us: int


class _Displaced(NamedTuple):
    """Identifies the phone whose player another has claimed."""

    number: int
    fingerprint: str


class ReturningPhones:
    """Moves a phone from the player whom it joined as to the one that it had before."""

    def __init__(self, web: Web, pipeline: Pipeline) -> None:
        self._web, self._phones, self._pipeline = web, web.phones, pipeline
        self._joined: dict[int, _Joined] = {}
        self._moving: dict[int, tuple[int, bool]] = {}  # the old phone, and whether it is for good
        self._displaced: dict[int, _Displaced] = {}  # by the phone that has claimed its player

    def joined(self, number: int, typed: str, now_us: int) -> None:
        if name := as_a_name(typed):
            self._joined[number] = _Joined(name, now_us)

    def namesakes(self, now_us: int) -> dict[int, Namesake]:
        """Finds each new phone that joined under the name of a player who is away.

        A phone that has been heard since the other joined is someone else's.
        """
        session, phones, found = self._pipeline.session, self._phones.by_number, {}
        if session.unattended or (session.match and session.match.setup.supervised):
            return {}
        names = {
            each: session.players[each.seat].name for each in phones.values() if each.away(now_us)
        }
        away = {str(name).casefold(): phone for phone, name in names.items() if name}
        for number, (name, at_us) in self._joined.items():
            old = away.get(name.casefold())
            if old and old.heard_us < at_us and phones[number] not in names:
                is_long_gone = now_us - old.heard_us >= CLAIM_AFTER_US
                alone = is_long_gone and name == str(names[old]) and not self._web.watchers.host
                found[number] = Namesake(old.seat, name if alone else None)
        return found

    def claim(self, number: int, now_us: int) -> None:
        if (namesake := self.namesakes(now_us).get(number)) and namesake.may_claim:
            self.give(namesake.seat, self._phones.by_number[number].seat, now_us, for_good=False)

    def give(self, seat: Seat, to: Seat, now_us: int, *, for_good: bool = True) -> None:
        """Has the player at `to` removed, upon which `move` seats their phone at `seat`."""
        old, new = self._phones.number_at(seat), self._phones.number_at(to)
        if old is not None and new is not None and old != new:
            self._moving[new] = (old, for_good)
            self._pipeline.dispatcher.submit(RemovePlayer(to), HOST, now_us)

    def move(self, number: int) -> bool:
        """Returns whether this phone, whose player has been removed, has been given another."""
        old, for_good = self._moving.pop(number, (None, True))
        if old is None or old not in self._phones.by_number:
            return False
        first = self._displaced.pop(old, None)
        displaced = first or _Displaced(old, self._phones.fingerprints.get(old, ""))
        self.forget(number)
        self._replace(old, number)
        if first or for_good:
            self._web.refuse(old, "moved")
        if not for_good:
            self._displaced[number] = displaced
        elif first:
            self._web.refuse(first.number, "moved")
        return True

    def heard(self, number: int) -> None:
        """Hears from a phone that has no seat, whose player another may have claimed."""
        for claimer in [
            n for n, displaced in self._displaced.items() if displaced.number == number
        ]:
            self.hand_back(claimer, "moved")

    def hand_back(self, claimer: int, why: Refusal) -> bool:
        """Undoes this phone's claim, and returns whether it had made one."""
        if displaced := self._displaced.pop(claimer, None):
            self._replace(claimer, displaced.number)
            self._phones.fingerprints[displaced.number] = displaced.fingerprint
            self._web.refuse(claimer, why)
        return displaced is not None

    def forget(self, number: int) -> None:
        """Lets go of what was known about a phone's player."""
        self._joined.pop(number, None)
        if displaced := self._displaced.pop(number, None):
            self._web.refuse(displaced.number, "removed")

    def _replace(self, old: int, new: int) -> None:
        seat = self._phones.by_number[old].seat
        self._joined.pop(old, None)
        self._phones.remove(old)
        self._phones.arrivals.pop(new, None)
        self._phones.seat(new, seat, self._pipeline.clock())
