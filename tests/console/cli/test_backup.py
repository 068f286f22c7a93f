"""`backup` and `restore`: all comes across, and a bad file or a kill never leaves a mix."""

import io
import itertools
import json
import os
import shutil
import sqlite3
import stat
import unicodedata
import zlib
from contextlib import ExitStack, closing
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile, ZipInfo

import pytest

from buzzbox.i18n.languages import Words
from buzzbox.storage import backup, database, restoring
from buzzbox.storage.schema import MIGRATIONS

MANIFEST, DB = "buzzbox-backup.json", "data/buzzbox.db"
SAVED = {"packs/media/a.png": b"picture", "sounds/ガ.wav": b"sound", "later/x/y": b"unforeseen"}
UNSAVED = ("sound-cache/go.wav", "buzzbox.log", "damaged-1.db", "table.json", "transfer-1/file")


def fill(folder, pupils, files):
    with database.opened(Path(folder)) as db, db:
        db.execute("INSERT INTO classes (name) VALUES ('2B')")
        rows = [(name,) for name in pupils]
        db.executemany("INSERT INTO pupils (class_id, name, place) VALUES (1, ?, 1)", rows)
    for name, content in files.items():
        (path := Path(folder, name)).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def files_in(folder):
    paths = (p for p in Path(folder).rglob("*") if p.is_file() and "buzzbox.db" not in p.name)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def members_of(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members):
    with ZipFile(file := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def listing(members, **changes):
    """Zips them under a manifest that agrees with them."""
    files = {name: zlib.crc32(each) for name, each in members.items() if name != MANIFEST}
    manifest = {"format": 1, "made": "2026-03-01", "files": files} | changes
    return zipped(members | {MANIFEST: json.dumps(manifest)})


@pytest.fixture(autouse=True)
def cards(run, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda handle: None)
    fill("old", ["Anouk"], SAVED | dict.fromkeys(UNSAVED, b"Zebedee"))
    fill("new", ["Bo"], {"packs/mine.json": b"{}"})
    Path("wiring.toml").write_text("# old")
    assert run("--data old pin")[0] == 0
    status, _, said = run("--box wiring.toml --data old backup b.zip")
    assert (status, "PIN" in said, "children's names" in " ".join(said.split())) == (0, True, True)


def is_restored(run):
    pupils = run("--data new class list 2B")[1]
    files = {k: v for k, v in files_in("new").items() if not k.startswith(("transfer-", "box-"))}
    if "Bo" in pupils and files == {"packs/mine.json": b"{}"}:
        return False
    assert "Anouk" in pupils
    assert files == SAVED | {"web.json": Path("old/web.json").read_bytes()}
    return True


def test_everything_comes_across_after_asking(run, monkeypatch):
    assert stat.S_IMODE(Path("b.zip").stat().st_mode) == 0o600
    assert "--force" in run("--data old backup b.zip")[2]
    monkeypatch.setattr("sys.stdin", io.StringIO("n\ny\n"))
    status, _, said = run("--data new restore b.zip")
    assert (status, is_restored(run)) == (2, False)
    assert f"The PIN becomes {run('--data old pin')[1].strip()}" in said
    assert run("--box here.toml --data new restore b.zip")[0] == 0
    assert is_restored(run)
    assert Path("here.toml").read_text() == "# old"


def test_a_box_toml_that_is_there_is_kept(run):
    Path("box.toml").write_text("# new")
    assert "cp new/box-from-backup.toml box.toml" in run("--data new restore b.zip --yes")[2]
    assert Path("box.toml").read_text() == "# new"
    assert Path("new/box-from-backup.toml").read_text() == "# old"


def test_it_has_what_is_only_in_the_log_and_nothing_of_an_erased_child(run):
    with closing(sqlite3.connect("old/buzzbox.db", isolation_level=None)) as db:
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("INSERT INTO pupils (class_id, name) VALUES (1, 'Zebedee'), (1, 'Latecomer')")
        db.execute("DELETE FROM pupils WHERE name = 'Zebedee'")
        assert run("--data old backup b.zip --force")[0] == 0
    everything = b"".join(members_of("b.zip").values())
    assert (b"Latecomer" in everything, b"Zebedee" in everything) == (True, False)


def test_a_pack_that_is_renamed_and_given_a_picture_meanwhile_is_whole(run, monkeypatch):
    Path("old/packs/before.json").touch()
    add = backup._add

    def add_after_a_save(archive, path, name):
        if path.name == "before.json":
            Path("old/packs/media/new.png").touch()
            path.rename("old/packs/after.json")
        add(archive, path, name)

    monkeypatch.setattr(backup, "_add", add_after_a_save)
    assert run("--data old backup c.zip")[0] == 0
    assert {"data/packs/after.json", "data/packs/media/new.png"} <= set(members_of("c.zip"))


def test_a_bad_one_changes_nothing(run, monkeypatch):
    whole, good = Path("b.zip").read_bytes(), members_of("b.zip")
    link = ZipInfo("data/link")
    link.external_attr = stat.S_IFLNK << 16
    newer = good[DB][:60] + (99).to_bytes(4, "big") + good[DB][64:]
    for content, words in (
        (b"hello", "not a zip"),
        (zipped({"a.txt": "a"}), "not a Buzzbox backup"),
        (whole[:-30], "cut short"),
        (whole.replace(b"unforeseen", b"unforeseeN"), "damaged"),
        (zipped({k: v for k, v in good.items() if "later" not in k}), "missing"),
        (listing(good | {DB: good[DB][:5000] + bytes(len(good[DB]) - 5000)}), "database"),
        (listing(good | {DB: newer}), "newer"),
        (listing(good, format=2, files=None), "newer"),
        (listing(good | {"data/../../out": b""}), "path"),
        (listing(good | {"data/.restored/x": b""}), "path"),
        (zipped(good | {link: "elsewhere"}), "link"),
    ):
        Path("bad.zip").write_bytes(content)
        status, _, said = run("--data new restore bad.zip --yes")
        assert (status, words in " ".join(said.split())) == (2, True), said
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=2_000_000))
    assert "only 2 MB" in run("--data new restore b.zip --yes")[2]
    monkeypatch.setattr(backup, "LIMIT_MB", 0)
    assert "up to 0 MB" in run("--data new restore b.zip --yes")[2]
    assert not is_restored(run)
    assert not [*Path("new").glob("transfer-*")]


