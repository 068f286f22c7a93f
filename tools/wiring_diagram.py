"""Draws each preset's wiring on the Pi's header or the Pico's, and the parts' own, as SVG."""

from html import escape

from buzzbox.config.devices import PICO_HEADER, pi_header
from buzzbox.config.schema import BoxConfig, Oled, SeatConfig, TableConfig
from buzzbox.session.looks import COLOURS as PLAYERS
from buzzbox.setup.presets import PRESETS
from buzzbox.setup.stdio import wrapped
from buzzbox.setup.wiring_plan import pico_wires, remarks, wires

COLOURS = {
    "power": "#c2410c",
    "ground": "#1f2937",
    "i2c": "#1d4ed8",
    "spi": "#0e7490",
    "key": "#15803d",
    "output": "#7e22ce",
}
INK, GREY, UNUSED, HEADER = "#111827", "#4b5563", "#9ca3af", "#e5e7eb"
WIDTH, MIDDLE, TOP, PITCH = 640, 320, 70, 24
MIXED_PANELS = BoxConfig(  # the example in docs/building/panels.md
    (
        SeatConfig((17,), oled=Oled(height=32, spi=0, cs=1, dc=24, reset=25)),
        SeatConfig((27,), oled=Oled(height=32)),
    ),
    TableConfig(Oled(driver="ssd1309", spi=0, dc=24, reset=25)),
)


def text(x: int, y: int, words: object, anchor: str = "middle", fill: str = INK) -> str:
    place = f'x="{x}" y="{y + 4}" text-anchor="{anchor}"'
    return f'<text {place} fill="{fill}">{escape(str(words))}</text>'


def place_of(pin: int, on_a_pico: bool) -> tuple[int, int]:
    """Returns a pin's side and row. The Pi's pins zigzag, and the Pico's go round."""
    if on_a_pico:
        return (-1, pin - 1) if pin <= 20 else (1, 40 - pin)
    return -1 if pin % 2 else 1, (pin - 1) // 2


def diagram(title: str, config: BoxConfig) -> str:
    picos = config.board_places
    used = {wire.pin: wire for wire in (pico_wires(picos[0]) if picos else wires(config))}
    top = (
        "USB socket, seen from above"
        if picos
        else "SD card end, with the board's edge on the right"
    )
    shapes = [
        text(MIDDLE, 20, title),
        text(MIDDLE, 44, top, fill=GREY),
        f'<rect x="{MIDDLE - 28}" y="{TOP - 15}" width="56" height="{20 * PITCH + 6}" rx="6" '
        f'fill="{HEADER}"/>',
    ]
    for pin, pin_name in (PICO_HEADER if picos else pi_header()).items():
        side, row = place_of(pin, on_a_pico=bool(picos))
        x, y, anchor = MIDDLE + 13 * side, TOP + row * PITCH, "end" if side < 0 else "start"
        colour = COLOURS[used[pin].kind] if pin in used else UNUSED
        shapes.append(f'<circle cx="{x}" cy="{y}" r="10" fill="{colour}"/>')
        shapes += [text(x, y, pin, fill="#fff"), text(x + 22 * side, y, pin_name, anchor, colour)]
        if pin in used:
            shapes.append(f'<path d="M{x + 76 * side} {y}h{36 * side}" stroke="{colour}"/>')
            shapes.append(text(x + 118 * side, y, used[pin].part, anchor, colour))
    y = TOP + 20 * PITCH
    for remark in remarks(config):
        for line in wrapped(remark, 90):
            y += 18
            shapes.append(text(24, y, line, "start"))
    return picture(shapes, y + 20)


def path(steps: str, colour: str = INK, fill: str = "none") -> str:
    return f'<path d="{steps}" stroke="{colour}" fill="{fill}"/>'


def dot(x: int, y: int, colour: str, radius: int = 4) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>'


