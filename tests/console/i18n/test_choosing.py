"""By the flag, by box.toml or in the lobby."""

import subprocess
import sys
from contextlib import closing

import pytest

from buzzbox.errors import InputError
from buzzbox.i18n.languages import ENGLISH, LANGUAGES, language_named
from buzzbox.session.memory import Memory
from buzzbox.storage.folder import open_memory
from buzzbox.storage.writer import JournalWriter
from buzzbox_engines.events import HOST, TABLE
from tests.boxes import one_key_box, three_key_box
from tests.remembering import RememberingBox

JAPANESE, PERSIAN = LANGUAGES["ja"], LANGUAGES["fa"]


@pytest.mark.parametrize("name", ["ja", "JA", " ja ", "ja-JP", "ja_JP.UTF-8"])
def test_a_locales_name_will_do(name):
    assert language_named(name) == JAPANESE


def test_an_unknown_language_is_refused_with_those_there_are():
    with pytest.raises(InputError, match=r"no language 'jp'. Choose from: en \(English\), ja"):
        language_named("jp")


def test_the_lobby_changes_every_panel_at_once_and_is_remembered(parts, tmp_path):
    box = RememberingBox(parts, tmp_path, three_key_box(2))
    box.tap(1)
    english = box.virtual.panels[2].picture
    box.choose(1, "Language", JAPANESE.name)
    assert {box.screen(viewer).language for viewer in (TABLE, 1, 2)} == {JAPANESE}
    assert box.virtual.panels[2].picture != english
    box.unplug()
    assert RememberingBox(parts, tmp_path, three_key_box(2)).screen().language == JAPANESE


def test_a_kiosks_keeper_chooses_it_and_a_later_change_of_box_toml_wins(parts, tmp_path):
    box = RememberingBox(parts, tmp_path, one_key_box(host_key=4), kiosk=("slowest",))
    box.hold(HOST, 2100)
    box.choose(HOST, "Language", JAPANESE.name)
    box.unplug()
    for in_the_file, spoken in (ENGLISH, JAPANESE), (PERSIAN, PERSIAN):
        with parts, closing(JournalWriter(tmp_path, 10**8)) as writer:
            blank = Memory(writer, box_language=in_the_file)
            assert open_memory(tmp_path, writer, blank, (), None, parts).language == spoken


@pytest.mark.sweep
def test_the_flag_beats_box_toml_and_neither_changes_a_fact(tmp_path):
    def played(in_the_file, *flags):
        box, frames = tmp_path / "box.toml", tmp_path / f"{in_the_file}{len(flags)}"
        box.write_text(f'lang = "{in_the_file}"\n[[seat]]\nkeys = [17]\n[table]\noled = {{}}\n')
        demo = ["demo", "slowest", "--seed", "1", "--set", "rounds=1", "--frames", frames]
        command = [sys.executable, "-m", "buzzbox", "--box", box, *flags, *demo, "--facts"]
        return subprocess.check_output(command), min(frames.iterdir()).read_bytes()

    english, japanese = played("en"), played("ja")
    assert played("fa", "--lang", "ja") == japanese
    assert (japanese[0] == english[0], japanese[1] == english[1]) == (True, False)
