"""Questions that try a page: with a picture, and as long as a screen is meant to hold."""

from dataclasses import replace

from buzzbox_engines.questions import Question
from tests.packs import CITY, MOON, PLANET

_PROSE = "a traveller who crossed the mountains in winter wrote home about the weather there and "

FLAG = Question(
    "Whose flag is this?",
    ("Sweden",),
    ("Sweden", "Finland", "Norway", "Iceland"),
    media="4f220330695e.svg",  # a starter pack's, which every box serves
)
_LONG_CHOICES = tuple(f"{number}: {_PROSE * 2}"[:120] for number in range(1, 7))
LONGEST = Question(f"Why {_PROSE * 6}"[:499] + "?", _LONG_CHOICES[:1], _LONG_CHOICES)
DEPTH = Question("How many metres above the sea is the Dead Sea's shore?", ("-430.5",))

USUAL = (PLANET, FLAG, CITY, MOON)
TRYING = (
    replace(LONGEST, media=FLAG.media, round=f"Round {_PROSE * 2}"[:100], seconds=120),
    replace(CITY, text=LONGEST.text, answers=(_PROSE[:60],)),
    replace(DEPTH, media=FLAG.media, points=2),
    replace(PLANET, choices=PLANET.choices[:3]),
)
