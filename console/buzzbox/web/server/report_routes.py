"""Serves what a teacher prints or saves about a class. All of it needs the PIN."""

from urllib.parse import quote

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
        documents = (
            "{what:report}.{format:html|csv|xlsx}",
            "{what:answers}.{format:csv|xlsx}",
            "{what:worksheets|notes|badges}.{format:html}",
        )
        write = self._queue.admitting(self._write)
        return [web.get("/classes/{id:[0-9]{1,15}}/" + each, write) for each in documents]

    async def _write(self, request: web.Request) -> web.Response:
        number, what, kind = (request.match_info[part] for part in ("id", "what", "format"))
        is_saved, prints = kind != "html" or "save" in request.query, "print" in request.query
        # The whole address, so that the buttons of a page that the browser saves still lead here.
        box_url = "" if is_saved else f"http://{request.host}"
        need = request.query.get("need")
        job = report_jobs.Write(int(number), what, f".{kind}", need, box_url, prints)
        result = await self._queue.run(job, self._data)
        if result.status != 200:
            return web.Response(status=result.status, text=" ".join(result.said))
        how, name = "attachment" if is_saved else "inline", quote(result.file_name, safe="")
        headers = {
            "Content-Type": _TYPES[kind],
            "Content-Disposition": f"{how}; filename*=UTF-8''{name}",
            POLICY: f"{_POLICY}; script-src 'self'" if prints else _POLICY,
        }
        return web.Response(body=result.content, headers=headers)
