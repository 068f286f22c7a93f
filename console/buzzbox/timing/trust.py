"""Counts the races that each part of the box has spoilt, and benches one that keeps doing it."""

from collections import Counter

from buzzbox.timing.lane import Trouble
from buzzbox_engines.events import SECOND
from buzzbox_engines.words import Message

STRIKES = 2
FORGIVEN_AFTER_US = 10 * SECOND


class Trust:
    def __init__(self) -> None:
        self._strikes: Counter[Message] = Counter()
        self.benched: dict[Message, int] = {}  # each with the time of its latest trouble

    def blame(self, trouble: Trouble, *, spoilt_a_race: bool) -> None:
        self._strikes[trouble.part] += spoilt_a_race
        if trouble.part in self.benched or self._strikes[trouble.part] >= STRIKES:
            self.benched[trouble.part] = trouble.at_us

    def race_stood(self) -> None:
        self._strikes.clear()

    def forgive_if_quiet(self, part: Message, now_us: int) -> None:
        if now_us - self.benched.get(part, now_us) >= FORGIVEN_AFTER_US:
            self.forgive(part)

    def forgive(self, part: Message) -> None:
        self.benched.pop(part, None)
        del self._strikes[part]

    def start_afresh(self) -> None:
        self._strikes.clear()
        self.benched.clear()
