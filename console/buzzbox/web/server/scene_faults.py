"""Puts the faults of plug-ins' scripts, which only a browser sees, in the box's log."""

from pathlib import Path
from typing import Annotated

import msgspec
from aiohttp import web

from buzzbox.web.protocol import Start
from buzzbox.web.server.link import BoxLink

LONGEST_MESSAGE = 200


class _Fault(msgspec.Struct):
    game: str
    message: str
    file: Annotated[str, msgspec.Meta(pattern=r"\A[\w./-]{1,100}\Z")]
    line: Annotated[int, msgspec.Meta(ge=0, le=10**7)]  # 0 if the browser did not say


class SceneFaults:
    """Takes one report for each plug-in, since any page may send them, and every page will."""

    def __init__(self, hello: Start, link: BoxLink) -> None:
        self._unreported = {game: Path(hello.scenes[game]) for game in hello.plugins}
        self._link = link

    async def report(self, request: web.Request) -> web.Response:
        try:
            fault = msgspec.json.decode(await request.read(), type=_Fault)
        except (msgspec.DecodeError, UnicodeDecodeError):
            raise web.HTTPBadRequest from None
        if folder := self._unreported.pop(fault.game, None):
            what = "".join(c if c.isprintable() else " " for c in fault.message[:LONGEST_MESSAGE])
            place = f"{folder}/{fault.file}" + (f", line {fault.line}" if fault.line else "")
            self._link.log(f"The plug-in {fault.game} failed on a page: {what} ({place}).")
        return web.Response(status=204)
