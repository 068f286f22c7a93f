"""Prints what a box needs of the machine, as the JSON of `install.Needs`.

A release's own Python runs this file.
"""

import json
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

lines = []
pins = {*box.key_pins.values(), *box.lamp_pins.values(), *(pin for _, pin in box.oled_pins)}
# On even with no OLED, so that one can be added without a reboot.
if not {*I2C_PINS} & {*pins, box.table.piezo}:
    lines += [I2C_ON, I2C_FAST]
if box.multiplexer_base:
    lines.append(multiplexer_line(box.multiplexer_base))
lines += [*box.spi_boot_lines, *boot_lines(box)]

needs = {
    "boot_lines": lines,
    "has_a_screen": bool(box.oleds),
    "spi": bool(box.spi_devices),
    "mqtt": box.mqtt is not None,
    "has_a_password": bool(box.mqtt and box.mqtt.password),
}
print(json.dumps(needs))
