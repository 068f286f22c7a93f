"""Starts the web process, and holds what the box must keep for as long as that runs."""

import logging
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from buzzbox.core.capabilities import Invitation
from buzzbox.hardware.loop import monotonic_us
from buzzbox.hardware.outputs.outputs import Writer
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.packs.store import Pack
from buzzbox.plugins.scenes import static_folder
from buzzbox.session.saved_table import SavedPhone
from buzzbox.sound.voice import Voice
from buzzbox.web.invitation import Inviter
from buzzbox.web.link import Link, listening_socket
from buzzbox.web.pages import Pages
from buzzbox.web.phones import Phones
from buzzbox.web.protocol import Ask, Drop, Followers, FromBox, Invite, Refusal, Start, Watchers
from buzzbox_engines.events import Seat
from buzzbox_engines.play import AnyGame, with_variants

log = logging.getLogger("buzzbox")


def secrets_in(invitation: Invitation) -> dict[str, str]:
    """Returns what the web process must know of an invitation."""
    return {name: getattr(invitation, name) for name in ("pin", "code", "key", "join_url", "token")}


def scene_folders(games: Sequence[AnyGame]) -> dict[str, str]:
    scenes = {game.id: game.scene for game in with_variants(games)}
    return {name: str(static_folder(scene)) for name, scene in scenes.items() if scene}


class Web:
    """Holds the link, the invitation and the phones, even while a kiosk is put together again."""

    def __init__(self, link: Link, invitation: Invitation, wired: list[Seat]) -> None:
        self.link, self.invitation = link, invitation
        self.phones, self.pages = Phones(wired, self._ask), Pages()
        self.writer = Writer()
        self.watchers = Watchers(host=0, box=0)
        self.followers = Followers(events=0, overlay=0)
        self.page_has_the_sound = False
        self.tvs_open = 0  # only a kiosk is told
        self.voiceless: frozenset[str] = frozenset()  # the languages that the box cannot speak
        self.lost = False
        self.choose_address: Callable[[str], None] = lambda address: None
        self.packs: Callable[[], Sequence[Pack]] = tuple  # that a kiosk may be given
        self.wake: Callable[[], None] = lambda: None  # the table, from any thread
        self._asks: deque[int] = deque()
        self._unsent: deque[FromBox] = deque()

    def invite(self, invitation: Invitation) -> None:
        """Takes on a new address or new secrets. Any thread may call it."""
        if invitation == self.invitation:
            return
        if invitation.address != self.invitation.address:
            log.warning("The pages are now at http://%s/", invitation.address)
        if invitation.key != self.invitation.key:  # after a reset, no token outlasts a restart
            self.phones.fingerprints.clear()
        self.send_soon(Invite(**secrets_in(invitation)))  # before any page is told
        self.invitation = invitation
        self.wake()

    def send_soon(self, message: FromBox) -> None:
        self._unsent.append(message)
        self.writer.submit("notes", self._send)

    def refuse(self, number: int, why: Refusal) -> None:
        """Takes a phone's token back."""
        self.send_soon(Drop(number, why))

    def _ask(self, number: int) -> None:
        self._asks.append(number)
        self.writer.submit("notes", self._send)

    def _send(self) -> None:
        messages = [self._unsent.popleft() for _ in range(len(self._unsent))]
        if asks := [self._asks.popleft() for _ in range(len(self._asks))]:
            messages.append(Ask(asks))
        self.link.send(messages)


@contextmanager
def serving(
    address: str,
    port: int,
    folder: Path,
    wired: list[Seat],
    lang: str,
    games: Sequence[AnyGame],
    *,
    virtual: bool,
    kiosk: bool = False,
    box: Path | None = None,
    saved: Mapping[Seat, SavedPhone],
    party: bool = False,
    ticket: str = "",
) -> Iterator[Web]:
    """Runs the web process meanwhile. Raises `InputError` if it cannot listen there."""
    listener = listening_socket(address, port)
    inviter = Inviter(folder, *listener.getsockname()[:2])
    invitation = inviter.invitation()
    data, scenes = str(folder.absolute()), scene_folders(games)
    known_by: dict[int, str] = {seat: phone.fingerprint for seat, phone in saved.items()}
    start = Start(
        **secrets_in(invitation),
        data=data,
        virtual=virtual,
        lang=lang,
        scenes=scenes,
        plugins=[game.id for game in games if game.plugin_file and game.scene],
        kiosk=kiosk,
        box=str(box.absolute()) if box else "",
        phones=known_by,
        party=party,
        ticket=ticket,
    )
    with closing(Link(listener, start)) as link:
        link.wait_until_ready()
        web = Web(link, invitation, wired)
        web.phones.restore(saved, monotonic_us())
        web.choose_address = inviter.choose
        with closing(Voice(folder)) as voice:
            web.voiceless = frozenset(code for code in LANGUAGES if not voice.speaks(code))
        with inviter.following(web.invite):
            yield web
