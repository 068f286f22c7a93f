"""A class list's readings of its names are kept for the voice, and for nothing else."""

import pytest

from buzzbox.classroom.classes import members_of, pupils_of
from buzzbox.classroom.enrolment import Entry, enrol
from buzzbox.classroom.forgetting import forget
from buzzbox.storage.database import opened
from tests.console.classroom.rosters import names, read


@pytest.mark.parametrize(
    "text",
    [
        "氏名,ふりがな\n山田 学,やまだ がく",
        "よみがな,児童名\nやまだ\u3000がく,山田 学",
        "氏名,Reading\n山田 学,やまだ がく",
        "氏名,氏名(かな)\n山田 学,やまだ がく",
        "姓,名,せい,めい\n山田,学,やまだ,がく",
        "名,姓,名ふりがな,姓ふりがな\n学,山田,がく,やまだ",
        "姓,ふりがな,名,ふりがな\n山田,やまだ,学,がく",
        "保護者名,ふりがな,氏名,ふりがな\n山田 母,やまだ はは,山田 学,やまだ がく",
        "氏名,ふりがな,保護者ふりがな\n山田 学,やまだ がく,やまだ はは",
    ],
)
def test_a_reading_is_found_under_its_usual_headings(text):
    (entry,) = read(text).entries
    assert (sorted(entry.name.split()), entry.reading) == (["学", "山田"], "やまだ がく")


def test_half_width_kana_are_made_whole_and_the_teacher_is_told_of_the_column():
    roster = read("氏名,ﾌﾘｶﾞﾅ\n山田 学,ﾔﾏﾀﾞ ｶﾞｸ\n林 花,\n")
    assert [entry.reading for entry in roster.entries] == ["ヤマダ ガク", ""]
    assert "how to say them from 'ﾌﾘｶﾞﾅ'" in roster.understood[1]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Reading,Maths\nMia Fable,Expected,Above",
        "Name,Reading\nMia Fable,104",
        "氏名,保護者氏名,フリガナ\n山田 学,山田 母,ヤマダ ハハ",
    ],
)
def test_marks_for_reading_and_parents_readings_are_not_kept(text):
    assert [entry.reading for entry in read(text).entries] == [None]


def test_a_reading_need_not_be_japanese():
    entries = read("Name,Reading\nNiamh,Neev\nSiobhán,Shivawn\nCaoimhe,Keeva").entries
    assert [entry.reading for entry in entries] == ["Neev", "Shivawn", "Keeva"]


def test_children_called_kana_and_mei_are_no_headings():
    assert names("1,かな\n2,めい\n3,Kana") == ["かな", "めい", "Kana"]


def test_a_new_list_updates_a_reading_and_forgetting_erases_it(tmp_path):
    def imported(*entry):
        enrol(db, "1組", [Entry(*entry)])
        return [(pupil.name, pupil.reading) for pupil in pupils_of(db, 1)]

    with opened(tmp_path) as db:
        assert imported("学", "A7", "まなぶ") == [("学", "まなぶ")]
        assert imported("学", "A7", "がく") == [("学", "がく")]
        assert imported("学", "A7", None) == [("学", "がく")]  # a list with no such column
        assert imported("花", "A7", None) == [("花", "")]
        assert imported("花", "A7", "はなこ") == [("花", "はなこ")]
        forget(db, tmp_path, 1, members_of(db, 1)[0].id)
        on_disk = b"".join(path.read_bytes() for path in tmp_path.iterdir())
    assert "1組".encode() in on_disk
    assert "はなこ".encode() not in on_disk
