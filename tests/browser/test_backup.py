"""A backup is saved on the host's page, and another box's is restored there while the box runs."""

from zipfile import ZipFile

from playwright.sync_api import expect

from buzzbox.i18n.languages import Words
from buzzbox.storage import database
from buzzbox.storage.backup import write_backup
from buzzbox.web.invitation import new_access, save_access
from tests.browser.checks import barriers
from tests.browser.party import STILL, TINY_PHONE


def test_the_box_restarts_with_the_backups_class_and_pin(party, tmp_path_factory):
    old_card = tmp_path_factory.mktemp("old")
    with database.opened(old_card) as db, db:
        db.execute("INSERT INTO classes (name) VALUES ('Owls')")
    save_access(old_card, old := new_access())
    write_backup(old_card, None, file := old_card / "b.zip", Words())
    host = party.blank(TINY_PHONE, **STILL)
    for route in "make", "check", "restore", "cancel":
        assert host.request.post(f"/backup/{route}").status == 401
    assert host.request.get("/backup/file").status == 401

    host.goto(f"/host?pin={party.pin}")
    host.get_by_text("Back up and restore").click()
    with host.expect_download() as download:
        host.locator("#save-backup").click()
    with ZipFile(download.value.path()) as saved:
        assert party.pin.encode() in saved.read("data/web.json")

    host.set_input_files("#backup-file", {"name": "a.zip", "mimeType": "", "buffer": b"hello"})
    expect(host.locator("#backup-said")).to_contain_text("not a zip file")
    host.set_input_files("#backup-file", file)
    expect(host.locator("#question")).to_contain_text(f"The PIN becomes {old.pin}.")
    host.locator("#yes").click()
    expect(host.locator("#classes")).to_contain_text("Owls")
    expect(host.locator("#backup-said")).to_contain_text(f"The PIN is now {old.pin}.")
    assert barriers(host) == []
    assert not [*party.folder.glob("transfer-*")]
    # The browser complains of each refusal, and of the box while it is away.
    expected = ("Failed to load resource", "WebSocket connection")
    party.complaints[:] = [each for each in party.complaints if not each.startswith(expected)]