@pytest.mark.parametrize("slash", ["/", "\\"])
def test_one_that_was_unpacked_and_zipped_again_works(run, slash):
    members = {f"b copy/{name}": each for name, each in members_of("b.zip").items()}
    members |= {"b copy/": "", f"__MACOSX/b copy/._{MANIFEST}": "", "b copy/data/.DS_Store": ""}
    respelt = {unicodedata.normalize("NFD", k).replace("/", slash): v for k, v in members.items()}
    Path("again.zip").write_bytes(zipped(respelt))
    assert run("--data new restore again.zip --yes")[0] == 0
    assert is_restored(run)


def test_one_that_is_still_unpacked_is_refused_with_the_way_on(run):
    shutil.unpack_archive("b.zip", "b")
    status, _, message = run("--data new restore b --yes")
    assert (status, "zip it again" in message) == (2, True)


def test_an_older_database_is_upgraded_and_with_no_pin_in_it_ours_stays(run):
    old = (Path(__file__).parents[1] / "storage/version-2.db").read_bytes()
    Path("early.zip").write_bytes(listing({DB: old}))
    pin = run("--data new pin")[1]
    assert run("--data new restore early.zip --yes")[0] == 0
    with closing(sqlite3.connect("new/buzzbox.db")) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS),)
    assert run("--data new pin")[1] == pin


def test_a_running_box_and_someone_elses_folder_are_refused(run):
    with ExitStack() as parts:
        restoring.claim(Path("new"), parts)
        assert "a box is running" in run("--data new restore b.zip --yes")[2]
    assert not is_restored(run)
    assert "not a box's" in " ".join(run("--data . restore b.zip --yes")[2].split())


class Killed(BaseException):
    pass


def test_a_kill_at_any_step_leaves_the_old_data_or_the_new(run):
    shutil.copytree("new", "spare")
    outcomes = []
    for last_step in itertools.count():
        steps = itertools.count()

        def dying(call, steps=steps, last_step=last_step):
            def step(*arguments, **named):
                if next(steps) >= last_step:  # so no tidying up gets done either
                    raise Killed
                return call(*arguments, **named)

            return step

        try:
            with pytest.MonkeyPatch.context() as patch:
                for name in "rename", "replace", "unlink", "rmdir":
                    patch.setattr(os, name, dying(getattr(os, name)))
                run("--data new restore b.zip --yes")
            break
        except Killed:
            outcomes.append(is_restored(run))
        shutil.rmtree("new")
        shutil.copytree("spare", "new")
    assert outcomes == sorted(outcomes)
    assert set(outcomes) == {False, True}


def test_the_summary_names_a_kiosks_settings_only_if_there_are_any(tmp_path):
    assert "kiosk" not in backup.contents_of(tmp_path, Words())
    with database.opened(tmp_path) as db, db:
        db.execute("INSERT INTO settings (name, value) VALUES ('kiosk', '{}')")
    assert backup.contents_of(tmp_path, Words()).endswith("voices 0, and the kiosk's settings")
