"""A backup is saved on the host's page, and restored there while the box runs."""

from playwright.sync_api import expect

from buzzbox.storage import database
from buzzbox.web.invitation import new_access, save_access
from tests.browser.checks import barriers
from tests.browser.party import TINY_PHONE


def test_the_box_restarts_with_the_backups_class_and_pin(party, tmp_path_factory):
    with database.opened(party.folder) as db, db:
        db.execute("INSERT INTO classes (name) VALUES ('Owls')")
    host = party.unlocked("/host", TINY_PHONE)
    host.get_by_text("Back up and restore").click()
    with host.expect_download() as download:
        host.locator("#save-backup").click()
    download.value.save_as(file := tmp_path_factory.mktemp("saved") / "b.zip")

    with database.opened(party.folder) as db, db:
        db.execute("UPDATE classes SET name = 'Bats'")
    save_access(party.folder, other := new_access())
    expect(host.locator("[name=pin]")).to_be_visible()
    for route in "make", "check", "restore", "cancel":
        assert host.request.post(f"/backup/{route}").status == 401
    assert host.request.get("/backup/file").status == 401
    host.goto(f"/host?pin={other.pin}")
    expect(host.locator("#classes")).to_contain_text("Bats")
    host.get_by_text("Back up and restore").click()
    host.set_input_files("#backup-file", {"name": "a.zip", "mimeType": "", "buffer": b"hello"})
    expect(host.locator("#backup-said")).to_contain_text("not a zip file")
    host.set_input_files("#backup-file", file)
    expect(host.locator("#question")).to_contain_text(f"The PIN becomes {party.pin}.")
    host.locator("#yes").click()
    expect(host.locator("#classes")).to_contain_text("Owls")
    expect(host.locator("#backup-said")).to_contain_text(f"The PIN is now {party.pin}.")
    assert barriers(host) == []
    assert not [*party.folder.glob("transfer-*")]
    # The browser complains of each refusal, and of the box while it is away.
    expected = ("Failed to load resource", "WebSocket connection")
    party.complaints[:] = [each for each in party.complaints if not each.startswith(expected)]
