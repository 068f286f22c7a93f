from collections import Counter
from collections.abc import Sequence
from typing import Any

from buzzbox_engines.events import Fact, Seat


def longest_runs(facts: Sequence[Fact]) -> dict[Seat, int]:
    """The most cards that each seat laid between two faults of its own."""
    runs, longest = Counter[Seat](), Counter[Seat]()
    pending = None  # a card counts once the next has been laid, or the game has ended
    for fact in facts:
        seat: Any = fact.fields.get("seat")
        if fact.name == "fault":
            runs[seat], pending = 0, None if pending == seat else pending
        elif fact.name in ("flip", "end"):
            if pending:
                runs[pending] += 1
                longest |= runs
            pending = seat
    return dict(longest)
