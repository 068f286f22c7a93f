"""The wiring as text. Every preset's fits an 80x24 terminal."""

from buzzbox.config.schema import BoxConfig
from buzzbox.hardware.i2c import CONFIG_TXT, I2C_FAST, I2C_ON, multiplexer_line
from buzzbox.setup.plan import Wire, is_a_pi, multiplexed, pico_wires, remarks, wires
from buzzbox.setup.wording import USUAL_COLUMNS, wrapped

ACROSS = 3  # so that a seat with three keys is one row
PI_PINS = "Pin 1 is nearest the SD card, in the inner row. Odd pins are in that row."
PICO_PINS = "With USB at the top, pins 1 to 20 go down the left, and 21 to 40 up the right."


def in_words(config: BoxConfig) -> str:
    lines, notes = [], []
    if on_the_pi := wires(config):
        lines += _table("Part", on_the_pi)
        notes += [PI_PINS] if is_a_pi(config) else []
    for place in config.board_places:
        lines += _table(f"On {place.name}", pico_wires(place))
    notes += [PICO_PINS] if config.board_places else []
    notes += remarks(config)
    if config.oleds and is_a_pi(config):
        settings = [I2C_ON, I2C_FAST]
        if config.multiplexer_base and multiplexed(config):
            settings.append(multiplexer_line(config.multiplexer_base))
        notes.append(f"In {CONFIG_TXT}, a line each: {' '.join(f'`{s}`' for s in settings)}")
    return "\n".join([*lines, *(line for note in notes for line in wrapped(note, USUAL_COLUMNS))])


def _table(title: str, rows: list[Wire]) -> list[str]:
    cells = [f"{wire.part:<15} {wire.pin or '?':>2} {wire.name:<6}" for wire in rows]
    cells = [f"{title:<15}Pin {'Name':<6}"] * ACROSS + cells
    return ["  ".join(cells[at : at + ACROSS]).rstrip() for at in range(0, len(cells), ACROSS)]
