"""Serves the list of a class's pupils, and the changes to it. All of it needs the PIN."""

import io
from typing import cast

import msgspec
from aiohttp import web

from buzzbox.textfiles import MB
from buzzbox.web.server.class_jobs import Action, Details, Job
from buzzbox.web.server.job_queue import JobQueue, answer
from buzzbox.web.server.jobs import Result
from buzzbox.web.server.words import _

_CLASS = "/classes/{id:[0-9]{1,15}}"
_PUPIL = _CLASS + "/pupils/{pupil:[0-9]{1,15}}"


class ClassRoutes:
    """Has a job do each request, and answers with the class as it then is."""

    def __init__(self, queue: JobQueue, data: str) -> None:
        self._queue, self._data = queue, data

    def routes(self) -> list[web.RouteDef]:
        act = self._queue.admitting(self._act)
        return [
            web.get(_CLASS + "/pupils", act),
            web.post(_CLASS + "/{action:add|rename|forget}", act),
            web.post(_PUPIL + "/{action:rename|move|leave|return|merge|forget}", act),
        ]

    async def _act(self, request: web.Request) -> web.Response:
        if refusal := await self._queue.receive(request, body := io.BytesIO(), MB):
            return answer(refusal)
        try:
            details = msgspec.json.decode(body.getvalue() or b"{}", type=Details)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            return answer(Result(400, [_("The box could not do that."), str(error)]))
        path = request.match_info
        pupil_id = int(path["pupil"]) if "pupil" in path else None
        job = Job(cast(Action, path.get("action", "list")), int(path["id"]), pupil_id, details)
        result = await self._queue.run(job, self._data)
        if result.status != 200:
            return answer(result)
        return web.json_response(body=result.content)
