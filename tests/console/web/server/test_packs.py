import io
import zipfile

import pytest
from PIL import Image

from buzzbox.packs.checking import ARCHIVE_LIMIT_MB, MEDIA_FILE_LIMIT_MB, QUESTIONS_LIMIT_MB
from buzzbox.packs.store import Pack, PackStore
from buzzbox.textfiles import MB
from buzzbox.web.server import limits
from tests.console.web.server import fake_box
from tests.console.web.server.fake_box import fetch, jobs_in_a_thread
from tests.packs import CITY, MIXED, PLANET

GETS = ("/packs/questions?name=Pub", "/packs/export.zip?name=Pub")
POSTS = ("/packs/read", "/packs/media?file=a.png", "/packs/save?name=A", "/packs/remove?name=Pub")
BLANK = dict.fromkeys(("round", "media", "margin", "stored"), "")
OWL = BLANK | {"text": "Which bird?", "answers": ["Owl"], "choices": [], "points": 1, "seconds": 20}


@pytest.fixture
def store(box, monkeypatch):
    """It has a pack. Jobs run in a thread, which spares each the start of a process."""
    jobs_in_a_thread(monkeypatch)
    store = PackStore(box.data)
    store.save(Pack("Pub", MIXED))
    return store


async def ask(browser, path, method="POST", **options):
    reply = await fetch(browser, f"/packs/{path}", method, **options)
    return reply.status, await reply.json()


def picture(colour):
    Image.new("RGB", (2, 2), colour).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


async def post_head(box, path, length):
    [cookie] = (await box.host()).cookie_jar
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie.key}={cookie.value}\r\n"
    return await box.wire(f"{head}Content-Length: {length}\r\n\r\n")


async def test_a_pack_is_saved_by_a_process_of_its_own(box):
    status, answer = await ask(await box.host(), "save?name=Birds", json=[OWL])
    assert (status, answer["ok"]) == (200, True)
    assert PackStore(box.data).named("Birds").questions[0].answers == ("Owl",)


async def test_it_all_needs_the_pin_and_the_boxs_own_page(box, store):
    host, elsewhere = await box.host(), {"Origin": "http://elsewhere.example"}
    assert (await fetch(box.stranger, "/editor")).status == 401
    for method, paths in (("GET", GETS), ("POST", POSTS)):
        for path in paths:
            assert (await fetch(box.stranger, path, method)).status == 401
            assert (await fetch(host, path, method, headers=elsewhere)).status == 403
    assert store.named("Pub").questions == MIXED


@pytest.fixture
def _kiosk(monkeypatch):
    hello = fake_box.hello
    monkeypatch.setattr(fake_box, "hello", lambda *place: hello(*place) | {"kiosk": True})


@pytest.mark.usefixtures("_kiosk")
async def test_a_kiosk_reads_packs_too(box):
    host = await box.host()
    _, answer = await ask(host, "read?file=a.csv", data="Question,Answer\nWhich bird?,Owl\n")
    assert answer["questions"] == [OWL]


async def test_reading_shows_what_was_left_out_and_saves_nothing(box, store):
    before = store.packs()
    sheet = "Question,Answer\nWhich bird?,Owl\nNo answer?,\n"
    status, answer = await ask(await box.host(), "read?file=a.csv", data=sheet)
    assert (status, answer["questions"]) == (200, [OWL])
    [left_out] = answer["left_out"]
    assert "3" in left_out
    assert store.packs() == before


async def test_a_file_that_reads_two_ways_gets_a_question(box, store):
    host, sheet = await box.host(), "Question,Choice 1,Choice 2,Choice 3,Answer\n1+1?,3,1,2,2\n"
    status, answer = await ask(host, "read?file=a.csv", data=sheet)
    assert (status, answer["question"], answer["questions"]) == (409, "answers-are", [])
    for way, right in (("text", "2"), ("position", "1")):
        _, answer = await ask(host, f"read?file=a.csv&answers_are={way}", data=sheet)
        assert answer["questions"][0]["answers"] == [right]


async def test_a_pack_is_replaced_only_by_someone_who_has_seen_that_version(box, store):
    host = await box.host()
    _, opened = await ask(host, "questions?name=Pub", "GET")
    assert opened["questions"][0]["choices"] == [*PLANET.choices]
    assert (await ask(host, "save?name=PUB", json=[OWL]))[1]["question"] == "replace"
    store.save(Pack("Pub", (CITY,)))  # as by `buzzbox pack import`, meanwhile
    status, asked = await ask(host, f"save?name=Pub&replaces={opened['version']}", json=[OWL])
    assert (status, store.named("Pub").questions) == (409, (CITY,))
    _, saved = await ask(host, f"save?name=Pub&replaces={asked['version']}", json=[OWL])
    assert (await ask(host, f"save?name=Pub&replaces={saved['version']}", json=[OWL] * 2))[0] == 200
    assert len(store.named("Pub").questions) == 2


