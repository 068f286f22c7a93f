"""Nobody gains by pausing: what has been seen stands, and so does a fault."""

import random
from dataclasses import replace

import pytest

from buzzbox.core.capabilities import CUE_LAMP, TABLE_SCREEN, Output
from buzzbox.session.commands import Pause, Resume
from buzzbox.session.events import Step
from buzzbox.session.match import Stage
from buzzbox_engines.events import HOST, MS, SECOND, TABLE, Action
from buzzbox_engines.registry import GAMES
from tests.boxes import Box, one_key_box, three_key_box
from tests.console.session.sources import Wired
from tests.console.session.test_through_the_pins import EXAMPLE, call_by_its_label, stacked_for
from tests.engines.poli.dealing import POLI

PAUSED = "Paused > Resume"


def pause_key(box):
    box.tap(HOST, "B")


def is_paused(box):
    return box.session.match.stage is Stage.PAUSED


def at_the_cue(box):
    box.wait_until(lambda: box.screen().view.lamp)


def test_a_pause_needs_two_seats_to_hold_for_three_seconds(parts):
    box = Box(parts, three_key_box(3), "slowest")
    box.push(3, for_ms=5000)
    box.hold(1, 2950)
    box.wait(1000)
    assert not box.told("pause")


def test_one_person_alone_can_pause(parts):
    box = Box(parts, one_key_box(1), "slowest", bots=2)
    box.hold(1, 3100)
    assert (box.reads(), box.told("pause")) == (PAUSED, [{"by": 1}])


@pytest.mark.parametrize("stuck_for_ms", [1100, 4000, 6900])
def test_a_stuck_key_is_not_one_of_the_two_holds(parts, stuck_for_ms):
    box = Box(parts, three_key_box(2), "kiri-ai")
    box.push(2, for_ms=60_000)
    box.wait(stuck_for_ms)
    box.push(1, for_ms=3500)
    box.wait(1500)
    assert str(box.screen().hint) == "To pause, start together"
    box.wait(3000)
    assert not box.told("pause")


def test_whoever_is_left_pauses_alone_once_the_others_have_been_idle_for_40_s(parts):
    box = Box(parts, three_key_box(2), "kiri-ai")
    box.wait(36_000)
    box.hold(1, 3100)
    assert not box.told("pause")
    box.wait(1000)
    box.hold(1, 3100)
    box.choose(1, "Quit", "Yes")
    assert box.session.match is None


def test_a_newcomer_can_pause_and_quit_a_game_that_its_players_have_deserted(parts):
    box = Box(parts, three_key_box(3))
    box.tap(1)
    box.choose(1, "Kiri", "Start")
    box.wait(45_000)
    box.tap(3)
    box.hold(3, 3100)
    box.choose(3, "Quit", "Yes")
    assert box.session.match is None


def test_a_pause_before_the_cue_stops_the_clock_and_the_wait_is_drawn_afresh(parts):
    box = Box(parts, three_key_box(2), "slowest")
    box.wait(1000)
    pause_key(box)
    box.wait(60_000)
    pause_key(box)
    assert box.reads() == "No verdict The game was paused Once more!"
    assert [(fact.name, fact.at_us) for fact in box.facts[1:]] == [
        *(("pause", 1 * SECOND), ("void", 1 * SECOND))
    ]


def test_a_duels_reveal_stands_though_a_hold_began_before_the_choice(parts):
    box = Box(parts, three_key_box(1), "kiri-ai", bots=1, rules="classic")
    box.wait_until(lambda: box.session.match.due_us is None)  # the bot has chosen
    box.push(1, for_ms=3200)
    box.wait(400)
    while not box.told("reveal"):
        box.tap(1, "C")
    box.wait_until(lambda: is_paused(box))
    assert box.session.match.state.inner.clashes == 1
    assert [fact.name for fact in box.session.match.facts].count("reveal") == 1


def test_a_card_that_was_flipped_by_the_holding_press_does_not_come_again(parts):
    box = Box(parts, three_key_box(1), stacked_for(EXAMPLE), bots=1, clock_ms=0)
    box.hold(1, 3100)
    box.choose(1, "Resume")
    box.wait(2500)
    assert box.reads().startswith("Seat 1 calls next")
    box.tap(1)
    call_by_its_label(box, 1, (1,))
    assert (len(box.told("flip")), box.last("call")) == (1, {"seat": 1, "said": (1,)})


def test_a_fault_that_a_holding_press_made_stands_once_it_has_been_shown(parts):
    box = Box(parts, three_key_box(3), stacked_for(EXAMPLE))
    box.tap(1)
    call_by_its_label(box, 1, (1,))
    box.push(3, for_ms=3500)
    box.push(1, after_ms=100, for_ms=3500)
    box.wait(4000)
    box.choose(2, "Resume")
    box.wait(3000)
    assert box.reads() == " cards Seat 1 5 Seat 2 6 Seat 3 6 Seat 3 starts"


def test_a_call_that_is_being_tapped_out_is_judged_before_the_pause(parts):
    box = Box(parts, one_key_box(2, host_key=4, pause_key=14), stacked_for(EXAMPLE))
    for _ in range(3):  # the flip, and a 2 that should have been a 1
        box.tap(1)
    pause_key(box)
    box.wait_until(lambda: is_paused(box))
    assert box.told("fault") == [{"seat": 1, "why": "miscount", "cards": 1}]


@pytest.mark.parametrize("seed", range(7))
def test_alone_a_slow_time_stands_and_no_wait_comes_twice(parts, seed):
    box = Box(parts, three_key_box(1), "slowest", seed=seed)
    at_the_cue(box)
    box.push(1, after_ms=900, for_ms=3200)
    box.wait_until(lambda: is_paused(box))
    box.wait(400)
    box.choose(1, "Resume")
    at_the_cue(box)
    assert box.session.match.state.inner.times_us == {1: (900 * MS,)}
    cues_us = [fact.at_us for fact in box.facts if fact.name == "cue"]
    assert cues_us == sorted(set(cues_us))


