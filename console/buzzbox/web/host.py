"""What the host's page may ask for. The web process has checked the PIN, and each field's type."""

from __future__ import annotations

from typing import TYPE_CHECKING

from buzzbox.core.menus import MOVES, PICK, id_of
from buzzbox.session.dates import LocalTime
from buzzbox.session.table import PAUSE
from buzzbox.web import protocol
from buzzbox_engines.events import HOST, Action
from buzzbox_engines.registry import GAMES

if TYPE_CHECKING:
    from buzzbox.web.bridge import Bridge


def obey_the_host(bridge: Bridge, command: protocol.FromHost, now_us: int) -> None:
    evening, party = bridge.evening, bridge.web.party
    actions: list[Action] = []
    match command:
        case protocol.Pick(item):
            actions = [Action(PICK, item)]
        case protocol.Do(item):
            actions = [each for each in _on_offer(bridge) if id_of(each) == item][:1]
        case protocol.Pause():
            actions = [PAUSE]
        case protocol.Lesson() if bridge.can_teach:
            actions = _lesson(command)
        case protocol.Rename(seat, name) if seat in evening.lobby.capabilities.keys:
            party.name(seat, name)
        case protocol.Move(seat, to) if evening.match is None and party.swap(seat, to, now_us):
            evening.memory.tally.swap(seat, to)
        case protocol.Remove(seat) if (number := party.phone_at(seat)) is not None:
            party.remove(number)
            bridge.web.send_soon(protocol.Drop(number, "removed"))
        case protocol.Remove(seat) if seat in evening.lobby.people:
            bridge.tell(seat, Action("leave"), now_us)
        case protocol.Address(address) if address in bridge.web.invitation.addresses:
            bridge.web.choose_address(address)
        case protocol.Date(year, month, day, hour, minute):
            evening.memory.calendar.set(LocalTime(year, month, day, hour, minute))
        case protocol.Off():
            evening.switched_off = True
    for action in actions:
        bridge.tell(HOST, action, now_us)


def _on_offer(bridge: Bridge) -> list[Action]:
    keys, match = bridge.pipeline.display.screens[HOST].keys, bridge.evening.match
    items = match.state.view(HOST).pause_items if match else ()
    bound = [key.action for key in keys if key.action.name not in MOVES]
    return bound + [action for item in items for action in item.actions]


def _lesson(command: protocol.Lesson) -> list[Action]:
    """As the host would with a key, from wherever the box is."""
    game, preset = command.game, command.preset
    if (game, preset) not in ((g.id, p.id) for g in GAMES if g.takes_a_class for p in g.presets):
        return []
    choices = (("preset", preset), ("lesson", command.class_id or ""))
    return [PAUSE, Action("lobby"), *(Action(name, f"{game}/{what}") for name, what in choices)]
