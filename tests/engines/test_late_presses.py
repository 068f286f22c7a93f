"""A press that is held up on its way is never better for its owner than the truth."""

from buzzbox_engines.events import HOST, MS, Act, Action
from tests.engines.drill.drilling import Drill
from tests.engines.fiesen7.dealing import SINGLE
from tests.engines.fiesen7.dealing import Deal as Fiesen7
from tests.engines.poli.dealing import POLI
from tests.engines.poli.dealing import Deal as Poli
from tests.playing import Play


def arrives(play, seat, *action, made_ms_ago):
    play.send(Act(play.now_us, seat, Action(*action), late_us=made_ms_ago * MS))


def test_a_guess_within_100_ms_of_the_cue_is_a_false_start_and_one_just_after_is_not():
    play = Play("slowest", 2)
    play.wait_for("cue")
    play.wait(600)
    arrives(play, 1, "press", "A", made_ms_ago=501)
    arrives(play, 2, "press", "A", made_ms_ago=500)
    verdict = play.wait_for("round")
    assert (verdict["early"], verdict["reactions_us"]) == ((1,), {2: 600 * MS})


def test_a_press_from_the_round_before_is_no_false_start_in_this_one():
    play = Play("slowest", 2)
    play.wait_for("round")
    play.wait(4100)
    arrives(play, 1, "press", "A", made_ms_ago=200)
    assert play.wait_for("round")["early"] == ()


def test_an_early_buzz_locks_its_seat_out_from_when_it_was_made():
    play = Play("quiz", 2, lockout_ms=1000)
    play.wait(1000)
    play.act(HOST, "arm")
    play.wait(500)
    arrives(play, 1, "buzz", made_ms_ago=600)
    play.wait(399)
    play.act(1, "buzz")
    assert play.told("buzz") == []
    play.wait(1)
    play.act(1, "buzz")
    assert play.told("buzz") == [{"seat": 1, "gap_us": 0}]


def test_a_flip_from_before_the_call_is_out_of_turn():
    table = Fiesen7([SINGLE], [SINGLE])
    table.flips(1).wait(500)
    table.says(1)
    table.wait(300)
    arrives(table, 2, "key", 0, made_ms_ago=600)
    table.wait(1)
    assert table.faults == [(2, "out_of_turn", 1)]


def test_a_press_from_before_the_card_was_shown_is_no_call():
    table = Fiesen7([SINGLE], [SINGLE])
    table.flips(1).wait(500)
    arrives(table, 1, "key", 0, made_ms_ago=600)
    assert table.calls == []


def test_a_gesture_from_before_the_raid_is_locked_out():
    table = Poli([POLI], [], [])
    table.raids(1, POLI)
    table.wait(400)
    arrives(table, 2, "gesture", POLI, made_ms_ago=500)
    assert table.last("gesture")["counted"] is False
    assert not table.gestures(POLI, 2)


def test_a_drill_takes_the_choice_that_was_lit_when_the_press_was_made():
    drill = Drill(kind="count", start="38", step=1, one_key=True)
    drill.wait(1600)
    arrives(drill, 1, "press", made_ms_ago=1700)
    assert drill.told("answer") == []
    arrives(drill, 1, "press", made_ms_ago=600)
    assert drill.last("answer")["said"] == drill.ask()["choices"][0]


def test_a_buzz_on_a_right_number_does_not_land_on_the_slip():
    drill = Drill(kind="spot")
    drill.wait(1500 * len(drill.ask()["shown"]) + 100)
    arrives(drill, 1, "press", made_ms_ago=600)
    assert drill.last("answer")["grade"] == "wrong"
