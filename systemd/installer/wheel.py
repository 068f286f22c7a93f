"""Makes a wheel of the Buzzbox that this installer came with."""

import csv
import hashlib
import sys
from pathlib import Path
from zipfile import ZipFile

from .errors import InputError
from .machine import SHIPPED, run, say

_WRITTEN_BY_PIP = {"INSTALLER", "REQUESTED", "direct_url.json"}


def find_source() -> Path:
    """A clone, or else the `.dist-info` folder of the installed package that this file is in."""
    parent = SHIPPED.parent
    if (parent / "pyproject.toml").is_file() and (parent / "console/buzzbox").is_dir():
        return parent
    records = list(parent.parent.glob("buzzbox-*.dist-info/RECORD"))
    if len(records) == 1 and (parent / "__init__.py").is_file():  # not so in an editable install
        return records[0].parent
    raise InputError(
        f"there is no Buzzbox around {SHIPPED} to install. Run systemd/install.sh in a clone, "
        "or buzzbox/systemd/install.sh in a package that pip installed without --editable."
    )


def make_wheel(source: Path, folder: Path) -> Path:
    if source.suffix == ".dist-info":
        return _repack(source, folder)
    say(f"Packing {source}.")
    run(sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", folder, source)
    return next(folder.glob("buzzbox-*.whl"))


def digest_of(wheel: Path) -> str:
    """The same for the same code on the same Python, whether it was built or repacked."""
    digest = hashlib.sha256(sys.implementation.cache_tag.encode())
    with ZipFile(wheel) as archive:
        for name in sorted(archive.namelist()):
            if not name.endswith(".dist-info/RECORD"):
                digest.update(name.encode() + hashlib.sha256(archive.read(name)).digest())
    return digest.hexdigest()


def _repack(info: Path, folder: Path) -> Path:
    wheel = folder / f"{info.stem}-py3-none-any.whl"
    rows = [
        row
        for row in csv.reader((info / "RECORD").read_text(encoding="utf-8").splitlines())
        if not row[0].startswith("..")
        and not row[0].endswith(".pyc")
        and row[0].removeprefix(f"{info.name}/") not in _WRITTEN_BY_PIP
    ]
    record = f"{info.name}/RECORD"
    with ZipFile(wheel, "w", strict_timestamps=False) as archive:
        for name, *_ in rows:
            if name != record:
                archive.write(info.parent / name, name)
        archive.writestr(record, "".join(",".join(row) + "\n" for row in rows))
    return wheel
