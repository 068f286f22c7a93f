from dataclasses import replace

import pytest

from buzzbox.app import kiosk_session
from buzzbox.core.display import Screen
from buzzbox.modes.kiosk import Phase
from buzzbox.modes.kiosk.report_cards import Mark, _body, report_cards
from buzzbox.packs.records import PackRecords, paper_in
from buzzbox.packs.store import Pack, PackStore
from buzzbox.session.events import SettingChanged
from buzzbox.session.kiosk_settings import KioskSettings
from buzzbox.session.match import Stage
from buzzbox.session.memory import Memory
from buzzbox_engines.events import HOST
from buzzbox_engines.questions import Question
from buzzbox_engines.registry import GAMES, game_named
from buzzbox_engines.views import View
from tests.boxes import Box, one_key_box, three_key_box
from tests.screens import assert_fits

QUIZ = game_named("quiz").with_a_pack
SUMS = tuple(Question(f"{n} + 1?", (f"{n + 1}",), (f"{n + 1}", "99")) for n in range(4))
TYPED = Question("Who lays the eggs?", ("The queen",))
PICTURE = Question("What is this?", ("Bee",), ("Bee", "Wasp"), media="bee.png")
BEES = Pack("Bees", (TYPED, PICTURE, *SUMS), {"bee.png": "0bee.png"})


@pytest.fixture
def kiosk(parts, tmp_path):
    def build(config=None, game=QUIZ, packs=(BEES,), **settings):
        config, store = config or one_key_box(2), PackStore(tmp_path)
        for pack in packs:
            store.save(pack)
        memory = Memory(kiosk=KioskSettings(**{"pack": "bees", "questions": 2} | settings))
        records = PackRecords(GAMES, store)
        session = kiosk_session(config.capabilities, [game], memory, 1, 0, {}, packs=records)
        box = Box(parts, config, session=session)
        box.packs = records
        return box

    return build


def start(box, *seats):
    for seat in seats:
        box.tap(seat)
    box.wait_until(lambda: box.mode.phase is Phase.TEACHING)
    for seat in seats:
        box.tap(seat)
    box.wait_until(lambda: box.session.running)


def play_the_quiz(box, taps):
    """The right answer is the smaller number, and so comes first."""
    start(box, *taps)
    questions = paper_in(box.session.match.setup).questions
    for _ in questions:
        box.wait_until(lambda: box.session.match.state.inner.phase.name == "OPEN")
        for seat, count in taps.items():
            for _ in range(count):
                box.tap(seat)
        box.wait_until(lambda: box.session.match.state.inner.phase.name == "REVEAL")
    box.wait_until(lambda: box.session.match.stage is Stage.DONE)
    return {question.text for question in questions}


def test_two_visits_on_one_key_share_out_the_questions_that_need_no_typing_or_tv(kiosk):
    box = kiosk()
    assert "Bees" in box.reads()
    first = play_the_quiz(box, {1: 1})
    assert box.session.match.setup.bots == ()
    assert "Genius! 2 right, of 2" in box.reads()
    box.wait_until(lambda: box.session.idle)

    second = play_the_quiz(box, {1: 2, 2: 1})
    assert first | second == {question.text for question in SUMS}
    cards = [box.reads(), box.wait(3000) or box.reads()]
    assert "Seat 2 Big brain" in cards[0]
    assert "Seat 1 The philosopher" in cards[1] or "Seat 1 Lightning finger" in cards[1]


def test_a_picture_is_asked_only_while_a_tv_is_open(kiosk):
    box = kiosk(questions=20)

    def dealt():
        return paper_in(box.mode.offer.playable((1,))[0]).questions

    box.session.refit(replace(box.session.capabilities, has_pages=True))
    assert len(dealt()) == len(SUMS)
    box.session.refit(replace(box.session.capabilities, tv_is_open=True))
    assert [question.media for question in dealt() if question.media] == ["0bee.png"]


@pytest.mark.parametrize(
    ("packs", "fault"),
    [
        ((), "The pack bees is missing or broken"),
        ((Pack("Bees", (TYPED,)),), "No question of bees can be asked here"),
        ((BEES,), "Questions with no choices, left out: 1"),
    ],
)
def test_what_is_wrong_with_a_pack_is_told_to_the_owner_and_visitors_play_on(kiosk, packs, fault):
    box = kiosk(three_key_box(1), packs=packs)
    assert box.screen().notice is None
    assert len(paper_in(box.mode.offer.playable((1,))[0]).questions) == 2
    box.hold(HOST, 2200)
    box.choose(HOST, "Faults: 1")
    assert fault in box.reads()


def test_a_small_visitor_counts_five_lots_of_things_with_no_bot_and_no_clock(kiosk):
    box = kiosk(game=game_named("drill"))
    start(box, 1)
    box.wait(50_000)
    assert box.session.running
    options = box.session.match.setup.options
    assert (options["kind"], options["each"], box.session.match.setup.bots) == ("dots", 5, ())


def test_one_key_chooses_a_language_that_lasts_for_the_visit_and_is_not_stored(kiosk):
    persian = Pack("Bees (fa)", SUMS[:1])
    box = kiosk(packs=(BEES, persian), languages=("ja", "en", "fa"))
    box.tap(1)
    box.tap(1)  # the second half of an eager double press
    assert box.screen().language.code == "en"
    for code in "ja", "fa":
        box.wait(1000)
        box.tap(1)
        assert box.screen().language.code == code
    box.wait_until(lambda: box.session.running)
    assert box.screen().language.code == "fa"
    assert paper_in(box.session.match.setup).pack == "Bees (fa)"
    box.wait_until(lambda: box.session.idle)
    assert box.screen().language.code == "en"
    assert not any(isinstance(event, SettingChanged) for event in box.events)


def test_three_keys_choose_a_language_with_one_press(kiosk):
    box = kiosk(three_key_box(1), languages=("en", "ja"))
    box.tap(1)
    box.wait(600)
    box.tap(1, "B")
    assert (box.mode.phase, box.screen().language.code) == (Phase.GATHERING, "ja")


def titles(*answers):
    """Each visitor's answers are (right, seconds). The first visitor has won."""
    marks = {
        number: {seat: Mark(*each) for seat, each in enumerate(given, 1)}
        for number, given in enumerate(zip(*answers, strict=True))
    }
    cards = report_cards(marks, dict.fromkeys(range(1, len(answers) + 1)), [1])
    for card in cards:
        assert_fits(Screen(View(_body(card, alone=len(cards) == 1))))
    return [str(card.title) for card in cards]


def test_every_title_is_true_of_whoever_gets_it():
    right, wrong, none = (True, 5), (False, 5), (False, None)
    assert titles([wrong] * 3) == ["Explorer!"]
    assert titles([right, wrong, wrong]) == ["Bright spark!"]
    assert titles([right, right, wrong]) == ["Expert!"]
    family = {
        "Big brain": [right, right, wrong],
        "Surely psychic": [wrong, wrong, right],
        "Lightning finger": [right, wrong, (False, 1)],
        "The philosopher": [right, wrong, (False, 19)],
        "The inventor": [wrong, wrong, wrong],
        "Good sport": [wrong, right, wrong],
        "Moral support": [none, none, none],
    }
    assert titles(*family.values()) == [*family]
