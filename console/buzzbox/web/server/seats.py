"""`/ws/seat`: a code earns a token, and a token opens one phone's audience."""

from itertools import count

from aiohttp import web
from msgspec.json import Decoder

from buzzbox.web.protocol import FromPhone, Hello, Join, Offline, Refusal, Refused, Welcome
from buzzbox.web.server import limits
from buzzbox.web.server.allowance import Allowance, Clock, Secret
from buzzbox.web.server.audiences import Audience, Audiences
from buzzbox.web.server.callers import Callers
from buzzbox.web.server.client import Client, upgraded
from buzzbox.web.server.link import Link
from buzzbox.web.server.lock import fingerprint, new_token
from buzzbox.web.server.phone import Phone

FROM_NEWCOMER = Decoder(Hello)
FROM_PHONE: Decoder[FromPhone] = Decoder(FromPhone)


class _RefusedError(Exception):
    def __init__(self, why: Refusal, wait_s: int = 0) -> None:
        self.why, self.wait_s = why, wait_s


class Seats:
    def __init__(
        self, code: str, audiences: Audiences, callers: Callers, link: Link, clock: Clock
    ) -> None:
        self.code = Secret(code, limits.CODE_GUESSES_EACH, limits.CODE_GUESSES_ALL, clock)
        self._audiences, self._callers, self._link, self._clock = audiences, callers, link, clock
        self._joins, self._numbers = Allowance(limits.JOINS), count(1)
        self._by_token: dict[bytes, Phone] = {}
        self.phones: dict[int, Phone] = {}

    async def socket(self, request: web.Request) -> web.StreamResponse:
        async with upgraded(request, limits.MESSAGES, self._link, self._clock) as client:
            self._callers.allow(client.transport, limits.HELLO_S)
            if hello := await client.receive(FROM_NEWCOMER):
                try:
                    token = hello.token
                    if token is None:
                        token = self._join(hello.code or "", hello.name, request.remote or "")
                    await self._serve(self._holder_of(token), token, client)
                except _RefusedError as refusal:
                    await self._refuse(client, refusal.why, refusal.wait_s)
                    await client.receive(None)
        return client.socket

    async def drop(self, number: int, why: Refusal) -> None:
        if phone := self.phones.pop(number, None):
            self._by_token = {key: p for key, p in self._by_token.items() if p is not phone}
            del self._audiences.named[phone.audience]
            client, phone.client = phone.client, None
            if client:
                await self._refuse(client, why)

    def _join(self, code: str, name: str, address: str) -> str:
        if problem := self.code.problem_with(code.upper(), address):
            if problem == "wrong":
                raise _RefusedError("code")
            raise _RefusedError("wait", self.code.wait_s(address))
        if len(self.phones) >= limits.MOST_TOKENS:
            raise _RefusedError("full")
        self._spend(self._joins)
        token, phone = new_token(), Phone(next(self._numbers), self._link, self._clock)
        self.phones[phone.number] = self._by_token[fingerprint(token)] = phone
        self._audiences.named[phone.audience] = Audience()
        self._link.send(Join(phone.number, name))
        return token

    def _holder_of(self, token: str) -> Phone:
        if (phone := self._by_token.get(fingerprint(token))) is None:
            raise _RefusedError("token")
        self._spend(phone.returns)
        return phone

    def _spend(self, allowance: Allowance) -> None:
        if not allowance.take(now_us := self._clock()):
            raise _RefusedError("wait", allowance.wait_s(now_us))

    async def _serve(self, phone: Phone, token: str, client: Client) -> None:
        if earlier := phone.client:
            self._disconnect(phone, earlier)
            await self._refuse(earlier, "replaced")
        phone.connect(client)
        try:
            await client.tell(Welcome(token))
            await self._audiences.enter(phone.audience, client)
            await phone.ping()
            while message := await client.receive(FROM_PHONE):
                await phone.relay(message, client.heard_us)
        finally:
            if phone.client is client:
                self._disconnect(phone, client)

    def _disconnect(self, phone: Phone, client: Client) -> None:
        phone.client = None
        self._audiences.leave(phone.audience, client)
        self._link.send(Offline(phone.number))

    async def _refuse(self, client: Client, why: Refusal, wait_s: int = 0) -> None:
        await client.tell(Refused(why, wait_s))
        await client.say_goodbye()
        self._callers.allow(client.transport, limits.GOODBYE_S)
