"""Brings each language's catalogues up to date with the source, and compiles them."""

import json
import re
import sys
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from buzzbox.i18n.languages import ENGLISH, LANGUAGES, Domain, Language

PROJECT = Path(__file__).parents[1]
FOLDER = PROJECT / "console/buzzbox/i18n"
TEMPLATE = PROJECT / "console/buzzbox/plugins/template"
SOURCES = ("engines", "console")
TRANSLATED = [language for language in LANGUAGES.values() if language != ENGLISH]
MARKS: dict[Domain, tuple[str, ...]] = {"box": ("say",), "pages": ("_", "t")}
READERS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}


def source_files(pattern: str) -> list[Path]:
    """Leaves out the game that `new-game` copies, which has translations of its own."""
    paths = (path for folder in SOURCES for path in (PROJECT / folder).rglob(pattern))
    return sorted(path for path in paths if TEMPLATE not in path.parents)


@cache
def in_the_source(domain: Domain) -> Catalog:
    """Extracts the messages. It gives no line numbers, so only a change of words makes it stale."""
    found, marks = Catalog(), MARKS[domain]
    a_call = re.compile(rf"\b({'|'.join(marks)})\(")
    for path in source_files("*.*"):
        if path.suffix in READERS and a_call.search(path.read_text("utf-8")):
            place = "/".join(path.relative_to(PROJECT).parts[2:])
            uses = extract_from_file(
                READERS[path.suffix], path, dict.fromkeys(marks), ["Translators:"]
            )
            for _, english, notes, _ in uses:
                if not re.fullmatch(r"\{\w+\}", str(english)):
                    found.add(english, locations=[(place, 0)], auto_comments=notes)
    return found


def path_of(language: Language, domain: Domain) -> Path:
    return FOLDER / language.code / f"{domain}.po"


def as_stored(language: Language, domain: Domain) -> Catalog:
    with path_of(language, domain).open("rb") as file:
        return read_po(file, abort_invalid=True)


def compiled(language: Language, domain: Domain) -> dict[Path, bytes]:
    """Makes the files that the console reads: a .mo, and for the pages' scripts JSON too."""
    catalogue, path = as_stored(language, domain), path_of(language, domain)
    write_mo(file := BytesIO(), catalogue)
    files = {path.with_suffix(".mo"): file.getvalue()}
    if domain == "pages":
        done = {e.id: e.string for e in catalogue if e.id and e.string and not e.fuzzy}
        text = json.dumps(done, ensure_ascii=False, indent=0, sort_keys=True)
        files[path.with_suffix(".json")] = f"{text}\n".encode()
    return files


def faults(language: Language, domain: Domain) -> Iterator[str]:
    """Yields whatever is missing, stale or inconsistent in one catalogue."""
    wanted, stored = in_the_source(domain), as_stored(language, domain)
    yield from (f"stale: {each.id!r}" for each in stored if each.id and each.id not in wanted)
    for english in (str(each.id) for each in wanted if each.id):
        entry = stored.get(english)
        if entry is None or entry.fuzzy or not entry.string:
            yield f"missing: {english!r}"
        elif _placeholders(str(entry.string)) != _placeholders(english):
            yield f"the braces differ: {english!r}"
    for path, content in compiled(language, domain).items():
        # Git on Windows may change the line ends of the JSON.
        if not path.exists() or path.read_bytes().splitlines() != content.splitlines():
            yield f"stale: {path.name}"


def _placeholders(template: str) -> set[str]:
    return set(re.findall(r"\{\w+\}|[{}]", template))


def update(language: Language, domain: Domain) -> None:
    path = path_of(language, domain)
    path.parent.mkdir(exist_ok=True)
    catalogue = as_stored(language, domain) if path.exists() else _new(language)
    catalogue.update(in_the_source(domain), no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    for target, content in compiled(language, domain).items():
        target.write_bytes(content)


def _new(language: Language) -> Catalog:
    """Starts a catalogue without the run's time and the made-up addresses that Babel would add."""
    catalogue = Catalog(language.code, header_comment=f"# Buzzbox in {language.name}.", fuzzy=False)
    catalogue.project, catalogue.revision_date = "Buzzbox", catalogue.creation_date
    catalogue.version = catalogue.last_translator = catalogue.msgid_bugs_address = ""
    catalogue.language_team = ""
    return catalogue


if __name__ == "__main__":
    for language in [LANGUAGES[code] for code in sys.argv[1:]] or TRANSLATED:
        for domain in MARKS:
            update(language, domain)
            left = list(faults(language, domain))
            print(
                f"{path_of(language, domain).relative_to(PROJECT)}: {len(left)} to mend",
                *left[:5],
                sep="\n  ",
            )
