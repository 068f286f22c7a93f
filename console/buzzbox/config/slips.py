"""Says what is wrong with a `box.toml` that is not TOML, in place of the parser's jargon."""

import re
import tomllib

from buzzbox.textfiles import quoted

LONGEST_LINE_TO_MEND = 200
LISTS = ("seat", "board")
_CLOSERS = {"[": "]", "{": "}"}
_VALUE_ENDS = r"(?=\s*(?:[,}]|$))"
# What people type, and what TOML wants. They are applied in this order.
_MENDS = (
    (r"^(\[+)\s*(seat|board)s?[\s_.-]*\d*\s*\]*$", r"[[\2]]"),
    (r"^\[+\s*(\w+)\s*\]*$", r"[\1]"),
    (r"^(?://|;+|--)\s*", "# "),
    (r"\s*(?://|;).*$|,$", ""),
    (r"^([a-z]+) ([a-z]+)(?=\s*=)", r"\1_\2"),
    (r"(^|[{,]\s*)(\w+)\s*(?::|==)\s*", r"\1\2 = "),
    (r"^(\w+)\s+(?=[^=\s])", r"\1 = "),
    (r"(?<=[\s=\[(,])(?:GPIO|BCM|GP)[ _]?(\d+)", r"\1"),
    (r"\b(address\s*=\s*)x?([0-9][0-9a-f])h?\b", r"\g<1>0x\2"),
    (rf"\b((?:id|port)\s*=\s*)(\w[^\s,}}\"']*){_VALUE_ENDS}", r'\1"\2"'),
    (r"(?<=[\s=\[(,])0+(\d+)\b", r"\1"),
    (r"(_(ms|us|mb)\s*=\s*\d+)\s*\2\b", r"\1"),
    (r"(?<=\d) +(?=\d)", ", "),
    (r"\b((?:keys|buttons)\s*=\s*)\(?(\d+(?:\s*,\s*\d+)*)\)?", r"\1[\2]"),
    (r"([\d\"\]]) +(?=\w+\s*=)", r"\1, "),
    (r",\s*}", " }"),
    (rf"(=\s*)(?!(?:true|false)\b)[\"']?([a-z/][^\s,}}\"']*)[\"']?{_VALUE_ENDS}", r'\1"\2"'),
)


def slip_in(text: str, error: tomllib.TOMLDecodeError) -> str:
    lines = text.rstrip().split("\n")
    at = re.search(r"at line (\d+)", str(error))
    number = min(int(at[1]), len(lines)) if at else len(lines)
    line = _without_comment(lines[number - 1])
    if _is_toml(line) and str(error).startswith(("Cannot", "Duplicate")):
        cure = _said_twice(line)
    elif "Duplicate" in str(error):
        cure = "A name comes twice between { and }. Keep one."
    elif mended := _mended(line):
        cure = f"Write `{mended}`."
    elif unclosed := _unclosed(lines[:number]):
        number, opener = unclosed
        cure = f"Its {opener} needs a {_CLOSERS[opener]} on the same line."
    elif line.endswith("="):
        cure = "Give it a value, or take the line out."
    else:
        cure = "That is not TOML. A line is a [section], a # comment, or like `piezo = 18`."
    return f"line {number} is {quoted(lines[number - 1].strip())}. {cure}"


def _said_twice(line: str) -> str:
    name = re.split(r"[\s=\]]", line.lstrip("[ "))[0]
    if not line.startswith("["):
        more = " Each seat starts with a [[seat]] line of its own." if name == "keys" else ""
        return f"This section has {name} already. Keep one.{more}"
    if name in LISTS:
        return f"Write [[{name}]], with double brackets, above each {name}."
    return f"There is a [{name}] already. Move these settings there, and take this line out."


def _mended(line: str) -> str | None:
    if len(line) > LONGEST_LINE_TO_MEND:
        return None
    mended = line
    for typed, wanted in _MENDS:
        if not _is_toml(mended):
            mended = re.sub(typed, wanted, mended, flags=re.IGNORECASE)
    return mended if mended != line and _is_toml(mended) else None


def _unclosed(lines: list[str]) -> tuple[int, str] | None:
    """The parser notices a missing bracket only on some later line."""
    opened: list[tuple[int, str]] = []
    for number, line in enumerate(lines, 1):
        for mark in re.sub(r"\"[^\"]*\"", "", _without_comment(line)):
            if mark in _CLOSERS:
                opened.append((number, mark))
            elif opened and mark == _CLOSERS[opened[-1][1]]:
                opened.pop()
    return opened[-1] if opened else None


def _without_comment(line: str) -> str:
    return line.partition("#")[0].strip()


def _is_toml(line: str) -> bool:
    try:
        tomllib.loads(line)
    except (ValueError, RecursionError):
        return False
    return True
