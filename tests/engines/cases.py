"""Lists every game under every preset and option."""

import pytest

from buzzbox.testing import playing
from buzzbox_engines.registry import GAMES

SHORTER = {"drill": {"length": 5}}  # or 40 seats would each have a whole lesson
HARDER = {"poli": {"simple": False, "set_aside": 24}}  # its first preset leaves most cards out
QUICKER = {"quiz": {"target": 2}}  # among 40 seats, nobody has five points for a long time
# Of an option with many words, these are the ones that lead to screens of their own.
SAMPLED = {"drill": {"focus": ("changing_direction", "multiples", "below_zero")}}
RIVALRY = {"drill": {"ranking": True}}  # where everyone would otherwise win together


def preset_variants(game):
    shorter = SHORTER.get(game.id, {})
    return [({**options, **shorter}, counts) for options, counts in playing.preset_variants(game)]


def first_preset(game):
    return preset_variants(game)[:1]


def other_variants(game):
    changes = SHORTER.get(game.id, {}) | HARDER.get(game.id, {}) | QUICKER.get(game.id, {})
    yield from preset_variants(game)[1:]
    yield from playing.option_variants(game, changes, SAMPLED.get(game.id, {}))


def cases(variants, marks=()):
    for game in GAMES:
        for options, seats in playing.playable(game, variants(game)):
            label = ",".join(f"{name}={value}" for name, value in options.items())
            name = f"{game.id}-{len(seats)}-{label}"
            yield pytest.param(game, options, seats, id=name, marks=marks)


CASE = ("game", "options", "seats")
every_game = pytest.mark.parametrize(CASE, list(cases(first_preset)))
_OTHERS = list(cases(other_variants, pytest.mark.sweep))
every_other_case = pytest.mark.parametrize(CASE, _OTHERS)
every_case = pytest.mark.parametrize(CASE, [*cases(first_preset), *_OTHERS])


def few_then_many(few, many):
    """Runs a test with `games=few` in `make test`, and with `games=many` in `make test-sweeps`."""
    return pytest.mark.parametrize("games", [few, pytest.param(many, marks=pytest.mark.sweep)])
