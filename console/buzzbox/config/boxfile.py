"""Reads `box.toml`, and says where and why when it cannot."""

import re
import tomllib
from pathlib import Path

import msgspec

from buzzbox.config.schema import BoxConfig
from buzzbox.config.sense import BoxError, check_wiring
from buzzbox.config.slips import slip_in
from buzzbox.config.vetting import vetted
from buzzbox.errors import InputError
from buzzbox.i18n.languages import language_named
from buzzbox.textfiles import read_text

LIMIT_MB = 1
# What word processors and web pages put in place of plain quotes and spaces,
# then what a Japanese keyboard types for ASCII, and a Persian one for digits.
_PLAIN = (
    str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0\u3000", '"""\'\'  ')
    | {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
    | {0x06F0 + digit: ord("0") + digit for digit in range(10)}
)


def read_box(path: Path) -> BoxConfig:
    text = re.sub(r"\b0X(?=[0-9A-Fa-f])", "0x", read_text(path, LIMIT_MB).translate(_PLAIN))
    text = re.sub(r"(?m)^```\w* *$", "", text)  # copied along with an example
    try:
        config = msgspec.convert(vetted(tomllib.loads(text)), BoxConfig)
        check_wiring(config)
        return msgspec.structs.replace(config, lang=language_named(config.lang).code)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: {slip_in(text, error)}") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}: a value is too long or too deeply nested.") from None
    except BoxError as error:
        raise InputError(f"{path}: {error}") from None
    except InputError as error:
        raise InputError(f"{path}: lang: {error}") from None
