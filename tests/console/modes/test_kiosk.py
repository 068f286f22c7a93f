from dataclasses import replace

import pytest
from PIL import Image, ImageChops

from buzzbox.core.display import Screen
from buzzbox.modes.kiosk import Phase
from buzzbox.render.bitmaps import inverted
from buzzbox.render.frame import frame, notice_legend
from buzzbox.session.commands import StartMatch
from buzzbox.session.match import Stage
from buzzbox.session.memory import LocalTime
from buzzbox_engines.events import HOST, TABLE
from buzzbox_engines.registry import GAMES, game_named
from buzzbox_engines.views import View
from buzzbox_engines.words import say
from tests.boxes import one_key_box, three_key_box
from tests.remembering import RememberingBox, games_in

FOR_VISITORS = [game.id for game in GAMES if game.for_visitors is not None]


@pytest.fixture
def kiosk(parts, tmp_path):
    def build(config=None, games=("slowest", "fiesen7")):
        return RememberingBox(parts, tmp_path, config or three_key_box(), kiosk=games)

    return build


def watch(box, seconds, look, each_ms=1000):
    return [box.wait(each_ms) or look() for _ in range(seconds * 1000 // each_ms)]


def sounding(box):
    return bool(box.virtual.pins.pin(18).frequency)


def in_a_game(box, *seats):
    for seat in seats:
        box.tap(seat)
    box.wait_until(lambda: box.session.running)


def test_it_attracts_with_bot_games_cards_and_best_times_in_silence_and_saves_none(kiosk, tmp_path):
    box = kiosk(games=FOR_VISITORS)
    seen = watch(box, 240, lambda: (box.reads(), box.session.match, sounding(box)))
    words = " ".join(text for text, _, _ in seen)
    for expected in ("Last one loses", "Die fiesen 7", "Bots show how", "Best times None yet"):
        assert expected in words
    assert {match.setup.game.id for _, match, _ in seen if match} == set(FOR_VISITORS)
    assert not any(sound for _, _, sound in seen)
    box.unplug()
    assert games_in(tmp_path) == []


@pytest.mark.sweep
def test_attracting_is_dim_and_no_pixel_is_lit_for_over_two_thirds_of_the_time(kiosk):
    box = kiosk(three_key_box(1), FOR_VISITORS)
    panels = list(box.virtual.panels.values())
    pictures = watch(box, 600, lambda: [panel.picture for panel in panels], each_ms=2500)
    for panel, shots in zip(panels, zip(*pictures, strict=True), strict=True):
        lit = Image.new("L", (128, 64))
        for shot in shots:
            lit = ImageChops.add(lit, shot.convert("L").point(lambda value: value // 255))
        assert 0 < lit.getextrema()[1] <= len(shots) * 2 / 3
        assert panel.contrast < 16


@pytest.mark.parametrize("after_s", [1, 12], ids=["on a card", "in a bot game"])
def test_any_press_starts_the_game_on_show_with_bots_in_the_empty_seats(kiosk, after_s):
    box = kiosk(three_key_box(4))
    box.wait(after_s * 1000)
    box.tap(3, "C")
    box.wait(3000)
    in_a_game(box, 1)
    setup = box.session.match.setup
    assert (setup.game.id, setup.people, setup.bots) == ("slowest", (1, 3), (2, 4))


def test_two_people_at_one_screen_get_a_game_without_secrets(kiosk):
    config = three_key_box(2)
    seats = tuple(type(seat)(seat.keys) for seat in config.seat)
    box = kiosk(type(config)(seats, config.table), ("kiri-ai", "slowest"))
    in_a_game(box, 1, 2)
    assert box.session.match.setup.game.id == "slowest"


def test_it_asks_after_30_s_and_goes_back_at_45(kiosk, tmp_path):
    box = kiosk(games=("kiri-ai",))
    box.tap(1)
    box.wait_until(lambda: box.mode.phase is Phase.PLAYING)
    box.wait(29_900)
    assert box.session.running
    box.wait(200)
    assert box.reads().startswith("Still there?")
    box.wait(14_800)
    assert box.reads().startswith("Still there?")
    box.wait(200)
    assert box.session.idle
    box.unplug()
    assert [game.ending for game in games_in(tmp_path)] == ["abandoned"]


def test_a_press_answers_it_and_is_no_move_in_the_game(kiosk):
    box = kiosk(one_key_box(), ("fiesen7",))
    box.tap(1)
    box.wait_until(lambda: box.mode.phase is Phase.ASKING)
    steps = box.session.match.steps
    box.push(1)
    box.wait(20)
    assert (box.session.match.stage, box.session.match.steps) == (Stage.RUNNING, steps)


def test_a_visitor_can_sign_and_play_on_but_reaches_no_setting(kiosk):
    box = kiosk(three_key_box(2))
    in_a_game(box, 1, 2)
    box.tap(HOST, "B")
    assert [str(item.label) for item in box.screen().page.items] == [
        *("Resume", "How to play", "Somebody left", "Stop playing")
    ]
    box.choose(1, "Resume")
    for _ in range(5):
        box.race(200, 300)
    box.to_the_result()
    assert [str(item.label) for item in box.screen().page.items] == [
        *("Sign a high score", "Again", "Another game", "Stop playing")
    ]
    box.choose(1, "Sign")
    box.sign(1, "ABC")
    box.choose(1, "Another game")
    in_a_game(box)
    assert box.session.match.setup.game.id == "fiesen7"
    box.wait_until(lambda: "Best times today 1 ABC 200.000 ms" in box.reads())


def test_visitors_are_shown_the_rules_and_may_skip_them_or_hold_for_another_game(kiosk):
    box = kiosk(one_key_box())
    box.tap(1)
    box.hold(1)
    assert box.reads().startswith("Die fiesen 7")
    box.wait(6000)
    assert "Count together" in box.reads()
    box.tap(2)
    box.tap(1)
    assert (box.session.match, str(box.screen().hint)) == (None, "Waiting for Seat 2")
    box.tap(2)
    assert (box.session.match.setup.game.id, box.session.people) == ("fiesen7", (1, 2))


def test_a_friend_who_presses_during_a_game_is_in_the_next(kiosk):
    box = kiosk()
    in_a_game(box, 1)
    box.tap(3)
    assert (str(box.screen().hint), box.session.people) == ("Seat 3 plays next", (1,))
    assert box.reads(3).endswith("You are in the next game")
    for _ in range(5):
        box.race(200)
    box.to_the_result()
    box.choose(1, "Again")
    assert (box.session.people, box.bots) == ((1, 3), (2,))


def test_a_newcomer_takes_over_a_deserted_game_and_never_keeps_it_going(kiosk):
    box = kiosk(games=("kiri-ai",))
    in_a_game(box, 1)
    for _ in range(7):
        box.tap(3)
        box.wait(5000)
    in_a_game(box)
    assert box.session.people == (3,)


def test_a_deserted_result_goes_back_without_asking(kiosk):
    box = kiosk()
    in_a_game(box, 1)
    for _ in range(5):
        box.race(200)
    assert Phase.ASKING not in watch(box, 31, lambda: box.mode.phase)
    assert box.session.idle


def test_a_bot_game_says_that_it_is_a_demo_on_every_frame(kiosk):
    box = kiosk(one_key_box(), FOR_VISITORS[:2])
    screens = watch(box, 90, lambda: box.session.running and box.screen(), each_ms=500)
    strip = notice_legend(Screen(View(), hint=say("Demo: press to play")))
    for screen in (each for each in screens if each and not each.view.large_labels):
        foot = frame(screen).crop((0, 55, 128, 64))
        assert foot in (strip, inverted(strip)), screen
    assert any(screens)


def test_it_starts_afresh_after_a_power_cut(kiosk):
    box = kiosk()
    in_a_game(box, 1)
    box.unplug()
    assert kiosk().session.idle


@pytest.mark.sweep
def test_in_quiet_hours_it_is_dark_and_plays_without_a_sound(kiosk):
    box = kiosk()
    box.hold(HOST, 2100)
    box.choose(1, "Sound", "Quiet", "From", "22", "Until", "8", "Back", "Back", "Back to the games")
    box.unplug()
    box = kiosk()
    for hour, quiet in (21, False), (22, True), (7, True), (8, False):
        box.memory.calendar.set(LocalTime(2026, 1, 1, hour, 30))
        box.wait(60_000)
        assert (box.virtual.panels[TABLE].picture.getbbox() is None) == quiet
        box.tap(1)
        assert box.virtual.panels[TABLE].picture.getbbox()
        assert any(watch(box, 9, lambda: sounding(box), each_ms=50)) != quiet
        box.wait_until(lambda: box.session.idle)


def failing_in(part):
    game, calls = game_named("slowest"), []

    def broken(*arguments):
        calls.append(part)
        if len(calls) == (4 if part == "step" else 9):
            raise KeyError("a bug")
        return getattr(game, part)(*arguments)

    return replace(game, **{part: broken})


def with_a_view_that_cannot_be_drawn():
    game = game_named("slowest")
    return replace(game, draw=lambda sight: replace(game.draw(sight), badge="not an icon"))


@pytest.mark.parametrize("part", ["step", "look", "draw", "think", "frame"])
def test_a_game_that_raises_is_logged_and_closed_and_the_lobby_returns(
    parts, tmp_path, caplog, monkeypatch, part
):
    monkeypatch.setattr("tests.boxes.assert_fits", lambda *_, **__: None)
    box = RememberingBox(parts, tmp_path, three_key_box(2))
    box.tap(1)
    game = with_a_view_that_cannot_be_drawn() if part == "frame" else failing_in(part)
    box.send(StartMatch(replace(box.mode.choices.setup(game), bots=(2, 3))))
    box.wait_until(lambda: box.session.match is None)
    assert box.notices() == {"The game broke. Sorry!"}
    box.choose(1, "Last one loses", "Start")
    box.wait_until(lambda: box.session.running)
    box.unplug()
    assert ("AttributeError" if part == "frame" else "a bug") in caplog.text
    assert [game.ending for game in games_in(tmp_path)] == ["failed", "unfinished"]


def test_a_kiosk_whose_only_game_always_raises_keeps_going(kiosk, caplog):
    box = kiosk(games=[replace(game_named("slowest"), step=lambda *_: 1 / 0)])
    box.wait(120_000)
    in_a_game(box, 1)
    box.wait(10_000)
    box.writer.flush()
    assert box.session.idle
    assert 3 <= caplog.text.count("A game failed") <= 10
