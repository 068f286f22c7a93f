import math
from collections import Counter

import pytest

from buzzbox_engines.chance import Dice


def test_the_generator_is_splitmix64():
    dice = Dice(1234567)
    published = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [dice.word() for _ in published] == published


def test_every_shuffle_is_equally_likely():
    dice = Dice(1)
    seen = Counter(dice.shuffled("abc") for _ in range(6000))
    assert len(seen) == 6
    assert all(880 < count < 1120 for count in seen.values())


@pytest.mark.parametrize("means", [0.25, 1, 3])
def test_exponential_times_have_an_exponential_tail(means):
    dice = Dice(2)
    longer = sum(dice.exponential(1000) > means * 1000 for _ in range(20_000))
    assert longer / 20_000 == pytest.approx(math.exp(-means), abs=0.01)
