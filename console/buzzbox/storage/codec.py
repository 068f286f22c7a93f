"""Events and facts as the journal's JSON, and the checks on whatever JSON is read back."""

import json
import logging
from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec

from buzzbox_engines.events import Act, Action, Event, Fact, Seat, Shown, Tick, Void
from buzzbox_engines.words import Message

T = TypeVar("T")

log = logging.getLogger("buzzbox")


def skipped(record: str) -> None:
    """Says that one record could not be read. Readers call it on a `ValueError`, and go on."""
    log.warning("%s is damaged, and was skipped. The rest is kept.", record)


def as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def from_json(text: str, kind: type[T]) -> T:
    """Raises `ValueError` unless it is JSON of that type."""
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, TypeError) as error:
        raise ValueError(error) from None


def event_text(event: Event) -> str:
    match event:
        case Act(at_us, seat, action, band_us, 0):
            return as_json(["act", at_us, seat, *action, band_us])
        case Act(at_us, seat, action, band_us, late_us):
            return as_json(["act", at_us, seat, *action, band_us, late_us])
        case Shown(at_us, cue):
            return as_json(["shown", at_us, cue])
        case Void(at_us, reason):
            return as_json(["void", at_us, _stored(reason)])  # as a template, for any language
    return as_json(["tick", event.at_us])


def read_event(text: str) -> Event:
    match from_json(text, list):
        case ["act", int(at_us), int(seat), str(name), int() | str() as value, int(band_us), *late]:
            late_us = late[0] if late and isinstance(late[0], int) else 0
            return Act(at_us, Seat(seat), Action(name, value), band_us, late_us)
        case ["shown", int(at_us), int(cue)]:
            return Shown(at_us, cue)
        case ["void", int(at_us), reason]:
            return Void(at_us, _read_reason(reason))
        case ["tick", int(at_us)]:
            return Tick(at_us)
    raise ValueError(f"not an event: {text[:40]}")


def facts_text(facts: Iterable[Fact]) -> str:
    return as_json([[fact.at_us, fact.name, dict(fact.fields)] for fact in facts])


def read_facts(text: str) -> tuple[Fact, ...]:
    facts = from_json(text, list[tuple[int, str, dict[str, Any]]])
    return tuple(Fact(name, fields, at_us) for at_us, name, fields in facts)


def _stored(message: Message) -> list[object]:
    args = [(name, _stored(arg) if isinstance(arg, Message) else arg) for name, arg in message.args]
    return [message.template, args]


def _read_reason(stored: Any) -> Message:
    if isinstance(stored, str):  # before format 3: English, which may still be a known template
        return Message(stored.replace("{", "{{").replace("}", "}}"))
    try:
        str(reason := _read_message(stored))
    except (AttributeError, LookupError, TypeError) as error:
        raise ValueError(error) from None
    return reason


def _read_message(stored: Any) -> Message:
    template, args = stored
    return Message(
        template,
        tuple((name, _read_message(arg) if isinstance(arg, list) else arg) for name, arg in args),
    )
