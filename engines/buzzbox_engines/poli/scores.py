from collections.abc import Sequence
from typing import Any

from buzzbox_engines.events import Fact, Seat


def points(facts: Sequence[Fact]) -> dict[Seat, int]:
    start: Any = facts[0].fields
    end: Any = facts[-1].fields
    return dict(zip(start["seats"], end["scores"], strict=True))
