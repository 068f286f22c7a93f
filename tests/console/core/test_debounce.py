from hypothesis import given
from hypothesis import strategies as st

from buzzbox.core.debounce import Settling
from buzzbox.core.edges import EXACT, Batch, Bound, Edge, Switch, tie_band_us
from buzzbox.core.lane import Lane, Trouble
from buzzbox_engines.words import plain

KEY, OTHER = Switch(1, "A"), Switch(1, "B")
LONG_AFTER_US = 10**9


def new_lane(**settling):
    return Lane(plain("keys"), [KEY, OTHER], EXACT, Settling(**settling))


def toggles(stamps_us, switch=KEY):
    return [Edge(at_us, switch, place % 2 == 0) for place, at_us in enumerate(stamps_us)]


def strokes(edges, **settling):
    found = new_lane(**settling).feed(Batch(edges, LONG_AFTER_US, EXACT))
    return sorted((stroke.at_us, stroke.down) for stroke in found)


def test_a_worn_switch_is_stamped_at_its_first_edge():
    assert strokes(toggles([1000, 1100, 1900, 2000, 6900, 90_000])) == [
        (1000, True),
        (90_000, False),
    ]


def test_three_milliseconds_closed_is_a_press_and_less_is_noise():
    assert strokes(toggles([1000, 3999])) == []
    assert strokes(toggles([1000, 4000])) == [(1000, True), (4000, False)]


def test_the_stamp_does_not_go_back_over_a_gap_of_five_milliseconds():
    assert strokes(toggles([1000, 1030, 6029]))[0] == (1000, True)
    assert strokes(toggles([1000, 1030, 6030]))[0] == (6030, True)


def test_the_stamp_goes_back_by_fifteen_milliseconds_at_most():
    assert strokes(toggles(range(0, 41_000, 1000)))[0] == (26_000, True)


def test_a_release_needs_twenty_milliseconds_and_is_stamped_at_their_start():
    assert strokes(toggles([0, 50_000, 69_999, 80_000])) == [(0, True), (80_000, False)]
    assert len(strokes(toggles([0, 50_000, 70_000, 80_000]))) == 4


def test_an_edge_that_repeats_the_level_changes_nothing():
    edges = [
        Edge(0, KEY, True),
        Edge(2900, KEY, True),
        Edge(3100, KEY, False),
        Edge(9000, KEY, False),
    ]
    assert strokes(edges) == [(0, True), (3100, False)]


def test_each_key_is_debounced_on_its_own():
    edges = toggles([0, 50_000]) + toggles(range(1, 60_000, 500), OTHER)
    assert strokes(edges) == [(0, True), (50_000, False)]


def test_a_cheap_switch_can_be_given_longer():
    edges = toggles([0, 50_000, 140_000, 150_000])
    assert strokes(edges, release_us=120_000) == [(0, True), (150_000, False)]


def by_the_rules(stamps_us):
    """The rules read off a whole recording at once, as a check on the streaming code."""
    closings = list(zip(stamps_us[::2], [*stamps_us[1::2], LONG_AFTER_US], strict=False))
    found, down, first = [], False, 0
    for place, (start, end) in enumerate(closings):
        if not down and end - start >= 3000:
            back = place
            while (
                back > first
                and closings[back][0] - closings[back - 1][1] < 5000
                and start - closings[back - 1][0] <= 15_000
            ):
                back -= 1
            found.append((closings[back][0], True))
            down = True
        reopened = closings[place + 1][0] if place + 1 < len(closings) else LONG_AFTER_US
        if down and reopened - end >= 20_000:
            found.append((end, False))
            down, first = False, place + 1
    return found


spans = st.lists(
    st.one_of(st.integers(1, 3200), st.sampled_from([3000, 4999, 5000, 19_999, 20_000, 40_000])),
    max_size=60,
)


@given(spans, st.integers(200, 30_000))
def test_streaming_follows_the_rules_and_its_watermark_holds_within_20_ms(spans_us, every_us):
    stamps_us = [sum(spans_us[: place + 1]) for place in range(len(spans_us))]
    lane, found, edges = new_lane(hum_us=0), [], toggles(stamps_us)
    for now_us in range(every_us, sum(spans_us) + 60_000, every_us):
        promised_us = lane.watermark_us
        batch = [edge for edge in edges if now_us - every_us <= edge.at_us < now_us]
        new = lane.feed(Batch(batch, now_us, EXACT))
        assert all(stroke.at_us >= promised_us for stroke in new)
        assert now_us - 20_000 <= lane.watermark_us <= now_us
        found += [(stroke.at_us, stroke.down) for stroke in new]
    assert found == by_the_rules(stamps_us)


def test_an_edge_behind_the_watermark_is_trouble_but_its_level_is_kept():
    lane = new_lane()
    lane.feed(Batch([], 5000, EXACT))
    trouble, stroke = lane.feed(Batch([Edge(4999, KEY, True)], 20_000, EXACT))
    assert isinstance(trouble, Trouble)
    assert stroke.down


def test_the_band_is_the_widest_pair_of_bounds_and_sync_counts_only_between_clocks():
    gpio, pico = Bound(50), Bound(1, "pico", 400)
    assert tie_band_us([gpio, gpio, gpio], 100) == 100
    assert tie_band_us([pico, pico], 0) == 2
    assert tie_band_us([pico, pico], 100) == 100
    assert tie_band_us([pico, pico, gpio], 100) == 451
    assert tie_band_us([Bound(5000), EXACT], 100) == 5000
    assert tie_band_us([Bound(5000)], 100) == 100
