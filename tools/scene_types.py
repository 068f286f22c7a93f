"""Writes the types of each scene's data, as `PageRenderer` spells it out, for `make page-types`."""

import inspect
import json
from collections.abc import Iterable, Mapping
from dataclasses import is_dataclass
from enum import Enum, StrEnum
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, NewType, Union, cast, get_args, get_origin, get_type_hints

from buzzbox.modes import scenes
from buzzbox.modes.kiosk import scene as kiosk_scene
from buzzbox.modes.night import scene as night_scene
from buzzbox.web.web import scene_folders
from buzzbox_engines.deferred import Deferred
from buzzbox_engines.events import Action
from buzzbox_engines.play import with_variants
from buzzbox_engines.registry import GAMES
from buzzbox_engines.widgets import Icon, Name
from buzzbox_engines.words import Message, Secret

SIMPLE = {
    NoneType: "null",
    bool: "boolean",
    int: "number",
    str: "string",
    Secret: "string",
    Message: "string",
    Action: "string",  # its id
    Name: "string | null",  # null on a page that has not been unlocked
    Icon: "{ text: string; rows: string[] }",
}


def files(static: Path) -> dict[Path, str]:
    made = {}
    for module, name in (scenes, "data"), (night_scene, "night-data"), (kiosk_scene, "kiosk-data"):
        own = (kind for kind in vars(module).values() if inspect.getmodule(kind) is module)
        source = Path(module.__file__).name
        made[static / f"scenes/{name}.d.ts"] = declarations(filter(inspect.isclass, own), source)
    folders = scene_folders(GAMES)
    for game in with_variants(GAMES):
        if game.scene:
            root = get_type_hints(cast(Deferred, game.scene.describe).imported())["return"]
            made[Path(folders[game.id], "data.d.ts")] = declarations([root], "scene.py")
    return made


def declarations(roots: Iterable[type], source: str) -> str:
    named: dict[type, str] = {}
    for root in roots:
        _spelt(root, named)
    header = f"// Made from {source} by `make page-types`. Do not edit it.\n"
    return "\n".join([header, *named.values()])


def _spelt(kind: object, named: dict[type, str]) -> str:
    """Returns a type's spelling, and adds the declaration of each class within it to `named`."""
    origin, parts = get_origin(kind), get_args(kind)
    if isinstance(kind, NewType):
        return _spelt(kind.__supertype__, named)
    if origin is Literal:
        return " | ".join(map(json.dumps, parts))
    spelt = [_spelt(part, named) for part in parts if part is not ...]
    if origin in (Union, UnionType):
        return " | ".join(dict.fromkeys(spelt))
    if origin is tuple and ... not in parts:
        return f"[{', '.join(spelt)}]"
    if origin and issubclass(origin, Mapping):
        return f"Record<string, {spelt[1]}>"
    if origin:
        return f"({spelt[0]})[]" if "|" in spelt[0] else f"{spelt[0]}[]"
    if kind in SIMPLE:
        return SIMPLE[kind]
    if kind not in named:
        named[kind] = ""  # it may contain itself
        about = inspect.getdoc(kind).splitlines()[0]
        named[kind] = f"/** {about} */\nexport type {kind.__name__} = {_body(kind, named)};\n"
    return kind.__name__


def _body(kind: type, named: dict[type, str]) -> str:
    if issubclass(kind, Enum):
        values = (each.value if isinstance(each, StrEnum) else each.name.lower() for each in kind)
        return " | ".join(map(json.dumps, values))
    if not (is_dataclass(kind) or issubclass(kind, tuple)):
        raise TypeError(f"a scene cannot be given a {kind.__name__}")
    fields = (f"  {name}: {_spelt(each, named)};\n" for name, each in get_type_hints(kind).items())
    return "{\n" + "".join(fields) + "}"