def lead(y: int, pin: int | None, kind: str, to_x: int) -> list[str]:
    """Draws a wire from one of the Pi's pins."""
    colour, name = COLOURS[kind], pi_header()[pin or 0]
    return [
        path(f"M110 {y}H{to_x}", colour),
        dot(110, y, colour, 10),
        text(110, y, pin, fill="#fff"),
        text(90, y, name, "end", colour),
    ]


def parts() -> str:
    ground, rail_x = COLOURS["ground"], 560
    shapes = [
        text(MIDDLE, 20, "One button, one lamp and one OLED"),
        f'<rect x="95" y="42" width="30" height="316" rx="6" fill="{HEADER}"/>',
        text(110, 32, "The Pi's pins", fill=GREY),
        *lead(80, 11, "key", 290),
        dot(290, 80, INK),
        dot(340, 80, INK),
        path("M286 68h58M315 68v-12M306 56h18"),
        text(315, 100, "push button, normally open"),
        *lead(150, 26, "output", 200),
        path("M200 142h56v16h-56zM256 150H350"),
        text(228, 128, "330 Ω"),
        path("M350 138v24l22 -12z", fill="#fde047"),
        path("M372 138v24M368 132l9 -9m-6 0h6v6M380 134l9 -9m-6 0h6v6"),
        text(361, 176, "LED"),
        text(342, 138, "long leg", "end", GREY),
        text(398, 138, "short leg", "start", GREY),
        *lead(205, 6, "ground", rail_x),
        path(f"M340 80H{rail_x}M372 150H{rail_x}", ground),
        f'<path d="M{rail_x} 64V221" stroke="{ground}" stroke-width="6"/>',
        *(dot(rail_x, y, ground, 6) for y in (80, 150, 205)),
        text(rail_x, 50, "ground rail"),
        '<rect x="330" y="240" width="240" height="116" rx="6" fill="#dbeafe"/>',
        f'<rect x="400" y="260" width="152" height="76" fill="{INK}"/>',
        text(476, 298, "OLED", fill="#fff"),
    ]
    for row, wire in enumerate(wires(PRESETS["buzz"].build(1))):
        y, colour = 259 + 26 * row, COLOURS[wire.kind]
        shapes += [*lead(y, wire.pin, wire.kind, 340), dot(340, y, colour)]
        shapes.append(text(352, y, wire.part.split()[-1], "start"))
    notes = (
        "Any GND pin will do. The rail is a breadboard's strip, or one wire from part to part.",
        "Go by the names printed on the OLED: the order of its pins varies.",
    )
    return picture(
        [*shapes, *(text(24, 380 + 18 * n, s, "start") for n, s in enumerate(notes))], 418
    )


