"""One phone: its pings, and what it says to the box."""

from buzzbox.web import protocol
from buzzbox.web.server.allowance import Allowance, Clock
from buzzbox.web.server.client import Client
from buzzbox.web.server.limits import FIRST_PINGS, MOST_OPEN_PINGS, PING_MS, RETURNS_EACH
from buzzbox.web.server.link import Link
from buzzbox_engines.events import MS


class Phone:
    def __init__(self, number: int, link: Link, clock: Clock) -> None:
        self.number, self._link, self._clock = number, link, clock
        self.audience = f"phone:{number}"
        self.returns = Allowance(RETURNS_EACH)
        self.client: Client | None = None
        self._open_pings: dict[int, int] = {}  # when each was sent
        self._pings = self._pinged_us = 0

    def connect(self, client: Client) -> None:
        self.client, self._open_pings, self._pings = client, {}, 0
        self._link.send(protocol.Online(self.number))

    async def ping(self) -> None:
        if self.client is None:
            return
        await self.client.flush()  # a ping never overtakes a view
        if self.client.is_behind:
            return
        if len(self._open_pings) >= MOST_OPEN_PINGS:
            del self._open_pings[next(iter(self._open_pings))]
        self._pings += 1
        self._open_pings[self._pings] = self._pinged_us = self._clock()
        await self.client.tell(protocol.Ping(self._pings))

    async def tick(self) -> None:
        if self._clock() - self._pinged_us >= PING_MS * MS:
            await self.ping()

    async def relay(self, message: protocol.FromPhone, heard_us: int) -> None:
        send, phone = self._link.send, self.number
        match message:
            case protocol.Pong(n, t) if n in self._open_pings:
                send(protocol.PhonePong(phone, t, self._open_pings.pop(n), heard_us))
                if n == self._pings < FIRST_PINGS:
                    await self.ping()
            case protocol.KeyEdge(key, down, t):
                send(protocol.PhoneKey(phone, key, down, t, heard_us))
            case protocol.Pick(item):
                send(protocol.PhonePick(phone, item))
            case protocol.Pause():
                send(protocol.PhonePause(phone))
            case protocol.Number(value):
                send(protocol.PhoneNumber(phone, value))
