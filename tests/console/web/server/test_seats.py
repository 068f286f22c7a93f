import hashlib
from unittest.mock import ANY

import pytest

from buzzbox.web.server import limits
from tests.console.web.server.fake_box import CODE, last_words, next_view


def refused(why, **more):
    return {"type": "refused", "why": why, **more}


def joins(name, rude=False, fingerprint=ANY):
    return {"type": "join", "phone": 1, "name": name, "rude": rude, "fingerprint": fingerprint}


async def test_a_phone_joins_and_is_heard_with_a_stamp(box):
    phone, welcome = await box.knock(code=" wxyz", name="<b>Zoë</b>")
    assert welcome["type"] == "welcome"
    known_by = hashlib.sha256(welcome["token"].encode()).hexdigest()
    assert await box.hears() == joins("<b>Zoë</b>", fingerprint=known_by)
    assert await box.hears() == {"type": "online", "phone": 1}
    await phone.send_json({"type": "key", "key": "B", "down": True, "t": 12.5})
    await phone.send_json({"type": "pick", "id": "start"})
    await phone.send_json({"type": "number", "value": -7})
    await phone.close()
    stamps = {"phone_ms": 12.5, "heard_us": box.now_us}
    assert [await box.hears() for _ in range(4)] == [
        {"type": "key", "phone": 1, "key": "B", "down": True, **stamps},
        {"type": "pick", "phone": 1, "id": "start"},
        {"type": "number", "phone": 1, "value": -7},
        {"type": "offline", "phone": 1},
    ]


@pytest.mark.parametrize("name", ["B1TCH", "Mr Big Fat Dickens"])  # which is cut short
async def test_the_box_is_told_that_a_name_is_rude_as_it_would_be_shown(box, name):
    await box.knock(code=CODE, name=name)
    assert await box.hears() == joins(name, rude=True)


async def test_the_box_is_told_whether_typed_text_is_rude(box):
    phone = await box.phone()
    for text, rude in ("Ana", False), ("wtf", True):
        await phone.send_json({"type": "typed", "text": text, "done": True})
        told = {"type": "typed", "phone": 1, "text": text, "done": True, "rude": rude}
        assert await box.hears() == told


async def test_pings_come_six_in_a_row_then_each_second_and_when_asked(box):
    phone = await box.phone()
    for n in range(1, 7):
        sent_us, box.now_us = box.now_us, box.now_us + 700
        await phone.send_json({"type": "pong", "n": n, "t": n})
        stamps = {"sent_us": sent_us, "heard_us": box.now_us, "phone_ms": n}
        assert await box.hears() == {"type": "pong", "phone": 1, **stamps}
    box.post("phone:1")
    box.say("ask", phones=[99, 1])
    sent = [(await phone.receive_json()).get("n") for _ in range(7)]
    assert sent == [2, 3, 4, 5, 6, None, 7]
    await box.waits(0.9)
    assert await phone.receive_json() == {"type": "ping", "n": 8}


async def test_a_pong_counts_once_and_only_for_a_ping_that_was_sent(box):
    phone = await box.phone()
    for n in (50, 1, 1):
        await phone.send_json({"type": "pong", "n": n, "t": n})
    await phone.send_json({"type": "pick", "id": "last"})
    assert (await box.hears())["phone_ms"] == 1
    assert (await box.hears())["type"] == "pick"


async def test_each_audience_gets_its_own_posts_alone(box):
    host = await box.host()
    names = ("phone:1", "phone:2", "tv", "host", "box", "public")
    pages = {"phone:1": await box.phone(), "phone:2": await box.phone()}
    for name in names:
        box.post(name, "early", of=name)
    pages |= {name: await box.socket(f"/ws/{name}", host) for name in ("tv", "host", "box")}
    pages["public"] = await box.socket("/ws/tv")
    for kind in ("late", "last"):
        for name in names:
            box.post(name, kind, of=name)
    for name, page in pages.items():
        seen = [await next_view(page) for _ in range(3)]
        assert seen == [{"type": kind, "of": name} for kind in ("early", "late", "last")]


async def test_a_token_brings_back_its_own_seat_and_its_newest_view(box):
    ann, _bo = await box.phone("Ann"), await box.phone("Bo")
    await ann.close()
    for phone, hand in ((1, "old"), (1, "Ann's"), (2, "Bo's")):
        box.post(f"phone:{phone}", hand=hand)
    again, welcome = await box.knock(token=ann.token)
    assert welcome == {"type": "welcome", "token": ann.token}
    assert await again.receive_json() == {"type": "view", "hand": "Ann's"}
    assert (await again.receive_json())["type"] == "ping"
    assert await box.hears("join", "online") == {"type": "online", "phone": 1}


async def test_a_second_tab_takes_the_seat_and_the_first_is_not_heard(box):
    first = await box.phone()
    second, _ = await box.knock(token=first.token)
    await first.send_json({"type": "pick", "id": "first"})
    assert await last_words(first) == [refused("replaced")]
    await second.send_json({"type": "pick", "id": "second"})
    heard = [await box.hears() for _ in range(3)]
    assert [each.get("id", each["type"]) for each in heard] == ["offline", "online", "second"]


async def test_a_dropped_phone_loses_its_token_and_its_number_is_not_reused(box):
    phone = await box.phone()
    box.say("drop", phone=1, why="removed")
    box.post("phone:1", hand="too late")
    assert await last_words(phone) == [refused("removed")]
    assert (await box.knock(token=phone.token))[1] == refused("token")
    assert (await box.phone()).number == 2


@pytest.mark.parametrize(("field", "guess"), [("code", "WXYA"), ("code", "ß☃"), ("token", "")])
async def test_a_wrong_code_or_token_never_reaches_the_box(box, field, guess):
    phone, answer = await box.knock(**{field: guess})
    assert (answer, await last_words(phone)) == (refused(field), [])
    await box.knock(code=CODE, name="Next")
    assert await box.hears() == joins("Next")


async def test_tokens_are_limited(box, monkeypatch):
    monkeypatch.setattr(limits, "MOST_TOKENS", 2)
    await box.phone(), await box.phone()
    assert (await box.knock(code=CODE))[1] == refused("full")


async def test_joining_over_and_over_is_slowed(box):
    for _ in range(limits.JOINS.burst):
        box.say("drop", phone=(await box.phone()).number, why="full")
    assert (await box.knock(code=CODE))[1] == refused("wait", wait_s=1)


async def test_returning_over_and_over_is_slowed(box):
    token = (await box.phone()).token
    answers = [(await box.knock(token=token))[1] for _ in range(limits.RETURNS_EACH.burst)]
    assert [each["type"] for each in answers[-2:]] == ["welcome", "refused"]
    await box.waits(answers[-1]["wait_s"])
    assert (await box.knock(token=token))[1]["type"] == "welcome"
