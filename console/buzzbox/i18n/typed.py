"""Makes safe what people typed, in any script."""

import re
import unicodedata

_TERMINAL_CODE = re.compile(r"\x1b(\[[0-9;?]*[A-Za-z]|\][^\x07\x1b]{0,200}(\x07|\x1b\\))")
JOINERS = "\u200c\u200d"  # invisible, but Persian and Indic names are misspelt without them


def tidy(text: str) -> str:
    """One line, with nothing in it that could command a terminal or reverse the text beside it."""
    if not text.isprintable():
        text = " ".join(_TERMINAL_CODE.sub("", text).split())
        text = "".join(c for c in text if c in JOINERS or _is_visible(c))
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _is_visible(character: str) -> bool:
    never = unicodedata.category(character) in ("Cc", "Cf", "Cs")
    return not never and character not in "\ufffe\uffff"
