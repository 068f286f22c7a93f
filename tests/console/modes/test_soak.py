import pytest

from tests.remembering import games_in
from tests.soak import Soak

CAP_BYTES = 310_000  # little more than the empty tables and their log, so that replays must go


@pytest.mark.sweep
def test_a_hard_hour(parts, tmp_path):
    soak = Soak(parts, tmp_path, CAP_BYTES)
    soak.run(hours=1, gap_s=0)
    assert soak.happened.keys() == {"mash", "walk_off", "stick", "drop_out", "jump", "finished"}
    games = games_in(tmp_path)
    assert sum(game.ending == "finished" for game in games) >= soak.happened["finished"] > 0
    assert (games[0].id, games[0].replay, games[-1].replay) == (1, False, True)
    assert soak.largest_bytes <= CAP_BYTES


def test_a_few_hard_minutes(parts, tmp_path):
    soak = Soak(parts, tmp_path, CAP_BYTES)
    soak.run(hours=0.1, gap_s=0)
    finished = sum(game.ending == "finished" for game in games_in(tmp_path))
    assert finished >= soak.happened["finished"]
    assert len(soak.happened) > 1
