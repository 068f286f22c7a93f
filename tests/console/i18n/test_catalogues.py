"""No message is missing or stale, and every letter can be drawn."""

import ast
import re
import shutil

import pytest
from babel.messages.pofile import write_po

from buzzbox.i18n.languages import LANGUAGES, Words, translate
from buzzbox.i18n.text import left_to_right
from buzzbox.render.fonts import BOLD, LARGE, NORMAL, SMALL, covers
from tools import catalogues
from tools.catalogues import (
    MARKS,
    TRANSLATED,
    as_stored,
    faults,
    in_the_source,
    source_files,
)

JAPANESE = LANGUAGES["ja"]


def by_code(languages):
    return pytest.mark.parametrize("language", languages, ids=lambda language: language.code)


def undrawable(texts):
    letters = {letter for text in texts for letter in left_to_right(text)}
    return {c for c in letters if not all(covers(font, c) for font in (SMALL, NORMAL, BOLD, LARGE))}


@by_code(TRANSLATED)
@pytest.mark.parametrize("domain", MARKS)
def test_the_catalogue_matches_the_source(language, domain):
    assert list(faults(language, domain)) == [], "see docs/reference/translating.md"


@by_code(LANGUAGES.values())
def test_every_letter_is_in_every_font(language):
    english = [entry.id for entry in in_the_source("box") if entry.id]
    texts = [translate(each, language, "box") for each in english]
    assert undrawable([*texts, language.name, language.digits]) == set()


@by_code(TRANSLATED)
def test_a_pages_scripts_get_every_sentence_that_its_template_gets(language):
    english = [entry.id for entry in in_the_source("pages") if entry.id]
    assert Words(language).sentences == {e: translate(e, language, "pages") for e in english}


def test_a_letter_that_no_font_has_is_noticed():
    assert undrawable(["席한"]) == {"한"}


@pytest.mark.parametrize(
    ("english", "words", "fault"),
    [
        ("Seat {seat}", "", "missing: 'Seat {seat}'"),
        ("Seat {seat}", "席{number}", "the braces differ: 'Seat {seat}'"),
        ("Said nowhere", "なし", "stale: 'Said nowhere'"),
        ("Seat {seat}", "いす{seat}", "stale: box.mo"),
    ],
)
def test_each_kind_of_fault_is_noticed(tmp_path, monkeypatch, english, words, fault):
    shutil.copytree(catalogues.FOLDER / "ja", tmp_path / "ja")
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    stored = as_stored(JAPANESE, "box")
    stored.delete(english)
    stored.add(english, words)
    with (tmp_path / "ja/box.po").open("wb") as file:
        write_po(file, stored)
    assert fault in faults(JAPANESE, "box")


def test_no_words_slip_past_the_translators():
    """`say` is given only literals, and `plain` no literal with a word in it."""
    slips = []
    for path in source_files("*.py"):
        source = path.read_text("utf-8")
        for call in ast.walk(ast.parse(source)) if re.search(r"say\(|plain\(", source) else ():
            match call:
                case ast.Call(ast.Name("say"), [ast.Constant(words)]) if words in in_the_source(
                    "box"
                ) or re.fullmatch(r"\{\w+\}", words):
                    pass
                case ast.Call(ast.Name("say")):  # not a literal, or hidden in an f-string
                    slips.append(ast.unparse(call))
                case ast.Call(ast.Name("plain"), [ast.Constant(str(words))]):
                    slips += [words] * (sum(map(str.islower, words)) > 1)
    assert not slips
