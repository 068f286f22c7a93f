"""Change all that a viewer may not know, and nothing may reach their page."""

from dataclasses import replace

import pytest

from buzzbox_engines.events import HOST, TABLE
from buzzbox_engines.registry import GAMES
from tests.browser.tours import Tour
from tests.engines.hidden import WITH_OTHER_SECRETS

MOMENTS, APART_MS = 20, 1300


def with_other_secrets(match, viewer):
    inner = WITH_OTHER_SECRETS[match.setup.game.id](match.state.inner, viewer)
    return replace(match, play=replace(match.play, state=replace(match.state, inner=inner)))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_no_secret_is_posted_to_the_tv_or_another_phone(parts, game):
    room = Tour(parts)
    seats = [handset.seat for handset in room.gather(max(game.seats[0], 2))]
    room.begin(game.id)
    room.autoplay(*seats, HOST)
    session, changed = room.session, 0

    def suppose(match):
        session.match = match
        room.publish()

    for _ in range(MOMENTS):
        room.wait(APART_MS)
        if not (match := session.running):
            break
        for audience, viewer in ("tv", TABLE), ("phone:1", seats[0]):
            before = len(room.posts[audience])
            suppose(other := with_other_secrets(match, viewer))
            assert room.posts[audience][before:] == []
            suppose(match)
            changed += other != match
    assert changed >= MOMENTS / 2
