"""What every source promises. A suite inherits this, and gives it a `rig` fixture.

A rig has `open()`, which opens a source with the keys ONE and TWO, and `set(switch, closed)`.
"""

import time

import pytest

from buzzbox.core.debounce import Settling
from buzzbox.core.edges import Stroke, Switch
from buzzbox.core.lane import Lane
from buzzbox.hardware.event_loop import EventLoop
from buzzbox.hardware.loop import monotonic_us
from buzzbox_engines.events import MS

ONE, TWO = Switch(1, "A"), Switch(2, "A")
PATIENCE_S = 20


def batches(source):
    deadline = time.monotonic() + PATIENCE_S
    while time.monotonic() < deadline:
        yield source.read(monotonic_us())
        time.sleep(0.001)
    pytest.fail("the source gave nothing more")


def next_edge(source):
    return next(edge for batch in batches(source) for edge in batch.edges)


class SourceContract:
    def test_it_names_its_keys_and_reports_a_bound(self, rig):
        source = rig.open()
        batch = source.read(monotonic_us())
        assert {ONE, TWO} <= set(source.switches)
        assert (batch.edges, batch.lost_edges, batch.bound) == ([], False, source.bound)
        assert 0 < source.bound.error_us <= (20 if source.is_debounced else 10) * MS

    def test_an_edge_is_stamped_on_the_monotonic_clock_between_its_cause_and_its_arrival(self, rig):
        source = rig.open()
        for switch, closed in ((TWO, True), (ONE, True), (TWO, False), (ONE, False)):
            before_us = monotonic_us()
            rig.set(switch, closed)
            edge = next_edge(source)
            assert (edge.switch, edge.closed) == (switch, closed)
            sync_us = source.bound.sync_us  # nothing, unless it has a clock of its own
            assert before_us - sync_us <= edge.at_us <= monotonic_us() + sync_us

    def test_a_key_that_is_down_at_the_start_is_reported(self, rig):
        rig.set(TWO, True)
        assert next_edge(rig.open())[1:] == (TWO, True)

    def test_its_watermark_keeps_up_but_never_runs_ahead(self, rig):
        source = rig.open()
        now_us = monotonic_us()
        assert now_us - 30 * MS <= source.read(now_us).watermark_us <= now_us

    def test_a_bouncing_key_is_one_press(self, rig):
        source = rig.open()
        lane = Lane(source.name, source.switches, source.bound, Settling(release_us=400 * MS))
        for closed in (True, False, True, False, True):
            rig.set(ONE, closed)
        settled_us, strokes = monotonic_us() + 100 * MS, []
        for batch in batches(source):
            strokes += [each for each in lane.feed(batch) if isinstance(each, Stroke)]
            if strokes and batch.watermark_us > settled_us:
                break
        assert [(stroke.switch, stroke.down) for stroke in strokes] == [(ONE, True)]

    def test_it_wakes_the_loop(self, rig):
        source, loop = rig.open(), EventLoop()
        try:
            source.watch(loop, loop.stop)
            loop.call_soon(lambda: rig.set(ONE, True))
            loop.call_later(PATIENCE_S, lambda: pytest.fail("the loop was not woken"))
            loop.run()
        finally:
            loop.close()
        assert next_edge(source).switch == ONE

    def test_once_closed_it_can_be_opened_again(self, rig):
        rig.open()
        rig.close()
        source = rig.open()
        rig.set(ONE, True)
        assert next_edge(source).switch == ONE
