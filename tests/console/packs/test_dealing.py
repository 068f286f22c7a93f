"""Which questions a game gets, and with which choices."""

from collections import Counter
from dataclasses import replace

from buzzbox.packs.dealing import ON_PHONES, AnswerLimits, DealOptions, deal, fingerprint
from buzzbox.packs.store import Pack
from buzzbox_engines.questions import Question, Style
from tests.packs import CITY, MIXED, MOON, PLANET, SUN

ONE_OLED = AnswerLimits(3, can_type=False, can_enter_numbers=False, has_pages=False)
SUMS = tuple(Question(f"{n} + 0", (str(n),), round="AB"[n // 5]) for n in range(10))


def dealt(questions, means=ON_PHONES, seed=1, asked=None, **wishes):
    wishes = DealOptions(**{"style": Style.EVERYONE, "length": 0, "shuffle": False} | wishes)
    return deal(Pack("Test", questions, {"lion.png": "0a.png"}), wishes, means, asked or {}, seed)


def numbers(deal):
    return [int(question.answers[0]) for question in deal.questions]


def test_the_host_picks_rounds_and_length():
    assert numbers(dealt(SUMS, length=3, rounds=frozenset("B"))) == [5, 6, 7]


def test_a_shuffle_keeps_each_round_together_and_in_its_place():
    orders = [numbers(dealt(SUMS, shuffle=True, seed=seed)) for seed in range(5)]
    assert len({*map(tuple, orders)}) == 5
    assert all(sorted(order[:5]) == [0, 1, 2, 3, 4] for order in orders)


def test_questions_asked_lately_come_last():
    asked = {fingerprint(SUMS[0]): 2, fingerprint(SUMS[1]): 1}
    assert numbers(dealt(SUMS[:5], asked=asked)) == [2, 3, 4, 1, 0]
    assert {*numbers(dealt(SUMS[:5], asked=asked, length=3, shuffle=True))} == {2, 3, 4}


def test_what_the_box_cannot_ask_is_left_out_and_counted():
    questions = (*MIXED, replace(PLANET, media="lion.png"))

    def texts(*means, **wishes):
        deal = dealt(questions, *means, **wishes)
        return [question.text for question in deal.questions], deal.left_out

    assert texts(ONE_OLED) == ([PLANET.text, SUN.text], 3)
    assert texts(ONE_OLED, style=Style.BUZZ) == ([PLANET.text, SUN.text, CITY.text, MOON.text], 1)
    assert texts(style=Style.CLOSEST) == ([MOON.text], 4)
    assert texts()[1] == 0


def test_an_answer_that_is_too_long_to_type_can_only_be_spoken():
    cards = (Question("Short?", ("x" * 60,)), Question("Long?", ("x" * 61,)))
    assert [dealt(cards, style=style).left_out for style in (Style.EVERYONE, Style.BUZZ)] == [1, 0]


def test_a_picture_goes_by_its_stored_name():
    assert dealt((replace(PLANET, media="lion.png"),)).questions[0].media == "0a.png"


def test_three_keys_get_three_choices_with_the_right_one_anywhere():
    deals = (dealt((PLANET,), ONE_OLED, seed).questions[0].choices for seed in range(300))
    places = Counter((len(choices), choices.index("Venus")) for choices in deals)
    assert places.keys() == {(3, 0), (3, 1), (3, 2)}
    assert min(places.values()) > 70


def test_some_choices_have_an_order_of_their_own_whichever_is_right():
    def order(*choices, right=0):
        question = Question("?", (choices[right],), choices)
        return {dealt((question,), seed=seed).questions[0].choices for seed in range(20)}

    assert order("False", "True") == order("True", "False") == {("True", "False")}
    assert order("نادرست", "درست") == {("درست", "نادرست")}
    assert order("12", "3", "100") == {("3", "12", "100")}
    assert {each[-1] for each in order("None of the above", "Oak", "Ash")} == {"None of the above"}
    assert order("Oak", "Ash", "A and B", right=2) == {("Oak", "Ash", "A and B")}
