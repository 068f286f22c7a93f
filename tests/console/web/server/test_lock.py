import asyncio
import io
from collections import Counter
from types import SimpleNamespace

import aiohttp
import pytest
import segno

from buzzbox.web.server import limits
from buzzbox.web.server.security import GuessLimiter, PinLock
from buzzbox_engines.events import SECOND
from tests.console.web.server.fake_box import CODE, KEY, PIN, fetch, last_words


async def unlock(browser, pin, onward="/host"):
    return await fetch(browser, "/unlock", "POST", data={"pin": pin, "next": onward})


async def test_a_locked_browser_gets_nothing_private(box):
    await box.host()
    for headers in ({}, {"Cookie": f"buzzbox-{box.port}={PIN}"}):
        for page in ("/host", "/box"):
            answer = await fetch(box.stranger, page, headers=headers)
            assert (answer.status, answer.body.decode()) == (401, f"unlock {page} None 0")
            with pytest.raises(aiohttp.WSServerHandshakeError, match="401"):
                await box.socket(f"/ws{page}", headers=headers)
        for path in ("/qr.svg", *(f"/classes/1/report.{end}" for end in ("html", "csv", "xlsx"))):
            assert (await fetch(box.stranger, path, headers=headers)).status == 401
        for path in ("/classes?name=2B", "/classes/1/forget"):
            assert (await fetch(box.stranger, path, "POST", headers=headers)).status == 401
    assert (await fetch(box.stranger, "/")).body == b"tv False"


async def test_the_pin_earns_a_cookie_that_scripts_and_other_sites_cannot_use(box):
    browser = box.browser()
    wrong = await unlock(browser, "000000")
    assert (wrong.status, wrong.body, wrong.cookies) == (401, b"unlock /host wrong 0", {})
    [cookie] = (await unlock(browser, PIN)).cookies.values()
    [other] = (await unlock(box.browser(), PIN)).cookies.values()
    assert (cookie["httponly"], cookie["samesite"]) == (True, "Lax")
    assert len(cookie.value) >= 32
    assert cookie.value != other.value
    assert (await fetch(browser, "/host")).body == b"host True"


def qr_code_of(link):
    segno.make_qr(link, error="m").save(drawing := io.BytesIO(), kind="svg", scale=8, light="#fff")
    return drawing.getvalue()


async def test_the_qr_code_holds_the_address_and_the_code(box):
    expected = qr_code_of(f"{box.url}/seat?code={CODE}")
    assert (await fetch(await box.host(), "/qr.svg")).body == expected


async def test_unlocking_leads_only_to_our_own_pages(box):
    for onward, led_to in (("/box", "/box"), ("//elsewhere.invalid", "/"), ("/qr.svg", "/")):
        assert (await unlock(box.browser(), PIN, onward)).headers["Location"] == led_to


async def test_a_pin_never_stays_in_the_address_bar_or_a_log(box, caplog):
    caplog.set_level("DEBUG")
    right = await fetch(box.browser(), f"/seat?code={CODE}&pin={PIN}")
    assert (right.status, right.headers["Location"]) == (303, f"/seat?code={CODE}")
    wrong = await fetch(box.stranger, "/host?pin=271829")
    assert "27182" not in wrong.headers["Location"]
    assert (await fetch(box.stranger, wrong.headers["Location"])).body == b"unlock /host wrong 0"
    assert "27182" not in caplog.text


async def test_a_cookie_outlasts_its_browsers_session_and_opens_any_box_with_the_same_key(box):
    [cookie] = (await unlock(box.browser(), PIN)).cookies.values()
    assert int(cookie["max-age"]) >= 365 * 24 * 60 * 60
    request = SimpleNamespace(cookies={cookie.key: cookie.value})
    after_a_restart, after_a_reset = (PinLock(PIN, key, box.port, int) for key in (KEY, "another"))
    assert (after_a_restart.is_open_to(request), after_a_reset.is_open_to(request)) == (True, False)
    request.cookies[cookie.key] = "x" + cookie.value
    assert not after_a_restart.is_open_to(request)


