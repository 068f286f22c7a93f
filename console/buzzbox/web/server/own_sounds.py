"""Answers `/own-sounds`, where the host lists the sounds, replaces one, or restores it."""

from collections.abc import Callable
from pathlib import Path

import msgspec
from aiohttp import web

from buzzbox.session.buzzers import BUZZERS
from buzzbox.sound.library import (
    LIMIT_MB,
    LONGEST_EFFECT_S,
    LONGEST_MUSIC_S,
    NAMES,
    Library,
    explain,
)
from buzzbox.sound.preparing import Fault, SoundError
from buzzbox.textfiles import MB
from buzzbox.web.protocol import ListedSound, SoundGroup, SoundsAnswer
from buzzbox.web.server.job_queue import JobQueue, answer, scratch_file
from buzzbox.web.server.jobs import Result
from buzzbox.web.server.words import _

SOUND_LIMITS = {"size": LIMIT_MB, "seconds": LONGEST_EFFECT_S, "minutes": LONGEST_MUSIC_S // 60}


class OwnSoundRoutes:
    """Has the library do each request in its turn, off the event loop. All need the PIN."""

    def __init__(self, queue: JobQueue, data: Path) -> None:
        self._queue, self._data, self._library = queue, data, Library(data)

    def routes(self) -> list[web.RouteDef]:
        one, admitting = f"/own-sounds/{{name:{'|'.join(NAMES)}}}", self._queue.admitting
        return [
            web.get("/own-sounds", admitting(self._list), allow_head=False),
            web.post(one, admitting(self._replace)),
            web.post(one + "/restore", admitting(self._restore)),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        return await self._do("", lambda: None)

    async def _replace(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        try:
            async with scratch_file(self._data) as path:
                with path.open("wb") as body:
                    if refusal := await self._queue.receive(request, body, LIMIT_MB * MB):
                        return answer(refusal)
                return await self._do(name, lambda: self._library.replace(name, path))
        except OSError:  # the disk is full, or the browser has gone
            return answer(Result(500, [explain(Fault.NOT_SAVED, name, _)]))

    async def _restore(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        return await self._do(name, lambda: self._library.restore(name))

    async def _do(self, name: str, change: Callable[[], None]) -> web.Response:
        def run() -> Result:
            try:
                change()
            except SoundError as error:
                return Result(400, [explain(error.fault, name, _)])
            except OSError as error:
                return Result(500, [_("The box could not do that."), error.strerror or ""])
            return Result(200, content=msgspec.json.encode(_listing(self._library)))

        if (result := await self._queue.in_turn(run)).status != 200:
            return answer(result)
        return web.json_response(body=result.content)


def _listing(library: Library) -> SoundsAnswer:
    def listed(name: str, label: str) -> ListedSound:
        own = library.own_file(name) if library.is_replaced(name) else None
        return ListedSound(name, label, own.name if own else None)

    groups = [
        SoundGroup(title, [listed(name, label) for name, label in sounds.items()])
        for title, sounds in labels().items()
    ]
    return SoundsAnswer(True, [*library.problems(_)], groups)


def labels() -> dict[str, dict[str, str]]:
    """Gives each sound's label, by its group and its name."""
    return {
        _("Buzzers"): {name: _.language.spell(label) for name, label in BUZZERS.items()},
        _("Music"): {
            "lobby": _("Lobby music"),
            "thinking": _("Thinking music"),
            "clock": _("The last seconds"),
        },
        _("In every game"): {
            "join": _("Someone joins"),
            "pip": _("Countdown"),
            "go": _("Starting signal"),
            "right": _("Right answer"),
            "wrong": _("Wrong answer"),
            "ding": _("Chime"),
            "tick": _("Tick"),
            "tap": _("A tap on a phone"),
            "your-turn": _("Your turn"),
            "fanfare": _("Fanfare"),
            "defeat": _("Defeat"),
        },
        _("Quizzes and drills"): {
            "jingle": _("Jingle"),
            "ask": _("New question"),
            "locked": _("Answer locked in"),
            "time-up": _("Time is up"),
            "star": _("A star is won"),
            "try-again": _("Try again"),
        },
        _("Card games"): {
            "card": _("A card is played"),
            "shuffle": _("Shuffling"),
            "cough": _("Cough"),
            "two-coughs": _("Two coughs"),
            "phone": _("Ringing phone"),
            "objection": _("Objection"),
            "quack": _("Quack"),
            "siren": _("Siren"),
            "knock": _("Knock at the door"),
            "dog": _("Barking dog"),
            "coins": _("Coins"),
        },
        _("Duels and chases"): {
            "drum": _("Drumbeat"),
            "footsteps": _("Footsteps"),
            "swish": _("A sword misses"),
            "swords": _("Swords clash"),
            "cut": _("A sword hits"),
            "splash": _("Splash"),
            "oars": _("Oars"),
            "dice": _("Rolling dice"),
            "click": _("Click"),
            "shots": _("Shots"),
        },
    }
