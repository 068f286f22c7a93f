"""Answers `/kiosk/`, where the owner previews and saves a kiosk's settings, and reads its figures.

All of it needs the PIN. The logo itself is open to every page, under `/logos/`.
"""

import io
from contextlib import suppress
from pathlib import Path

import msgspec
from aiohttp import web

from buzzbox.core.display import Screen
from buzzbox.i18n.languages import LANGUAGES, Language
from buzzbox.i18n.text import tidy
from buzzbox.session.commands import CommandError
from buzzbox.session.kiosk_settings import (
    LOGO_NAME,
    LONGEST_TITLE,
    LONGEST_WELCOME,
    PANEL_LOGO_HEIGHT,
    PANEL_LOGO_WIDTH,
    QUESTIONS,
    KioskSettings,
)
from buzzbox.textfiles import MB
from buzzbox.web.brand import brand_of
from buzzbox.web.protocol import KioskAnswer, KioskSent
from buzzbox.web.server import kiosk_jobs
from buzzbox.web.server.job_queue import SHEET_TYPES, JobQueue, answer
from buzzbox.web.server.jobs import Result
from buzzbox.web.server.link import BoxLink
from buzzbox.web.server.words import _
from buzzbox_engines.views import View

LOGO_MB = 2
SETTINGS_BYTES = 20_000
SPARE_LOGOS = 3  # a visit that has begun may still be showing one
FOR_THE_FORM = {
    "title": LONGEST_TITLE,
    "welcome": LONGEST_WELCOME,
    "questions": QUESTIONS[-1],
    "logo_mb": LOGO_MB,
    "panel": (PANEL_LOGO_WIDTH, PANEL_LOGO_HEIGHT),
    "languages": LANGUAGES.values(),
}


class KioskRoutes:
    """Checks what the owner sends. The box, and not this process, keeps the settings."""

    def __init__(self, queue: JobQueue, link: BoxLink, data: str) -> None:
        self._queue, self._link, self._data = queue, link, data
        self._logos = Path(data) / kiosk_jobs.LOGOS

    def routes(self) -> list[web.RouteDef]:
        admitting = self._queue.admitting
        return [
            web.post("/kiosk/{what:preview|settings}", admitting(self._take_settings)),
            web.post("/kiosk/logo", admitting(self._take_logo)),
            web.get("/kiosk/figures.{format:json|xlsx}", admitting(self._figures)),
        ]

    def logo_path(self, name: str) -> Path | None:
        path = self._logos / name
        return path if LOGO_NAME.fullmatch(name) and path.is_file() else None

    async def _take_settings(self, request: web.Request) -> web.Response:
        if await self._queue.receive(request, body := io.BytesIO(), SETTINGS_BYTES):
            return answer(Result(413, [_("Those settings are too long.")]))
        try:
            settings = _tidied(msgspec.json.decode(body.getvalue(), type=KioskSettings))
            settings.check()
        except (CommandError, ValueError, RecursionError, msgspec.DecodeError) as error:
            return answer(Result(400, [_("The box could not do that."), str(error)]))
        if request.match_info["what"] == "preview":
            language = LANGUAGES.get(request.query.get("lang", ""), _.language)
            return _as_json(await self._queue.in_turn(lambda: _preview(settings, language)))
        if settings.logo and not self.logo_path(settings.logo):
            return answer(Result(400, [_("The logo's file has gone. Choose it again.")]))
        self._link.send(KioskSent(settings))
        return answer(await self._queue.in_turn(lambda: self._remove_logos_but(settings.logo)))

    async def _take_logo(self, request: web.Request) -> web.Response:
        if refusal := await self._queue.receive(request, body := io.BytesIO(), LOGO_MB * MB):
            return answer(refusal)
        job = kiosk_jobs.KeepLogo(request.query.get("file", ""), body.getvalue())
        return _as_json(await self._queue.run(job, self._data))

    async def _figures(self, request: web.Request) -> web.Response:
        job = kiosk_jobs.ReadFigures(as_a_workbook=request.match_info["format"] == "xlsx")
        result = await self._queue.run(job, self._data)
        if not job.as_a_workbook or result.status != 200:
            return _as_json(result)
        headers = {"Content-Disposition": 'attachment; filename="kiosk-figures.xlsx"'}
        return web.Response(body=result.content, content_type=SHEET_TYPES["xlsx"], headers=headers)

    def _remove_logos_but(self, in_use: str) -> Result:
        with suppress(OSError):
            if in_use:
                (self._logos / in_use).touch()
            newest_first = sorted(self._logos.iterdir(), key=lambda path: -path.stat().st_mtime)
            for path in newest_first[1 + SPARE_LOGOS :]:
                if path.name != in_use:  # a Pi's date may have gone backwards
                    path.unlink()
        return Result(200)


def _as_json(result: Result) -> web.Response:
    return web.json_response(body=result.content) if result.status == 200 else answer(result)


def _tidied(settings: KioskSettings) -> KioskSettings:
    """The words reach a terminal too, so they must hold nothing that could command one."""
    title, welcome = (
        {code: tidy(text) for code, text in texts.items() if tidy(text)}
        for texts in (settings.title, settings.welcome)
    )
    return msgspec.structs.replace(settings, title=title, welcome=welcome)


def _preview(settings: KioskSettings, language: Language) -> Result:
    """Draws the panels with the code that a kiosk uses."""
    from buzzbox.modes.kiosk.mode import PLAY
    from buzzbox.modes.welcome import welcome_panels
    from buzzbox.render.frame import frame

    if not welcome_panels(settings, language.code):
        settings = msgspec.structs.replace(settings, title={"": _("Your title here")})
    panels = []
    for body in welcome_panels(settings, language.code):
        frame(Screen(View(body), PLAY, language=language)).save(png := io.BytesIO(), "PNG")
        panels.append(png.getvalue())
    brand, call = brand_of(settings, language.code), language.spell(PLAY[0].label)
    preview = KioskAnswer(True, brand=brand, call=call, panels=panels)
    return Result(200, content=msgspec.json.encode(preview))
