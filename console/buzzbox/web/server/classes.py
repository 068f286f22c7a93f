"""`/classes`: rosters, reports and forgetting. All of it needs the PIN."""

import asyncio

from aiohttp import web
from aiohttp.typedefs import Handler

from buzzbox.textfiles import MB
from buzzbox.web.server import jobs
from buzzbox.web.server.callers import Callers
from buzzbox.web.server.guards import NOTHING_ELSE, POLICY
from buzzbox.web.server.jobs import Forget, Import, Job, Report, Result
from buzzbox.web.server.limits import JOB_S, MOST_JOBS, UPLOAD_BYTES
from buzzbox.web.server.lock import Lock
from buzzbox.web.server.words import _

_REPORT_TYPES = {
    "html": "text/html; charset=utf-8",
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


class Classes:
    def __init__(self, lock: Lock, callers: Callers, data: str) -> None:
        self._lock, self._callers, self._data = lock, callers, data
        self._turn = asyncio.Lock()
        self._jobs = 0

    def routes(self) -> list[web.RouteDef]:
        one = "/classes/{id:[0-9]{1,15}}"
        return [
            web.post("/classes", self._admitted(self._import)),
            web.get(one + "/report.{format:html|csv|xlsx}", self._admitted(self._report)),
            web.post(one + "/forget", self._admitted(self._forget)),
        ]

    def _admitted(self, handler: Handler) -> Handler:
        """Before any of an upload is read."""

        async def admit(request: web.Request) -> web.StreamResponse:
            if not self._lock.is_open_to(request):
                return _answer(Result(401, [_("This needs the host's PIN.")]))
            if self._jobs >= MOST_JOBS or request.transport is None:
                return _answer(Result(503, [_("The box is busy. Try again in a moment.")]))
            self._jobs += 1
            self._callers.allow(request.transport, (self._jobs + 1) * JOB_S)
            try:
                return await handler(request)
            finally:
                self._jobs -= 1

        return admit

    async def _import(self, request: web.Request) -> web.Response:
        if (content := await _upload(request)) is None:
            too_big = _("The file is over the limit of {size} MB.", size=UPLOAD_BYTES // MB)
            return _answer(Result(413, [too_big]))
        query = request.query
        job = Import(
            name=query.get("name", ""),
            file=query.get("file") or "pasted.txt",
            content=content,
            columns=tuple(filter(None, query.getall("column", []))),
            sheet=query.get("sheet") or None,
            encoding=query.get("encoding") or None,
        )
        return _answer(await self._do(job))

    async def _report(self, request: web.Request) -> web.Response:
        number, kind = int(request.match_info["id"]), request.match_info["format"]
        if (result := await self._do(Report(number, f".{kind}"))).status != 200:
            return web.Response(status=result.status, text=" ".join(result.said))
        headers = {
            "Content-Type": _REPORT_TYPES[kind],
            POLICY: f"{NOTHING_ELSE}; style-src 'unsafe-inline'; img-src data:; form-action 'none'",
        }
        if kind != "html":
            headers["Content-Disposition"] = f'attachment; filename="report-{number}.{kind}"'
        return web.Response(body=result.content, headers=headers)

    async def _forget(self, request: web.Request) -> web.Response:
        return _answer(await self._do(Forget(int(request.match_info["id"]))))

    async def _do(self, job: Job) -> Result:
        async with self._turn:
            return await asyncio.to_thread(jobs.run, job, self._data)


async def _upload(request: web.Request) -> bytes | None:
    """None as soon as it is known to be too big."""
    if (request.content_length or 0) > UPLOAD_BYTES:
        return None
    content = bytearray()
    async for chunk in request.content.iter_any():
        content += chunk
        if len(content) > UPLOAD_BYTES:
            return None
    return bytes(content)


def _answer(result: Result) -> web.Response:
    body = {"ok": result.status == 200, "said": result.said}
    return web.json_response(body, status=result.status)
