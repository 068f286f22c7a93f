"""The TV's page on a box that `install.sh --tv --hotspot` has set up."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.party import STILL, Party, launch

# The box listens on loopback alone, which stands in for the hotspot's address.
BOX = """
from buzzbox.web import invitation
from buzzbox.cli.main import main
invitation.HOTSPOT_HOST = "127.0.0.1"
main()
"""


def test_a_camera_reads_the_wifi_code_and_then_the_games(parts, tmp_path, monkeypatch, browser):
    (tmp_path / "screen").write_text("a-token\n")
    settings = 'name = "Café; 2:1"\n' + "password = 'a\\b\"c;d,efg'"
    (tmp_path / "hotspot").write_text(settings, encoding="utf-8")
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(tmp_path))
    painting = parts.enter_context(launch(browser.browser_type))  # the usual one leaves gaps
    party = Party(parts, painting, tmp_path)
    party.box.command[1:3] = ["-c", BOX]
    tv = party.blank((1280, 720), **STILL)
    tv.goto("/own-screen?token=a-token")
    expect(tv.locator(".invitation .code")).to_have_text(party.code)
    tv.wait_for_function("() => [...document.images].every((image) => image.complete)")
    picture = Image.open(io.BytesIO(tv.locator(".invitation").screenshot()))
    codes = sorted(zxingcpp.read_barcodes(picture), key=lambda code: code.position.top_left.y)
    assert [code.bytes.decode() for code in codes] == [
        r"WIFI:T:WPA;S:Café\; 2\:1;P:a\\b\"c\;d\,efg;;",
        f"{party.origin}/seat?code={party.code}",
    ]
    assert party.complaints == []
