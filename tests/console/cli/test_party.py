"""`buzzbox party`. Its page is in tests/browser/test_party_seat.py."""

import re
import socket
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from buzzbox.cli import party
from buzzbox.core.capabilities import Capabilities, Invitation
from buzzbox.i18n.languages import ENGLISH, LANGUAGES
from buzzbox.modes.choices import Choices
from buzzbox.web.invitation import read_access
from buzzbox.web.link import free_port
from buzzbox_engines.events import first_seats
from buzzbox_engines.registry import game_named
from tests.desktop import start_a_party


@pytest.fixture(autouse=True)
def no_desktop(monkeypatch):
    for name in "BROWSER", "DISPLAY", "WAYLAND_DISPLAY":
        monkeypatch.delenv(name, raising=False)


def greeting(capsys, address, listen="0.0.0.0", language=ENGLISH):
    party.Greeter(listen).greet(Invitation(address, "WXYZ", "271828"), language)
    return capsys.readouterr().err


def test_the_link_that_is_opened_unlocks_one_browser_and_no_pin_is_shown(parts, tmp_path):
    box = start_a_party(parts, tmp_path)
    assert "local network" in box.said
    assert read_access(tmp_path).pin not in box.said + box.link

    def follow():
        with build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar())).open(box.link) as tv:
            assert re.fullmatch(r"http://127\.0\.0\.1:\d+/", tv.url)
            return b'id="own-seat"' in tv.read()

    assert [follow(), follow()] == [True, False]
    box.process.terminate()
    assert (box.process.wait(), box.process.stderr.read()) == (0, "")


@pytest.mark.parametrize("browser", ["", "lynx", "/usr/bin/w3m %s"])
def test_with_no_desktop_it_says_so_and_gives_links_that_unlock(capsys, monkeypatch, browser):
    monkeypatch.setenv("BROWSER", browser)
    said = greeting(capsys, "192.0.2.7:8080")
    assert "open to your local network" in said
    assert "no desktop" in said
    assert re.findall(r"http://192\.0\.2\.7:8080(\S+)", said) == [
        "/?pin=271828",
        "/seat?code=WXYZ",
        "/host?pin=271828",
    ]


def test_it_says_why_phones_cannot_join(capsys):
    said = greeting(capsys, "laptop.local:8080")
    assert "No local network was found" in said
    assert "http://127.0.0.1:8080/?pin=271828" in said
    said = greeting(capsys, "127.0.0.1:8080", listen="127.0.0.1")
    assert "Only this computer" in said
    assert "network" not in said


@pytest.mark.parametrize(("code", "network"), [("ja", "ネットワーク"), ("fa", "شبکه")])
def test_it_speaks_the_boxs_language(capsys, code, network):
    assert network in greeting(capsys, "192.0.2.7:8080", language=LANGUAGES[code])


def test_a_browser_that_fails_is_noticed(monkeypatch):
    monkeypatch.setenv("BROWSER", "false")
    assert not party.open_in_a_browser("http://127.0.0.1/")


def test_a_busy_port_is_passed_over_unless_it_was_asked_for(run):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert free_port("0.0.0.0", port) != port
        status, _, message = run(f"--port {port} party")
    assert (status, "another program has that port" in message) == (2, True)


def test_bots_are_rivals_only_for_someone_who_is_alone():
    box = Capabilities(dict.fromkeys(first_seats(4), 3), host_key=True, outputs=frozenset())
    game = game_named("slowest")
    alone, two = (Choices(box, first_seats(count), rivals=2) for count in (1, 2))
    assert [len(each.setup(game).bots) for each in (alone, two)] == [2, 0]
    assert len(alone.with_more_bots(game, -1).setup(game).bots) == 1
