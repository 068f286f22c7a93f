"""Gives a box that is starting what it remembered."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from buzzbox.core.capabilities import Capabilities
from buzzbox.core.edges import Switch
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.session.commands import CommandError
from buzzbox.session.kiosk_settings import KioskSettings
from buzzbox.session.memory import (
    SETTINGS,
    HighScores,
    KeyHealth,
    Memory,
    SavedMatch,
    Score,
    Settings,
)
from buzzbox.session.players import Standing
from buzzbox.session.setup import Content, Setup
from buzzbox.storage.codec import as_json, from_json, skipped
from buzzbox.storage.history import PastGame, best_scores, latest_games, standing, steps_of
from buzzbox_engines.contract import Level
from buzzbox_engines.events import Act, Key, Seat
from buzzbox_engines.options import SetupError
from buzzbox_engines.play import AnyGame


def keep(db: sqlite3.Connection, name: str, value: object) -> None:
    db.execute("REPLACE INTO settings VALUES (?, ?)", (name, as_json(value)))


def kept(db: sqlite3.Connection, name: str, kind: Any, among: range | None = None) -> Any:
    """Returns the value that was kept under this name, or None if there is none of that kind."""
    for (text,) in db.execute("SELECT value FROM settings WHERE name = ?", (name,)):
        with suppress(ValueError):
            value = from_json(text, kind)
            if among is None or value in among:
                return value
        skipped(f"The setting {name!r}")
    return None


def recall(
    db: sqlite3.Connection, memory: Memory, games: Sequence[AnyGame], resume_on: Capabilities | None
) -> None:
    settings = {name: kept(db, name, int, values) for name, values in SETTINGS.items()}
    memory.settings = Settings(**{name: v for name, v in settings.items() if v is not None})
    memory.kiosk = _kiosk_settings(db)
    chosen = kept(db, "language", dict[str, str]) or {}
    memory.language = LANGUAGES.get(chosen.get(memory.box_language.code, ""), memory.box_language)
    unused = kept(db, "unused_keys", list[tuple[Seat, Key, int]]) or ()
    memory.wear = KeyHealth({Switch(seat, key): count for seat, key, count in unused})
    memory.night = kept(db, "night", dict[str, object] | None) if resume_on else None
    scores: dict[tuple[int, int], Score] = {}
    for game in games:
        scores |= best_scores(db, game.id, None) | best_scores(db, game.id, memory.today)
    memory.high_scores = HighScores(scores[place] for place in sorted(scores))
    for last in latest_games(db, 1):
        if resume_on and last.ending == "unfinished":
            memory.unfinished = saved_match(db, last, games, resume_on)


def _kiosk_settings(db: sqlite3.Connection) -> KioskSettings:
    settings: KioskSettings = kept(db, "kiosk", KioskSettings) or KioskSettings()
    try:
        settings.check()
    except CommandError:
        skipped("The setting 'kiosk'")
        return KioskSettings()
    return settings


def playable_setup(
    past: PastGame, games: Sequence[AnyGame], box: Capabilities, content: Content | None = None
) -> Setup | None:
    """Sets a past game up again, unless the box or the game has changed too much since."""
    options = {name: tuple(v) if isinstance(v, list) else v for name, v in past.options.items()}
    for game in games:
        if game.name == past.game and past.people:
            seats = tuple(past.people), tuple(past.bots)
            setup = Setup(game, options, *seats, Level(past.level), content)
            with suppress(SetupError):
                setup.start(box, past.seed)
                return setup
    return None


def saved_match(
    db: sqlite3.Connection,
    past: PastGame,
    games: Sequence[AnyGame],
    box: Capabilities,
    content: Content | None = None,
) -> SavedMatch | None:
    setup = playable_setup(past, games, box, content)
    if setup is None or past.rules != setup.game.version:
        return None
    steps = standing(steps_of(db, past.id))
    if not steps or any(fact.name == "end" for fact in steps[-1].facts):
        return None
    events = tuple(step.event for step in steps if step.event)
    if [event.at_us for event in events] != sorted(event.at_us for event in events):
        skipped(f"The replay of game {past.id}")
        return None
    seats = {*past.people, *(event.seat for event in events if isinstance(event, Act))}
    seats -= {*past.bots}
    if not seats <= {*box.viewers}:  # a phone came late, and nobody knows whose it was
        return None
    tally = kept(db, "tally", list[Standing]) or ()
    return SavedMatch(past.id, setup, past.seed, events, tally, box.guests & seats)
