"""Takes the firmware down each of its paths with the heap locked, and prints what it sent."""

import sys

import micropython
from cable import Cable
from chip import TICKS_MASK, Chip


class LateChip(Chip):
    """Its clocks are about to wrap, which is when the numbers are largest."""

    now_us = now_ms = 0

    def ticks_us(self):
        return self.now_us

    def ticks_ms(self):
        return self.now_ms

    def wait(self, us):
        self.now_us = (self.now_us + us) & TICKS_MASK
        self.now_ms = (self.now_ms + us // 1000) & TICKS_MASK


def allocates(work):
    micropython.heap_lock()
    try:
        work()
    except MemoryError:
        return True
    finally:
        micropython.heap_unlock()
    return False


def command(fields):
    line = bytearray(fields)
    return fields + f"*{crc_of(line, len(line)):04x}\r\n".encode()


def settle():
    while board.turn():
        pass
    port.wait(1)


def step(name, hears=b"", changes=0, wait_us=0):
    for _ in range(changes):
        chip.wait(1)
        chip.sample(chip.now_us - chip.started_at, chip.pins ^ 0x7FFFFF)
    chip.wait(wait_us)
    cable.send(hears)
    cable.to_host = bytearray(1000)
    cable.to_host[:] = b""  # keeps its room, so that the stand-in need not allocate
    outcome = "ALLOCATES" if allocates(settle) else "sends"
    print(name, outcome, "".join(chr(line[0]) for line in cable.collect().split(b"\n") if line))


print("2**30 allocates:", allocates(lambda: TICKS_MASK + 1))

chip, cable = LateChip("e661410403724a2c", 0xFFFFFF), Cable()
chip.now_us = 50
sys.modules.update(chip.modules())
sys.modules.update(cable.modules())
crc_of = __import__("lines").crc_of
port = __import__("port").Port()
sampler = __import__("sampler").Sampler()
chip.now_us, chip.now_ms = TICKS_MASK - 100, TICKS_MASK - 10
board = __import__("board").Board(sampler, port)

step("start", command(b"S ffff"))
step("edges", command(b"A ffff 1"), changes=200)
step("ping", command(b"P ffff ffff"))
step("resend", wait_us=20_000)
step("overrun", command(b"A ffff 8"), changes=5000)
step("heartbeat", command(b"A ffff 9"), wait_us=100_000)
step("noise", bytes(range(256)) + b"\nP 1 1*0000\n")
step("stranger", command(b"P 1 1"))
step("silence", wait_us=2_000_000)
