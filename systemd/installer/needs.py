"""Prints the `config.txt` lines that a box needs, and `no-screen` if it has none.

A release's own Python runs this file.
"""

import sys
from pathlib import Path

from buzzbox.config.validate import I2C_PINS, read_box
from buzzbox.errors import InputError
from buzzbox.hardware.outputs.panel import I2C_FAST, I2C_ON, multiplexer_line
from buzzbox.setup.lights import boot_lines

try:
    box = read_box(Path(sys.argv[1]))
except InputError as error:
    print(error, file=sys.stderr)
    sys.exit(2)

# On even with no OLED, so that one can be added without a reboot.
if not {*I2C_PINS} & {*box.key_pins.values(), *box.lamp_pins.values(), box.table.piezo}:
    print(I2C_ON, I2C_FAST, sep="\n")
if box.multiplexer_base:
    print(multiplexer_line(box.multiplexer_base))
for line in boot_lines(box):
    print(line)
if not box.oleds:
    print("no-screen")
