"""Announces the special cards that must be called, who has been hit, and why a blow missed."""

from collections.abc import Sequence

from buzzbox_engines.events import Seat
from buzzbox_engines.kiri_ai.art import ICONS
from buzzbox_engines.kiri_ai.sight import Sight
from buzzbox_engines.seats import seat_name
from buzzbox_engines.speech import AFTER_A_STING_MS
from buzzbox_engines.views import Speech
from buzzbox_engines.words import Message, say


def specials(sight: Sight) -> Speech | None:
    sentences = tuple(
        say("{who} announces {card}!", who=seat_name(seat), card=ICONS[seen.announced].text)
        for seat, seen in zip(sight.seats, sight.seen, strict=True)
        if seen.announced
    )
    return Speech(sentences, sight.turn) if sentences else None


def blows(
    hurt: Sequence[Seat], misses: Sequence[tuple[Seat, Message]], clashes: int
) -> Speech | None:
    """Says who was hit, or if nobody was, why each blow missed."""
    if hurt[1:]:
        words = [say("Both are hit!")]
    elif hurt:
        words = [say("{who} is hit!", who=seat_name(hurt[0]))]
    elif misses[1:] and misses[0][1] == misses[1][1]:
        words = [say("Both miss: {why}", why=misses[0][1])]
    else:
        words = [say("{who} misses: {why}", who=seat_name(seat), why=why) for seat, why in misses]
    return Speech(tuple(words), clashes, AFTER_A_STING_MS) if words else None
