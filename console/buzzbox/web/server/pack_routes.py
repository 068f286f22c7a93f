"""Answers `/packs/`: what the editor and the host's page ask to have done to quiz packs."""

from collections.abc import Mapping
from pathlib import Path
from urllib.parse import quote

from aiohttp import web

from buzzbox.packs import checking
from buzzbox.textfiles import MB
from buzzbox.web.server import limits, pack_jobs
from buzzbox.web.server.connections import PendingConnections
from buzzbox.web.server.job_queue import SHEET_TYPES, JobQueue, answer, scratch_file
from buzzbox.web.server.jobs import Result
from buzzbox.web.server.media import send_file
from buzzbox.web.server.pack_jobs import Attach, Export, Job, Open, Read, Remove, Save
from buzzbox.web.server.words import _
from buzzbox_engines.questions import CLIPS, PICTURES

# The editor says what is wrong before it sends anything.
LIMITS_FOR_THE_EDITOR = {
    "name": checking.LONGEST_NAME,
    "questions": checking.MOST_QUESTIONS,
    "choices": checking.MOST_CHOICES,
    "points": (0, checking.MOST_POINTS),
    "seconds": (1, checking.MOST_SECONDS),
    "file_mb": checking.QUESTIONS_LIMIT_MB,
    "zip_mb": checking.ARCHIVE_LIMIT_MB,
    "media_mb": checking.MEDIA_FILE_LIMIT_MB,
    "clips": CLIPS,
    "suffixes": ",".join(PICTURES + CLIPS),
}
_EXPORT_TYPES = {**SHEET_TYPES, "zip": "application/zip"}
_JSON = {"Content-Type": "application/json"}


class PackRoutes:
    """Passes each request to a job. What comes and goes may be huge, so it lies in a file."""

    def __init__(self, queue: JobQueue, pending: PendingConnections, data: str) -> None:
        self._queue, self._pending, self._data = queue, pending, data

    def routes(self) -> list[web.RouteDef]:
        admitting = self._queue.admitting
        return [
            web.get("/packs/questions", admitting(self._open), allow_head=False),
            web.get(
                "/packs/export.{format:xlsx|csv|zip}", admitting(self._export), allow_head=False
            ),
            web.post("/packs/read", admitting(self._read)),
            web.post("/packs/media", admitting(self._attach)),
            web.post("/packs/save", admitting(self._save)),
            web.post("/packs/remove", admitting(self._remove)),
        ]

    async def _open(self, request: web.Request) -> web.StreamResponse:
        return await self._do(request, Open(request.query.get("name", "")))

    async def _export(self, request: web.Request) -> web.StreamResponse:
        name, kind = request.query.get("name", ""), request.match_info["format"]
        headers = {
            "Content-Type": _EXPORT_TYPES[kind],
            "Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}.{kind}",
        }
        return await self._do(request, Export(name, f".{kind}"), headers=headers)

    async def _read(self, request: web.Request) -> web.StreamResponse:
        file = request.query.get("file") or "pasted.txt"
        is_an_archive = file.lower().endswith(".zip")
        most_mb = checking.ARCHIVE_LIMIT_MB if is_an_archive else checking.QUESTIONS_LIMIT_MB
        return await self._do(request, Read(file, request.query.get("answers_are", "")), most_mb)

    async def _attach(self, request: web.Request) -> web.StreamResponse:
        job = Attach(request.query.get("file", ""))
        return await self._do(request, job, checking.MEDIA_FILE_LIMIT_MB)

    async def _save(self, request: web.Request) -> web.StreamResponse:
        job = Save(request.query.get("name", ""), request.query.get("replaces", ""))
        return await self._do(request, job, limits.EDITED_PACK_MB)

    async def _remove(self, request: web.Request) -> web.StreamResponse:
        return await self._do(request, Remove(request.query.get("name", "")))

    async def _do(
        self, request: web.Request, job: Job, most_mb: int = 0, headers: Mapping[str, str] = _JSON
    ) -> web.StreamResponse:
        try:
            async with scratch_file(Path(self._data)) as path:
                with path.open("wb") as body:
                    if refusal := await self._queue.receive(request, body, most_mb * MB):
                        return answer(refusal)
                order = pack_jobs.Order(job, str(path))
                result = await self._queue.run(order, self._data)
                if result.said:
                    return answer(result)
                response = web.StreamResponse(status=result.status, headers=headers)
                response.content_length = size = path.stat().st_size
                with path.open("rb") as reply:
                    await send_file(request, response, reply, size, self._pending)
                return response
        except OSError as error:  # the disk is full, or the browser has gone
            return answer(Result(500, [_("The box could not do that."), error.strerror or ""]))
