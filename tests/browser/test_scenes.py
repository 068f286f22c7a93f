"""What holds for every game's scene, from the lobby to the podium."""

import pytest

from buzzbox.i18n.languages import ENGLISH, LANGUAGES
from buzzbox_engines.registry import GAMES
from tests.browser.checks import barriers, flaws_in, sizes_for
from tests.browser.nights import scene_of
from tests.browser.party import PHONE, SMALL_TV
from tests.browser.tours import AWKWARD, tour, unlike

MOST_AUDITS = 3
CROWD, SMALLEST_IN_A_CROWD = 12, 0.5
SHORT = {"quiz": {"target": 2}, "drill": {"each": 2}}

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)


@every_game
@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_nothing_is_cut_off_overlapping_or_too_small(party, game, language):
    """English has the most players that the game takes, and all have awkward names."""
    seats = game.seats[-1] if language == ENGLISH else None
    pages = tour(game.id, language, seats, AWKWARD, **SHORT.get(game.id, {}))
    smallest = {"on_the_tv": SMALLEST_IN_A_CROWD} if (seats or 0) > CROWD else {}
    assert pages["/"][-1]["screen"]["scene"]["name"] == "results"
    assert flaws_in(party, pages, sizes_for(language, GAMES.index(game)), **smallest) == []


@every_game
@pytest.mark.xdist_group("tours")
def test_axe_finds_nothing_serious(party, game):
    for path, size in ("/", SMALL_TV), ("/seat", PHONE):
        puppet, found = party.puppet(path, size, reduced_motion="reduce"), set()
        news = [message for _, message in unlike(tour(game.id)[path])]
        own = [each for each in news if scene_of(each)["name"] == f"games/{game.id}"]
        assert own
        for message in own[:: -(len(own) // MOST_AUDITS + 1)]:
            puppet.show(message)
            found.update(barriers(puppet.page))
        assert found == set()
