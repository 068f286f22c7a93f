import base64
import io
from datetime import datetime

import pytest
from openpyxl import load_workbook
from PIL import Image

from buzzbox.session.events import AnswersCounted, PlaysCounted
from buzzbox.storage import database
from buzzbox.storage.figures import count_answers, count_plays
from tests.console.web.server.fake_box import fetch, jobs_in_a_thread

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">%s</svg>'


@pytest.fixture(autouse=True)
def _quick_jobs(monkeypatch):
    jobs_in_a_thread(monkeypatch)


def picture(size=(64, 64), kind="PNG"):
    Image.effect_noise(size, 50).save(file := io.BytesIO(), kind)
    return file.getvalue()


async def ask(browser, path, method="POST", **options):
    reply = await fetch(browser, f"/kiosk/{path}", method, **options)
    return reply.status, await reply.json()


async def test_it_all_needs_the_pin(box):
    for path in ("preview", "settings", "logo"):
        assert (await ask(box.stranger, path, json={}))[0] == 401
    for path in ("figures.json", "figures.xlsx"):
        assert (await ask(box.stranger, path, "GET"))[0] == 401


async def test_only_saving_reaches_the_box_and_the_words_are_one_plain_line(box):
    host = await box.host()
    _, preview = await ask(host, "preview?lang=ja", json={"title": {"": "Sea", "ja": "海"}})
    assert preview["brand"]["title"] == "海"
    assert Image.open(io.BytesIO(base64.b64decode(preview["panels"][0]))).size == (128, 64)
    assert (await ask(host, "settings", json={"title": {"": "\x1b[2J<b>A\nB", "fa": " "}}))[
        0
    ] == 200
    assert await box.hears() == {"type": "kiosk", "settings": {"title": {"": "<b>A B"}}}


async def test_bad_settings_get_their_reason(box):
    host = await box.host()
    for body, status, words in (
        ('{"questions": 99}', 400, "1 to 20 questions"),
        ('{"questions": "many"}', 400, "questions"),
        (f'{{"logo": "{"a" * 32}.png"}}', 400, "Choose it again"),
        (b'{"pack": "\xff"}', 400, "could not"),
        (" " * 20_001, 413, "too long"),
    ):
        found, answer = await ask(host, "settings", data=body)
        assert (found, words in " ".join(answer["said"])) == (status, True)


async def test_a_logo_is_open_to_every_page_and_can_run_nothing(box):
    host = await box.host()
    for name, data, kind in (
        ("a.JPEG", picture(kind="JPEG"), "image/jpeg"),
        ("b.svg", SVG % b"", "image/svg+xml"),
    ):
        _, answer = await ask(host, f"logo?file={name}", data=data)
        served = await fetch(box.stranger, f"/logos/{answer['logo']}")
        assert (served.body, served.content_type) == (data, kind)
        assert "sandbox" in served.headers["Content-Security-Policy"]
    assert (await fetch(box.stranger, "/logos/..%2Fweb.json")).status == 404


async def test_a_bad_logo_gets_one_reason_and_is_not_kept(box):
    host = await box.host()
    for name, data, words in (
        ("a.gif", picture(kind="GIF"), "must be a PNG, JPEG or SVG"),
        ("a.png", picture()[:-999], "damaged"),
        ("a.png", b"", "damaged"),
        ("a.png", picture((4097, 1)), "4096 pixels"),
        ("a.svg", SVG % b"<script/>", "holds a script"),
        ("a.png", bytes(2_000_001), "limit of 2 MB"),
    ):
        _, answer = await ask(host, f"logo?file={name}", data=io.BytesIO(data))
        (reason,) = answer["said"]
        assert words in reason
    assert [*box.data.glob("logos/*")] == []


async def test_saving_keeps_its_logo_and_only_a_few_others(box):
    host = await box.host()
    uploads = [await ask(host, "logo?file=a.png", data=picture((n, n))) for n in range(1, 7)]
    first = uploads[0][1]["logo"]
    await ask(host, "settings", json={"logo": first})
    kept = {path.name for path in box.data.glob("logos/*")}
    assert (first in kept, len(kept) <= 5) == (True, True)


async def test_the_spreadsheet_has_days_by_hours_games_and_questions_as_text(box):
    with database.opened(box.data) as db, db:
        for day, hour, game in (
            ("2026-03-01", 9, "quiz"),
            ("2026-03-01", 9, "poli"),
            (None, None, "quiz"),
        ):
            count_plays(db, PlaysCounted(game, day, hour, 1, 0))
        for right in (1, 0):
            count_answers(db, AnswersCounted("Sums", "=1+1", "2", 4, right))
    book = load_workbook(io.BytesIO((await fetch(await box.host(), "/kiosk/figures.xlsx")).body))
    headings, day, undated = book["Days"].values
    assert (day[:2], day[headings.index("09:00")]) == ((datetime(2026, 3, 1), 2), 2)
    assert undated == ("clock not set", 1, *[0] * 24)
    assert [*book["Games"].values][-1] == ("clock not set", None, "Quiz", 1, 0)
    assert [*book["Questions"].values][1] == ("Sums", "=1+1", "2", 8, 1, 13)
    assert book["Questions"]["B2"].data_type == "s"
