"""`main.py` and all that it imports, under real MicroPython and over a pty."""

import os
import random
import select
import time

import pytest

from tests.firmware.real.rig import PATIENCE_S, MicroPythonBoard
from tests.firmware.real.tools import MICROPYTHON, output_of
from tests.firmware.simulated import FIRMWARE
from tests.firmware.wire import WRAP, Hello, Record, Watermark, line, parse


class Monitor:
    """A serial monitor, in session 1, that skips to the line that a test is waiting for."""

    def __init__(self, port):
        self._port = port
        self._unread = b""
        self.says("S 1")
        self.hello = self.awaits(Hello, session=1)
        self.awaits(Record, seq=0)

    def says(self, fields):
        self.writes(line(fields))

    def writes(self, data):
        self._port.write(data)

    def awaits(self, shape, **fields):
        deadline = time.monotonic() + PATIENCE_S
        while time.monotonic() < deadline:
            if b"\n" in self._unread:
                text, self._unread = self._unread.split(b"\n", 1)
                (message,) = parse(text + b"\n")
                if isinstance(message, shape) and fields.items() <= message._asdict().items():
                    return message
            elif select.select([self._port], [], [], 0.1)[0]:
                self._unread += self._port.read(4096)
        pytest.fail(f"no {shape.__name__} with {fields}")

    def takes(self, seq):
        self.says(f"A 1 {seq:x}")
        return self.awaits(Record, seq=seq)


@pytest.fixture
def board():
    with MicroPythonBoard(board_id="0123456789abcdef") as board:
        yield board


@pytest.fixture
def monitor(board):
    with os.fdopen(os.open(board.port, os.O_RDWR | os.O_NOCTTY), "r+b", buffering=0) as port:
        yield Monitor(port)


def test_it_says_who_it_is(monitor):
    assert (monitor.hello.version, monitor.hello.board) == (1, "0123456789abcdef")


def test_a_burst_arrives_in_order_with_its_spacings(board, monitor):
    board.play([(1 + n % 3, n) for n in range(1, 501)])
    records = [monitor.takes(seq) for seq in range(1, 501)]
    for n in range(2, 501):
        earlier, later = records[n - 2 : n]
        assert ((later.count - earlier.count) % WRAP, later.pins) == (1 + n % 3, n)


def test_a_press_falls_between_the_pings_around_it(board, monitor):
    monitor.says("P 1 a")
    before = monitor.awaits(Watermark, token=0xA)
    board.set_keys(1)
    press = monitor.takes(1)
    monitor.says("P 1 b")
    after = monitor.awaits(Watermark, token=0xB)
    assert (before.seq, after.seq) == (1, 2)
    assert before.count - monitor.hello.slack <= press.count <= after.count + monitor.hello.slack


def test_a_record_comes_again_until_it_is_acknowledged(board, monitor):
    board.set_keys(0b110)
    assert monitor.takes(1) == monitor.awaits(Record, seq=1)


def test_it_still_answers_after_noise(monitor):
    for seed in range(10):
        monitor.writes(random.Random(seed).randbytes(1000) + b"\n")
        monitor.says(f"P 1 {seed + 1:x}")
        assert monitor.awaits(Watermark, token=seed + 1).session == 1


def test_a_reset_brings_a_new_boot_id_and_keeps_the_keys(board, monitor):
    board.set_keys(0b11)
    board.reset()
    assert monitor.awaits(Hello, session=0).boot != monitor.hello.boot
    monitor.says("S 2")
    assert monitor.awaits(Record, session=2, seq=0).pins == 0b11


def test_ctrl_c_stops_it_and_its_watchdog(board):
    assert board.interrupt() == "at the REPL, watchdog: None"


def test_once_used_the_port_does_not_allocate_with_the_real_select_and_streams():
    echo = """
import micropython, port
def echo(serial, byte):
    serial.wait(0)
    serial.write(b">")
    micropython.heap_lock()
    while byte[0] != 10:
        serial.wait(1000)
        byte[0] = serial.read()
        serial.write(byte)
    micropython.heap_unlock()
echo(port.Port(), memoryview(bytearray(1)))
"""
    assert output_of(MICROPYTHON, "-c", echo, input="hello\n", cwd=FIRMWARE) == ">hello\n"
