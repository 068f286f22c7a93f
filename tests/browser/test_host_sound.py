"""The sound card of the host's page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.checks import barriers
from tests.browser.hosting import SPILT
from tests.browser.party import TINY_PHONE
from tests.recordings import tone, wav

pytestmark = pytest.mark.xdist_group("hosting")


def upload(host, label, content):
    with host.expect_file_chooser() as chooser:
        host.get_by_role("button", name=f"Replace {label}").click()
    chooser.value.set_files({"name": "mine.wav", "mimeType": "audio/wav", "buffer": content})


def test_the_host_sets_the_sound_and_replaces_a_buzzer(party):
    host = party.unlocked("/host", TINY_PHONE)
    music = host.get_by_role("group", name="Music")
    music.get_by_role("button", name="soft").click()
    expect(music.get_by_role("button", pressed=True)).to_have_text("soft")
    host.get_by_role("group", name="Volume").get_by_role("button", name="off").click()
    expect(host.locator("#sound-now")).to_contain_text("A volume below is off")
    host.get_by_role("switch", name="Quiet hours").click()
    expect(host.get_by_label("Silent from")).to_have_value("22")
    expect(host.get_by_label("Silent until")).to_have_value("8")

    host.get_by_text("Use your own sounds").click()
    host.locator("#sound-groups").get_by_text("Buzzers").click()
    horn = host.locator(".host-sound", has_text="Horn")
    upload(host, "Horn", wav(tone(400, 8, 9000, 4000), 4000))
    expect(horn).to_contain_text("buzzer-horn.wav")
    host.get_by_role("button", name="Stop Horn").click()
    upload(host, "Horn", b"not a sound")
    expect(horn.get_by_role("alert")).to_contain_text(re.compile("mine.wav.? was not used"))
    assert "400" in party.complaints.pop()
    assert (host.evaluate(SPILT), barriers(host)) == ([], [])
    host.get_by_role("button", name="Restore the original Horn").click()
    host.get_by_role("button", name="Restore", exact=True).click()
    expect(horn).not_to_contain_text(".wav")
