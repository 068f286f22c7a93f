"""Shows a virtual box's outputs on the page `/box`, and has that page's keys work its pins."""

from collections.abc import Callable
from functools import partial

from buzzbox.core.edges import Switch
from buzzbox.hardware.pipeline import Attachment
from buzzbox.hardware.virtual.box import VirtualBox
from buzzbox.i18n.languages import Language
from buzzbox.session.players import Player
from buzzbox.terminal.keyboard import PULSE_US
from buzzbox.web import protocol
from buzzbox.web.bridge import Bridge
from buzzbox.web.protocol import BoxPage, PinSent, Post
from buzzbox_engines.events import TABLE, Seat


class VirtualBoxPage(Attachment):
    """Publishes the box's outputs whenever they change, while the page is open."""

    def __init__(self, virtual: VirtualBox, bridge: Bridge) -> None:
        self._virtual, self._web = virtual, bridge.web
        self._told: BoxPage | None = None
        self._players: dict[Seat, Player] = {}
        self._moved_us: dict[Switch, int] = {}
        virtual.pipeline.attachments.append(self)
        bridge.on_pin = self._work_a_key
        for panel in virtual.panels.values():
            panel.on_change = partial(self._both, panel.on_change)

    def after_turn(self, now_us: int) -> None:
        if self._web.watchers.box:  # the session may be read on this thread alone
            players = self._virtual.pipeline.session.players
            self._players = {seat: players[seat] for seat in self._virtual.config.capabilities.keys}
        self._refresh()

    def _both(self, earlier: Callable[[], None]) -> None:
        earlier()
        self._refresh()

    def _work_a_key(self, sent: PinSent) -> None:
        """A touchpad's click may go down and up at once, which debounce would take for noise."""
        switch = Switch(sent.seat, sent.key)
        if (pin := self._virtual.config.key_pins.get(switch)) is not None:
            now_us = self._virtual.pipeline.clock()
            at_us = min(
                max(now_us, self._moved_us.get(switch, 0) + PULSE_US), now_us + 4 * PULSE_US
            )
            self._moved_us[switch] = at_us
            self._virtual.pins.schedule(pin, [(at_us, sent.down)])

    def _refresh(self) -> None:
        if self._web.watchers.box:
            self._web.writer.submit("box", self._publish, rank=2)

    def _publish(self) -> None:
        virtual, config = self._virtual, self._virtual.config
        piezo, language = config.table.piezo, virtual.pipeline.display.screens[TABLE].language
        page = BoxPage(
            lang=language.code,
            panels={_name(v): panel.picture.tobytes() for v, panel in virtual.panels.items()},
            lamps={_name(v): bool(virtual.pins.pin(p).state) for v, p in config.lamp_pins.items()},
            hertz=(piezo is not None and virtual.pins.pin(piezo).frequency) or 0,
            seats={str(seat): each.key_count for seat, each in config.seats()},
            players=[_on_keys(seat, player, language) for seat, player in self._players.items()],
        )
        if page != self._told:
            self._told = page
            self._web.link.send([Post.of("box", page)])


def _on_keys(seat: Seat, player: Player, language: Language) -> protocol.Player:
    name, (colour, shape, _) = language.spell(player.shown_name), player.look
    return protocol.Player(seat, name, colour, shape, "keys", player.joined, away=False, lamp=False)


def _name(viewer: Seat) -> str:
    return "table" if viewer == TABLE else str(viewer)
