"""Buzzbox's button board. MicroPython runs this at power-up; see docs/reference/firmware.md."""

import sys
from time import sleep_ms

import machine
from board import Board
from port import Port
from sampler import Sampler
from watchdog import Watchdog


def serve(sampler: Sampler) -> None:
    port = Port()
    board = Board(sampler, port)
    watchdog = Watchdog()
    try:
        watchdog.start()
        while True:
            watchdog.feed()
            if not board.turn():
                port.wait(1)
    finally:
        watchdog.stop()  # or it would reset the board while mpremote is copying files


def main() -> None:
    """Only Ctrl-C, which is how mpremote gets in, leaves the board at the REPL."""
    sampler = Sampler()
    try:
        serve(sampler)
    except Exception as error:
        sys.print_exception(error)
        sleep_ms(1000)  # time to read that, and to interrupt a board that keeps failing
        machine.reset()
    finally:
        sampler.stop()


main()
