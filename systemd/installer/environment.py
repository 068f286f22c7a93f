"""`service.env`, which is the owner's file: only the line that they ask to change is changed."""

import re

_COMMAND = re.compile(r"""^[ \t]*BUZZBOX_COMMAND=["']?(.*)$""", re.MULTILINE)
_FLAGS = re.compile(r"^[ \t]*BUZZBOX_FLAGS=(.*)$", re.MULTILINE)


def serves_pages(text: str) -> bool:
    return any("--web" in value for value in _FLAGS.findall(text)[-1:])


def listens_everywhere(text: str) -> bool:
    """The owner's own --listen outranks the one that --tv and --hotspot give."""
    addresses = re.findall(r"--listen[= ]+([\w.:]+)", "".join(_FLAGS.findall(text)[-1:]))
    return addresses[-1:] in ([], ["0.0.0.0"])


def is_kiosk(text: str) -> bool:
    values = _COMMAND.findall(text)
    return bool(values and values[-1].lstrip().startswith("kiosk"))  # the last one counts


def with_kiosk(text: str, kiosk: bool | None) -> str:
    if kiosk is None or kiosk == is_kiosk(text):  # a kiosk keeps its flags
        return text
    line = f"BUZZBOX_COMMAND={'kiosk' if kiosk else ''}"
    changed, count = _COMMAND.subn(line, text)
    return changed if count else f"{text.rstrip()}\n{line}\n"
