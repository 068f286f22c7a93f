"""`buzzbox firmware`."""

import click

from buzzbox.errors import InputError
from buzzbox.setup.wording import tell


@click.group(no_args_is_help=False)
def firmware() -> None:
    """Look after a Pico button board."""


@firmware.command()
@click.option("--id", "board_id", metavar="ID", help="Which Pico, if several are plugged in.")
@click.option("--port", metavar="PATH", help="Its serial port, if it is not found by itself.")
def install(board_id: str | None, port: str | None) -> None:
    """Copy the firmware onto a Pico that has MicroPython.

    It replaces the board's main.py, and any other file with the name of one of the firmware's.
    """
    from buzzbox.hardware.inputs.pico.ports import find_pico
    from buzzbox.setup.install import firmware_files, install_on

    if board_id is not None and port is not None:
        raise InputError("give --id or --port, not both.")
    if "" in (board_id, port):
        raise InputError(f"{'--id' if port is None else '--port'} is empty.")
    files = firmware_files()
    if port is None:
        board_id, port = find_pico(board_id and board_id.lower(), "Give --id with")
    install_on(port, files)
    which = f"Pico {board_id}" if board_id else port
    tell(f"Copied {len(files)} files to {which}. Next: `buzzbox doctor`.")
