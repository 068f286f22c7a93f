"""What the panels show of a pack: all of it in time, in any script, and nothing too soon."""

import random
from dataclasses import replace

import pytest

from buzzbox.i18n.languages import LANGUAGES
from buzzbox.i18n.text import wrapped
from buzzbox.render.bitmaps import width_of
from buzzbox.render.fonts import SMALL
from buzzbox_engines.bots import self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, SECOND, TABLE, Action
from buzzbox_engines.pack_quiz import paging
from buzzbox_engines.pack_quiz.options import Options
from buzzbox_engines.pack_quiz.rule_cards import how_to_play
from buzzbox_engines.pack_quiz.state import Phase
from buzzbox_engines.questions import Paper, Question, Style, TypedAnswer
from buzzbox_engines.views import Item, Menu, View
from buzzbox_engines.widgets import Grid, Name, Text
from buzzbox_engines.words import MAY_BREAK, Secret, plain
from tests.packs import CITY, MOON, PLANET, SUN
from tests.playing import Play, words_in
from tests.screens import assert_fits, assert_view_fits, screens_of

LETTERS = {
    "en": "abcdefghijklmnopqrstuvwxyzWÅÉ0123456789?,)    ",
    "ja": "あいうえおっゃーカタナ漢字勝負、。「」1A",
    "fa": "آابپتثجچحخدرزژسشصضطعغفقکگلمنوهی\u200c۲۴؟     ",
}
TALLEST = Question("Which is the tallest animal?", ("Giraffe",), ("Moose", "Giraffe", "Ostrich"))
KEYS = {1: 1, 2: 3, 3: 4}  # one key, three keys and a pad. Any other seat is a phone
every_script = pytest.mark.parametrize("script", LETTERS)


class Table(Play):
    def __init__(self, *questions, seats=3, style="everyone", teams=(), lives=3, **paper):
        paper = Paper(
            **{"pack": "Test", "keys": KEYS, "on_panels": True} | paper, questions=questions
        )
        super().__init__("quiz", seats, paper=paper, style=style, teams=teams, lives=lives)

    @property
    def phase(self):
        return self.state.inner.phase

    def tick(self):
        self.wait(us=self.state.deadline_us - self.now_us)

    def reach(self, phase):
        while self.phase is not phase:
            self.tick()
        return self

    def views_through(self, phase, viewer=TABLE):
        """Plays to the end of a phase, and lists the viewer's views of it."""
        self.reach(phase)
        views = []
        while self.phase is phase:
            views.append(self.state.view(viewer))
            self.tick()
        return views

    def choose(self, seat, choice):
        self.act(seat, "choose", f"{self.state.inner.number}.{choice}")

    def buzz(self, *seats, apart_ms=40):
        for seat in seats:
            self.act(seat, "buzz")
            self.wait(apart_ms)
        self.wait(600)

    def labels(self, viewer=TABLE):
        return [*dict.fromkeys(str(each.label) for each in self.state.view(viewer).bindings)]

    def all_fits(self):
        for viewer in TABLE, HOST, *self.state.seats[:4]:
            assert_view_fits(self.state.view(viewer))
        return self


def nonsense(script, length, seed=0):
    return "".join(random.Random(f"{script}{seed}").choices(LETTERS[script], k=length)).strip()


def ink(text):
    return "".join(text.replace(MAY_BREAK, "").replace("…", "").split())


def once_each(texts):
    return "".join(map(ink, dict.fromkeys(texts)))


def fits_the_panel(views):
    for view in {replace(view, sound=None) for view in views[::4]}:
        assert_fits(next(screens_of(view)), in_the_terminal=True)


@every_script
def test_a_panel_never_needs_more_lines_than_were_allowed_for(script):
    for seed in range(12):
        for page in paging.pages_of(nonsense(script, 200, seed)):
            for language in LANGUAGES.values():
                words = language.figures(paging.text_of(paging.Page(page, 0, 2)))
                lines = wrapped(words, lambda line: width_of(line, SMALL) <= 128)
                assert len(lines) <= len(page)
                assert max(width_of(line, SMALL) for line in lines) <= 128


@pytest.mark.sweep
def test_no_letter_is_wider_than_was_allowed_for():
    letters = [chr(code) for code in (*range(0x21, 0x700), *range(0x1E00, 0x3100))]
    assert [c for c in letters if c.isprintable() and width_of(c, SMALL) > paging.width_px(c)] == []


