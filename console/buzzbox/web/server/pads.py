"""Serves `/ws/pad/`, where a kiosk's touch screen gets a seat for each of its players' pads."""

from aiohttp import web

from buzzbox.web.server import limits
from buzzbox.web.server.connections import upgraded
from buzzbox.web.server.limits import Clock
from buzzbox.web.server.link import BoxLink
from buzzbox.web.server.phones import Phone, PhoneSockets
from buzzbox.web.server.security import PinLock, is_on_the_box
from buzzbox.web.server.words import _


class PadSockets:
    """Lets one page at a time be the touch screen: the one that has the first pad."""

    def __init__(self, phones: PhoneSockets, lock: PinLock, link: BoxLink, clock: Clock) -> None:
        self._phones, self._lock, self._link, self._clock = phones, lock, link, clock
        self._pads: dict[int, Phone] = {}  # they outlast a page, so a reload finds its seats
        self._is_the_boxs_own = False

    async def socket(self, request: web.Request) -> web.StreamResponse:
        if not self._lock.may_touch(request):
            raise web.HTTPUnauthorized(text=_("This needs the host's PIN."))
        place = int(request.match_info["place"])
        async with upgraded(request, limits.MESSAGES, self._link, self._clock) as client:
            pad = self._pads.get(place)
            if pad is None or pad.number not in self._phones.phones:
                pad = self._pads[place] = self._phones.add_a_pad(place)
            # The owner's laptop must not take the visitors' screen, but may have come first.
            outranks = is_on_the_box(request) and not self._is_the_boxs_own
            if place == 0 and pad.client and not outranks:
                await self._phones.refuse(client, "full")
                await client.receive(None)
            else:
                self._is_the_boxs_own = is_on_the_box(request)
                await self._phones.serve(pad, "", client)
        return client.socket
