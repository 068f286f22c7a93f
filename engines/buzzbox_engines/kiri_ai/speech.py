"""Announces the special cards that must be called, and who has been hit."""

from collections.abc import Sequence

from buzzbox_engines.events import Seat
from buzzbox_engines.kiri_ai.art import ICONS
from buzzbox_engines.kiri_ai.sight import Sight
from buzzbox_engines.seats import seat_name
from buzzbox_engines.speech import AFTER_A_STING_MS
from buzzbox_engines.views import Speech
from buzzbox_engines.words import say


def specials(sight: Sight) -> Speech | None:
    sentences = tuple(
        say("{who} announces {card}!", who=seat_name(seat), card=ICONS[seen.announced].text)
        for seat, seen in zip(sight.seats, sight.seen, strict=True)
        if seen.announced
    )
    return Speech(sentences, sight.turn) if sentences else None


def wounds(hurt: Sequence[Seat], clashes: int) -> Speech | None:
    if not hurt:
        return None
    words = say("Both are hit!") if hurt[1:] else say("{who} is hit!", who=seat_name(hurt[0]))
    return Speech((words,), clashes, AFTER_A_STING_MS)
