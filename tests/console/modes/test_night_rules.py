"""A night's points, heats, brackets and awards, with every figure worked out by hand."""

import pytest

from buzzbox.modes.night.state import Night, in_heats, points_for
from buzzbox_engines.awards import Award, Feat
from buzzbox_engines.contract import Placing
from buzzbox_engines.events import Fact
from buzzbox_engines.registry import game_named

NIGHT = Night(30, ("a", "b"))


def finishing(*seats):
    return [Placing(seat, place) for place, seat in enumerate(seats, 1)]


@pytest.mark.parametrize(
    "points", [[10], [10, 1], [10, 6, 1], [10, 7, 4, 1], [10, 8, 6, 3, 1], [10, 8, 6, 5, 3, 1]]
)
def test_points_fall_evenly_from_ten_to_one(points):
    assert [points_for(at + 1, len(points)) for at in range(len(points))] == points


def test_those_who_tie_share_the_better_place():
    placings = [Placing(1, 1), Placing(3, 1), Placing(2, 2), Placing(4, 2)]
    night = NIGHT.beginning("a", (1, 2, 3, 4), 8, last=False).after(placings)
    assert night.points == {1: 10, 3: 10, 2: 4, 4: 4}


def test_a_bot_or_the_games_own_opponent_takes_a_place_and_no_points():
    night = NIGHT.beginning("a", (1, 2), 6, last=False).after(finishing(3, 2, "P", 1))
    assert night.points == {2: 7, 1: 1}


def test_heats_are_even_and_keep_the_leaders_apart():
    assert in_heats((5, 2, 7, 1, 3, 4, 6), 6) == ((5, 7, 3, 6), (2, 1, 4))


def test_a_bracket_of_five_has_four_duels_and_scores_by_how_far_each_got():
    night, duels = NIGHT.beginning("a", (1, 2, 3, 4, 5), 2, last=False), []
    while night.round.heats:
        duels.append(duel := night.round.heats[0])
        night = night.after(finishing(*sorted(duel)))
    assert duels == [(1, 4), (2, 5), (3, 2), (1, 2)]
    assert night.points == {1: 10, 2: 8, 3: 6, 4: 3, 5: 3}


def test_whoever_has_gone_loses_their_duel_without_playing_it():
    night = NIGHT.beginning("a", (1, 2, 3, 4), 2, last=False).with_those_here((1, 2, 4), 2)
    assert (night.round.through, night.round.heats) == ((1,), ((2, 4),))


def test_a_latecomer_takes_a_free_place_in_the_next_heat():
    night = NIGHT.beginning("a", (1, 2, 3, 4), 3, last=False).after(finishing(1, 3))
    assert night.with_those_here((1, 2, 3, 4, 8, 9), 3).round.heats == ((2, 4, 8),)


def test_a_team_has_the_mean_of_its_players_so_that_size_does_not_help():
    points = {1: 10, 2: 7, 3: 9, 4: 4, 5: 9}
    night = Night(30, (), points=points, gained=points)
    sides = night.standings({1: 1, 2: 1, 3: 2, 4: 2})
    assert [side[:3] for side in sides] == [(1, (1, 2), 9), (1, (5,), 9), (3, (3, 4), 7)]


def test_a_latecomer_takes_nothing_from_what_their_team_had_earned():
    night = NIGHT.beginning("a", (1, 2), 8, last=False).after(finishing(1, 2))
    night = night.beginning("b", (1, 2, 3), 8, last=False).after(finishing(2, 3, 1))
    sides = night.standings({1: 1, 3: 1, 2: 2})
    assert [(side.team, side.points, side.gained) for side in sides] == [(1, 14, 4), (2, 11, 10)]


def test_in_a_game_between_teams_each_takes_one_place_whatever_its_size():
    placings = [Placing(1, 1), Placing(2, 2), Placing(3, 2), Placing(4, 2)]
    night = NIGHT.beginning("a", (1, 2, 3, 4), 8, last=False)
    assert night.after(placings, {1: 1, 2: 2, 3: 2, 4: 2}).points == {1: 10, 2: 1, 3: 1, 4: 1}


def test_points_and_awards_follow_a_player_and_go_with_one_who_is_removed():
    night = Night(30, (), points={5: 10, 6: 1, 7: 4}).noting([Feat(Award.LONGEST_COUNT, 5, 9)])
    night = night.reseated({5: 6, 6: 5, 7: None})
    assert (night.points, night.awards(0)) == ({6: 10, 5: 1}, [(Award.LONGEST_COUNT, 6, 9)])


def test_times_too_close_to_call_share_an_award():
    times = [(1, 300_000), (1, 200_000), (2, 200_100), (3, 200_101)]
    night = NIGHT.noting(Feat(Award.QUICKEST_HAND, *each) for each in times)
    assert [feat[1:] for feat in night.awards(band_us=100)] == [(1, 200_000), (2, 200_100)]


def test_an_award_that_four_would_share_is_not_given():
    night = NIGHT.noting(Feat(Award.QUICKEST_HAND, seat, 200_000 + seat) for seat in (1, 2, 3, 4))
    assert (len(night.awards(band_us=2)), night.awards(band_us=3)) == (3, [])


def test_a_close_call_is_a_gap_that_decided_a_round():
    def race(times, losers):
        return Fact("round", {"order": tuple(times), "reactions_us": times, "losers": losers})

    decided = race({1: 200_000, 2: 250_000, 3: 250_400}, (3,))
    tied = race({1: 210_000, 2: 260_000, 3: 260_050}, (2, 3))
    false_start = race({1: 220_000, 2: 220_200}, (3,))
    feats = game_named("slowest").feats([decided, tied, false_start])
    assert [feat[1:] for feat in feats if feat.award is Award.CLOSEST_CALL] == [(2, 400)]
