import re

import pytest

from buzzbox.web.server import server
from buzzbox.web.server.words import _
from tests.console.web.pseudo import pseudo, speak_pseudo
from tests.console.web.server.fake_box import CODE, PIN, fetch, jobs_in_a_thread, next_view

REAL_PAGES = server.HERE


@pytest.fixture
def plain_pages():
    return REAL_PAGES


@pytest.fixture(autouse=True)
def _in_pseudo(monkeypatch):
    speak_pseudo(monkeypatch)
    monkeypatch.setattr(_, "language", _.language)  # put back afterwards


async def turn_persian(box):
    tv = await box.socket("/ws/tv")
    box.say("speak", lang="fa")
    box.post("public")
    await next_view(tv)


async def test_no_page_has_a_word_that_is_not_translated(box):
    host = await box.host()
    await turn_persian(box)
    for path in "/", "/seat", "/host", "/editor", "/box", "/unlock?problem=wrong":
        page = (await fetch(host, path)).body.decode()
        assert '<html lang="fa" dir="rtl">' in page
        labels = re.findall(r'(?:aria-label|placeholder|title|alt|data-hint)="([^"]*)"', page)
        text = re.sub(r"<script.*?</script>|<[^>]*>|&#?\w+;", " ", page)
        names = {"Buzzbox", "cp", "Excel", "CSV", "ZIP", "English"}
        assert set(re.findall("[A-Za-z]{2,}", " ".join([text, *labels]))) <= names


async def test_the_servers_own_answers_and_the_report_follow_the_box(box, monkeypatch):
    host = await box.host()
    await turn_persian(box)
    refusal = await fetch(box.stranger, "/qr.svg")
    assert refusal.body.decode() == pseudo("This needs the host's PIN.")
    with monkeypatch.context() as patch:
        jobs_in_a_thread(patch)
        answer = await fetch(host, "/classes?name=Oak", "POST", data=b"Ann\nBo\n")
    assert re.findall("[A-Za-z]+", (await answer.json())["said"][-1]) == ["Oak", "Ann", "Bo"]
    assert b'<html lang="fa"' in (await fetch(host, "/classes/1/report.html")).body


@pytest.mark.parametrize("zero", ["\u06f0", "\u0660", "\uff10"])
async def test_the_pin_and_the_code_may_be_typed_on_any_keyboard(box, zero):
    pin = "".join(chr(ord(zero) + int(digit)) for digit in PIN)
    assert (await fetch(box.stranger, "/unlock", "POST", data={"pin": pin})).status == 303
    full_width = "".join(chr(ord(letter) + 0xFEE0) for letter in CODE.lower())
    assert (await box.knock(code=full_width))[1]["type"] == "welcome"