async def test_a_reset_locks_every_browser_and_leaves_the_phones_in_their_seats(box):
    host, ann = await box.host(), await box.phone()
    page = await box.socket("/ws/host", host)
    box.say("invite", pin="111111", code="BCDF", key="another", join_url="http://box.local/seat")
    await last_words(page)
    assert (await fetch(host, "/host")).status == 401
    assert [(await unlock(host, pin)).status for pin in (PIN, "111111")] == [401, 303]
    hellos = ({"code": CODE}, {"code": "BCDF"}, {"token": ann.token})
    answers = [(await box.knock(**hello))[1]["type"] for hello in hellos]
    assert answers == ["refused", "welcome", "welcome"]
    assert (await fetch(host, "/qr.svg")).body == qr_code_of("http://box.local/seat?code=BCDF")


async def test_guesses_at_the_pin_are_slowed_even_in_parallel_and_the_host_stays_in(box):
    host = await box.host()
    answers = await asyncio.gather(*(unlock(box.stranger, f"{n:06}") for n in range(40)))
    assert Counter(answer.status for answer in answers) == {401: 5, 429: 35}
    assert (await unlock(box.stranger, PIN)).body == b"unlock /host wait 30"
    assert not (await fetch(box.stranger, f"/host?pin={PIN}")).cookies
    assert (await fetch(host, f"/host?pin={PIN}")).headers["Location"] == "/host"
    assert (await fetch(host, "/host")).status == 200
    await box.waits(30)
    assert (await unlock(box.stranger, PIN)).status == 303


async def test_guesses_at_the_code_are_slowed_even_in_parallel_and_players_stay_in(box):
    ann = await box.phone()
    answers = await asyncio.gather(*(box.knock(code="AAAA") for _ in range(80)))
    assert Counter(answer["why"] for _, answer in answers) == {"code": 60, "wait": 20}
    assert (await box.knock(code=CODE))[1] == {"type": "refused", "why": "wait", "wait_s": 3}
    await ann.send_json({"type": "pick", "id": "still here"})
    assert (await box.hears())["id"] == "still here"
    assert (await box.knock(token=ann.token))[1]["type"] == "welcome"
    await box.waits(3)
    assert (await box.knock(code=CODE))[1]["type"] == "welcome"


async def test_a_class_behind_one_address_gets_in_with_a_typo_each(box):
    async def pupil():
        await box.knock(code="WXZY")
        return (await box.knock(code=CODE))[1]["type"]

    assert await asyncio.gather(*(pupil() for _ in range(40))) == ["welcome"] * 40


RATES = [
    (limits.PIN_GUESSES_EACH, limits.PIN_GUESSES_ALL),
    (limits.CODE_GUESSES_EACH, limits.CODE_GUESSES_ALL),
]


@pytest.mark.parametrize(("each", "overall"), RATES)
def test_many_addresses_gain_only_the_overall_rate_and_fill_no_memory(each, overall):
    secret, counted = GuessLimiter("right", each, overall, lambda: step * SECOND // 10), 0
    for step in range(6001):  # ten minutes
        counted += secret.problem_with("wrong", f"address {step}") == "wrong"
    assert counted == overall.burst + 600 * overall.per_s
    assert len(secret.guessers) <= 6


@pytest.mark.parametrize(("each", "overall"), RATES)
def test_one_guesser_cannot_shut_another_address_out(each, overall):
    secret = GuessLimiter("right", each, overall, lambda: step * SECOND // 10)
    for step in range(6001):  # noqa: B007 (the clock reads it)
        secret.problem_with("wrong", "guesser")
        assert secret.problem_with("right", "host") is None


@pytest.fixture
def screen_token(tmp_path, monkeypatch):
    (tmp_path / "screen").write_text("a-token\n")
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
    return "a-token"


async def test_the_boxs_own_screen_sees_the_code_but_is_not_the_host(box, screen_token):
    screen = box.browser()
    answer = await fetch(screen, f"/own-screen?token={screen_token}")
    assert answer.headers["Location"] == "/"
    assert (await fetch(screen, "/qr.svg")).status == 200
    await fetch(screen, "/")
    assert (await fetch(screen, "/host")).status == 401
    await fetch(box.stranger, "/own-screen?token=another")
    assert (await fetch(box.stranger, "/qr.svg")).status == 401


async def test_a_box_with_no_screen_of_its_own_takes_no_browser_for_one(box):
    await fetch(box.stranger, "/own-screen?token=")
    assert (await fetch(box.stranger, "/qr.svg")).status == 401
