"""Rates: of messages, and of wrong guesses."""

import hmac
import math
import unicodedata
from collections.abc import Callable
from typing import Literal

from buzzbox.web.server.limits import Rate
from buzzbox_engines.events import SECOND

Clock = Callable[[], int]  # microseconds, on the monotonic clock
Problem = Literal["wrong", "wait"]


class Allowance:
    """A token bucket, held as the time at which it will be full again."""

    def __init__(self, rate: Rate) -> None:
        self._cost_us = round(SECOND / rate.per_s)
        self._credit_us = (rate.burst - 1) * self._cost_us
        self.full_at_us = 0

    def wait_s(self, now_us: int) -> int:
        return max(0, math.ceil((self.full_at_us - self._credit_us - now_us) / SECOND))

    def take(self, now_us: int) -> bool:
        if self.full_at_us - self._credit_us > now_us:
            return False
        self.full_at_us = max(self.full_at_us, now_us) + self._cost_us
        return True


class Secret:
    """The PIN or the join code. Only wrong guesses are counted."""

    def __init__(self, secret: str, each: Rate, overall: Rate, clock: Clock) -> None:
        self.secret, self._each, self._clock = secret, each, clock
        self._overall = Allowance(overall)
        self.guessers: dict[str, Allowance] = {}

    def wait_s(self, address: str) -> int:
        now_us, own = self._clock(), self.guessers.get(address)
        return max(self._overall.wait_s(now_us), own.wait_s(now_us) if own else 0)

    def problem_with(self, guess: str, address: str) -> Problem | None:
        """It never awaits, so guesses made in parallel are still counted one by one."""
        if self.wait_s(address):
            return "wait"  # even if it is right, or waiting would not slow the search
        if hmac.compare_digest(_as_meant(guess).encode(errors="replace"), self.secret.encode()):
            return None
        now_us = self._clock()
        # Only a counted guess adds an address, so the overall rate bounds their number.
        self.guessers = {a: own for a, own in self.guessers.items() if own.full_at_us > now_us}
        self.guessers.setdefault(address, Allowance(self._each)).take(now_us)
        self._overall.take(now_us)
        return "wrong"


def _as_meant(typed: str) -> str:
    """A Persian keyboard has digits of its own, and a Japanese one makes everything full-width."""
    letters = "".join(unicodedata.normalize("NFKC", typed).split())
    return "".join(str(unicodedata.decimal(letter, letter)) for letter in letters)
