"""A box as 80 x 24 characters: the table's view, the seats, and what the keys do."""

from rich.text import Text as Styled

from buzzbox.controls.menus import Page
from buzzbox.outputs.ink import Bitmap
from buzzbox.table.rest import Glow
from buzzbox.table.scene import Screen
from buzzbox.virtual.blocks import (
    ACCENT,
    BRIGHT,
    MARKED,
    Block,
    above,
    beside,
    boxed,
    centred,
    stacked,
)
from buzzbox.virtual.hints import KEYCAP, footer, key_help
from buzzbox.virtual.keyboard import SEAT_KEYS, key_name
from buzzbox.virtual.pixels import braille
from buzzbox.virtual.snapshot import COLUMNS, ROWS, Snapshot
from buzzbox_engines.common import seat_name
from buzzbox_engines.events import TABLE, Seat
from buzzbox_engines.views import View
from buzzbox_engines.widgets import Big, Text, Widget, heading
from buzzbox_engines.words import say

STAGE_WIDTH, STAGE_HEIGHT = 78, 16
PANEL_COLUMNS, PANEL_ROWS = 66, 18
LIST_WIDTH = 20


def picture(shot: Snapshot, panel: Bitmap | None, columns: int, rows: int) -> Block:
    """The panel's real pixels go wherever there is room, or else take the stage on request."""
    screen = shot.scene.screens[shot.viewer]
    if shot.curtain:
        warning = say("Everyone else, look away! Seat {seat}, press again", seat=shot.curtain)
        screen, panel = Screen(View((Big(seat_name(shot.curtain)), Text(warning)))), None
    if shot.scene.mood.glow is Glow.DARK:
        screen = Screen(View((Text(say("The panels are dark until someone presses a key")),)))
    wide, tall = columns > COLUMNS + PANEL_COLUMNS, rows >= ROWS + PANEL_ROWS
    dots = braille(panel) if panel and (wide or tall or shot.pixels) else []
    oled = boxed([Styled(line, ACCENT) for line in dots], "dim", " OLED ")
    if shot.pixels and not (wide or tall):
        stage = centred(oled, COLUMNS)
    else:
        stage = _stage(screen, shot.typists)
    lines = [_header(shot), *stage, *_seats(shot), *key_help(shot), footer(shot, wide or tall)]
    return beside([lines, oled], gap=1) if wide else above([lines, oled]) if tall else lines


def _header(shot: Snapshot) -> Styled:
    left = Styled.assemble((" BUZZBOX ", f"reverse bold {ACCENT}"), f" {shot.title}")
    lamp = ("● cue", KEYCAP) if TABLE in shot.lit else ("○ cue", "dim")
    right = Styled.assemble(("♪  " if shot.sounding else "", KEYCAP), lamp, " ")
    return Styled.assemble(left, " " * (COLUMNS - left.cell_len - right.cell_len), right)


def _stage(screen: Screen, people: list[Seat]) -> Block:
    question = [_question(screen, people)] if screen.view.large_labels else []
    height = STAGE_HEIGHT - sum(map(len, question))
    page, widgets = screen.page, screen.body
    body = _menu(screen, page) if page and widgets is None else stacked(widgets or (), 74, height)
    inside = centred(above([centred(body, STAGE_WIDTH, height), *question]), STAGE_WIDTH)
    if badge := screen.view.badge:
        inside[0] = Styled(f"{badge.text} ".rjust(STAGE_WIDTH))
    for line in inside if screen.view.inverted else []:
        line.stylize(f"reverse {BRIGHT}")
    notice = f" ! {screen.notice} " if screen.notice else ""
    return boxed(inside, "bright_red" if notice else ACCENT, notice)


def _question(screen: Screen, people: list[Seat]) -> Block:
    boxes = []
    for key in screen.keys:
        names = " ".join(key_name(seat, key) for seat in people)
        label = Styled(str(key.label).center(20), "reverse bold")
        boxes.append(boxed([label], KEYCAP, f" {names or key.key} "))
    return beside(boxes, gap=2)


def _menu(screen: Screen, page: Page) -> Block:
    title: tuple[Widget, ...] = (heading(page.title),) if page.title else screen.view.body
    rows = STAGE_HEIGHT - 4
    first = max(min(page.selected - rows // 2, len(page.items) - rows), 0)
    width = max(LIST_WIDTH - 4, *(len(str(item.label)) for item in page.items))
    entries = [
        Styled(f"▸ {item.label!s:{width}} ", MARKED)
        if place == page.selected
        else Styled(f"  {item.label!s:{width}} ")
        for place, item in enumerate(page.items)
    ][first : first + rows]
    listing = above([stacked(title, 60, 3), entries], gap=1) if title else entries
    if not any(item.preview for item in page.items):
        return listing
    room = STAGE_WIDTH - width - 7
    preview = centred(stacked(page.item.preview, room, STAGE_HEIGHT), room, STAGE_HEIGHT)
    return beside([listing, [Styled("│", "dim")] * (STAGE_HEIGHT - 2), preview], gap=1)


def _seats(shot: Snapshot) -> Block:
    scene, cells = shot.scene, []
    for number, letters in enumerate(SEAT_KEYS, 1):
        seat = Seat(number)
        if seat not in scene.screens:
            break
        lamp = Styled(f"● Seat {seat}", MARKED) if seat in shot.lit else Styled(f"○ Seat {seat}")
        if seat in scene.bots or (seat in scene.people and shot.played_by == "bots"):
            who = Styled("bot")
        elif seat in scene.people:
            who = Styled(" ".join(letters) if shot.keyboard else "playing", KEYCAP)
        elif scene.screens[seat].keys:
            key = letters[0] if shot.keyboard else "A"
            who, lamp = Styled(f"{key} joins", "dim"), Styled(lamp.plain, "dim")
        else:
            continue
        cells.append(above([[lamp], [who]]))
    return centred(beside(cells, gap=2) if cells else [], COLUMNS, 2)
