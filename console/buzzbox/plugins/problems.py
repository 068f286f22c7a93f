"""Tells a game's author what is wrong: where it raised, or which part of a value is amiss."""

import reprlib
import sysconfig
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import is_dataclass
from functools import cache
from itertools import count, repeat
from pathlib import Path
from types import UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import buzzbox
import buzzbox_engines
from buzzbox_engines.contract import GameError
from buzzbox_engines.events import Action, Intent
from buzzbox_engines.views import Menu, SceneData, Sound
from buzzbox_engines.widgets import Grid, Icon, Line, Tiles
from buzzbox_engines.words import Message

Parts = Callable[[Any], Iterable[tuple[int | str, Any, Any]]]  # each with its name and its hint

HERTZ, NOTE_MS = range(10_001), range(10_001)
_OURS = tuple(Path(each.__file__ or "").parent for each in (buzzbox, buzzbox_engines))
_NEVER_EMPTY: dict[type, str] = {
    Grid: "lines",
    Icon: "rows",
    Line: "cells",
    Menu: "items",
    Tiles: "tiles",
}


def in_words(error: BaseException, function: object = None) -> str:
    """Gives one line, with the last place in the author's own code, or else that `function`'s."""
    place = _place_of(error)
    if not place and (code := getattr(function, "__code__", None)):
        place = f"{code.co_filename}, line {code.co_firstlineno}"
    if isinstance(error, SyntaxError) and error.filename:
        what, place = f"SyntaxError: {error.msg}", f"{error.filename}, line {error.lineno or 1}"
    elif isinstance(error, GameError):
        what = str(error)
    else:
        what = traceback.format_exception_only(error)[0].strip()
    text = what.rstrip(".")[:400] + (f" ({place})." if place else ".")
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _place_of(error: BaseException) -> str | None:
    python = Path(sysconfig.get_path("stdlib"))
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        path = Path(frame.filename)
        is_pythons = python in path.parents and not any("-packages" in p for p in path.parts)
        is_ours = any(each in path.parents for each in _OURS)
        if not (frame.filename.startswith("<") or is_pythons or is_ours):
            return f"{path}, line {frame.lineno}"
    return None


class _WrongError(Exception):
    """A part of a value is amiss. Each whole that it is in adds to its `path`, on the way out."""

    path = ""


def require(value: object, kind: Any, name: str) -> None:
    """Raises `GameError` unless the value is of that type all the way down, as its hints say.

    A string where a `Message` belongs would otherwise fail far away, as some screen is drawn.
    """
    try:
        _check(value, kind)
    except _WrongError as error:
        raise GameError(f"{name}{error.path} {error}") from None


def _check(value: Any, kind: Any) -> None:
    kinds = _alternatives(kind)
    for of_class, parts in kinds:
        if isinstance(value, of_class):
            return _check_the_parts(value, of_class, parts) if parts else None
    raise _wrong(value, " or ".join(of_class.__name__ for of_class, _ in kinds))


def _check_the_parts(value: Any, of_class: type, parts: Parts) -> None:
    if of_class is Message:
        _check_the_words(value)
        return
    for path, part, its_kind in parts(value):
        try:
            _check(part, its_kind)
        except _WrongError as error:
            error.path = (f"[{path}]" if isinstance(path, int) else f".{path}") + error.path
            raise
    if (field := _NEVER_EMPTY.get(of_class)) and not getattr(value, field):
        raise _WrongError(f"has no {field}. Leave the {of_class.__name__} out instead")
    if of_class is Icon and len({*map(len, value.rows)}) > 1:
        raise _WrongError("has rows of different lengths")
    if of_class is Grid and len({len(line.cells) for line in value.lines}) > 1:
        raise _WrongError("has lines with different numbers of cells")
    for hertz, ms in value.notes if of_class is Sound else ():
        if hertz not in HERTZ or ms not in NOTE_MS:
            raise _WrongError(f"has the note {hertz, ms}. The most is 10000 Hz, for 10000 ms")


@cache  # every view of a plug-in is checked, between a press and its lamp
def _alternatives(kind: Any) -> tuple[tuple[type, Parts | None], ...]:
    """Lists the classes that a hint allows, each with what takes one of its values apart."""
    origin, inner = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return tuple(each for one in inner for each in _alternatives(one))
    if origin is Sequence or (origin is tuple and inner[-1] is ...):
        return ((origin, lambda items: zip(count(), items, repeat(inner[0]))),)
    if origin is tuple:
        return ((tuple, lambda items: zip(count(), (*items, *[None] * len(inner)), inner)),)
    kind = origin or getattr(kind, "__supertype__", Action if kind is Intent else kind)
    if kind is Any or not isinstance(kind, type):  # a type variable, say
        return ((object, None),)
    if kind is SceneData or not (is_dataclass(kind) or hasattr(kind, "_fields")):
        return ((kind, None),)
    hints = get_type_hints(kind).items()
    return ((kind, lambda whole: ((name, getattr(whole, name), hint) for name, hint in hints)),)


def _check_the_words(message: Message) -> None:
    for blank, value in message.args:
        if not isinstance(value, int | str | Message):
            shown = reprlib.repr(value)
            raise _WrongError(f"has {blank}={shown}, which must be an int, a str or a Message")
    try:
        str(message)
    except KeyError as missing:
        raise _WrongError(f"is say({message.template!r}), with no value for {missing}") from None
    except (AttributeError, LookupError, ValueError):
        advice = "which must be a str whose braces hold only names"
        raise _WrongError(f"is say({message.template!r}), {advice}") from None


def _wrong(value: object, wanted: str) -> _WrongError:
    advice = ""
    if "Message" in wanted and isinstance(value, str | int):
        advice = ". Put it in say(...) or plain(...)"
    elif wanted.startswith("tuple") and isinstance(value, list | set | Iterator):
        advice = ". Put it in tuple(...)"
    elif wanted.startswith("tuple"):
        advice = ". A tuple of one needs a comma: (x,)"
    elif wanted.startswith("int") and isinstance(value, float):
        advice = ". Put it in round(...)"
    wanted = wanted.replace("NoneType", "None")
    return _WrongError(f"is {reprlib.repr(value)}, and must be of type {wanted}{advice}")
