"""How packs are kept in the data folder."""

import os

import pytest

from buzzbox.errors import InputError
from buzzbox.packs.store import Pack, PackStore
from buzzbox_engines.questions import Question
from tests.console.packs.files import png
from tests.packs import CITY, MOON

CAT = Question("What is this?", ("A cat",), media="cat.png")


def own(store):
    return [pack.name for pack in store.packs() if not pack.is_a_starter]


def test_a_name_is_no_path_and_its_case_and_accents_may_be_typed_any_way(tmp_path):
    store = PackStore(tmp_path / "data")
    store.save(Pack("../Café", (CITY,)))
    assert PackStore(tmp_path / "data").named(" ../CAFE\u0301").questions == (CITY,)
    assert [path.parent for path in tmp_path.rglob("*.json")] == [tmp_path / "data/packs"]


def test_a_file_that_was_renamed_is_still_replaced_and_removed(tmp_path):
    store = PackStore(tmp_path)
    store.save(Pack("Night", (CITY,)))
    next(tmp_path.glob("packs/*.json")).rename(tmp_path / "packs/0.json")
    store.save(Pack("Night", (MOON,)))
    assert store.named("Night").questions == (MOON,)
    store.remove("Night")
    assert own(store) == []


@pytest.mark.parametrize(
    ("good", "bad"), [("{", "["), ('"format":1', '"format":2'), ('"choices":[]', '"choices":["x"]')]
)
def test_a_file_that_cannot_be_read_is_skipped_and_never_written_over(tmp_path, good, bad):
    store = PackStore(tmp_path)
    store.save(Pack("Night", (CITY,)))
    path = next(tmp_path.glob("packs/*.json"))
    path.write_text(damaged := path.read_text("utf-8").replace(good, bad) + " ", "utf-8")
    assert own(store) == []
    store.save(Pack("Night", (MOON,)))
    assert (own(store), path.read_text("utf-8")) == (["Night"], damaged)


def test_media_outlive_their_pack_by_a_day(tmp_path):
    store = PackStore(tmp_path)
    stored = store.save(Pack("Cats", (CAT,)), {"cat.png": png()}).files["cat.png"]
    assert "cat" not in stored
    os.utime(path := store.media_path(stored), (0, 0))
    store.remove("Cats")
    assert path.read_bytes() == png()
    os.utime(path, (0, 0))
    store.save(Pack("Night", (CITY,)))
    assert store.media_path(stored) is None


def test_a_failed_save_leaves_the_old_pack(tmp_path, monkeypatch):
    store = PackStore(tmp_path)
    store.save(Pack("Night", (CITY,)))

    def full(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        store.save(Pack("Night", (MOON,)))
    assert store.named("Night").questions == (CITY,)
    assert len(list((tmp_path / "packs").iterdir())) == 1
