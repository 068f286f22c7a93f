"""Bytes to text. A name with a wrong letter is worse than a refusal."""

import re

from buzzbox.classroom.rosters.codepages import code_page_of
from buzzbox.classroom.rosters.grid import RosterError
from buzzbox.textfiles import plain_lines, quoted, unicode_encoding

_SAMPLE = 20_000


def decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and a remark if the encoding was a guess."""
    remark = ""
    encoding = encoding or _unmarked_utf16(data) or unicode_encoding(data)
    if encoding is None:
        _refuse_broken_utf8(data)
        encoding = code_page_of(data)
        remark = f", in the encoding {encoding} (if names look wrong, give --encoding)"
    try:
        return plain_lines(data.decode(encoding)), remark
    except LookupError:
        raise RosterError(f"there is no encoding {quoted(encoding)}. Try cp1252.") from None
    except ValueError:
        raise RosterError(f"it is cut short, or is not in the encoding {encoding}.") from None


def _unmarked_utf16(data: bytes) -> str | None:
    """Outside the Latin alphabet it has few zero bytes, but its line ends give it away."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff") or b"\0\0\0" in data[:200]:
        return None
    start = data[:_SAMPLE]
    if not re.search("[\x01-\x08\ufffd]", start.decode(errors="replace")):
        return None  # it reads well enough as it is, apart from some zeros
    ends = {way: start.decode(way, "replace").count("\n") for way in ("utf-16-le", "utf-16-be")}
    best = max(ends, key=ends.__getitem__)
    return best if 2 * ends[best] > start.count(b"\n") and start.count(0) > 1 else None


def _refuse_broken_utf8(data: bytes) -> None:
    """Taken for a code page, every accent in it would turn into two wrong letters."""
    text = data[:_SAMPLE].decode(errors="replace")
    bad = text.count("\ufffd")
    if bad and (text[0] == "\ufeff" or len(re.findall("[À-ž]", text)) >= bad):
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise RosterError("this is not UTF-8, as other lines are. Type its accents again.", line)
