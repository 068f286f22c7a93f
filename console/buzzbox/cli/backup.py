"""Defines `buzzbox backup` and `buzzbox restore`, which move a box to a new SD card."""

import shlex
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from buzzbox.cli import flags
from buzzbox.cli.flags import BoxFlag
from buzzbox.errors import InputError
from buzzbox.i18n.languages import Words
from buzzbox.i18n.text import tidy
from buzzbox.setup.stdio import tell
from buzzbox.storage import restoring

# A folder with none of these, but with other things, is someone's own.
SIGNS_OF_A_BOX = ("buzzbox.db", "web.json", "packs", "sounds", "voices")
SERVICES_BOX = "etc/buzzbox/box.toml"


@click.command()
@click.argument("file", type=Path)
@flags.force_flag
@click.pass_obj
def backup(box: BoxFlag, file: Path, force: bool) -> None:
    """Save everything that the box holds, and its box.toml, as one zip. The box may be running."""
    from buzzbox.storage.backup import contents_of, write_backup

    folder, box = flags.data_folder(), box.or_the_usual()
    if not folder.is_dir():
        raise InputError(f"there is nothing to back up: there is no folder {folder}.")
    _check_outside(file, folder)
    if file.exists() and not (file.is_file() or file.is_dir()):
        raise InputError(f"{file}: cannot write it: it is not a plain file.")
    flags.check_writable(file, force=force)
    write_backup(folder, box.path, file.resolve(), Words())
    and_the_box = f", and {box.path}" if box.path else ""
    tell(f"Saved {file}: {contents_of(folder, Words())}{and_the_box}.")
    tell("It holds the PIN and any children's names, so keep it private.")


@click.command()
@click.argument("file", type=Path)
@flags.yes_flag
@click.pass_obj
def restore(box: BoxFlag, file: Path, yes: bool) -> None:
    """Replace everything that the box holds with a backup, after asking.

    A box.toml that is already there is kept.
    """
    folder = flags.data_folder()
    if file.is_dir():  # Safari unpacks a zip as it downloads it
        raise InputError(f"{file} is a folder. If it is an unpacked backup, zip it again first.")
    if not file.is_file():
        raise InputError(f"{file}: {'it is not a file' if file.exists() else 'no such file'}.")
    _check_outside(file, folder)
    try:
        names = [path.name for path in restoring.replaced_in(folder)]
        if names and not set(names) & set(SIGNS_OF_A_BOX):
            raise InputError(f"{folder} holds files that are not a box's. Name an empty folder.")
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        with restoring.with_no_box_running(folder):
            restoring.clear_scratch_files(folder)
        with TemporaryDirectory(prefix=restoring.SCRATCH, dir=folder) as scratch:
            _restore(file, Path(scratch), folder, _place_for(box), yes)
    except OSError as error:
        raise InputError(f"{folder}: cannot restore there: {error.strerror}.") from None


def _restore(file: Path, scratch: Path, folder: Path, box: Path | None, yes: bool) -> None:
    from buzzbox.storage.backup import OTHER_BOX, box_differs, unpack, what_changes

    try:
        unpacked = unpack(file, scratch / "new", folder, Words())
    except InputError as error:
        raise InputError(f"{file}: {error} Nothing was changed.") from None
    for line in what_changes(unpacked, folder, Words()):
        tell(line)
    if names := ", ".join(tidy(path.name) for path in restoring.replaced_in(folder)):
        tell(f"In {folder}, that is: {names}.")
    if box and not box.exists() and unpacked.box is not None:
        tell(f"Its box.toml becomes {box}.")
    if not yes:
        flags.confirm("Restore it? This cannot be undone.", not_done="changed")
    with restoring.with_no_box_running(folder):  # one may have started while we asked
        restoring.commit(unpacked.folder, folder)
        restoring.finish(folder)
    tell("Restored.")
    if box and not box.exists() and unpacked.box is not None:
        _give_a_box(box, unpacked.box)
    if box_differs(unpacked, box):
        _tell_of_the_other_box(folder / OTHER_BOX, box)
    else:
        (folder / OTHER_BOX).unlink(missing_ok=True)


def _check_outside(file: Path, folder: Path) -> None:
    """Anything else in the folder would go into the next backup, or be deleted by a restore."""
    if folder.resolve() in file.resolve().parents:
        first = file.resolve().relative_to(folder.resolve()).parts[0]
        if not first.endswith(".zip"):
            raise InputError(f"{file} is inside the data folder. Keep a backup somewhere else.")


def _place_for(box: BoxFlag) -> Path | None:
    """A backup that is only opened in another `--data` folder must not rewire this machine."""
    from platformdirs import user_config_path

    usual = None if flags.named_data_folder() else user_config_path("buzzbox") / flags.HERE
    return box.or_the_usual().path or usual


def _give_a_box(path: Path, content: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        flags.write_whole(path, content)
    except (OSError, InputError):
        tell(f"{path} could not be written.")


def _tell_of_the_other_box(other: Path, box: Path | None) -> None:
    kept = f"{box} was kept. " if box and box.exists() else ""
    tell(f"{kept}The backup's box.toml is at {other}. To use it:")
    source = shlex.quote(str(other))
    if box and box.match(SERVICES_BOX):  # the installer also sets up the Pi for its parts
        how = f"sudo /opt/buzzbox/current/systemd/install.sh --box {source} --replace-box"
    else:
        how = f"cp {source} {shlex.quote(str(box or flags.HERE))}"
    click.echo(f"  {how}", err=True)
