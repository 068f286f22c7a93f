"""What plug-ins were promised stays, and `check_game` tells an author what is wrong."""

import inspect
import re
import runpy
from dataclasses import fields
from importlib.resources import files

import pytest

from buzzbox.testing import check_game
from buzzbox.testing.translations import gaps_in_translations, messages_in
from buzzbox_engines import plugin
from tests.plugins import FAULT_LINE, write_ten
from tests.test_docs import page

_SECTION = page("reference.md").partition("\n## Plug-ins\n")[2]
OF_A_GAME, NAMES, OF_A_SCRIPT = (
    re.findall(r"`(\w+)(?:\((.*?)\))?`", " ".join(re.findall(r"^\| (`.*?) \|", table, re.M)))
    for table in _SECTION.split("\n|---")[1:4]
)


def test_the_reference_lists_every_public_name_and_no_other():
    assert sorted(name for name, _ in NAMES) == sorted(plugin.__all__)
    assert {name for name, _ in OF_A_GAME} < {field.name for field in fields(plugin.Game)}
    script = (files("buzzbox.web.server") / "static/plugin.js").read_text("utf-8")
    exported = re.findall(r"\w+", " ".join(re.findall(r"export \{(.*?)\}", script)))
    assert sorted(name for name, _ in OF_A_SCRIPT) == sorted(exported)


def test_each_name_takes_what_the_reference_says_in_that_order():
    for name, promised in (each for each in NAMES if each[1]):
        in_order, _, by_name = (re.findall(r"\w+", part) for part in promised.partition("*"))
        taken = [*inspect.signature(getattr(plugin, name)).parameters]
        assert (taken[: len(in_order)], {*by_name} - {*taken}) == (in_order, set()), name


def test_equal_scores_share_a_place():
    placings = plugin.ranked({1: 2, 2: 7, 3: 7})
    assert [(each.who, each.place) for each in placings] == [(2, 1), (3, 1), (1, 3)]


def drawing(body):
    return {"changes": f"draw=lambda s: replace(draw(s), body={body})"}


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ({"changes": "step=broken"}, f"ten.py, line {FAULT_LINE})"),
        ({"changes": "needs=broken"}, "failed in needs: ValueError: a bug"),
        ({"changes": "step=lambda state, event: state"}, "must be of type Outcome"),
        ({"changes": "step=lambda state, event: box.Outcome(state)"}, "has stalled"),
        ({"changes": "start=lambda *_: box.Outcome(State(deadline_us=5))"}, "later than the Tick"),
        ({"changes": "start=lambda *_: box.Outcome(State(cues=(box.Cue(1),)))"}, "must be gone"),
        ({"changes": "start=lambda *_: box.Outcome(State(), (box.fact('f', x={1}),))"}, "stored"),
        (
            {
                "changes": "start=lambda *_: box.Outcome(State((next(n),)))",
                "more": "n = iter(range(99))",
            },
            "one seed gave two different starts",
        ),
        ({"changes": "think=lambda m, s: box.Thought(m, box.Action('cheat'))"}, "its view lacks"),
        (drawing("(box.Big('7'),)"), "result.body[0].message is '7', and must be of type Message"),
        (drawing("box.Big(box.plain(7))"), "A tuple of one needs a comma"),
        (drawing("[box.Big(box.plain(7))]"), "Put it in tuple(...)"),
        ({"changes": "start=lambda *_: box.Outcome(State(deadline_us=2.5))"}, "in round(...)"),
        (drawing("(box.Big(box.say('{n}')),)"), "with no value for 'n'"),
        (drawing("(box.Grid(tuple(box.Line((box.plain(1),) * n) for n in (1, 2))),)"), "of cells"),
        ({"changes": "draw=lambda s: box.View(sound=box.Sound(((-1, 5),)))"}, "the note (-1, 5)"),
        (drawing("(box.Text(box.say('word ' * 60)),)"), "too much for a panel"),
    ],
)
def test_a_game_that_breaks_the_contract_is_told_how(tmp_path, written, words):
    game = runpy.run_path(write_ten(tmp_path, **written))["GAME"]
    with pytest.raises(AssertionError, match=re.escape(words)):
        check_game(game)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda s, v: type(s)((*s.presses, 1)), "shows the table a secret"),
        (lambda s, v: s, "nothing"),
    ],
)
def test_a_leak_is_found_and_so_is_a_search_that_could_find_none(tmp_path, change, words):
    with pytest.raises(AssertionError, match=words):
        check_game(runpy.run_path(write_ten(tmp_path))["GAME"], change)


def test_a_sentence_that_lost_its_translation_is_named_and_so_is_an_unknown_language():
    say = plugin.translator({"ja": {"Take {n}": "{n}をもらう"}, "jp": {"Take {n}": "{n}"}})
    words = (say("Take {n}", n=say("Grab it!")), plugin.plain("Ann"), plugin.seat_name(1))
    view = plugin.View(tuple(map(plugin.Text, words)))
    assert [*gaps_in_translations({*messages_in(view)})] == [
        "In ja, these are shown in English: 'Grab it!'.",
        "Its words for 'jp' are never shown. The languages are en, ja, fa.",
    ]


@pytest.mark.sweep
def test_the_smallest_game_keeps_the_contract_and_half_a_translation_only_warns(tmp_path):
    title = "title=box.translator({'ja': {'Ten': 'テン'}})('Ten')"
    with pytest.warns(UserWarning, match="In ja, .*'Be the first to press ten times'"):
        check_game(runpy.run_path(write_ten(tmp_path, title))["GAME"])
