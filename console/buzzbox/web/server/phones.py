"""Serves `/ws/seat`, where the join code earns a phone a token that gets its seat back."""

from collections.abc import Mapping
from itertools import count

from aiohttp import web
from msgspec.json import Decoder

from buzzbox.i18n.text import as_a_name
from buzzbox.web import protocol
from buzzbox.web.server import limits
from buzzbox.web.server.broadcast import Audience, Broadcaster
from buzzbox.web.server.connections import Client, PendingConnections, upgraded
from buzzbox.web.server.limits import Clock, TokenBucket
from buzzbox.web.server.link import BoxLink
from buzzbox.web.server.rudeness import is_rude
from buzzbox.web.server.security import GuessLimiter, fingerprint, new_token
from buzzbox_engines.events import MS


class Phone:
    """Pings one phone, and relays what it says to the box. It outlasts the phone's sockets."""

    def __init__(self, number: int, link: BoxLink, clock: Clock) -> None:
        self.number, self._link, self._clock = number, link, clock
        self.audience = f"phone:{number}"
        self.returns = TokenBucket(limits.RETURNS_EACH)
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
        if len(self._open_pings) >= limits.MOST_OPEN_PINGS:
            del self._open_pings[next(iter(self._open_pings))]
        self._pings += 1
        self._open_pings[self._pings] = self._pinged_us = self._clock()
        await self.client.tell(protocol.Ping(self._pings))

    async def tick(self) -> None:
        if self._clock() - self._pinged_us >= limits.PING_MS * MS:
            await self.ping()

    async def relay(self, message: protocol.FromPhone, heard_us: int) -> None:
        send, phone = self._link.send, self.number
        match message:
            case protocol.Pong(n, t) if n in self._open_pings:
                send(protocol.PhonePong(phone, t, self._open_pings.pop(n), heard_us))
                if n == self._pings < limits.FIRST_PINGS:
                    await self.ping()
            case protocol.KeyEdge(key, down, t):
                send(protocol.PhoneKey(phone, key, down, t, heard_us))
            case protocol.Pick(item):
                send(protocol.PhonePick(phone, item))
            case protocol.Do(action):
                send(protocol.PhoneDo(phone, action))
            case protocol.Answer(action, t, text):
                send(protocol.PhoneAnswer(phone, action, t, heard_us, text, is_rude(text)))
            case protocol.Buzzer(name):
                send(protocol.PhoneBuzzer(phone, name))
            case protocol.Speaking(take, finished):
                send(protocol.PhoneSpeaking(phone, take, finished))
            case protocol.Leave():
                send(protocol.PhoneLeave(phone))
            case protocol.Claim():
                send(protocol.PhoneClaim(phone))
            case protocol.Reading(is_open):
                send(protocol.PhoneReading(phone, is_open))
            case protocol.Pause():
                send(protocol.PhonePause(phone))
            case protocol.Number(value):
                send(protocol.PhoneNumber(phone, value))
            case protocol.Typed(text, done):
                send(protocol.PhoneTyped(phone, text, done, is_rude(text)))


FROM_NEWCOMER = Decoder(protocol.Hello)
FROM_PHONE: Decoder[protocol.FromPhone] = Decoder(protocol.FromPhone)


class _RefusedError(Exception):
    def __init__(self, why: protocol.Refusal, wait_s: int = 0) -> None:
        self.why, self.wait_s = why, wait_s


class PhoneSockets:
    """Lets phones in by code or by token, and serves their WebSockets."""

    def __init__(
        self,
        code: str,
        broadcaster: Broadcaster,
        pending: PendingConnections,
        link: BoxLink,
        clock: Clock,
        saved: Mapping[int, str],
    ) -> None:
        self.code = GuessLimiter(code, limits.CODE_GUESSES_EACH, limits.CODE_GUESSES_ALL, clock)
        self._broadcaster, self._pending, self._link, self._clock = (
            broadcaster,
            pending,
            link,
            clock,
        )
        self._joins, self._numbers = TokenBucket(limits.JOINS), count(max(saved, default=0) + 1)
        self._by_token: dict[str, Phone] = {}
        self.phones: dict[int, Phone] = {}
        for number, known_by in saved.items():
            self._add(number, known_by)

    async def socket(self, request: web.Request) -> web.StreamResponse:
        async with upgraded(request, limits.MESSAGES, self._link, self._clock) as client:
            self._pending.allow(client.transport, limits.HELLO_S)
            if hello := await client.receive(FROM_NEWCOMER):
                try:
                    token = hello.token
                    if token is None:
                        token = self._join(hello.code or "", hello.name, request.remote or "")
                    await self.serve(self._holder_of(token), token, client)
                except _RefusedError as refusal:
                    await self.refuse(client, refusal.why, refusal.wait_s)
                    await client.receive(None)
        return client.socket

    async def drop(self, number: int, why: protocol.Refusal) -> None:
        if phone := self.phones.pop(number, None):
            self._by_token = {key: p for key, p in self._by_token.items() if p is not phone}
            del self._broadcaster.named[phone.audience]
            client, phone.client = phone.client, None
            if client:
                await self.refuse(client, why)

    def _join(self, code: str, name: str, address: str) -> str:
        if problem := self.code.problem_with(code.upper(), address):
            if problem == "wrong":
                raise _RefusedError("code")
            raise _RefusedError("wait", self.code.wait_s(address))
        if len(self.phones) >= limits.MOST_TOKENS:
            raise _RefusedError("full")
        self._spend(self._joins)
        token, number = new_token(), next(self._numbers)
        self._add(number, known_by := fingerprint(token).hex())
        self._link.send(protocol.Join(number, name, is_rude(as_a_name(name)), known_by))
        return token

    def add_a_pad(self, place: int) -> Phone:
        """A pad needs no code, and nobody is given its token."""
        self._add(number := next(self._numbers), new_token())
        self._link.send(protocol.PadJoin(number, place))
        return self.phones[number]

    def _add(self, number: int, known_by: str) -> None:
        phone = self.phones[number] = self._by_token[known_by] = Phone(
            number, self._link, self._clock
        )
        self._broadcaster.named[phone.audience] = Audience()

    def _holder_of(self, token: str) -> Phone:
        if (phone := self._by_token.get(fingerprint(token).hex())) is None:
            raise _RefusedError("token")
        self._spend(phone.returns)
        return phone

    def _spend(self, bucket: TokenBucket) -> None:
        if not bucket.take(now_us := self._clock()):
            raise _RefusedError("wait", bucket.wait_s(now_us))

    async def serve(self, phone: Phone, token: str, client: Client) -> None:
        if earlier := phone.client:
            self._disconnect(phone, earlier)
            await self.refuse(earlier, "replaced")
        phone.connect(client)
        try:
            await client.tell(protocol.Welcome(token))
            await self._broadcaster.enter(phone.audience, client)
            await phone.ping()
            while message := await client.receive(FROM_PHONE):
                await phone.relay(message, client.heard_us)
        finally:
            if phone.client is client:
                self._disconnect(phone, client)

    def _disconnect(self, phone: Phone, client: Client) -> None:
        phone.client = None
        self._broadcaster.leave(phone.audience, client)
        self._link.send(protocol.Offline(phone.number))

    async def refuse(self, client: Client, why: protocol.Refusal, wait_s: int = 0) -> None:
        await client.tell(protocol.Refused(why, wait_s))
        await client.say_goodbye()
        self._pending.allow(client.transport, limits.GOODBYE_S)
