"""Events and facts as the journal's JSON."""

import json
from collections.abc import Iterable

from buzzbox_engines.events import Act, Action, Event, Fact, Shown, Tick, Void
from buzzbox_engines.words import plain


def as_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def event_text(event: Event) -> str:
    match event:
        case Act(at_us, seat, action, band_us):
            return as_json(["act", at_us, seat, *action, band_us])
        case Shown(at_us, cue):
            return as_json(["shown", at_us, cue])
        case Void(at_us, reason):
            return as_json(["void", at_us, str(reason)])
    return as_json(["tick", event.at_us])


def read_event(text: str) -> Event:
    match json.loads(text):
        case ["act", at_us, seat, name, value, band_us]:
            return Act(at_us, seat, Action(name, value), band_us)
        case ["shown", at_us, cue]:
            return Shown(at_us, cue)
        case ["void", at_us, reason]:
            return Void(at_us, plain(reason))
        case ["tick", at_us]:
            return Tick(at_us)
    raise ValueError(f"not an event: {text[:40]}")


def facts_text(facts: Iterable[Fact]) -> str:
    return as_json([[fact.at_us, fact.name, dict(fact.fields)] for fact in facts])


def read_facts(text: str) -> tuple[Fact, ...]:
    return tuple(Fact(name, fields, at_us) for at_us, name, fields in json.loads(text))
