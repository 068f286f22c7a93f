"""What holds for every game's scene, from the lobby to the podium."""

import pytest

from buzzbox.i18n.languages import ENGLISH, LANGUAGES
from buzzbox_engines.registry import GAMES
from tests.browser.checks import barriers, flaws_in
from tests.browser.party import PHONE, SMALL_TV
from tests.browser.tours import AWKWARD, tour, unlike

MOST_AUDITS = 6
CROWD, SMALLEST_IN_A_CROWD = 12, 0.5
WITH_A_CROWD = {"quiz": {"target": 2}, "drill": {"each": 2}}

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)


@every_game
@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_nothing_is_cut_off_overlapping_or_too_small(party, game, language):
    """English has the most players that the game takes, and all have awkward names."""
    seats = game.seats[-1] if language == ENGLISH else None
    short = WITH_A_CROWD.get(game.id, {}) if seats else {}
    pages = tour(game.id, language, seats, AWKWARD, **short)
    smallest = {"on_the_tv": SMALLEST_IN_A_CROWD} if (seats or 0) > CROWD else {}
    assert pages["/"][-1]["screen"]["scene"]["name"] == "results"
    assert flaws_in(party, pages, **smallest) == []


@every_game
def test_axe_finds_nothing_serious(party, game):
    for path, size in ("/", SMALL_TV), ("/seat", PHONE):
        puppet, found = party.puppet(path, size, reduced_motion="reduce"), set()
        messages = [m for _, m in unlike(tour(game.id)[path]) if m["game"]]
        for message in messages[:: -(len(messages) // MOST_AUDITS + 1)]:
            puppet.show(message)
            found.update(barriers(puppet.page))
        assert found == set()
