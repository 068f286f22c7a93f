"""Opens a Pico board, waits until it keeps time, and says how to mend it when it will not."""

import shlex
import time
from collections.abc import Callable
from contextlib import ExitStack

from buzzbox.config.schema import BoardPlace
from buzzbox.errors import PartError
from buzzbox.hardware.inputs.pico.board import Board
from buzzbox.hardware.inputs.pico.cable import SerialCable
from buzzbox.hardware.inputs.pico.faults import BoardError, Fault
from buzzbox.hardware.inputs.pico.lines import VERSION
from buzzbox.hardware.inputs.pico.ports import IF_NO_MICROPYTHON

POLL_S = 0.0002  # it adds to the first round trips, so it is short


def open_board(place: BoardPlace, clock: Callable[[], int], parts: ExitStack) -> Board:
    pins = {pin: switch for switch, pin in place.key_pins.items()}
    try:
        cable = SerialCable(place.board_id, place.port)
        parts.callback(cable.finish)
        board = Board(place.name, pins, place.board_id, cable, clock)
        while not (board.session and board.session.timeline):
            time.sleep(POLL_S)
            board.converse()
            if board.error:
                raise _with_its_cure(board.error, cable.path, place)
    except PartError as error:
        raise PartError(f"{place.name}: {error.problem}", error.fix) from None
    return board


def _with_its_cure(error: BoardError, path: str, place: BoardPlace) -> PartError:
    which = ["--port", place.port] if place.port else ["--id", place.board_id or ""]
    install = f"Run `buzzbox firmware install{f' {shlex.join(which)}' if which[1] else ''}`."
    match error.fault:
        case Fault.SILENT:
            fix = f"{install} If you have, unplug the board and plug it in again."
            fix += f" {IF_NO_MICROPYTHON}" if place.port else ""  # or its USB id was MicroPython's
            return PartError(f"no Buzzbox firmware answers on {path}.", fix)
        case Fault.WRONG_VERSION:
            problem = f"its firmware speaks protocol {error.detail}, and this Buzzbox {VERSION}."
            return PartError(problem, install)
        case Fault.WRONG_BOARD:
            problem = f"the board on {path} is {error.detail}, not {place.board_id}."
            return PartError(problem, "Change its id or its port under [[board]].")
        case Fault.BAD_CLOCK:
            return PartError("its clock does not keep time with this machine's.", install)
    return PartError(f"the board on {path} went away as it started.", "Try another USB cable.")
