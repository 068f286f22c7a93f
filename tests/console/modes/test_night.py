"""A night from its first press to its podium."""

from itertools import pairwise

import msgspec
import pytest

from buzzbox.modes.learn import KnowIt
from buzzbox.modes.night import commands as night
from buzzbox.modes.night.screens import Phase
from buzzbox.modes.night.state import Night, Round
from buzzbox.session import commands as do
from buzzbox.session.events import NightEnded
from buzzbox.session.memory import Memory
from buzzbox_engines.events import HOST, SECOND
from tests.boxes import Box, one_key_box, three_key_box
from tests.evenings import Evening
from tests.remembering import memory_in
from tests.rooms import Room

MINUTE = 60 * SECOND
sweep = pytest.mark.sweep


def begun(seats, minutes=15, **options):
    evening = Evening(seats, **options)
    evening.send(night.StartNight(minutes))
    return evening


def until(evening, phase):
    evening.play_until(lambda: evening.mode.phase is not phase)
    evening.play_until(lambda: evening.mode.phase is phase)


@pytest.mark.parametrize(
    ("seats", "minutes"),
    [
        (3, 15),
        *(pytest.param(seats, 15, marks=sweep) for seats in (1, 2, 4, 7, 9, 12)),
        pytest.param(5, 30, marks=sweep),
        pytest.param(2, 60, marks=sweep),
    ],
)
def test_it_ends_by_itself_on_time_and_nobody_sits_out_for_long(seats, minutes):
    evening = begun(seats, minutes, seed=seats)
    until(evening, Phase.PODIUM)
    [ended] = evening.heard(NightEnded)
    assert abs(evening.session.now_us - minutes * MINUTE) < minutes * MINUTE / 4
    assert sorted(ended.points) == [*range(1, seats + 1)]
    assert {ended.points[seat] for seat in ended.winners} == {max(ended.points.values())}
    assert len({game for _, game, _ in evening.matches}) >= 3
    starts_us = [at_us for at_us, _, _ in evening.matches]
    for seat in ended.points:
        waited_us = 0
        for (start_us, end_us), (*_, people) in zip(
            pairwise(starts_us), evening.matches, strict=False
        ):
            waited_us = 0 if seat in people else waited_us + end_us - start_us
            assert waited_us < 6 * MINUTE


def test_the_smallest_box_is_given_only_what_it_can_play():
    evening = begun(3, config=one_key_box(3))
    assert {entry.key for entry in evening.mode._listed} == {
        *("slowest/party", "slowest/tricky", "fiesen7/quick", "fiesen7/nasty"),
        *("pack-quiz/everyone", "pack-quiz/buzz"),
    }


def test_the_most_votes_win_and_with_none_the_list_goes_on():
    evening = begun(3)
    until(evening, Phase.VOTE)
    first, second, third = (entry.key for entry in evening.mode._ballot)
    for seat, game in (1, second), (2, third), (3, third):
        evening.send(night.Vote(game), seat)
    until(evening, Phase.PLAY)
    assert evening.mode.night.round.game == third
    until(evening, Phase.VOTE)
    until(evening, Phase.PLAY)
    assert evening.mode.night.round.game == first


def test_a_pause_does_not_use_the_night_up_and_a_skipped_game_scores_nothing():
    evening = begun(2)
    evening.play_until(lambda: evening.session.running)
    evening.send(do.Interrupt())
    evening.session.now_us += 60 * MINUTE
    evening.send(do.Quit())
    until(evening, Phase.STANDINGS)
    assert (evening.mode.night.points, evening.mode.night.spent_us < MINUTE) == ({}, True)


