"""The lines on the wire: a letter, numbers in hex, a star, and a CRC.

Both classes work inside one buffer. Making strings would bring on the garbage collector, whose
pauses would delay the answers to pings.
"""

from array import array

LONGEST_LINE = 64
DIGITS = b"0123456789abcdef"
SPACE, STAR, RETURN, NEWLINE = b" *\r\n"
START, ACKNOWLEDGE, PING = b"SAP"  # from the host
HELLO, EDGE, LOSS, WATERMARK = b"HELW"  # from the board
TAKE_AN_ARGUMENT = (ACKNOWLEDGE, PING)
NOT_A_NUMBER = -1


def _remainder(byte: int) -> int:
    crc = byte << 8
    for _ in range(8):
        crc = (crc << 1) ^ 0x11021 if crc & 0x8000 else crc << 1
    return crc


REMAINDERS = array("H", [_remainder(byte) for byte in range(256)])
DIGIT_VALUES = {digit: value for value, digit in enumerate(DIGITS)}


def crc_of(line: bytearray, length: int) -> int:
    """CRC-16/CCITT-FALSE, a byte at a time."""
    crc = 0xFFFF
    for at in range(length):
        crc = ((crc & 0xFF) << 8) ^ REMAINDERS[(crc >> 8) ^ line[at]]
    return crc


class LineWriter:
    def __init__(self) -> None:
        self._line = bytearray(LONGEST_LINE)
        self._length = 0
        # Slicing allocates, so every slice is made now.
        self._slices = [memoryview(self._line)[:end] for end in range(LONGEST_LINE + 1)]

    def begin(self, kind: int) -> None:
        self._line[0] = kind
        self._length = 1

    def add_number(self, number: int) -> None:
        width = 1
        rest = number >> 4
        while rest:
            width += 1
            rest >>= 4
        self._add(SPACE)
        self._add_digits(number, width)

    def add_bytes(self, data: bytes) -> None:
        self._add(SPACE)
        for byte in data:
            self._add_digits(byte, 2)

    def finish(self) -> memoryview:
        crc = crc_of(self._line, self._length)
        self._add(STAR)
        self._add_digits(crc, 4)
        self._add(NEWLINE)
        return self._slices[self._length]

    def _add(self, byte: int) -> None:
        self._line[self._length] = byte
        self._length += 1

    def _add_digits(self, number: int, width: int) -> None:
        line = self._line
        first = self._length
        self._length = at = first + width
        while at > first:
            at -= 1
            line[at] = DIGITS[number & 0xF]
            number >>= 4


class LineReader:
    """When `feed` returns True, a command is in `kind`, `session` and `argument`."""

    def __init__(self) -> None:
        self.kind = 0
        self.session = 0
        self.argument = 0
        self._line = bytearray(LONGEST_LINE)
        self._length = 0

    def feed(self, byte: int) -> bool:
        length = self._length
        if byte == NEWLINE:
            self._length = 0
            return self._parse(length)
        if length < LONGEST_LINE:  # what is kept of a longer line is too long for a command
            self._line[length] = byte
            self._length = length + 1
        return False

    def _parse(self, end: int) -> bool:
        line = self._line
        if end and line[end - 1] == RETURN:
            end -= 1
        star = end - 5
        if star < 3 or line[1] != SPACE or line[star] != STAR:
            return False
        if self._number(star + 1, end) != crc_of(line, star):
            return False

        self.kind = line[0]
        if self.kind == START:
            self.session = self._number(2, star)
            self.argument = 0
        elif self.kind in TAKE_AN_ARGUMENT:
            gap = 2
            while gap < star and line[gap] != SPACE:
                gap += 1
            self.session = self._number(2, gap)
            self.argument = self._number(gap + 1, star)
        else:
            return False
        return self.session != NOT_A_NUMBER and self.argument != NOT_A_NUMBER

    def _number(self, start: int, end: int) -> int:
        if not 1 <= end - start <= 4:
            return NOT_A_NUMBER
        number = 0
        for at in range(start, end):
            if self._line[at] not in DIGIT_VALUES:
                return NOT_A_NUMBER
            number = number << 4 | DIGIT_VALUES[self._line[at]]
        return number
