"""`poli` and `kiri-ai` through the pins: chords, the strip, and who is shown what."""

from dataclasses import replace

import pytest
from msgspec.structs import replace as with_changes

from buzzbox.terminal.keyboard import BOUND, Keyboard
from buzzbox_engines.events import TABLE
from buzzbox_engines.options import SetupError
from buzzbox_engines.registry import game_named
from tests.boxes import Box, one_key_box, three_key_box
from tests.engines.poli.dealing import BOSS, DOG, NORI, POLI, POPPY, RAINBOW, SANDBOX, SESAME


def poli_with(*hands):
    game = game_named("poli")

    def start(options, seats, seed):
        opening = game.start(options, seats, seed)
        rigged = {"hands": dict(enumerate(hands, 1)), "sandbox": SANDBOX, "turn": 1}
        return opening._replace(state=replace(opening.state, **rigged))

    return replace(game, start=start)


def table_screen_only(seats):
    box = three_key_box(seats)
    return with_changes(box, seat=tuple(with_changes(seat, oled=None) for seat in box.seat))


def chord(box, seat, keys, apart_ms=20):
    box.push(seat, keys[0], for_ms=150)
    box.push(seat, keys[1], after_ms=apart_ms)
    box.wait(250)


@pytest.mark.parametrize(("keys", "card"), [("C", RAINBOW), ("AC", NORI)])
def test_the_swap_that_gains_most_takes_one_press_and_the_others_are_beside_it(parts, keys, card):
    box = Box(parts, three_key_box(), poli_with((), (POPPY, SESAME, SESAME), ()))
    for key in keys:
        box.tap(2, key)
    assert box.told("swap") == [{"seat": 2, "took": card, "gave": POPPY}]


def test_a_prepared_action_card_takes_one_press_even_after_turns_and_another_raid(parts):
    box = Box(parts, three_key_box(), poli_with((), (BOSS,), (POLI,)))
    box.select(2, "Raid with the boss")
    box.choose(3, "Raid with the poli")
    box.wait_for("raid")
    box.wait(100)
    chord(box, 2, "AC")
    box.wait_for("seize")
    box.wait(400)
    assert box.told("turn")[-1] == {"seat": 2}
    box.tap(2, "C")
    assert box.wait_for("raid") == {"user": 2, "card": BOSS}


@pytest.mark.parametrize(
    ("apart_ms", "gestures", "swaps"), [(80, 1, 0), (80.001, 0, 1), (150, 0, 1)]
)
def test_rolling_from_next_to_choose_over_80_ms_apart_is_never_a_gesture(
    parts, apart_ms, gestures, swaps
):
    box = Box(parts, three_key_box(), poli_with((), (POPPY,), ()))
    box.push(2, "B", for_ms=300)
    box.push(2, "C", after_ms=apart_ms)
    box.wait(500)
    assert (len(box.told("gesture")), len(box.told("swap"))) == (gestures, swaps)


def test_a_chord_is_stamped_at_its_second_press_and_leaves_the_menu_alone(parts):
    box = Box(parts, three_key_box(), poli_with((DOG,), (POPPY,), (POPPY,)))
    box.choose(1, "Sneak")
    box.wait_until(lambda: box.screen(2).view.badge)
    before = box.screen(2).page.item
    for seat, first_ms, second_ms in ((2, 400, 470), (3, 450, 460)):
        box.push(seat, "B", after_ms=first_ms, for_ms=100)
        box.push(seat, "A", after_ms=second_ms)
    assert box.wait_for("slowest") == {"seat": 2, "times_us": {3: 460_000, 2: 470_000}}
    box.wait(3000)
    assert box.screen(2).page.item == before


def test_moving_the_cursor_keeps_a_turn_alive(parts):
    box = Box(parts, three_key_box(), poli_with((POLI,), (), ()))
    for _ in range(2):
        box.wait(15_000)
        box.tap(1, "B")
    assert len(box.told("turn")) == 1


@pytest.mark.parametrize(
    ("config", "game", "missing"),
    [
        (one_key_box(), "poli", "poli needs 3 keys at each seat"),
        (table_screen_only(3), "poli", "poli needs a screen at each seat"),
        (table_screen_only(2), "kiri-ai", "kiri-ai needs a screen at each seat"),
    ],
)
def test_a_box_with_too_few_keys_or_screens_says_what_is_missing(parts, config, game, missing):
    with pytest.raises(SetupError, match=missing):
        Box(parts, config, game)


def test_against_a_bot_one_screen_is_enough(parts):
    box = Box(parts, table_screen_only(1), "kiri-ai", bots=1)
    box.tap(1, "B")
    assert box.reads(TABLE) == box.reads(1)
    box.tap(1, "C")
    assert box.wait_for("reveal")["before"] == (1, 7)


def test_two_people_at_one_terminal_get_a_privacy_screen(parts):
    box = Box(parts, three_key_box(2), "kiri-ai", BOUND, rules="stances")
    keyboard, seen = Keyboard(box.virtual), []
    for key in "ddddlll":
        keyboard.type(key, box.clock.now_us)
        box.wait(400)
        seen.append(
            (keyboard.privacy.viewer(box.virtual.pipeline.display), keyboard.privacy.asking)
        )
    assert seen == [
        (TABLE, 1),
        (1, None),
        (1, None),
        (TABLE, None),
        (TABLE, 2),
        (2, None),
        (2, None),
    ]
    assert [len(each.chosen) for each in box.session.match.state.inner.samurai] == [2, 1]


@pytest.mark.parametrize(("keys", "card"), [("J", DOG), ("K", POLI), ("L", BOSS), ("lj", POLI)])
def test_each_chord_has_a_key_of_its_own_and_two_keys_work_too(parts, keys, card):
    box = Box(parts, three_key_box(2), poli_with((), (), ()), BOUND, bots=1)
    keyboard = Keyboard(box.virtual)
    keyboard.type("j", box.clock.now_us), box.wait(200), keyboard.type("j", box.clock.now_us)
    box.wait(200)
    for key in keys:
        keyboard.type(key, box.clock.now_us)
    assert box.wait_for("gesture") == {"seat": 2, "gesture": card, "counted": False}
