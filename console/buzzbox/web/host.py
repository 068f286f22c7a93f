"""What the host's page may ask for. The web process has checked the PIN, and each field's type."""

from __future__ import annotations

from typing import TYPE_CHECKING

from buzzbox.core.menus import MOVES, PICK, id_of
from buzzbox.session.dates import LocalTime
from buzzbox.session.table import PAUSE
from buzzbox.web.link import Note
from buzzbox_engines.events import HOST, Action, Seat
from buzzbox_engines.registry import GAMES

if TYPE_CHECKING:
    from buzzbox.web.bridge import Bridge


def obey_the_host(bridge: Bridge, command: Note, now_us: int) -> None:
    evening, party, seat = bridge.evening, bridge.web.party, Seat(command.get("seat", 0))
    actions: list[Action] = []
    match command["type"]:
        case "pick":
            actions = [Action(PICK, command["id"])]
        case "do":
            actions = [each for each in _on_offer(bridge) if id_of(each) == command["id"]][:1]
        case "pause":
            actions = [PAUSE]
        case "lesson" if bridge.can_teach:
            actions = _lesson(command)
        case "rename" if seat in evening.lobby.capabilities.keys:
            party.name(seat, command["name"])
        case "move" if evening.match is None and party.swap(seat, command["to"], now_us):
            evening.memory.tally.swap(seat, command["to"])
        case "remove" if (number := party.phone_at(seat)) is not None:
            party.remove(number)
            bridge.web.send_soon({"type": "drop", "phone": number, "why": "removed"})
        case "remove" if seat in evening.lobby.people:
            bridge.tell(seat, Action("leave"), now_us)
        case "address" if command["address"] in bridge.web.invitation.addresses:
            bridge.web.choose_address(command["address"])
        case "date":
            evening.memory.calendar.set(LocalTime(*(command[part] for part in LocalTime._fields)))
        case "off":
            evening.switched_off = True
    for action in actions:
        bridge.tell(HOST, action, now_us)


def _on_offer(bridge: Bridge) -> list[Action]:
    keys, match = bridge.pipeline.display.screens[HOST].keys, bridge.evening.match
    items = match.state.view(HOST).pause_items if match else ()
    bound = [key.action for key in keys if key.action.name not in MOVES]
    return bound + [action for item in items for action in item.actions]


def _lesson(command: Note) -> list[Action]:
    """As the host would with a key, from wherever the box is."""
    game, preset = command["game"], command["preset"]
    if (game, preset) not in ((g.id, p.id) for g in GAMES if g.takes_a_class for p in g.presets):
        return []
    choices = (("preset", preset), ("lesson", command.get("class_id") or ""))
    return [PAUSE, Action("lobby"), *(Action(name, f"{game}/{what}") for name, what in choices)]