@every_script
def test_the_longest_question_choices_and_answer_are_shown_whole_in_their_time(script):
    text, *choices = (nonsense(script, n, at) for at, n in enumerate((500, 120, 120, 120)))
    table = Table(Question(text, (choices[1],), tuple(choices), seconds=5))
    reading = table.views_through(Phase.READING)
    assert once_each(words_in(view.body[1:]) for view in reading) == ink(text)

    choosing, shown, letter = table.views_through(Phase.OPEN), dict.fromkeys("ABC", ""), ""
    for page in dict.fromkeys(view.body[-1] for view in choosing):
        for line in (str(line.cells[0]) for line in page.lines):
            letter = line[0].strip() or letter
            shown[letter] += ink(line[3:])
    assert [*shown.values()] == [*map(ink, choices)]

    reveal = table.views_through(Phase.REVEAL)
    assert once_each(words_in(view.body[:1]) for view in reveal) == f"B:{ink(choices[1])}"
    fits_the_panel(reading + choosing + reveal)


@every_script
def test_a_race_shows_the_latest_words_and_a_seats_panel_stands_still(script):
    question = Question(nonsense(script, 500), ("x",))
    views = Table(question, style="buzz").views_through(Phase.READING)
    assert ink(question.text).startswith(ink(words_in(views[0].body[1:])))
    assert ink(question.text)[-60:-40] in ink(words_in(views[-1].body))
    fits_the_panel(views[::8])
    assert len({*Table(question, style="buzz").views_through(Phase.READING, 1)}) == 1


def test_a_word_longer_than_a_line_loses_nothing():
    views = Table(Question("W" * 200 + "?", ("x",))).views_through(Phase.READING)
    assert sum(ink(page).count("W") for page in {words_in(v.body[1:]) for v in views}) == 200
    fits_the_panel(views)


def test_short_choices_stand_still_while_a_long_question_turns_above_them():
    question = replace(TALLEST, text=nonsense("en", 150), seconds=30)
    views = Table(question).views_through(Phase.OPEN)
    assert {words_in(view.body[-1:]) for view in views} == {"A: Moose B: Giraffe C: Ostrich"}
    assert once_each(words_in(view.body[1:2]) for view in views) == ink(question.text)


