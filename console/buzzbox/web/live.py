"""Passes the live events to the web process, and keeps the overlay's scoreboard up to date."""

from collections import deque
from collections.abc import Sequence
from functools import partial

import msgspec

from buzzbox.live.commentator import Commentator
from buzzbox.live.events import LiveEvent
from buzzbox.live.feed import Listener
from buzzbox.live.outbox import MOST_WAITING
from buzzbox.session.memory import Memory
from buzzbox.web import protocol
from buzzbox.web.web import Web
from buzzbox_engines.events import Seat
from buzzbox_engines.highlights import FEWEST_IS_BEST

MOST_ROWS = 8


class WebListener(Listener):
    """Listens on behalf of the public WebSocket and the overlay, while either is open."""

    def __init__(self, web: Web, memory: Memory) -> None:
        self._web, self._memory = web, memory
        self._waiting: deque[LiveEvent] = deque(maxlen=MOST_WAITING)

    @property
    def wants_events(self) -> bool:
        return self._web.followers.events > 0

    @property
    def wants_to_see(self) -> bool:
        return self._web.followers.overlay > 0

    def hear(self, events: Sequence[LiveEvent]) -> None:
        self._waiting += events
        self._web.writer.submit("events", self._send_events)

    def see(self, game: Commentator | None) -> None:
        page = protocol.OverlayPage(self._memory.language.code, None, "points", [], 0)
        if game:
            page = protocol.OverlayPage(page.lang, game.title, game.shown.unit, *_rows(game))
        post = partial(self._web.link.send, [protocol.Post.of("overlay", page)])
        self._web.writer.submit("overlay", post, rank=2)

    def _send_events(self) -> None:
        events = [self._waiting.popleft() for _ in range(len(self._waiting))]
        self._web.link.send(protocol.Live(msgspec.Raw(msgspec.json.encode(e))) for e in events)


def _rows(game: Commentator) -> tuple[list[protocol.OverlayRow], int]:
    """Lists the best few, with a team as one, and says how many more there are."""
    shown, match = game.shown, game.match
    playing = [seat for seat in match.state.seats if seat != match.setup.host]
    sides: dict[str, list[Seat | str]] = {}
    for who in shown.scores or playing:
        team = None if isinstance(who, str) else shown.teams.get(who)
        sides.setdefault(f"team {team}" if team else str(who), []).append(who)
    sign = 1 if shown.unit in FEWEST_IS_BEST else -1
    best_first = sorted(sides, key=lambda side: sign * shown.scores.get(sides[side][0], 0))
    marks: dict[Seat | str, protocol.OverlayMark] = dict.fromkeys(shown.buzzes, "buzzed")
    if game.winners is not None:
        marks = dict.fromkeys(game.winners, "won")
    elif shown.decision:
        marks |= dict.fromkeys(shown.decision.losers, "wrong")
        marks |= dict.fromkeys(shown.decision.winners, "right")

    def row(side: str) -> protocol.OverlayRow:
        members = sides[side]
        first, score = game.player(members[0]), shown.scores.get(members[0])
        mark = next((marks[who] for who in members if who in marks), None)
        name = first.team or first.name
        return protocol.OverlayRow(side, name, first.colour, first.shape, score, mark)

    return [row(side) for side in best_first[:MOST_ROWS]], max(len(sides) - MOST_ROWS, 0)
