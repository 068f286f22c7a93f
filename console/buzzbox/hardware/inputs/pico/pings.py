"""When to ping a board, and which ping an answer belongs to."""

from buzzbox_engines.events import MS

USUAL_GAP_US = 190 * MS  # just under two heartbeats, so an idle box needs no timer for it
LONGEST_GAP_US = 240 * MS  # the board wants four a second
SHORTEST_GAP_US = 1 * MS
PATIENCE_US = 20 * MS  # after this, a ping or its answer may have been dropped
REMEMBERED = 32
TOKENS = 0xFFFF


class Pings:
    def __init__(self, now_us: int) -> None:
        self.answered = 0
        self.quickest_us: int | None = None
        self._token = 0
        self._last_us = now_us - LONGEST_GAP_US
        self._unanswered: dict[int, int] = {}  # when each token was sent

    def due_us(self, *, hurried: bool) -> int:
        """In a hurry there is still only one at a time, so a slow board is not flooded."""
        if not hurried:
            return self._last_us + LONGEST_GAP_US
        return self._last_us + (PATIENCE_US if self._token in self._unanswered else SHORTEST_GAP_US)

    def take(self, now_us: int, *, hurried: bool) -> int | None:
        """The token of a ping to send now, if it is time for one."""
        if now_us < min(self.due_us(hurried=hurried), self._last_us + USUAL_GAP_US):
            return None
        self._token, self._last_us = self._token % TOKENS + 1, now_us
        self._unanswered[self._token] = now_us
        if len(self._unanswered) > REMEMBERED:
            del self._unanswered[next(iter(self._unanswered))]
        return self._token

    def answer(self, token: int, heard_us: int) -> int | None:
        """When the ping with this token was sent, if we know."""
        if (sent_us := self._unanswered.pop(token, None)) is not None:
            self.answered += 1
            if self.quickest_us is None or heard_us - sent_us < self.quickest_us:
                self.quickest_us = heard_us - sent_us
        return sent_us
