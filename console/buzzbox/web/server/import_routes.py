"""Takes the class lists that the host's page uploads."""

import io

from aiohttp import web

from buzzbox.web.server import limits
from buzzbox.web.server.import_jobs import Import
from buzzbox.web.server.job_queue import JobQueue, answer


class ImportRoutes:
    """Serves `POST /classes`, which needs the PIN. With `preview`, it changes nothing."""

    def __init__(self, queue: JobQueue, data: str) -> None:
        self._queue, self._data = queue, data

    def routes(self) -> list[web.RouteDef]:
        return [web.post("/classes", self._queue.admitting(self._import))]

    async def _import(self, request: web.Request) -> web.Response:
        if refusal := await self._queue.receive(request, body := io.BytesIO(), limits.UPLOAD_BYTES):
            return answer(refusal)
        query = request.query
        try:
            pasted = int(query.get("pasted", 0))
            seen = int(query["seen"]) if "seen" in query else None
            renames = {int(pupil): True for pupil in query.getall("rename", [])}
            renames |= {int(pupil): False for pupil in query.getall("apart", [])}
            keep_names = tuple(map(int, query.getall("keep", [])))
            if not all(0 <= n < 2**63 for n in (pasted, seen or 0, *renames, *keep_names)):
                raise ValueError
        except ValueError:
            raise web.HTTPBadRequest(
                text="pasted, seen, rename, keep and apart are numbers."
            ) from None
        job = Import(
            name=query.get("name", ""),
            file=query.get("file") or "pasted.txt",
            content=body.getvalue()[pasted:],
            pasted=body.getvalue()[:pasted],
            columns=tuple(filter(None, query.getall("column", []))),
            sheet=query.get("sheet") or None,
            encoding=query.get("encoding") or None,
            split={"split": True, "turn": False}.get(query.get("commas", "")),
            headed="headed" in query,
            every_line="every_line" in query,
            preview="preview" in query,
            just_add="add" in query,
            renames=renames,
            seen=seen,
            keep_names=keep_names,
        )
        result = await self._queue.run(job, self._data)
        if result.content:
            return web.Response(body=result.content, content_type="application/json")
        return answer(result)
