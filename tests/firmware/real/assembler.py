"""A stand-in for `rp2.asm_pio`, which only the chip's MicroPython has.

It knows the instructions that the firmware uses, encoded as in the RP2040 datasheet.
"""

from types import FunctionType

OPERANDS = {"pins": 0, "x": 1, "y": 2, "null": 3, "isr": 6, "osr": 7, "x_dec": 2, "x_not_y": 5}
JMP, IN, PUSH_BLOCKING, MOV, INVERT = 0x0000, 0x4000, 0x8020, 0xA000, 0x08


class Program:
    def __init__(self, source, in_shiftdir, fifo_join):
        self.shifts_right = bool(in_shiftdir)
        self.fifo_join = fifo_join
        self.opcodes = []
        self.wrap_bottom = 0
        self._labels = {}
        self._jumps = {}
        verbs = ("in_", "invert", "jmp", "label", "mov", "push", "wrap_target")
        FunctionType(source.__code__, OPERANDS | {verb: getattr(self, verb) for verb in verbs})()
        for address, label in self._jumps.items():
            self.opcodes[address] |= self._labels[label]
        self.wrap_top = len(self.opcodes) - 1
        assert len(self.opcodes) <= 32

    def wrap_target(self):
        self.wrap_bottom = len(self.opcodes)

    def label(self, name):
        self._labels[name] = len(self.opcodes)

    def invert(self, source):
        return source | INVERT

    def jmp(self, *arguments):
        condition, label = (0, *arguments)[-2:]
        self._jumps[len(self.opcodes)] = label
        return self._emit(JMP | condition << 5)

    def in_(self, source, bits):
        return self._emit(IN | source << 5 | bits % 32)

    def push(self):
        return self._emit(PUSH_BLOCKING)

    def mov(self, destination, source):
        return self._emit(MOV | destination << 5 | source)

    def __getitem__(self, delay):
        assert 0 <= delay < 32
        self.opcodes[-1] |= delay << 8

    def _emit(self, opcode):
        self.opcodes.append(opcode)
        return self


def asm_pio(**options):
    return lambda source: Program(source, **options)
