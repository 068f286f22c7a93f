"""What lasts as long as the web process, even if a kiosk's box is put together again."""

from collections import deque

from buzzbox.fittings import Invitation
from buzzbox.outputs.writer import Writer
from buzzbox.web.link import Link, Note
from buzzbox.web.pages import Pages
from buzzbox.web.party import Party
from buzzbox_engines.events import Seat


class Web:
    def __init__(self, link: Link, invitation: Invitation, wired: list[Seat]) -> None:
        self.link, self.invitation = link, invitation
        self.party, self.pages = Party(wired, self._ask), Pages(invitation)
        self.writer = Writer()
        self.watchers = {"host": 0, "box": 0}
        self.lost = False
        self._asks: deque[int] = deque()
        self._notes: deque[Note] = deque()

    def send_soon(self, note: Note) -> None:
        self._notes.append(note)
        self.writer.submit("notes", self._send)

    def _ask(self, number: int) -> None:
        self._asks.append(number)
        self.writer.submit("notes", self._send)

    def _send(self) -> None:
        notes = [self._notes.popleft() for _ in range(len(self._notes))]
        asks = [self._asks.popleft() for _ in range(len(self._asks))]
        self.link.send(notes + [{"type": "ask", "phones": asks}] * bool(asks))
