"""Stands in for a strip of WS2812 pixels, and reads the wire's pulses as the chips would."""

import re

Colour = tuple[int, int, int]  # red, green and blue

# From the WS2812B datasheet's later editions, in nanoseconds. Earlier chips reset after 50 µs.
ZERO_HIGH, ONE_HIGH, LOW = range(220, 381), range(580, 1001), range(580, 1001)
RESET_NS = 280_000


class FakeStrip:
    """Hears SPI transfers, for `fake_spi`. A pulse that the datasheet forbids is a `ValueError`."""

    def __init__(self, length: int) -> None:
        self.pixels: list[Colour] = [(9, 9, 9)] * length  # as the last program left them

    def __call__(self, data: bytes, hertz: int) -> None:
        wire, bit_ns = "".join(f"{byte:08b}" for byte in data), 1e9 / hertz
        # Nothing says what the wire did before a transfer, or how soon the next one comes.
        if min(wire.find("1"), len(wire) - len(wire.rstrip("0"))) * bit_ns <= RESET_NS:
            raise ValueError("a transfer must begin and end with a reset")
        bits = ""
        for high, low in re.findall("(1+)(0*)", wire.strip("0")):
            high_ns, low_ns = round(len(high) * bit_ns), round(len(low) * bit_ns)
            if (high_ns not in ZERO_HIGH and high_ns not in ONE_HIGH) or (
                low and low_ns not in LOW
            ):
                raise ValueError(f"{high_ns} ns high and {low_ns} ns low is no bit")
            bits += "1" if high_ns in ONE_HIGH else "0"
        # Each chip keeps the first 24 bits that reach it, and passes the rest on.
        for place in range(min(len(bits) // 24, len(self.pixels))):
            green, red, blue = int(bits[24 * place : 24 * place + 24], 2).to_bytes(3)
            self.pixels[place] = (red, green, blue)
