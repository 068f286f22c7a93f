# ruff: noqa: RUF001
import random
import re

import pytest

from buzzbox.i18n import kana
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.i18n.speech import can_be_read, for_a_browser, for_the_box, readings
from buzzbox_engines import registry
from buzzbox_engines.questions import Paper, Question, Style
from buzzbox_engines.words import plain, say
from tests import spoken
from tests.spoken import unreadable
from tools.catalogues import TRANSLATED, in_the_source

EN, JA, FA = (LANGUAGES[code] for code in ("en", "ja", "fa"))


def said(text, language):
    return "".join(for_the_box([plain(text)], language))


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (EN, "\u2068Ann\u2069 🎉\u200e!", "Ann!"),
        (EN, "👩‍👩‍👧 Ｂｏ ❤️", "Bo"),
        (EN, "Zoë Nguyễn O’Neil-Ray", "Zoë Nguyen O'Neil-Ray"),
        (EN, "[[h@loU]] \x01", "h loU"),
        (EN, "5 − 3 × -2.5 = ?", "5 minus 3 times minus 2.5 equals?"),
        (EN, "1914-1918, 50%", "1914-1918, 50 percent"),
        (JA, "ｻｸﾗ・バズ", "さくら ばず"),
        (JA, "ことは", "ことは"),
        (JA, "リョウ", "りよー"),  # espeak-ng says りょ as "ryao"
        (JA, "こたえは？", "こたえわ?"),
        (JA, "４、７、９", "よん, なな, きゅー"),
        (JA, "-3", "まいなす さん"),
        (JA, "1.05", "いってんぜろご"),
        (JA, "1,000 + 1/2", "せん たす にぶんの いち"),
        (JA, "1こ 3つ 2にん 4にん 10てん", "いっこ みっつ ふたり よにん じゅってん"),
        (JA, "AとB", "えーとびー"),
        (FA, "\u200e-۳٫۵", "منفی 3 ممیز 5"),
        (FA, "۵ − ۳", "5 منهای 3"),
        (FA, "علی‌رضا و Ann", "علی‌رضا و Ann"),
    ],
)
def test_text_is_given_as_the_voice_needs_it(language, text, expected):
    assert said(text, language) == expected


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (0, "ぜろ"),
        (10, "じゅう"),
        (47, "よんじゅうなな"),
        (110, "ひゃくじゅう"),
        (368, "さんびゃくろくじゅうはち"),
        (3600, "さんぜんろっぴゃく"),
        (8800, "はっせんはっぴゃく"),
        (10_001, "いちまんいち"),
        (120_000_000, "いちおくにせんまん"),
    ],
)
def test_japanese_numbers(value, expected):
    assert kana.number(value) == expected


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        (EN, ["سارا", "さくら", "Иван", "🎉", "", "2² + 1", "√9", "1½", "a" * 1001]),
        (JA, ["山田", "やま田", "佐々木", "𠮷", "Ann", "سارا", "ー"]),
        (FA, ["さくら", "Иван", "!"]),
    ],
)
def test_what_would_be_spelt_out_or_misread_is_skipped(language, texts):
    assert not [text for text in texts if can_be_read(plain(text), language)]
    assert len(for_the_box([*map(plain, texts), plain(7)], language)) == 1


@pytest.mark.parametrize("language", [EN, JA, FA])
def test_no_jumble_raises_or_gets_markup_through(language):
    dice, awkward = random.Random(1), "0019.,-/<>=*x []［＜\x01\n%つこーっゃ^٣{"
    for _ in range(300):
        text = "".join(dice.choices(awkward, k=dice.randint(0, 8)))
        assert not re.search(r"[\[\]<>\x00-\x1f]", said(text, language))


def test_the_box_has_a_reading_where_a_browser_has_kanji():
    won = say("Won by {who}", who="ことは🎉")
    assert for_the_box([won], JA) == ["ことはの かち"]
    assert for_a_browser([won, plain("🎉")], JA) == ["ことはの勝ち"]


def test_a_particle_is_said_as_it_sounds():
    assert kana.particles_as_said("つぎは はなへ、{n}は?") == "つぎわ はなえ、{n}わ?"


@pytest.mark.parametrize("language", TRANSLATED, ids=lambda language: language.code)
def test_no_reading_is_stale(language):
    for english, reading in readings(language).items():
        assert english in in_the_source("box")
        assert {*re.findall(r"\{\w+\}", reading)} == {*re.findall(r"\{\w+\}", english)}


def test_every_name_and_rule_card_can_be_read():
    cards = [each for game in spoken.GAMES for each in spoken.on_the_rule_cards(game)]
    assert unreadable([*spoken.NAMES, *cards]) == set()


def test_every_message_that_is_only_spoken_or_a_tip_can_be_read():
    messages = [
        say(entry.id, **dict.fromkeys(re.findall(r"\{(\w+)\}", entry.id), 3))
        for entry in in_the_source("box")
        if any(
            place.endswith(("speech.py", "agent_p/guide.py", "drill/guide.py"))
            for place, _ in entry.locations
        )
    ]
    assert unreadable(messages) == set()


@pytest.mark.parametrize("steps", [40, pytest.param(500, marks=pytest.mark.sweep)])
@pytest.mark.parametrize("game", registry.GAMES, ids=lambda game: game.id)
def test_all_that_a_game_says_can_be_read(game, steps):
    for preset in game.presets:
        assert unreadable(spoken.in_a_game(game, preset.options, steps)) == set()


@pytest.mark.parametrize("kind", ["fizz", "bounce", "spot"])
def test_the_drills_that_have_no_preset_can_be_read(kind):
    said = spoken.in_a_game(registry.game_named("drill"), {"kind": kind}, 60)
    assert (len(said) > 5, unreadable(said)) == (True, set())


@pytest.mark.parametrize("style", Style)
def test_a_quiz_can_be_read_if_its_questions_can(style):
    sums = Question("3 + 4?", ("7",), () if style is Style.CLOSEST else ("6", "7"))
    game, paper = registry.game_named("quiz").with_a_pack, Paper("Sums", (sums,) * 4)
    said = spoken.in_a_game(game, {"style": style.value}, 80, paper=paper)
    assert (plain("3 + 4?") in said, unreadable(said)) == (True, set())