def test_a_night_and_its_game_go_on_after_a_power_cut(tmp_path, parts):
    def switched_on():
        config = three_key_box(3)
        memory = memory_in(tmp_path, own := parts.enter_context(type(parts)()), config.capabilities)
        return Evening(3, config=config, memory=memory), own

    before, power = switched_on()
    before.send(night.StartNight(15))
    before.play_until(lambda: len(before.matches) == 2 and before.session.match.steps > 5)
    power.close()
    after, _ = switched_on()
    after.send(night.ResumeNight(), 1)
    assert after.mode.night.points == before.mode.night.points
    assert abs(after.mode.night.spent_us - (before.session.now_us - 10 * SECOND)) < 10 * SECOND
    assert after.session.match.state.inner.stacks == before.session.match.state.inner.stacks
    after.send(do.Resume())
    until(after, Phase.STANDINGS)
    assert sum(after.mode.night.points.values()) > sum(before.mode.night.points.values()) > 0


def test_a_night_that_is_cut_off_after_its_last_game_goes_to_its_podium():
    ended = Round(Evening(2).mode._planner.entries.popitem()[0], (), (1, 2), False, True)
    saved = Night(60, (ended.game,), rounds=1, round=ended, points={1: 1, 2: 10})
    after = Evening(2, memory=Memory(night=msgspec.to_builtins(saved, str_keys=True)))
    after.send(night.ResumeNight())
    assert [each.winners for each in after.heard(NightEnded)] == [(2,)]


def test_one_phone_can_neither_hold_up_nor_end_a_night_between_games(parts):
    room = Room(parts)
    ann, bo = room.phone("Ann"), room.phone("Bo")
    room.send(night.StartNight(15), ann.seat)
    room.wait(10_500)
    for command in night.EditNight(), night.GoOn(), night.EndNight(), night.PlayNext("poli/quick"):
        assert room.session.send(command, bo.seat)
    assert room.session.send(night.EndNight(), HOST) is None


@pytest.mark.sweep
def test_on_one_key_the_list_is_changed_a_vote_is_cast_and_the_podium_is_read(parts):
    box = Box(parts, one_key_box(2))
    box.tap(1)
    box.tap(2)
    box.choose(1, "Play a night", "15 minutes")
    assert box.reads().startswith("15 minutes Last one loses Die fiesen 7")
    box.hold(1)
    box.choose(1, "Die fiesen 7", "On the list: on")
    box.choose(1, "Go on now")
    assert box.reads() == "Game 1 Last one loses Party: 10 rounds"
    for _ in range(10):
        box.wait_until(lambda: box.screen().view.lamp)
        box.push(1, after_ms=210)
        box.push(2, after_ms=200)
        box.wait(1000)
    box.wait_until(lambda: "Minutes left" in box.reads())
    assert box.reads() == "Minutes left: 14 1 Seat 2 +10 10 2 Seat 1 +1 1"
    box.wait_until(lambda: "What next?" in box.reads())
    box.tap(1)
    box.tap(1)
    assert box.reads() == "What next? Quiz packs  Die fiesen 7 #1"
    box.hold(2)
    box.choose(2, "End the night", "Yes, end it")
    box.wait_until(lambda: box.screen().page)
    assert "The night is won by Seat 2" in box.reads()
    box.hold(1)
    assert str(box.screen().page.item.label) == "Lobby"
    box.select(1, "Standings")
    box.select(1, "Quickest hand")
    assert box.reads().endswith("Seat 2 200.0 ms")
    box.select(1, "Closest call")
    assert box.reads().endswith("Seat 2 10.0 ms")
    box.choose(1, "Lobby")
    assert box.screen().view.menu.name == "lobby"


def test_each_heat_of_a_new_game_is_offered_its_guided_round():
    evening = Evening(12, new_here=True)
    evening.send(night.StartNight(15))
    until(evening, Phase.CALL)
    game, heats = evening.mode.night.round.game, evening.mode.night.round.heats
    assert len(heats) > 1
    for count, heat in enumerate(heats):
        until(evening, Phase.PLAY)
        assert evening.session.match is None  # it is being asked
        evening.send(KnowIt(knows=True))
        assert len(evening.matches) == count + 1
        assert game.startswith(evening.matches[-1][1])
        assert {*heat} <= {*evening.matches[-1][2]}
