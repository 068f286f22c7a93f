from itertools import accumulate

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from buzzbox.config.schema import TimingConfig
from buzzbox.core.debounce import Settling
from buzzbox.core.edges import Edge, Switch
from buzzbox.setup.interactive import measure, suggestions
from buzzbox.setup.judging import Heard
from buzzbox_engines.events import SECOND

KEY = Switch(1, "A")
span_us = st.one_of(st.integers(20, 3000), st.integers(3000, 40_000))
bursts = st.lists(st.tuples(span_us, span_us), max_size=3)


def edges_of(each_burst):
    stamps_us = [
        at_us
        for second, pairs in enumerate(each_burst)
        for at_us in accumulate((span for pair in pairs for span in pair), initial=second * SECOND)
    ]
    return [Edge(at_us, KEY, place % 2 == 0) for place, at_us in enumerate(stamps_us)]


@given(st.lists(bursts, min_size=6, max_size=6))
def test_with_the_suggested_settings_each_press_counts_once_from_its_first_edge(each_burst):
    edges, timing = edges_of(each_burst), TimingConfig()
    bounce = measure(edges, timing.settling)
    heard = Heard({KEY: edges}, replace(timing, **suggestions([bounce], timing)).settling)
    assert bounce.presses == 3
    assert [at_us for at_us, _ in heard.presses()] == [0, 2 * SECOND, 4 * SECOND]


def test_a_good_switch_needs_no_change():
    bounce = measure(edges_of([[(100, 900), (50, 1200)], [(400, 300)]]), Settling())
    assert (bounce.longest_us, suggestions([bounce], TimingConfig())) == (2250, {})
