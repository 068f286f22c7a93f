"""A chip whose PIO, DMA and memory are rp2040js's, set up through the RP2040's registers."""

import json

from tests.firmware.chip import DMA_DEFAULTS, Namespace
from tests.firmware.real.assembler import asm_pio
from tests.firmware.simulated import VirtualChip

PADS, PAD_INPUT_WITH_PULL_UP = 0x4001_C004, 0x48
PIO0 = 0x5020_0000
FLEVEL, RXF0, INSTR_MEM0, EXECCTRL, SHIFTCTRL, PINCTRL = 0x0C, 0x20, 0x48, 0xCC, 0xD0, 0xDC
DMA = 0x5000_0000
READ_ADDR, WRITE_ADDR, TRANS_COUNT, CTRL_TRIG, CTRL = 0x00, 0x04, 0x08, 0x0C, 0x10
WORD_SIZED = 2 << 2
CTRL_SHIFTS = {
    "enable": 0,
    "high_pri": 1,
    "inc_read": 4,
    "inc_write": 5,
    "ring_size": 6,
    "ring_sel": 10,
    "chain_to": 11,
    "treq_sel": 15,
}
SPARE_WORD = 0x2000_0100


class EmulatedChannel:
    def __init__(self, chip):
        self._chip = chip
        self.channel = len(chip.channels)
        self._registers = DMA + 0x40 * self.channel
        chip.channels.append(self)

    def pack_ctrl(self, **fields):
        fields = DMA_DEFAULTS | {"chain_to": self.channel} | fields
        return WORD_SIZED + sum(value << CTRL_SHIFTS[name] for name, value in fields.items())

    def config(self, read, write, count, ctrl, trigger=False):
        for register, value in [
            (READ_ADDR, read),
            (WRITE_ADDR, write),
            (TRANS_COUNT, count),
            (CTRL_TRIG if trigger else CTRL, ctrl),
        ]:
            value = SPARE_WORD if isinstance(value, bytearray) else getattr(value, "fifo", value)
            self._chip.ask("write", self._registers + register, value)

    @property
    def count(self):
        return self._chip[self._registers + TRANS_COUNT]


class EmulatedChip(VirtualChip):
    asm_pio = staticmethod(asm_pio)

    def __init__(self, emulator):
        super().__init__()
        self._emulator = emulator

    def ask(self, *request):
        print(json.dumps(request), file=self._emulator.stdin, flush=True)
        return json.loads(self._emulator.stdout.readline())

    def hold(self, levels):
        self.ask("hold", list(levels))
        self.uptime_us += len(levels)

    def dma(self):
        return EmulatedChannel(self)

    def state_machine(self, number, program, freq, in_base):
        for pin in self.pulled_up:
            self.ask("write", PADS + 4 * pin, PAD_INPUT_WITH_PULL_UP)
        for address, opcode in enumerate(program.opcodes):
            self.ask("write", PIO0 + INSTR_MEM0 + 4 * address, opcode)
        self.ask("write", PIO0 + EXECCTRL, program.wrap_top << 12 | program.wrap_bottom << 7)
        self.ask("write", PIO0 + SHIFTCTRL, program.fifo_join << 30 | program.shifts_right << 18)
        self.ask("write", PIO0 + PINCTRL, in_base.number << 15)
        return Namespace(
            fifo=PIO0 + RXF0,
            active=lambda _: None,  # it runs only during `hold`
            rx_fifo=lambda: self[PIO0 + FLEVEL] >> 4 & 0xF,
        )

    def __getitem__(self, address):
        return self.ask("read", address)