@pytest.mark.parametrize(("on_panels", "seconds"), [(False, [20, 20, 20]), (True, [20, 32, 40])])
def test_a_clock_is_longer_only_for_pages_or_digits_with_no_tv(on_panels, seconds):
    three_lines_each = Question("Which?", ("a" * 60,), ("a" * 60, "b" * 60, "c" * 60))
    table, clocks = Table(TALLEST, three_lines_each, MOON, on_panels=on_panels), []
    for _ in seconds:
        opened_us = table.reach(Phase.OPEN).now_us
        clocks.append((table.reach(Phase.CLOSING).now_us - opened_us) // SECOND)
    assert clocks == seconds


def test_the_opening_says_how_many_were_left_out():
    assert "Left out" not in Table(TALLEST).screen()
    for pack in "Test", "漢" * 60:
        table = Table(*[TALLEST] * 200, pack=pack, left_out=19_800).all_fits()
        assert table.screen().endswith("Everyone answers Questions: 200 Left out: 19800")


def test_a_round_has_a_title_and_a_question_its_small_print():
    later = replace(TALLEST, round="漢" * 100, media="a.png")
    table = Table(replace(SUN, points=1000), later, later, later).reach(Phase.READING).all_fits()
    assert table.screen().endswith("Points x1000")
    assert table.reach(Phase.ROUND).all_fits().screen().startswith("Next round 漢")
    assert table.reach(Phase.READING).all_fits().screen().endswith("Watch the TV")


def test_the_table_explains_one_key_and_shows_who_is_in_but_not_their_choice():
    def after(taps):
        table = Table(TALLEST).reach(Phase.OPEN)
        for _ in range(taps):
            table.act(1, "step")
        stepping = table.all_fits().state.view(TABLE)
        table.wait(1500)
        return table, (stepping, table.state.view(TABLE))

    (table, seen), (_, seen_otherwise) = after(1), after(2)
    assert seen == seen_otherwise
    assert table.all_fits().labels() == ["1 tap for A, 2 for B…"]
    assert table.screen().startswith("1/1 ✓ 1 ◷ 19")
    assert [table.state.view(seat).lamp for seat in (1, 2)] == [True, False]


@pytest.mark.parametrize(
    ("keys", "question", "labels"),
    [
        (3, TALLEST, ["A", "B", "C"]),
        (3, SUN, ["A", "B"]),
        (3, PLANET, ["1 tap for A, 2 for B…"]),
        (4, PLANET, ["From the top: A B C D"]),
    ],
)
def test_the_legend_suits_the_keys(keys, question, labels):
    assert Table(question, seats=2, keys={1: keys}).reach(Phase.OPEN).all_fits().labels() == labels


def test_a_seat_sees_its_own_cursor_even_on_a_later_page():
    table = Table(Question("Which?", ("a" * 60,), ("a" * 60, "b" * 60, "c" * 60))).reach(Phase.OPEN)
    table.act(1, "step"), table.act(1, "step")
    lines = table.state.view(1).body[-1].lines
    assert str(lines[0].cells[0]).startswith("B: bbb")
    assert all(line.marked for line in lines)


def test_the_reveal_shows_who_chose_what_and_then_the_scores():
    table = Table(TALLEST, TALLEST).reach(Phase.OPEN)
    table.choose(1, 2), table.choose(2, 1)
    assert table.reach(Phase.CLOSING).all_fits().screen() == "Time!"
    assert table.reach(Phase.REVEAL).all_fits().screen() == "B: Giraffe 1 C 2 ✓ 3 -"
    assert [table.screen(seat) for seat in (1, 2)] == [
        "✗ No points B: Giraffe",
        "✓ +1000 B: Giraffe",
    ]
    assert table.reach(Phase.STANDINGS).all_fits().screen().startswith("Seat 2 +1000 1000")
    assert table.screen(2) == "Place 1 of 3 1000"


def test_a_crowd_with_the_largest_scores_fits():
    table = Table(*[replace(TALLEST, points=1000)] * 2, seats=200).reach(Phase.OPEN)
    table.rig(points=dict.fromkeys(table.state.seats, 9_000_000), number=1)
    for seat in range(192, 201):
        table.choose(seat, seat % 2)
    assert table.all_fits().reach(Phase.REVEAL).all_fits().screen().endswith("4 of 9 right")
    first, *_, last = table.views_through(Phase.STANDINGS)
    assert words_in(first.body).startswith("#193 +1000k 10000000")
    assert words_in(last.body).startswith("Seat 3 ")
    assert_view_fits(first)


def test_last_one_out_says_who_lost_a_life_and_why():
    table = Table(*[TALLEST] * 3, style="last-one-out", lives=1, seats=4).reach(Phase.OPEN)
    for seat in 2, 3, 4, 1:
        table.choose(seat, 1), table.wait(100)
    assert table.all_fits().reach(Phase.REVEAL).all_fits().screen().endswith("Slowest: Seat 1")
    assert table.reach(Phase.STANDINGS).all_fits().screen().endswith("Seat 1 -1 out")
    assert table.reach(Phase.OPEN).all_fits().screen(1).endswith("You are watching")
    table.choose(4, 1)
    assert table.reach(Phase.REVEAL).all_fits().screen().endswith("-1 ♥ Seats 2, 3")


def test_closest_lists_the_nearest_guesses():
    table = Table(MOON, style="closest", seats=4).reach(Phase.OPEN)
    for sign in "1", "9", "7", "5":
        table.act(1, "digit", sign)
    assert "1975_" in table.all_fits().screen(1)
    assert "1975" not in table.screen()
    table.act(1, "digit", "done"), table.act(4, *TypedAnswer(1, "9" * 60, False).action)
    table.all_fits().reach(Phase.REVEAL).all_fits()
    assert table.screen().startswith("1969 #1 1975 +1000 #4 99999")


def test_a_seat_on_keys_is_told_when_it_cannot_type():
    assert Table(CITY).reach(Phase.OPEN).all_fits().screen(1).endswith("This one needs a phone")


def test_a_wrong_choice_is_crossed_out_and_one_key_skips_it():
    table = Table(TALLEST, style="buzz").reach(Phase.OPEN).all_fits()
    table.buzz(2), table.all_fits().choose(2, 0)
    assert table.all_fits().screen(2).endswith("Not this time")
    table.buzz(1, 3, apart_ms=0)
    assert "(tie)" in table.all_fits().screen()
    table.rig(answering=1)
    assert table.screen().endswith("\N{MULTIPLICATION SIGN}: Moose B: Giraffe C: Ostrich")
    assert table.labels() == ["1 tap for B, 2 for C…"]


def test_only_the_host_sees_a_spoken_answer_and_can_mark_it():
    table = Table(CITY, style="buzz", hosted=True).reach(Phase.OPEN)
    assert table.labels(HOST) == ["Next"]
    table.buzz(2, 1)
    assert "Bogotá / Santa Fe de Bogotá" in table.all_fits().screen(HOST)
    assert not any("Bogot" in table.screen(viewer) for viewer in (TABLE, 1, 2))
    assert "2 1 +40.0ms" in table.screen()
    assert (table.labels(HOST), table.labels(2)) == (["correct", "wrong"], [])
    assert [table.state.view(seat).lamp for seat in (1, 2)] == [False, True]


def test_a_long_spoken_answer_is_shown_whole_to_own_up_to():
    answer = nonsense("ja", 120)
    table = Table(Question("Which?", (answer,)), style="buzz").reach(Phase.OPEN)
    table.buzz(1), table.all_fits().act(1, "show")
    views = table.all_fits().views_through(Phase.OWNING)
    assert once_each(words_in(view.body[1:2]) for view in views) == ink(answer)


def test_a_struck_question_and_a_winning_team_are_named():
    table = Table(TALLEST, teams=(2, 2, 1)).reach(Phase.OPEN)
    table.choose(1, 1), table.reach(Phase.REVEAL).act(HOST, "undo")
    assert table.all_fits().screen().endswith("Struck out: no points")
    table.act(HOST, "add", 2)
    assert table.reach(Phase.OVER).all_fits().screen().endswith("Winners Team 2")


def test_the_hosts_pause_menu_offers_each_mending_and_fits():
    table = Table(TALLEST, seats=2, teams=(1,))
    table.act(HOST, "deduct", 2)
    menu = View(menu=Menu("pause", table.state.view(HOST).pause_items))
    offered = "undo:1 add:1 deduct:1 add:2 deduct:2 team:1 team:2 end:0"
    assert " ".join(action.id for action in menu.actions) == offered
    assert_view_fits(menu)


def test_pupils_names_are_marked_as_private_wherever_they_are_drawn():
    pupils = {7: "Ana", 8: "Wolfeschlegelsteinhausenbergerdorff the Younger", 9: "김민준"}
    table = Table(TALLEST, seats=4, pupils=pupils, screenless=(1, 2)).all_fits()
    for item in table.state.view(TABLE).menu.items:
        assert isinstance(item.label.args[0][1], Secret)
        assert item.preview[-1] == Name(pupils[item.action.value])
    assert [bool(table.state.view(seat).menu) for seat in (1, 2, 3)] == [True, False, True]
    table.act(1, "name", 7), table.act(2, "name", 8)
    body = table.all_fits().state.view(TABLE).body
    assert Name(pupils[8]) in body
    assert "Wolf" not in words_in([each for each in body if isinstance(each, Text | Grid)])


def test_a_phones_view_does_not_change_with_the_clock_or_others_answers():
    table = Table(TALLEST, seats=5).reach(Phase.OPEN)
    before = table.state.view(4)
    table.choose(5, 0), table.wait(17_000)
    assert table.state.view(4) == before
    assert len(before.answers) == 3


@pytest.mark.parametrize("style", Style)
def test_the_cards_fit(style):
    for card in how_to_play(Options(style=style.value, lives=5)):
        assert_view_fits(View(menu=Menu("cards", (Item(plain(1), Action("card"), card.panel),))))


@pytest.mark.sweep
@pytest.mark.parametrize("style", Style)
def test_the_views_of_a_game_between_bots_fit(style):
    questions = (MOON,) if style is Style.CLOSEST else (PLANET, MOON)
    state = Table(*questions, seats=4, style=style.value).state
    states = [step.state for step in self_play(state, Level.HARD, 1)]
    for view in {each.view(viewer) for each in states[::3] for viewer in (TABLE, 1)}:
        assert_fits(next(screens_of(view)))
    assert states[-1].over
