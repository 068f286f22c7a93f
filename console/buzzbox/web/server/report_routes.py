"""Serves what a teacher prints or saves about a class. All of it needs the PIN."""

from aiohttp import web

from buzzbox.web.server import report_jobs
from buzzbox.web.server.job_queue import SHEET_TYPES, JobQueue
from buzzbox.web.server.security import NOTHING_ELSE, POLICY

_TYPES = {**SHEET_TYPES, "html": "text/html; charset=utf-8"}
_POLICY = f"{NOTHING_ELSE}; style-src 'unsafe-inline'; img-src data:; form-action 'none'"


class ReportRoutes:
    """Has a job write each document that is asked for."""

    def __init__(self, queue: JobQueue, data: str) -> None:
        self._queue, self._data = queue, data

    def routes(self) -> list[web.RouteDef]:
        documents = ("{what:report}.{format:html|csv|xlsx}", "{what:answers}.{format:csv|xlsx}")
        write = self._queue.admitting(self._write)
        return [web.get("/classes/{id:[0-9]{1,15}}/" + each, write) for each in documents]

    async def _write(self, request: web.Request) -> web.Response:
        number, what, kind = (request.match_info[part] for part in ("id", "what", "format"))
        job = report_jobs.Write(int(number), what, f".{kind}")
        result = await self._queue.in_turn(lambda: report_jobs.run(job, self._data))
        if result.status != 200:
            return web.Response(status=result.status, text=" ".join(result.said))
        headers = {"Content-Type": _TYPES[kind], POLICY: _POLICY}
        if kind != "html":
            headers["Content-Disposition"] = f'attachment; filename="{what}-{number}.{kind}"'
        return web.Response(body=result.content, headers=headers)
