"""Serves what pages play: the named sounds, and sentences in the box's own voice."""

import asyncio
import hmac
import io
import wave
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
from aiohttp import web

from buzzbox.sound import RATE
from buzzbox.sound.library import NAMES, Library
from buzzbox.sound.voice import Voice
from buzzbox.web.audio import signature
from buzzbox.web.protocol import Sentence
from buzzbox.web.server import limits
from buzzbox.web.server.connections import PendingConnections
from buzzbox.web.server.limits import Clock, TokenBucket
from buzzbox.web.server.media import send_file
from buzzbox.web.server.security import PinLock
from buzzbox.web.server.words import _


class SoundFiles:
    """Serves `/sounds/NAME`, and `/sounds.json`, from which a page learns of a replacement."""

    def __init__(self, folder: Path, pending: PendingConnections, clock: Clock) -> None:
        self._library, self._pending, self._clock = Library(folder), pending, clock
        self._looks = TokenBucket(limits.LOOKS_AT_THE_SOUNDS)
        self._versions: asyncio.Future[dict[str, str]] | None = None

    async def versions(self, request: web.Request) -> web.Response:
        if self._looks.take(self._clock()) or self._versions is None:
            version = self._library.version
            look = asyncio.to_thread(lambda: {name: version(name) for name in NAMES})
            self._versions = asyncio.ensure_future(look)
        return web.json_response(await asyncio.shield(self._versions))

    async def file(self, request: web.Request) -> web.StreamResponse:
        name = request.match_info["name"]
        tag = f'"{await asyncio.to_thread(self._library.version, name)}"'
        headers = {"Cache-Control": "no-cache", "ETag": tag}  # it is kept, but always checked
        if request.headers.get("If-None-Match") == tag:
            return web.Response(status=304, headers=headers)
        if (path := await asyncio.to_thread(self._library.path, name)) is None:
            raise web.HTTPNotFound
        response = web.StreamResponse(headers=headers)
        response.content_type = f"audio/{path.suffix[1:]}"
        response.content_length = size = path.stat().st_size
        if request.method != "HEAD":
            with path.open("rb") as file:
                await send_file(request, response, file, size, self._pending)
        return response


class SpeechRoute:
    """Serves `/speech`, for a browser with no voice. It says only what the box has signed.

    A sentence may hold a pupil's name, so it comes in a POST's body, and is kept only in memory.
    """

    def __init__(self, folder: Path, lock: PinLock, clock: Clock) -> None:
        self._voice, self._lock, self._clock = Voice(folder), lock, clock
        self._thread = ThreadPoolExecutor(1)
        self._new_sentences = TokenBucket(limits.NEW_SENTENCES)
        self._recent: dict[Sentence, asyncio.Future[bytes]] = {}  # a class may all ask for one

    async def speak(self, request: web.Request) -> web.Response:
        body = await request.clone(client_max_size=limits.SENTENCE_BYTES).read()
        try:
            sentence = msgspec.json.decode(body, type=Sentence)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            sentence = None
        if sentence is None or not self._is_the_boxs(sentence):
            raise web.HTTPForbidden(text=_("Only the box's own pages may do this."))
        if not self._voice.speaks(sentence.lang):
            return web.Response(status=204)
        wav = await asyncio.shield(self._spoken(sentence))
        if not wav:
            self._recent.pop(sentence, None)  # the voice may work next time
            return web.Response(status=204)
        return web.Response(body=wav, content_type="audio/wav")

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._voice.close()

    def _is_the_boxs(self, sentence: Sentence) -> bool:
        expected = signature(self._lock.key, sentence.lang, sentence.text)
        return hmac.compare_digest(expected.encode(), sentence.signature.encode())

    def _spoken(self, sentence: Sentence) -> asyncio.Future[bytes]:
        if (spoken := self._recent.pop(sentence, None)) is None:
            waiting = sum(not each.done() for each in self._recent.values())
            if waiting >= limits.MOST_UNSPOKEN or not self._new_sentences.take(self._clock()):
                raise web.HTTPTooManyRequests(text=_("The box is busy. Try again in a moment."))
            spoken = asyncio.wrap_future(self._thread.submit(self._wav, sentence))
        self._recent[sentence] = spoken
        if len(self._recent) > limits.RECENT_SENTENCES:
            del self._recent[next(iter(self._recent))]
        return spoken

    def _wav(self, sentence: Sentence) -> bytes:
        if not (pcm := self._voice.pcm(sentence.text, sentence.lang)):
            return b""
        with wave.open(file := io.BytesIO(), "wb") as wav:
            wav.setparams((1, 2, RATE, 0, "NONE", ""))
            wav.writeframes(pcm)
        return file.getvalue()
