import os
from contextlib import suppress
from heapq import merge

import pytest
from hypothesis import given
from hypothesis import strategies as st

from buzzbox.core.edges import Edge, Switch
from buzzbox.errors import InputError
from buzzbox.hardware.inputs.capture import read_capture

CLEAN = "at_us,seat,key,level\n250000,2,A,1\n1300500,2,A,0\n1400000,1,C,1\n"
EDGES = [
    Edge(250_000, Switch(2, "A"), True),
    Edge(1_300_500, Switch(2, "A"), False),
    Edge(1_400_000, Switch(1, "C"), True),
]


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "race.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(merge(*read_capture(path).values()))

    return read


def grouped(mark):
    text = CLEAN.replace(",", ";")
    for number in (250000, 1300500, 1400000):
        text = text.replace(str(number), f"{number:,}".replace(",", mark))
    return text


SAVED_AS = {
    "clean": CLEAN,
    "Excel, UTF-8": b"\xef\xbb\xbf" + CLEAN.replace("\n", "\r\n").encode(),
    "Excel, Unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-be"),
    "a German title": ("Rückspiel, Runde 2;;;\n;;;\n" + CLEAN.replace(",", ";")).encode("cp1252"),
    "a Japanese title": ("決勝\n" + CLEAN).encode("shift_jis"),
    "a separator line": "sep=|\n" + CLEAN.replace(",", "|"),
    "old Mac": CLEAN.replace("\n", "\r"),
    "other case": CLEAN.swapcase(),
    "spaces": CLEAN.replace(",", " , ").replace("at_us", "At us"),
    "aligned by hand": CLEAN.replace(",", "   "),
    "blank rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "quotes": "\n".join(",".join(f'"{c}"' for c in row.split(",")) for row in CLEAN.split()),
    "other columns": 'level,note,key,seat,at_us\n1,"a,\nb",C,1,1400000\n'
    "0,,A,2,1300500\n1,,A,2,250000",
    "comments": CLEAN.replace("\n", "\n# checked, twice\n"),
    "an exponent with every digit": CLEAN.replace("1300500", "1.300500E+06"),
    "full-width digits": CLEAN.replace("2", "\uff12"),
    "two files joined": CLEAN + CLEAN,
    "true and false": CLEAN.replace(",1\n", ",TRUE\n").replace(",0\n", ",FALSE\n"),
    "whole decimals": CLEAN.replace("0,2,", "0.00,2.0,"),
    **{f"thousands with {mark!r}": grouped(mark) for mark in ".,' \u00a0\u202f"},
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_capture_reads_the_same_however_it_was_saved(read, way, monkeypatch):
    assert read(SAVED_AS[way]) == EDGES
    # A long file is decoded and sorted in parts, whose ends may fall anywhere.
    monkeypatch.setattr("buzzbox.textfiles.PIECE_CHARACTERS", 1)
    monkeypatch.setattr("buzzbox.hardware.inputs.capture.SORTED_AT_ONCE", 1)
    assert read(SAVED_AS[way]) == EDGES


def test_the_longest_stamp_is_kept_whole(read):
    assert read(CLEAN + "9" * 18 + ",40,C,1")[-1] == Edge(10**18 - 1, Switch(40, "C"), True)


def test_both_levels_in_one_microsecond_change_nothing(read):
    assert read(CLEAN + "260000,2,A,0\n260000,2,A,1\n") == EDGES


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN + "12x,1,A,1", "line 5: at_us is '12x'"),
        (CLEAN + "#REF!,1,A,1", "at_us is '#REF!'"),
        (CLEAN + "-5,1,A,1", "at_us is '-5'"),
        (CLEAN + "1.5,1,A,1", "at_us is '1.5'"),
        (CLEAN + "250.000,1,A,1", "'250.000', which can be read two ways"),
        (CLEAN + "1.23E+06,1,A,1", "lost digits"),
        (CLEAN + "9" * 5000 + ",1,A,1", "at_us is '9999"),
        (CLEAN + "5,0,A,1", "seat is '0'"),
        (CLEAN + "5,999999999,A,1", "from 1 to 40"),
        (CLEAN + "5,1,D,1", "key is 'D'"),
        (CLEAN + "5,1,\x1b[2J,1", r"key is '\\x1b\[2J'"),
        (CLEAN + "5,1,A,2", "level is '2'"),
        (CLEAN + "5,1,A", "level is empty"),
        (CLEAN + "1,250,000,1,A,1", "more cells than the header"),
        (CLEAN + '5,1,"A,1', "line 5"),
        (CLEAN.replace("level", "levle"), "no level column.*Did you mean 'level'"),
        (CLEAN.replace("level", "level,seat"), "two seat columns"),
        ("", "no header"),
        (CLEAN.split("\n", 1)[1], "no header"),
        (b"PK\x03\x04rest", "workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a text file"),
    ],
    ids=lambda value: ascii(value)[-20:],
)
def test_a_broken_capture_is_refused_with_the_place_and_the_cell(read, content, message):
    with pytest.raises(InputError, match=f"race.csv.*{message}"):
        read(content)


def test_a_missing_file_a_folder_and_a_huge_file_are_refused(tmp_path):
    huge = tmp_path / "huge.csv"
    huge.touch()
    os.truncate(huge, 50_000_001)
    for path, message in (
        (tmp_path / "no", "no such file"),
        (tmp_path, "directory"),
        (huge, "50 MB"),
    ):
        with pytest.raises(InputError, match=message):
            read_capture(path)


@given(st.text('0123456789,;."\n\t aAB-e\u0663\u00b2', max_size=40))
def test_any_rows_give_sound_edges_or_a_message(read, rows):
    with suppress(InputError):
        assert all(edge.at_us >= 0 and edge.switch.seat >= 1 for edge in read(CLEAN + rows))
