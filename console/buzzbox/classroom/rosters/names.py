"""Tidies one name."""

import re

from buzzbox.classroom.rosters.vocabulary import is_a
from buzzbox.i18n.text import tidy

_SUFFIX = re.compile(r"(jr|sr|jnr|snr|ii|iii|iv)\.?", re.IGNORECASE)
_BULLET = re.compile(r"(\d{1,4}([.)](?!\d)| (?=[^\W\d]))|[-*\u2013] |[•·◦▪]) ?(?=\S)")


def cell_text(cell: str) -> str:
    """Without the guards that exports put round text to stop Excel calculating it."""
    if guarded := re.fullmatch(r'="([^"]*)"|\'([=+@-].*)', text := tidy(cell)):
        return guarded[1] or guarded[2] or ""
    return text


def whole_name(text: str, family_first: bool) -> str:
    """A name from one cell, given name first where a comma or the heading tells which it is."""
    if bullet := _BULLET.match(text):
        text = text[bullet.end() :]
    text = re.sub(r" <[^<>@ ]+@[^<>]+>$", "", text)  # pasted from an email's address line
    if (tag := re.search(r" ?\(([^()]+)\)$", text)) and is_a("guest", tag[1]):
        text = text[: tag.start()]
    pieces = [piece.strip() for piece in re.split("[,،]", text) if piece.strip()]
    suffixes = [piece for piece in pieces[1:] if _SUFFIX.fullmatch(piece)]
    halves = [piece for piece in pieces if piece not in suffixes]
    if len(halves) == 2 and not re.search(r"[=()<>\d]", text):
        return " ".join([halves[1], halves[0], *suffixes])
    return _given_first(text) if family_first and len(pieces) == 1 else text


def _given_first(text: str) -> str:
    words = text.split()
    capitals = next((at for at, word in enumerate(words) if not word.isupper()), 0)
    cut = capitals or (1 if len(words) == 2 else 0)  # "DE LA TOUR Ada"; "Van Dam Ada" is unclear
    return " ".join(words[cut:] + words[:cut])