def block(x: int, y: int, width: int, height: int, words: str) -> list[str]:
    box = f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="6" fill="#dbeafe"/>'
    return [box, text(x + width // 2, y + height // 2, words)]


def lights() -> str:
    power, ground, output = (COLOURS[kind] for kind in ("power", "ground", "output"))
    shapes = [
        text(MIDDLE, 20, "A strip, and a relay and an LED that are lit by a low pin"),
        f'<rect x="95" y="42" width="30" height="346" rx="6" fill="{HEADER}"/>',
        text(110, 32, "The Pi's pins", fill=GREY),
        *lead(120, 19, "output", 190),
        *block(190, 100, 100, 40, "74AHCT125"),
        path("M290 120h25m0 -8h50v16h-50zM365 120H440", output),
        text(340, 98, "330 Ω"),
        *block(440, 60, 180, 120, ""),
        *(dot(500 + 32 * at, 120, each, 11) for at, each in enumerate([*PLAYERS][:4])),
        text(548, 90, "WS2812 strip"),
        *block(190, 52, 100, 32, "supply, +5 V"),
        path("M290 72H440M240 84v16", power),
        *lead(168, 6, "ground", 440),
        path("M240 140v28M190 68h-30v44m0 16v40", ground),
        *(dot(x, 168, ground) for x in (160, 240)),
        *block(440, 206, 180, 108, ""),
        text(548, 260, "relay board, 3.3 V"),
        *lead(224, 17, "power", 440),
        *lead(260, 15, "output", 440),
        *lead(296, 14, "ground", 440),
        *lead(340, 1, "power", 350),
        path("M350 328v24l22 -12z", fill="#fde047"),
        path("M372 328v24"),
        text(342, 328, "long leg", "end", GREY),
        *lead(372, 16, "output", 200),
        path("M200 364h56v16h-56zM256 372H400V340H372", output),
        text(228, 354, "330 Ω"),
        text(412, 356, "or an LED", "start"),
    ]
    pins = {72: "5V", 120: "DIN", 168: "GND", 224: "VCC", 260: "IN", 296: "GND"}
    shapes += [text(446, y, name, "start") for y, name in pins.items()]
    note = "The 74AHCT125 lifts the data to 5 V: in at 1A, out at 1Y, and 1OE to ground."
    return picture([*shapes, text(24, 410, note, "start")], 430)


def usb() -> str:
    """Draws how a keyboard, a gamepad and a button are plugged in and shared among seats."""
    cable, key = COLOURS["i2c"], COLOURS["key"]

    def keycap(x: int, y: int, width: int, name: str) -> list[str]:
        cap = f'<rect x="{x}" y="{y}" width="{width}" height="26" rx="4" fill="{key}"/>'
        return [cap, text(x + width // 2, y + 13, name, fill="#fff")]

    shapes = [
        text(MIDDLE, 20, "A USB keyboard, gamepad and button: nothing goes on the header"),
        f'<rect x="24" y="56" width="96" height="280" rx="6" fill="{HEADER}"/>',
        text(72, 44, "USB sockets", fill=GREY),
        text(56, 196, "The Pi"),
    ]
    for y, name in ((96, "keyboard"), (196, "gamepad"), (296, "one big button")):
        shapes += [
            f'<rect x="96" y="{y - 8}" width="36" height="16" rx="2" fill="{cable}"/>',
            path(f"M132 {y}H250", cable),
            text(190, y - 14, name),
            *block(250, y - 40, 190, 80, ""),
        ]
    shapes += [
        *(shape for at, name in enumerate("asd") for shape in keycap(264 + 32 * at, 64, 26, name)),
        *keycap(296, 100, 110, "space"),
        text(452, 77, "Seat 1: keys A, B and C", "start", key),
        text(452, 113, "Seat 2: key A", "start", key),
        path("M286 174h14v15h15v14h-15v15h-14v-15h-15v-14h15z", UNUSED, UNUSED),
        *(dot(x, y, key, 11) for x, y in ((390, 216), (412, 196), (368, 196))),
        dot(390, 176, UNUSED, 11),
        text(452, 196, "Seat 3: keys A, B and C", "start", key),
        dot(345, 296, key, 28),
        text(452, 296, "Seat 4: key A", "start", key),
    ]
    notes = (
        "Use a cable or a USB receiver. Bluetooth is not read.",
        "A Pi Zero has one micro-USB socket for data, so it needs an adapter or a hub.",
    )
    return picture(
        [*shapes, *(text(24, 360 + 18 * n, s, "start") for n, s in enumerate(notes))], 398
    )


def picture(shapes: list[str], height: int) -> str:
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" '
            'font-family="sans-serif" font-size="12" stroke-width="2">',
            '<rect width="100%" height="100%" fill="#fff"/>',
            *shapes,
            "</svg>\n",
        ]
    )


def diagrams() -> dict[str, str]:
    boxes = {
        f"wiring-{name}.svg": diagram(f"{name}: {preset.about}", preset.build(preset.usual_seats))
        for name, preset in PRESETS.items()
    }
    panels = "On SPI, the table's SSD1309 and seat 1's 128x32. On I²C, seat 2's 128x32"
    return boxes | {
        "wiring-panels.svg": diagram(panels, MIXED_PANELS),
        "wiring-parts.svg": parts(),
        "wiring-lights.svg": lights(),
        "wiring-usb.svg": usb(),
    }
