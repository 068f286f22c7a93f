"""The routes for other programs: the live events' socket, and the host's commands."""

import asyncio
import json

import aiohttp
import pytest

from buzzbox.web.invitation import kept_access, read_access
from buzzbox.web.server import limits
from tests.console.web.server.fake_box import CODE, KEY, PIN, fetch

TOKEN = "0123456789abcdef"
ELSEWHERE = {"Origin": "null"}


async def give_a_token(box, token=TOKEN):
    box.say("invite", pin=PIN, code=CODE, key=KEY, join_url=f"{box.url}/seat", token=token)
    while box.server._token.guesses.secret != token:
        await asyncio.sleep(0)


async def answer_to(box, path, method="GET", **options):
    response = await fetch(box.stranger, f"/api/host/{path}", method, **options)
    return response.status, json.loads(response.body)


async def test_a_command_is_answered_with_what_the_box_says(box):
    await give_a_token(box)
    asking = asyncio.create_task(answer_to(box, f"points?seat=2&by=-1&token={TOKEN}"))
    control = await box.hears("control")
    assert control.items() >= {"name": "points", "seat": 2, "by": -1}.items()
    box.say("controlled", number=control["number"], reason=None)
    assert await asking == (200, {"ok": True})

    headers = {"Authorization": f"Bearer {TOKEN}", **ELSEWHERE}
    asking = asyncio.create_task(answer_to(box, "right", "POST", headers=headers))
    box.say("controlled", number=(await box.hears("control"))["number"], reason="Not now.")
    assert await asking == (409, {"ok": False, "reason": "Not now."})


async def test_a_bad_command_is_refused_with_its_reason(box, monkeypatch):
    monkeypatch.setattr(limits, "COMMAND_S", 0.01)
    assert (await answer_to(box, "open?token="))[0] == 401  # a box that has none takes none
    await give_a_token(box)
    for path, status, why in [
        ("rigt?", 404, "'right'"),
        ("points?", 400, "needs a seat"),
        ("points?seat=two&", 400, "a seat's number"),
        ("points?seat=2&by=5&", 400, "by=1"),
        ("open?seat=2&", 400, "takes no 'seat'"),
        ("open?", 504, "did not answer"),
    ]:
        got, body = await answer_to(box, f"{path}token={TOKEN}")
        assert (got, body["ok"], why in body["reason"]) == (status, False, True), path


async def test_wrong_tokens_are_limited_and_the_hosts_cookie_is_no_token(box):
    await give_a_token(box)
    assert (await fetch(await box.host(), "/api/host/open")).status == 401
    statuses = [(await answer_to(box, "open?token=wrong"))[0] for _ in range(6)]
    assert statuses == [401] * 5 + [429]
    assert (await answer_to(box, f"open?token={TOKEN}"))[0] == 429


async def test_the_hosts_page_shows_the_token_and_revokes_it(box):
    await give_a_token(box, old := kept_access(box.data).token)
    for method in "GET", "POST":
        assert (await fetch(box.stranger, "/token", method)).status == 401
    host = await box.host()
    assert json.loads((await fetch(host, "/token")).body) == {"token": old}
    new = json.loads((await fetch(host, "/token", "POST")).body)["token"]
    assert old != new == read_access(box.data).token
    assert (await answer_to(box, f"open?token={old}"))[0] == 401


def test_the_releases_file_keeps_its_pin_and_gains_a_token(tmp_path):
    (tmp_path / "web.json").write_text(json.dumps({"pin": PIN, "code": CODE, "key": KEY}))
    access = kept_access(tmp_path)
    assert (access.pin, len(access.token), read_access(tmp_path)) == (PIN, 32, access)


async def test_a_listener_gets_every_event_and_one_that_stalls_is_cut_off(box, monkeypatch):
    monkeypatch.setattr(limits, "EVENTS_BACKLOG_BYTES", 10_000)
    listener = await box.socket("/api/events")
    stalled = await box.socket("/api/events")
    stalled._conn.transport.pause_reading()
    box.stack.callback(stalled._conn.transport.abort)
    assert [(await box.hears("followers"))["events"] for _ in range(2)] == [1, 2]
    for number in range(300):
        box.say("live", event=(event := {"number": number, "name": "x" * 5000}))
        assert await listener.receive_json() == event
    assert (await box.hears("followers"))["events"] == 1


async def test_another_sites_page_needs_the_token_to_listen(box):
    await give_a_token(box)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="401"):
        await box.socket("/api/events", headers=ELSEWHERE)
    listener = await box.socket(f"/api/events?token={TOKEN}", headers=ELSEWHERE)
    box.say("live", event={"event": "cue"})
    assert await listener.receive_json() == {"event": "cue"}
