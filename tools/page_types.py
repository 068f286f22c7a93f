"""Writes the protocol and the scenes' data as TypeScript, against which the pages are checked."""

import inspect
import json
from collections.abc import Iterator
from pathlib import Path
from types import UnionType
from typing import Literal, get_origin

import msgspec
from msgspec import inspect as schema

from buzzbox.web import protocol
from tools import scene_types

FILE = Path(protocol.__file__).parents[1] / "server/static/protocol.d.ts"
HEADER = "// Made from web/protocol/ by `make page-types`. Do not edit it.\n"
# What goes to and from pages.
ROOTS = ("Hello", "FromPhone", "FromHost", "FromTv", "Pin", "ToPage", "PackAnswer", "SoundsAnswer")
ROOTS += ("KioskAnswer",)
SIMPLE = {
    schema.AnyType: "unknown",
    schema.BoolType: "boolean",
    schema.BytesType: "string",  # in base64
    schema.FloatType: "number",
    schema.IntType: "number",
    schema.NoneType: "null",
    schema.StrType: "string",
}


def files() -> dict[Path, str]:
    return {FILE: declarations(), **scene_types.files(FILE.parent)}


def declarations() -> str:
    structs: dict[str, schema.StructType] = {}
    for name in ROOTS:
        _collect(schema.type_info(getattr(protocol, name)), structs)
    parts = [HEADER]
    for name, value in vars(protocol).items():
        if name in structs:
            parts.append("".join(_struct(structs[name])))
        elif isinstance(value, UnionType) or get_origin(value) is Literal:
            used: dict[str, schema.StructType] = {}
            _collect(kind := schema.type_info(value), used)
            if used.keys() <= structs.keys():
                parts.append(f"export type {name} = {_spelt(kind)};\n")
    parts += (
        "".join(_struct(each)) for name, each in structs.items() if name not in vars(protocol)
    )
    return "\n".join(parts)


def _collect(kind: object, structs: dict[str, schema.StructType]) -> None:
    """Adds every struct that is within `kind` to `structs`."""
    if isinstance(kind, schema.StructType):
        if kind.cls.__name__ in structs:
            return
        structs[kind.cls.__name__] = kind
    if isinstance(kind, msgspec.Struct):
        kind = msgspec.structs.astuple(kind)
    if isinstance(kind, tuple):
        for part in kind:
            _collect(part, structs)


def _struct(struct: schema.StructType) -> Iterator[str]:
    yield f"/** {inspect.getdoc(struct.cls)} */\nexport type {struct.cls.__name__} = {{\n"
    if struct.tag_field:
        yield f"  {struct.tag_field}: {json.dumps(struct.tag)};\n"
    # A browser may leave a default out. The box does so only where the struct says.
    omits = (
        issubclass(struct.cls, protocol.FromBrowser) or struct.cls.__struct_config__.omit_defaults
    )
    for field in struct.fields:
        optional = "?" if omits and not field.required else ""
        yield f"  {field.encode_name}{optional}: {_spelt(field.type)};\n"
    yield "};\n"


def _spelt(kind: schema.Type) -> str:
    match kind:
        case schema.StructType():
            return kind.cls.__name__
        case schema.UnionType():
            return " | ".join(map(_spelt, kind.types))
        case schema.LiteralType():
            return " | ".join(map(json.dumps, kind.values))
        case schema.EnumType():
            return " | ".join(json.dumps(member.value) for member in kind.cls)
        case schema.ListType() | schema.VarTupleType():
            item = _spelt(kind.item_type)
            return f"({item})[]" if "|" in item else f"{item}[]"
        case schema.TupleType():
            return f"[{', '.join(map(_spelt, kind.item_types))}]"
        case schema.DictType():
            return f"Record<string, {_spelt(kind.value_type)}>"
    return SIMPLE[type(kind)]


if __name__ == "__main__":
    for path, text in files().items():
        path.write_text(text, "utf-8", newline="\n")
