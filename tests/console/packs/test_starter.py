"""The starter packs: enough of them, well formed, and fit for the smallest box."""

from collections import Counter
from xml.etree import ElementTree

import pytest

from buzzbox.i18n.text import left_to_right
from buzzbox.packs.checking import check_media, checked_question
from buzzbox.packs.dealing import AnswerLimits, DealOptions, deal, fingerprint, usual_style
from buzzbox.packs.store import STARTER, PackStore
from buzzbox.render.fonts import BOLD, LARGE, NORMAL, SMALL, covers
from buzzbox_engines.questions import Style

STORE = PackStore(None)
PACKS = STORE.packs()
THREE_KEYS = AnswerLimits(3, can_type=False, can_enter_numbers=True, has_pages=True)
SHAPES = {"svg", "g", "rect", "circle", "ellipse", "path"}

each_pack = pytest.mark.parametrize("pack", PACKS, ids=lambda pack: pack.name)


def test_every_file_is_a_starter_pack_and_general_knowledge_leads():
    assert len(PACKS) == len(list(STARTER.glob("*.json")))
    assert all(pack.is_a_starter for pack in PACKS)
    assert PACKS[0].name == "General knowledge"


@pytest.mark.parametrize(
    ("language", "packs", "questions"), [("en", 6, 300), ("ja", 1, 50), ("fa", 1, 50)]
)
def test_each_language_has_enough_for_a_first_evening(language, packs, questions):
    sizes = [len(pack.questions) for pack in PACKS if pack.language == language]
    assert len(sizes) >= packs
    assert sum(sizes) >= questions


def test_there_are_packs_for_children_of_numbers_and_of_pictures():
    assert STORE.named("For children").language == "en"
    assert usual_style(STORE.named("Guess the number")) is Style.CLOSEST
    assert all(question.media for question in STORE.named("Picture this").questions)


def test_no_question_comes_twice():
    questions = [question for pack in PACKS for question in pack.questions]
    for identity in fingerprint, lambda question: (question.text, question.media):
        counts = Counter(map(identity, questions))
        assert [question.text for question in questions if counts[identity(question)] > 1] == []


@each_pack
def test_its_questions_would_pass_an_import_unchanged(pack):
    for question in pack.questions:
        assert checked_question(question) == question
        assert len(question.choices) in (0, 2, 4)
        assert len(question.answers) == 1 or not question.choices


@each_pack
def test_it_has_a_few_named_rounds(pack):
    assert 3 <= len(pack.rounds) <= 5
    assert all(pack.rounds)


@each_pack
def test_three_keys_can_answer_nine_in_ten(pack):
    dealt = deal(pack, DealOptions(usual_style(pack), 0, shuffle=False), THREE_KEYS, {}, seed=1)
    assert dealt.left_out <= len(pack.questions) / 10


@each_pack
def test_its_words_are_short(pack):
    longest_text, longest_choice = (40, 11) if pack.language == "ja" else (90, 22)
    assert len(pack.name) <= 18
    for question in pack.questions:
        assert len(question.text) <= longest_text, question.text
        assert all(len(choice) <= longest_choice for choice in question.choices), question.text


def test_no_choice_begins_with_an_article_that_reads_like_its_letter():
    choices = [choice for pack in PACKS for each in pack.questions for choice in each.choices]
    assert [choice for choice in choices if choice.startswith(("A ", "An "))] == []


@each_pack
def test_the_panels_have_every_letter(pack):
    texts = [pack.name, *pack.rounds]
    for question in pack.questions:
        texts += [question.text, question.answers[0], *question.choices]
    letters = set(left_to_right(" ".join(texts)))
    for font in SMALL, NORMAL, BOLD, LARGE:
        assert {letter for letter in letters if not covers(font, letter)} == set()


def test_every_picture_is_there_and_in_use():
    used = {pack.files[q.media] for pack in PACKS for q in pack.questions if q.media}
    assert {STORE.media_path(stored) for stored in used} == set((STARTER / "media").iterdir())


def test_no_picture_holds_a_word_that_could_give_it_away():
    for path in (STARTER / "media").iterdir():
        drawing = path.read_bytes()
        check_media(path.name, drawing)
        assert b"<!--" not in drawing
        for element in ElementTree.fromstring(drawing).iter():
            assert element.tag.rpartition("}")[2] in SHAPES, path.name
            assert not {"id", "class", "aria-label"} & set(element.attrib), path.name
