"""A pack's pictures and clips on the way in, and the whole pack on the way out and back."""

import csv
import io
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from buzzbox.errors import InputError
from buzzbox.packs import checking, folders
from buzzbox.packs.checking import check_media, checked_name, checked_question
from buzzbox.packs.exporting import exported, what_is_lost
from buzzbox.packs.importing import read_path
from buzzbox.packs.store import Pack, PackStore
from buzzbox_engines.questions import Question
from tests.console.packs.files import SVG, WAV, png, read, zipped

AWKWARD = (
    Question("Half of 4?", ("2",), ("2", "3", "1"), "#deck:Sums", 0, 900, "art/é.png"),
    Question("=1+1", ("-2", "+2", "@two", "'=2", "a;=2"), round="-", margin="0.5"),
    Question('Say "hi", or; _x0041_ <b>&amp;', ("True",)),
    Question("Question", ("A", "B"), ("B", "A", "007", "1.0", "1,3", "#NAME?")),
    Question("Round 2", ("#NAME?",), round="ایران", media="tune.wav"),
)
MEDIA = {"art/é.png": png(), "tune.wav": WAV}


def quiz(*media):
    return "Question,Answer,Picture\n" + "".join(f"What?,It,{name}\n" for name in media)


@pytest.mark.parametrize("suffix", [".zip", ".csv", ".xlsx"])
def test_an_export_imports_as_the_same_pack(tmp_path, suffix):
    store = PackStore(tmp_path)
    pack = store.save(Pack("Awkward", AWKWARD), MEDIA)
    reading = read(exported(pack, store, suffix), f"pack{suffix}")
    if suffix == ".zip":
        assert (reading.questions, reading.media) == (AWKWARD, MEDIA)
    else:
        assert reading.questions == tuple(replace(question, media="") for question in AWKWARD)
    assert bool(what_is_lost(pack, suffix)) == (suffix != ".zip")


def test_no_exported_cell_is_a_formula():
    pack, store = Pack("Awkward", AWKWARD), PackStore(None)
    text = exported(pack, store, ".csv").decode("utf-8-sig")
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    cell = load_workbook(io.BytesIO(exported(pack, store, ".xlsx"))).active["B3"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_zip_gives_only_what_is_beside_its_questions():
    files = {"night/quiz.csv": quiz("Art\\Cat.PNG", "../up.png", "/top.png", "gone.png", "bad.svg")}
    files |= {"night/art/cat.png": png(), "up.png": png(), "night/bad.svg": SVG % b"<script/>"}
    files |= {"../evil.csv": quiz(""), "__MACOSX/night/._quiz.csv": "\0", "README.txt": "a\tb"}
    reading = read(zipped(files), "night.zip")
    assert [question.media for question in reading.questions] == ["Art/Cat.PNG", "", "", "", ""]
    assert reading.media == {"Art/Cat.PNG": png()}
    assert [place for place, _ in reading.left_out] == ["../evil.csv"]
    assert reading.understood[-4:] == [
        "row 3: kept without media: “../up.png” is outside the pack's folder.",
        "row 4: kept without media: “/top.png” is outside the pack's folder.",
        "row 5: kept without media: “night/gone.png” did not come with the questions.",
        "row 6: kept without media: “bad.svg” holds a script or a link.",
    ]


def test_several_files_make_one_pack():
    files = {"1/q.csv": quiz("a.png"), "1/a.png": png(), "2/q.csv": quiz("a.png"), "n.txt": "Hello"}
    reading = read(zipped(files | {"2/a.png": png("blue")}), "night.zip")
    assert [reading.media[q.media] for q in reading.questions] == [png(), png("blue")]
    assert [place for place, _ in reading.left_out] == ["n.txt"]


@pytest.mark.parametrize("given", ["night", "night/quiz.csv"])
def test_on_disk_no_link_leads_out_of_the_folder(tmp_path, given):
    (folder := tmp_path / "night").mkdir()
    (folder / "quiz.csv").write_text(quiz("CAT.png", "link.png"))
    (folder / "cat.png").write_bytes(png())
    (tmp_path / "private.png").write_bytes(png("blue"))
    (folder / "link.png").symlink_to(tmp_path / "private.png")
    reading = read_path(tmp_path / given)
    assert reading.media == {"CAT.png": png()}
    assert reading.understood[-1].endswith("“link.png” is outside the pack's folder.")


def test_the_limits_of_media(monkeypatch):
    clip = WAV + bytes(600_000)
    content = zipped({"quiz.csv": quiz("a.wav", "b.wav"), "a.wav": clip, "b.wav": clip})
    assert len(read(content).media) == 2
    monkeypatch.setattr(checking, "MEDIA_LIMIT_MB", 1)
    with pytest.raises(InputError, match="clips are over the limit of 1 MB"):
        read(content)
    monkeypatch.setattr(folders, "ARCHIVE_LIMIT_MB", 1)
    with pytest.raises(InputError, match="unpacks to over the limit of 1 MB"):
        read(content)


@pytest.mark.parametrize(
    "inside",
    [
        b"<script>1</script>",
        b'<g onload="1"/>',
        b'<a x:href="javascript:1"/>',
        b'<image href="https://pictures.invalid/a.png"/>',
        b"<foreignObject/>",
        b'<set attributeName="href" to="javascript:1"/>',
        b"<style>@im<!-- -->port 'a.css';</style>",
        b'<g fill="URL( a.svg#b)"/>',
    ],
)
def test_an_svg_may_not_run_or_fetch(inside):
    with pytest.raises(InputError, match="script or a link"):
        check_media("a.svg", SVG % inside)


def test_media_must_be_what_its_name_says():
    check_media("a.svg", SVG % b'<use x:href="#a" fill="url(#b)"/><text>url(on)</text>')
    for name, data in ("a.png", WAV), ("a.mp3", png()), ("a.svg", b"<html/>"), ("a.svg", png()):
        with pytest.raises(InputError, match="not what its name says"):
            check_media(name, data)
    with pytest.raises(InputError, match="must end in"):
        check_media("a.html", png())


def test_questions_and_names_are_tidied():
    untidy = Question(" Red\n\x1b[31mor not? ", ("a ", "a"), ("a", "", "b"))
    assert checked_question(untidy) == Question("Red or not?", ("a",), ("a", "b"))
    assert checked_name(f" {'x' * 60}\n") == "x" * 60
    with pytest.raises(InputError, match="1 to 60"):
        checked_name("x" * 61)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"text": "x" * 1001}, "over 1000 letters"),
        ({"choices": ("a", "a")}, "2 to 6"),
        ({"choices": tuple("abcdefg")}, "2 to 6"),
        ({"choices": ("b", "c")}, "none of its choices"),
        ({"points": -1}, "points"),
        ({"seconds": 0}, "seconds"),
        ({"margin": "-1"}, "margin"),
        ({"media": "C:\\a.png"}, "outside"),
    ],
)
def test_a_question_that_cannot_be_played(change, complaint):
    with pytest.raises(InputError, match=complaint):
        checked_question(replace(Question("Which?", ("a",)), **change))
