"""Gives a box that is starting what it remembered."""

import sqlite3
from collections import Counter
from dataclasses import fields, replace
from typing import Annotated, Any

from msgspec import Meta

from buzzbox.classroom.classes import Class, classes, pupils_of
from buzzbox.core.capabilities import Capabilities, Output
from buzzbox.core.edges import Switch
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.session.memory import LOUDEST, Memory, Settings, Unfinished
from buzzbox.session.scores import HighScores, Score, Tally
from buzzbox.session.setup import SchoolClass, Setup
from buzzbox.session.wear import Wear
from buzzbox.storage.codec import from_json, skipped
from buzzbox.storage.history import (
    PastGame,
    best_scores,
    game_numbered,
    latest_games,
    standing,
    steps_of,
)
from buzzbox_engines.contract import Level
from buzzbox_engines.events import Act, Key, Seat
from buzzbox_engines.options import SetupError
from buzzbox_engines.registry import GAMES, game_named

Hour = Annotated[int, Meta(ge=0, le=23)]
SETTINGS: dict[str, Any] = {
    "volume": Annotated[int, Meta(ge=0, le=LOUDEST)],
    "quiet_from": Hour,
    "quiet_until": Hour,
    "language": dict[str, str],
    "unused_keys": list[tuple[Seat, Key, int]],
    "last_lesson": tuple[int, int | None],
    "tally": list[tuple[Seat, int, int]],
}


def recall(db: sqlite3.Connection, memory: Memory, resume_on: Capabilities | None) -> None:
    kept = _settings(db)
    memory.settings = Settings(**{f.name: kept[f.name] for f in fields(Settings) if f.name in kept})
    chosen = kept.get("language", {}).get(memory.box_language.code)
    memory.language = LANGUAGES.get(chosen, memory.box_language)
    unused = kept.get("unused_keys", ())
    memory.wear = Wear({Switch(seat, key): games for seat, key, games in unused})
    scores: dict[tuple[int, int], Score] = {}
    for game in GAMES:
        scores |= best_scores(db, game.id, None) | best_scores(db, game.id, memory.today)
    memory.high_scores = HighScores(scores[place] for place in sorted(scores))
    last = next(iter(latest_games(db, 1)), None)
    lesson_id, class_id = kept.get("last_lesson", (0, None))
    if resume_on and (lesson := game_numbered(db, lesson_id)):
        school_class = class_id and SchoolClass(class_id, "", ())
        tablets = dict.fromkeys({*lesson.people} - resume_on.keys.keys(), len(Key))  # may come back
        screens = {Output("screen", seat) for seat in tablets}
        with_tablets = replace(
            resume_on, keys={**resume_on.keys, **tablets}, outputs=resume_on.outputs | screens
        )
        setup = _playable(lesson, with_tablets)
        memory.last_lesson = setup and replace(setup, school_class=school_class)
        memory.lesson_was_last = lesson == last
    # A lesson is not taken up: the children have moved on, and their answers are saved.
    if (
        resume_on
        and last
        and last.ending == "unfinished"
        and not (class_id and last.id == lesson_id)
    ):
        memory.unfinished = _unfinished(db, last, resume_on, kept.get("tally", ()))


def _settings(db: sqlite3.Connection) -> dict[str, Any]:
    kept = {}
    for name, value in db.execute("SELECT name, value FROM settings"):
        try:
            kept[name] = from_json(value, SETTINGS.get(name, Any))
        except ValueError:
            skipped(f"The setting {name!r}")
    return kept


def school_classes(db: sqlite3.Connection) -> tuple[SchoolClass, ...]:
    return tuple(with_its_pupils(db, each) for each in classes(db))


def with_its_pupils(db: sqlite3.Connection, group: Class) -> SchoolClass:
    return SchoolClass(*group, pupils_of(db, group.id))


def _playable(past: PastGame, capabilities: Capabilities) -> Setup | None:
    """The box, or the game, may have changed since."""
    options = {name: tuple(v) if isinstance(v, list) else v for name, v in past.options.items()}
    if not past.people or not set(past.people) <= capabilities.keys.keys():
        return None
    try:
        seats = (tuple(past.people), tuple(past.bots))
        setup = Setup(game_named(past.game), options, *seats, Level(past.level))
        setup.start(capabilities, past.seed)
    except SetupError:
        return None
    return setup


def _unfinished(
    db: sqlite3.Connection, past: PastGame, capabilities: Capabilities, standings: Any
) -> Unfinished | None:
    setup = _playable(past, capabilities)
    if setup is None or past.rules != setup.game.version:
        return None
    if not (steps := standing(steps_of(db, past.id))):
        return None
    times_us = [step.event.at_us for step in steps if step.event]
    if times_us != sorted(times_us):
        skipped(f"The replay of game {past.id}")
        return None
    if any(fact.name == "end" for fact in steps[-1].facts):
        return None
    seats = {step.event.seat for step in steps if isinstance(step.event, Act)}
    if not seats <= {*capabilities.viewers, *past.bots}:  # a phone came late
        return None
    played = Counter({seat: games for seat, _, games in standings})
    won = Counter({seat: wins for seat, wins, _ in standings})
    events = tuple(step.event for step in steps if step.event)
    return Unfinished(past.id, setup, past.seed, events, Tally(played, won))