def test_alone_a_hold_through_the_verdict_costs_nothing_and_go_comes_at_another_time(parts):
    box = Box(parts, three_key_box(1), "slowest")
    at_the_cue(box)
    box.push(1, after_ms=200)
    box.wait_for("round")
    box.wait(1400)
    box.push(1, for_ms=3200)
    box.wait(200)
    first_wait_ends_us = box.session.match.state.inner.cue_at_us
    box.wait(3500)
    box.choose(1, "Resume")
    box.wait_for("cue")
    assert box.facts[-1].at_us != first_wait_ends_us
    assert box.session.match.state.inner.losses == {1: 0}


def test_with_two_a_lost_round_stands_though_the_holds_began_before_it(parts):
    box = Box(parts, three_key_box(2), "slowest")
    at_the_cue(box)
    box.push(1, after_ms=200, for_ms=3500)
    box.push(2, after_ms=300, for_ms=3500)
    box.wait_until(lambda: is_paused(box))
    assert box.session.match.state.inner.losses == {1: 0, 2: 1}


def test_the_pause_key_does_not_erase_a_false_start(parts):
    box = Box(parts, three_key_box(2), "slowest")
    box.tap(1)
    pause_key(box)
    assert box.reads() == PAUSED
    pause_key(box)
    at_the_cue(box)
    box.push(1, after_ms=200)
    box.push(2, after_ms=300)
    verdict = box.wait_for("round")
    assert (verdict["early"], verdict["losers"]) == ((1,), (1,))


def test_whoever_has_missed_the_cue_cannot_pause_out_of_the_round(parts):
    box = Box(parts, three_key_box(2), "slowest")
    at_the_cue(box)
    box.push(1, after_ms=200)
    box.wait(500)
    pause_key(box)
    assert str(box.screen().hint) == "Pausing in a moment"
    box.tap(2)
    assert (box.last("round")["losers"], box.reads(), box.told("void")) == ((2,), PAUSED, [])


def test_a_raid_is_decided_before_the_pause(parts):
    box = Box(parts, three_key_box(3), "poli")
    match = box.session.match
    dealt = replace(match.state, inner=match.state.inner.with_hand(1, gains=(POLI,)))
    box.session.match = replace(match, play=replace(match.play, state=dealt))
    box.virtual.pipeline.dispatcher.submit(Action("announce", POLI), 1, box.clock.now_us)
    box.wait_for("raid")
    for key in "AC":
        box.push(2, key, after_ms=300)
    box.wait(600)
    pause_key(box)
    box.wait_until(lambda: is_paused(box))
    assert (box.last("slowest")["seat"], box.told("void")) == (3, [])


def test_a_drills_clock_runs_on_from_where_the_pause_stopped_it(parts):
    box = Box(parts, three_key_box(1), "drill")
    box.wait(5000)
    pause_key(box)
    box.wait(60_000)
    pause_key(box)
    box.tap(1)
    assert 5 * SECOND < box.last("answer")["took_us"] < 6 * SECOND
    assert len(box.told("ask")) == 1


# What a table has seen of each game, and a race that is called off must leave as it was.
SEEN = {
    "slowest": lambda s: (s.losses, s.times_us, s.played, s.race.early, s.race.stamps_us),
    "fiesen7": lambda s: (s.stacks, s.pile, s.taps, s.jumps, s.accusers),
    "quiz": lambda s: (s.points, s.wrong, s.question, s.race.stamps_us, s.locked_until_us),
}


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_whatever_the_pauses_nothing_shown_is_taken_back_and_no_draw_is_played_twice(game, seed):
    dice, seats = random.Random(seed), min(game.seats[-1], 2 + seed % 2)
    bots = max(game.seats[0] - seats, min(game.seats[-1] - seats, 1))
    outputs = (CUE_LAMP, TABLE_SCREEN, *(Output("screen", seat) for seat in range(1, 4)))
    box = Wired(game, seats, outputs=outputs, bots=bots, seed=seed)
    session, box.poll_us = box.session, 50 * MS
    opening, steps = session.match, []
    session.recorders.append(
        lambda r: isinstance(r, Step) and steps.append((session.match, r.facts))
    )
    while box.now_us < 90 * SECOND and not session.match.state.over:
        if is_paused(box):
            box.dispatcher.submit(Resume(), HOST, box.now_us)
        elif (chance := dice.random()) < 0.15:
            box.dispatcher.submit(Pause(), HOST, box.now_us + dice.randrange(300 * MS))
        elif chance < 0.2:
            for seat in box.wires:
                box.press(seat, box.now_us + dice.randrange(200 * MS), for_us=3500 * MS)
        else:
            box.press(dice.randint(1, seats), box.now_us + MS, key=dice.choice("ABC"))
        box.wait(dice.choice((150, 400, 900)))

    assert box.told("pause")
    stamps_us = [fact.at_us for fact in box.facts]
    assert stamps_us == sorted(stamps_us), "a pause takes back the facts stamped after it"
    # One unbroken game, played from its seed, gives all that was shown: nothing was tried twice.
    state, seen = opening.state, SEEN.get(game.id, lambda inner: inner)
    for match, facts in steps:
        before, (state, again) = state, state.step(match.last)
        assert (state, again) == (match.state, tuple(f for f in facts if f.name != "pause"))
        if match.stage is Stage.PAUSED:
            assert seen(state.inner) == seen(before.inner)
    assert state.view(TABLE) == session.match.state.view(TABLE)
