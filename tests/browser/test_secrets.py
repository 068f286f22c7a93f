"""Change all that a viewer may not know, and nothing may reach their page."""

from dataclasses import replace

import pytest

from buzzbox_engines.events import TABLE
from buzzbox_engines.registry import GAMES
from tests.browser.tables import Table
from tests.engines.hidden import WITH_OTHER_SECRETS

MOMENTS, APART_MS = 20, 1300


def with_other_secrets(match, viewer):
    inner = WITH_OTHER_SECRETS[match.setup.game.id](match.state.inner, viewer)
    return replace(match, play=replace(match.play, state=replace(match.state, inner=inner)))


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_no_secret_reaches_the_tv_or_another_phone(party, game):
    table = Table(party, game.id, phones=max(game.seats[0], 2))
    room, session, changed = table.room, table.room.session, 0
    room.autoplay(*table.seats)

    def suppose(match):
        session.match = match
        room.publish()
        table.show()

    for _ in range(MOMENTS):
        table.wait(APART_MS)
        if not (match := session.running):
            break
        for page, viewer in (table.tv, TABLE), (table.phones[0], table.seats[0]):
            posts = room.posts[table.audiences[page]]
            before = len(posts), page.inner_html("body")
            suppose(other := with_other_secrets(match, viewer))
            assert (len(posts), page.inner_html("body")) == before
            suppose(match)
            changed += other != match
    assert changed >= MOMENTS / 2
