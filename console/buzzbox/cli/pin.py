"""`buzzbox pin`."""

from contextlib import suppress

import click

from buzzbox.cli.files import data_folder
from buzzbox.errors import InputError
from buzzbox.setup.wording import tell


@click.command()
@click.option(
    "--reset", is_flag=True, help="Make a new PIN and join code, and lock every browser again."
)
def pin(reset: bool) -> None:
    """Print the PIN that unlocks the host's page."""
    from buzzbox.web.access import FILE, kept_access, new_access, read_access, save_access

    folder = data_folder()
    try:
        if reset:
            address = None
            with suppress(FileNotFoundError, ValueError):
                address = read_access(folder).address
            save_access(folder, new_access(address))
        access = kept_access(folder)
    except OSError as error:
        raise InputError(f"{folder / FILE}: cannot use it: {error.strerror}.") from None
    click.echo(access.pin)
    if reset:
        tell(f"The join code is now {access.code}. Every browser needs the new PIN.")
    else:
        tell(f"The join code is {access.code}.")
