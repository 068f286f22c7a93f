"""Talks to the box over a socket, with one message of the protocol to a line."""

import asyncio
import logging
from collections.abc import AsyncIterator

import msgspec
from aiohttp.http import HttpProcessingError
from aiohttp.web import RequestPayloadError

from buzzbox.web.protocol import FromBox, Log, ToBox, as_line
from buzzbox.web.server import limits
from buzzbox.web.server.limits import Clock, TokenBucket
from buzzbox.web.server.words import fault_in_words

_FROM_BOX: msgspec.json.Decoder[FromBox] = msgspec.json.Decoder(FromBox)
_CLIENTS_FAULTS = (ConnectionError, HttpProcessingError, RequestPayloadError)


class BoxLink:
    """Wraps the web process's end of the socket to the box."""

    def __init__(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, clock: Clock
    ) -> None:
        self._reader, self._writer, self._clock = reader, writer, clock
        self._log_lines = TokenBucket(limits.LOG_LINES)

    @property
    def backed_up(self) -> bool:
        """Whether the box is behind. Clients are turned away meanwhile, to bound the backlog."""
        return self._writer.transport.get_write_buffer_size() > limits.LINK_BACKLOG_BYTES

    def send(self, message: ToBox) -> None:
        if not self._writer.is_closing():
            self._writer.write(as_line(message))

    def log(self, text: str) -> None:
        if not self.backed_up and self._log_lines.take(self._clock()):
            self.send(Log(text))

    async def messages(self) -> AsyncIterator[FromBox]:
        """Yields what the box says, until it closes the link."""
        while True:
            try:
                yield _FROM_BOX.decode(await self._reader.readuntil())
            except (asyncio.IncompleteReadError, ConnectionError):
                return
            except msgspec.DecodeError as error:
                self.log(fault_in_words(error))


class FaultsToLink(logging.Handler):
    """Takes the place of the tracebacks that aiohttp and asyncio would print."""

    def __init__(self, link: BoxLink) -> None:
        super().__init__(logging.ERROR)
        self._link = link

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        if error and not isinstance(error, _CLIENTS_FAULTS):
            self._link.log(fault_in_words(error))
