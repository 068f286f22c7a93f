"""A fault of the turn or the clock says whose move it was, and why, wherever it is told."""

import pytest

from buzzbox_engines.events import TABLE
from tests.engines.fiesen7.dealing import DOUBLE, GUN, PHONE, SINGLE, Deal
from tests.screens import assert_view_fits


@pytest.mark.parametrize(
    ("card", "call", "flipper", "words"),
    [
        (SINGLE, (1,), 3, "It was Seat 2's turn: Seat 1 had just played"),
        (DOUBLE, (1, 2), 2, "It was Seat 3's turn: a double skipped Seat 2"),
        (GUN, None, 3, "It was Seat 2's turn: a gun needs no call"),
        (SINGLE, None, 2, "Seat 1 had to finish before the next flip"),
        (SINGLE, (1,), None, "Seat 2 was slow to flip: Seat 1 had just played"),
        (DOUBLE, (1, 2), None, "Seat 3 was slow to flip: a double skipped Seat 2"),
        (GUN, None, None, "Seat 2 was slow to flip: a gun needs no call"),
        (PHONE, None, None, 'Seat 1 was slow to call "ahem"'),
    ],
)
def test_the_panel_the_pages_and_the_voice_say_what_was_right(card, call, flipper, words):
    table = Deal([card], [], []).flips(1)
    if call:
        table.says(*call)
    if flipper:
        table.flips(flipper)
    else:
        table.wait_for("fault")
    view = table.state.view(TABLE)
    assert table.screen().endswith(words)
    assert str(view.scene.data.slip.explanation) == str(*view.speech.sentences) == words
    assert_view_fits(view)
