"""What lasts as long as the web process, even if a kiosk's box is put together again."""

import logging
from collections import deque
from collections.abc import Callable

from buzzbox.core.capabilities import Invitation
from buzzbox.hardware.outputs.outputs import Writer
from buzzbox.web.link import Link
from buzzbox.web.pages import Pages
from buzzbox.web.party import Party
from buzzbox.web.protocol import Ask, FromBox, Invite, Watchers
from buzzbox_engines.events import Seat

log = logging.getLogger("buzzbox")


def secrets_in(invitation: Invitation) -> dict[str, str]:
    """What the web process must know of an invitation."""
    return {name: getattr(invitation, name) for name in ("pin", "code", "key", "join_url")}


class Web:
    def __init__(self, link: Link, invitation: Invitation, wired: list[Seat]) -> None:
        self.link, self.invitation = link, invitation
        self.party, self.pages = Party(wired, self._ask), Pages()
        self.writer = Writer()
        self.watchers = Watchers(host=0, box=0)
        self.lost = False
        self.choose_address: Callable[[str], None] = lambda address: None
        self.wake: Callable[[], None] = lambda: None  # the table, from any thread
        self._asks: deque[int] = deque()
        self._unsent: deque[FromBox] = deque()

    def invite(self, invitation: Invitation) -> None:
        """Takes on a new address or new secrets. Any thread may call it."""
        if invitation == self.invitation:
            return
        if invitation.address != self.invitation.address:
            log.warning("The pages are now at http://%s/", invitation.address)
        self.send_soon(Invite(**secrets_in(invitation)))  # before any page is told
        self.invitation = invitation
        self.wake()

    def send_soon(self, message: FromBox) -> None:
        self._unsent.append(message)
        self.writer.submit("notes", self._send)

    def _ask(self, number: int) -> None:
        self._asks.append(number)
        self.writer.submit("notes", self._send)

    def _send(self) -> None:
        messages = [self._unsent.popleft() for _ in range(len(self._unsent))]
        if asks := [self._asks.popleft() for _ in range(len(self._asks))]:
            messages.append(Ask(asks))
        self.link.send(messages)
