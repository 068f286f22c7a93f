import json

from buzzbox.classroom.rosters.sheets import MOST_PUPILS
from buzzbox.web.server.limits import MESSAGE_BYTES, MESSAGES, WATCHER_FRAMES
from tests.console.web.server.fake_box import CODE, is_open, last_words

COMMANDS = [
    {"type": "pick", "id": "game:quiz"},
    {"type": "do", "id": "undo:"},
    {"type": "pause"},
    {"type": "rename", "seat": 3, "name": "🦊" * 40},
    {"type": "move", "seat": 5, "to": 40},
    {"type": "remove", "seat": 5},
    {"type": "rename", "seat": 41, "name": "After four wired seats"},
    {"type": "remove", "seat": 44},
    {"type": "address", "address": "192.168.1.9:8080"},
    {"type": "lesson", "class_id": None, "game": "drill", "preset": "to-10"},
    {"type": "date", "year": 2028, "month": 2, "day": 29, "hour": 23, "minute": 59},
    {"type": "off"},
]
KEY = {"type": "key", "key": "A", "down": True, "t": 1}
PIN_DOWN = {"type": "pin", "seat": 0, "key": "B", "down": True}


async def send(page, message):
    if isinstance(message, bytes):
        await page.send_bytes(message)
    else:
        await page.send_str(message if isinstance(message, str) else json.dumps(message))


async def test_the_hosts_commands_arrive_as_they_came(box):
    page = await box.socket("/ws/host", await box.host())
    for command in COMMANDS:
        await page.send_json(command)
        assert (await box.hears("host"))["command"] == command


async def test_a_follow_up_may_be_for_every_pupil_of_the_largest_class(box):
    page = await box.socket("/ws/host", await box.host())
    lesson = {"type": "follow-up", "class_id": 1, "game": "drill", "need": "skipped", "year": 2}
    lesson["pupils"] = [*range(10**7, 10**7 + MOST_PUPILS)]
    await page.send_json(lesson)
    assert (await box.hears("host"))["command"] == lesson


async def test_a_page_that_goes_lets_go_of_the_virtual_keys(box):
    page = await box.socket("/ws/box", await box.host())
    await page.send_json(PIN_DOWN)
    await page.close()
    assert [await box.hears() for _ in range(4)] == [
        {"type": "watchers", "host": 0, "box": 1},
        {**PIN_DOWN, "heard_us": box.now_us},
        {**PIN_DOWN, "heard_us": box.now_us, "down": False},
        {"type": "watchers", "host": 0, "box": 0},
    ]


async def test_a_phone_that_talks_nonsense_is_dropped_unheard(box):
    for message in [
        *("", "[]", "{", "[" * MESSAGE_BYTES, '{"a":' * 400, json.dumps(KEY).encode()),
        *(json.dumps(KEY).replace("1", t) for t in ("NaN", "1e999", "-1", "1e14", '"1"')),
        *({**KEY, **change} for change in ({"key": "D"}, {"down": 1}, {"phone": 2})),
        *({"type": "number", "value": value} for value in (1_000_000, -1_000_000, 1.5, True)),
        *({"type": "pick", "id": bad} for bad in ("x" * 201, "\ud800", None)),
        {"type": "off"},
        {"type": "hello", "code": CODE},
        PIN_DOWN,
    ]:
        phone = await box.phone()
        await send(phone, message)
        assert await box.hears() == {"type": "offline", "phone": phone.number}, message


async def test_a_bad_hello_is_dropped_unanswered(box):
    for message in [
        KEY,
        {"type": "hello"},
        {"type": "hello", "code": CODE, "token": "both"},
        {"type": "hello", "code": CODE, "name": "x" * 41},
        {"type": "hello", "code": CODE, "name": "\udc00"},
    ]:
        await send(phone := await box.socket("/ws/seat"), message)
        assert await last_words(phone) == [], message


async def test_an_unlocked_page_is_checked_as_strictly(box):
    host, date = await box.host(), COMMANDS[-2]
    for path, message in [
        *(("host", {**date, **bad}) for bad in ({"year": 2027}, {"year": 1999}, {"hour": 24})),
        *(("host", {"type": "remove", "seat": seat}) for seat in (0, 500)),
        ("host", {**COMMANDS[-3], "class_id": 2**63}),
        ("host", PIN_DOWN),
        ("box", {**PIN_DOWN, "seat": -1}),
        ("box", {"type": "off"}),
    ]:
        await send(await box.socket(f"/ws/{path}", host), message)
        assert [(await box.hears()).get(path) for _ in range(2)] == [1, 0], message


async def test_a_watcher_may_give_no_command(box):
    await send(page := await box.socket("/ws/tv", autoping=False), {"type": "off"})
    assert not await is_open(page)


async def test_a_message_may_be_as_long_as_the_limit_and_no_longer(box):
    phone = await box.phone()
    for size, heard in ((MESSAGE_BYTES, "key"), (MESSAGE_BYTES + 1, "offline")):
        await send(phone, json.dumps(KEY).ljust(size))
        assert (await box.hears())["type"] == heard


async def test_the_busiest_honest_phone_keeps_within_the_rate(box):
    phone = await box.phone()
    for _ in range(20):
        for _ in range(25 * 2 + 20):  # downs, ups, and as many more as there are pongs
            await phone.send_json(KEY)
        assert {(await box.hears())["type"] for _ in range(70)} == {"key"}
        await box.waits(1)


async def test_a_flood_drops_its_sender_alone(box):
    rude, polite = await box.phone(), await box.phone()
    for _ in range(MESSAGES.burst):  # its hello was one more
        await rude.send_json(KEY)
    heard = [(await box.hears())["type"] for _ in range(MESSAGES.burst)]
    assert heard == ["key"] * (MESSAGES.burst - 1) + ["offline"]
    await polite.send_json(KEY)
    assert (await box.hears())["phone"] == polite.number


async def test_websocket_pings_count_towards_the_rate(box):
    page = await box.socket("/ws/tv", autoping=False)
    answered = [await is_open(page) for _ in range(WATCHER_FRAMES.burst + 1)]
    assert answered == [True] * WATCHER_FRAMES.burst + [False]
