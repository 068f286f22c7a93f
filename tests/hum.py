"""The edges that a long cable gives when it lies beside a mains lead."""

import random

import pytest

from buzzbox_engines.events import MS, SECOND
from tests.sweeps import one_in


def hum_us(from_us, for_us, hertz=50, width_us=4 * MS, wander_us=0, ragged=False):
    """The stamps at which the line closes and opens, in turn."""
    dice, stamps_us = random.Random(width_us), []
    for cycle in range(for_us * hertz // SECOND):
        start_us = from_us + cycle * SECOND // hertz
        for at_us in (start_us, start_us + width_us):
            at_us += dice.randint(-wander_us, wander_us)
            flickers_us = dice.sample(range(-300, 300), 4) if ragged else ()
            stamps_us += [at_us, *(at_us + after_us for after_us in flickers_us)]
    return sorted(stamps_us)


def _kinds():
    for hertz in (50, 60, 100, 120):
        half_us = SECOND // hertz // 2
        for width_us in (100, 3 * MS, 4 * MS, half_us):
            yield {"hertz": hertz, "width_us": width_us}
        for width_us in (3 * MS, half_us):
            yield {"hertz": hertz, "width_us": width_us, "wander_us": 700, "ragged": True}


def _named(hum):
    return "-".join(map(str, hum.values()))


every_hum = pytest.mark.parametrize("hum", list(_kinds()), ids=_named)
some_hums = pytest.mark.parametrize("hum", one_in(5, _kinds()), ids=_named)
