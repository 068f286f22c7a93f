from hypothesis import given
from hypothesis import strategies as st

from buzzbox_engines.events import MS, SECOND, first_seats
from buzzbox_engines.race import Race

CUE = 1 * SECOND


def race_of(reactions_us, seats=None, band_us=100):
    race = Race.of_reactions(first_seats(seats or len(reactions_us))).cued(CUE)
    for seat, after_us in sorted(reactions_us.items(), key=lambda each: each[1]):
        race = race.pressed(seat, CUE + after_us, band_us)
    return race


def test_the_band_itself_is_a_tie_and_one_microsecond_more_is_not():
    assert race_of({1: 200_000, 2: 200_100}).verdict.first == (1, 2)
    assert race_of({1: 200_000, 2: 200_101}).verdict.first == (1,)


def test_near_ties_do_not_chain():
    verdict = race_of({1: 200_000, 2: 200_080, 3: 200_160}).verdict
    assert (verdict.first, verdict.last) == ((1, 2), (2, 3))


def test_exactly_100_ms_and_exactly_3_s_both_count():
    verdict = race_of({1: 100 * MS - 1, 2: 100 * MS, 3: 3 * SECOND, 4: 3 * SECOND + 1}).verdict
    assert (verdict.early, verdict.order, verdict.absent) == ((1,), (2, 3), (4,))


def test_false_starters_lose_before_the_absent_who_lose_before_the_last():
    assert race_of({1: 50 * MS, 2: 200 * MS}, seats=3).verdict.losers == (1,)
    assert race_of({1: 250 * MS, 2: 200 * MS}, seats=3).verdict.losers == (3,)
    assert race_of({1: 250 * MS, 2: 200 * MS}).verdict.losers == (1,)


def test_a_false_start_cannot_be_mended_by_pressing_again():
    verdict = race_of({1: -5}, seats=2).pressed(1, CUE + 200 * MS, 100).verdict
    assert (verdict.early, verdict.order, verdict.first, verdict.absent) == ((1,), (), (), (2,))


def test_a_race_closes_only_once_the_band_has_passed():
    race = race_of({1: 200 * MS, 2: 300 * MS})
    assert race.first_known_us == CUE + 200 * MS + 101
    assert race.last_known_us == CUE + 300 * MS + 101
    assert race_of({1: 200 * MS}, seats=2).last_known_us == CUE + 3 * SECOND + 1


def test_the_widest_band_of_any_press_serves_the_whole_race():
    race = race_of({1: 200 * MS, 2: 203 * MS}, seats=3).pressed(3, CUE + SECOND, 5 * MS)
    assert race.verdict.first == (1, 2)


@given(st.lists(st.integers(99_900, 100_400), min_size=2, max_size=8), st.randoms())
def test_a_seats_number_never_changes_its_result(reactions_us, random):
    seats = first_seats(len(reactions_us))
    moved = dict(zip(seats, random.sample(seats, len(seats)), strict=True))
    before = race_of(dict(zip(seats, reactions_us, strict=True))).verdict
    after = race_of(dict(zip(moved.values(), reactions_us, strict=True))).verdict
    for group in ("first", "last", "early", "losers"):
        assert {moved[seat] for seat in getattr(before, group)} == set(getattr(after, group))
