from collections.abc import Sequence
from typing import Any

from buzzbox_engines.events import Fact, Seat


def best_times(facts: Sequence[Fact]) -> dict[Seat, int]:
    rounds: list[Any] = [fact.fields["reactions_us"] for fact in facts if fact.name == "round"]
    slowest_first = sorted((us, seat) for each in rounds for seat, us in each.items())[::-1]
    return {seat: time_us for time_us, seat in slowest_first}
