"""Takes the class lists that the host's page uploads."""

import io

from aiohttp import web

from buzzbox.web.server import import_jobs, limits
from buzzbox.web.server.import_jobs import Import
from buzzbox.web.server.job_queue import JobQueue, answer


class ImportRoutes:
    """Serves `POST /classes`, which needs the PIN."""

    def __init__(self, queue: JobQueue, data: str) -> None:
        self._queue, self._data = queue, data

    def routes(self) -> list[web.RouteDef]:
        return [web.post("/classes", self._queue.admitting(self._import))]

    async def _import(self, request: web.Request) -> web.Response:
        if refusal := await self._queue.receive(request, body := io.BytesIO(), limits.UPLOAD_BYTES):
            return answer(refusal)
        query = request.query
        job = Import(
            name=query.get("name", ""),
            file=query.get("file") or "pasted.txt",
            content=body.getvalue(),
            columns=tuple(filter(None, query.getall("column", []))),
            sheet=query.get("sheet") or None,
            encoding=query.get("encoding") or None,
        )
        return answer(await self._queue.in_turn(lambda: import_jobs.run(job, self._data)))
