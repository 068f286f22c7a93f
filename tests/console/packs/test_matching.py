"""Which typed answers are right."""

# ruff: noqa: RUF001

from fractions import Fraction

import pytest

from buzzbox.packs.matching import is_right
from buzzbox_engines.questions import Question, number_in


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("Bogotá", "BOGOTA"),
        ("Mercury", "mercruy"),
        ("Mercury", "mercry"),
        ("The Beatles", "beatles"),
        ("St. John's", "st johns"),
        ("Salt & pepper", "salt and pepper"),
        ("Straße", "strasse"),
        ("Øresund", "oresund"),
        ("キリン", "きりん"),
        ("ガラス", "ｶﾞﾗｽ"),
        ("کرمانشاه", "كرمانشاه"),
        ("می‌رود", "میرود"),
        ("1969", "۱۹۶۹"),
        ("1,500", "1500"),
        ("0.5", ",5"),
        ("?", "?"),
        ("Snowdon (or Yr Wyddfa)", "snowdon"),
        ("Snowdon (or Yr Wyddfa)", "yr wyddfa"),
        ("Ceylon / Sri Lanka", "sri lanka"),
        ("False - they are Swedish", "false"),
        ("96 (metres)", "96"),
        ("夏目漱石（なつめそうせき）", "夏目漱石"),
        ("夏目漱石（なつめそうせき）", "ナツメソウセキ"),
        ("江戸（または東京）", "東京"),
        ("江戸／東京", "東京"),
        ("پارسه (یا تخت جمشید)", "تخت جمشید"),
    ],
)
def test_it_forgives(answer, typed):
    assert is_right(typed, Question("?", ("another", answer)))


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("cat", "car"),
        ("Iran", "Iraq"),
        ("Mercury", "mercy"),
        ("Austria", "Australia"),
        ("Henry VIII", "Henry VII"),
        ("Apollo 11", "Apollo 12"),
        ("100000", "100001"),
        ("-5", "5"),
        ("1.5", "15"),
        ("C#", "C"),
        ("ガラス", "カラス"),
        ("!", "?"),
        ("Paris (France)", "France"),
        ("パリ（フランス）", "フランス"),
        ("東京（日本）", "日本"),
        ("１／２", "1"),
        ("AC/DC", "AC"),
        ("1 / 2", "1"),
        ("10 - 4", "10"),
    ],
)
def test_it_does_not_forgive(answer, typed):
    assert not is_right(typed, Question("?", (answer,)))


def test_a_number_may_have_a_margin():
    question = Question("?", ("1822",), margin="5")
    guesses = ("1816", "1817", "1827", "1828")
    assert [is_right(each, question) for each in guesses] == [False, True, True, False]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1,234,567.5", Fraction(2469135, 2)),
        ("1 000", 1000),
        ("3,14", Fraction(314, 100)),
        ("0,125", Fraction(1, 8)),
        ("−40", -40),
        ("۳٫۵", Fraction(7, 2)),
        ("1e9", None),
        ("1/2", None),
        ("1,2,3", None),
        ("-", None),
        ("", None),
    ],
)
def test_numbers_are_read_as_people_write_them(text, number):
    assert number_in(text) == number