async def test_a_starter_pack_is_copied_and_never_removed(box, store):
    host, starter = await box.host(), store.packs()[-1]
    _, opened = await ask(host, "questions", "GET", params={"name": starter.name})
    assert opened["version"] == ""
    await ask(host, "save?name=Mine", json=opened["questions"])
    mine = store.named("Mine")
    assert (mine.questions, mine.files, mine.is_a_starter) == (
        starter.questions,
        starter.files,
        False,
    )
    assert (await ask(host, "remove", params={"name": starter.name}))[0] == 400
    assert [(await ask(host, "remove?name=Mine"))[0] for _ in range(2)] == [200, 404]


async def test_two_photos_of_one_name_both_come_back_from_a_zip(box, store):
    host, questions, photos = await box.host(), [], [picture("red"), picture("blue")]
    for number, photo in enumerate(photos):
        _, kept = await ask(host, "media?file=image.png", data=photo)
        questions.append(
            OWL | {"text": f"{number}?", "media": "image.png", "stored": kept["stored"]}
        )
    await ask(host, 'save?name=鳥 "1"', json=questions)
    archive = await fetch(host, '/packs/export.zip?name=鳥 "1"')
    assert archive.content_disposition.filename == '鳥 "1".zip'
    assert {"image.png", "image-2.png"} < {*zipfile.ZipFile(io.BytesIO(archive.body)).namelist()}
    _, read = await ask(host, "read?file=a.zip", data=archive.body)
    assert [(await fetch(host, f"/media/{q['stored']}")).body for q in read["questions"]] == photos
    assert (await fetch(host, "/packs/export.xlsx?name=Pub")).body.startswith(b"PK")
    assert "Bogotá" in (await fetch(host, "/packs/export.csv?name=Pub")).body.decode()


async def test_what_cannot_be_kept_is_explained(box, store):
    host, before = await box.host(), store.packs()
    script = b"<svg xmlns='http://www.w3.org/2000/svg'><script/></svg>"
    gone = OWL | {"media": "owl.png", "stored": "0.png"}
    for path, body, cause, fault_at in [
        ("save?name=", {"json": [OWL]}, "needs a name", None),
        ("save?name=A", {"data": b"[{"}, "questions", None),
        ("save?name=A", {"json": [OWL, OWL | {"choices": ["Jay", "Tit"]}]}, "Owl", 1),
        ("save?name=A", {"json": [gone]}, "owl.png", 0),
        ("media?file=owl.svg", {"data": script}, "script", None),
        ("media?file=owl.png", {"data": b"<html>"}, "owl.png", None),
        ("read?file=torn.xlsx", {"data": b"PK\x03\x04 torn"}, "torn.xlsx", None),
    ]:
        status, answer = await ask(host, path, **body)
        assert (status, answer.get("fault_at")) == (400, fault_at), answer
        assert cause in answer["said"][0]
    assert store.packs() == before


async def test_an_upload_past_its_limit_is_refused_unread(box):
    for path, most_mb in [
        ("/packs/read?file=a.csv", QUESTIONS_LIMIT_MB),
        ("/packs/read?file=a.zip", ARCHIVE_LIMIT_MB),
        ("/packs/media?file=a.mp3", MEDIA_FILE_LIMIT_MB),
    ]:
        reader, _ = await post_head(box, path, most_mb * MB + 1)
        assert b" 413 " in await reader.readline()
        await reader.readuntil(f"{most_mb} MB".encode())
    assert not [*box.data.glob("transfer-*")]


async def test_a_slow_upload_has_time_for_as_long_as_it_keeps_coming(box, store):
    pieces = [b"ID3" + bytes(299_997)] * 4
    reader, writer = await post_head(box, "/packs/media?file=a.mp3", 1_200_000)
    for count, piece in enumerate(pieces[:-1]):
        writer.write(piece)
        while sum(f.stat().st_size for f in box.data.glob("transfer-*/*")) <= count * len(piece):
            await fetch(box.stranger, "/")
        await fetch(box.stranger, "/")
        await box.waits(limits.JOB_S)
    writer.write(pieces[-1])
    assert b" 200 " in await reader.readline()
