"""A box as 80 x 24 characters: the table's view, the seats, and what the keys do."""

from dataclasses import replace

from rich.cells import cell_len
from rich.text import Text as Styled

from buzzbox.core.display import Brightness, Screen
from buzzbox.core.menus import Page
from buzzbox.i18n.languages import Language
from buzzbox.render.ink import Bitmap
from buzzbox.terminal.blocks import (
    ACCENT,
    BRIGHT,
    MARKED,
    Block,
    above,
    beside,
    boxed,
    centred,
    padded,
    width_of,
    written,
)
from buzzbox.terminal.hints import KEYCAP, footer, key_help
from buzzbox.terminal.keyboard import SEAT_KEYS, key_name
from buzzbox.terminal.layout import stacked
from buzzbox.terminal.pixels import braille
from buzzbox.terminal.snapshot import COLUMNS, ROWS, Snapshot
from buzzbox_engines.events import TABLE, Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import View
from buzzbox_engines.widgets import Big, Text, Widget, heading
from buzzbox_engines.words import say

STAGE_WIDTH, STAGE_HEIGHT = 78, 16
PANEL_COLUMNS, PANEL_ROWS = 66, 18
LIST_WIDTH = 20


def picture(shot: Snapshot, panel: Bitmap | None, columns: int, rows: int) -> Block:
    """The panel's real pixels go wherever there is room, or else take the stage on request."""
    screen = shot.display.screens[shot.viewer]
    screen = replace(screen, hint=shot.display.screens[TABLE].hint)
    if shot.privacy:
        warning = say("Everyone else, look away! {who}, press again", who=seat_name(shot.privacy))
        screen, panel = Screen(View((Big(seat_name(shot.privacy)), Text(warning)))), None
    if shot.display.levels.brightness is Brightness.DARK:
        screen = Screen(View((Text(say("The panels are dark until someone presses a key")),)))
    wide, tall = columns > COLUMNS + PANEL_COLUMNS, rows >= ROWS + PANEL_ROWS
    dots = braille(panel) if panel and (wide or tall or shot.pixels) else []
    oled = boxed([Styled(line, ACCENT) for line in dots], "dim", " OLED ")
    if shot.pixels and not (wide or tall):
        stage = centred(oled, COLUMNS)
    else:
        stage = _stage(screen, shot.typists, shot.language)
    lines = [_header(shot), *stage, *_seats(shot), *key_help(shot), footer(shot, wide or tall)]
    return beside([lines, oled], gap=1) if wide else above([lines, oled]) if tall else lines


def _header(shot: Snapshot) -> Styled:
    left = Styled.assemble(
        (" BUZZBOX ", f"reverse bold {ACCENT}"), f" {written(shot.title, shot.language)}"
    )
    cue = written(say("cue"), shot.language)
    lamp = (f"● {cue}", KEYCAP) if TABLE in shot.lit else (f"○ {cue}", "dim")
    right = Styled.assemble(("♪  " if shot.sounding else "", KEYCAP), lamp, " ")
    return Styled.assemble(left, " " * (COLUMNS - left.cell_len - right.cell_len), right)


def _stage(screen: Screen, people: list[Seat], language: Language) -> Block:
    question = [_question(screen, people, language)] if screen.view.large_labels else []
    height = STAGE_HEIGHT - sum(map(len, question))
    page, widgets = screen.page, screen.body
    if page and widgets is None:
        body = _menu(screen, page, language)
    else:
        body = stacked(widgets or (), STAGE_WIDTH - 4, height, language)
    inside = centred(above([centred(body, STAGE_WIDTH, height), *question]), STAGE_WIDTH)
    if badge := screen.view.badge:
        inside[0] = Styled(padded(f"{written(badge, language)} ", STAGE_WIDTH, ">"))
    if screen.view.inverted:
        inside = [Styled.assemble(line, style=f"reverse {BRIGHT}") for line in inside]
    if screen.notice:
        return boxed(inside, "bright_red", f" ! {written(screen.notice, language)} ")
    return boxed(inside, ACCENT, f" {written(screen.hint, language)} " if screen.hint else "")


def _question(screen: Screen, people: list[Seat], language: Language) -> Block:
    boxes = []
    for key in screen.keys:
        names = " ".join(key_name(seat, key) for seat in people)
        label = Styled(padded(written(key.label, language), 20), "reverse bold")
        boxes.append(boxed([label], KEYCAP, f" {names or key.key} "))
    return beside(boxes, gap=2)


def _menu(screen: Screen, page: Page, language: Language) -> Block:
    title: tuple[Widget, ...] = (heading(page.title),) if page.title else screen.view.body
    rows = STAGE_HEIGHT - (4 if title else 0)
    first = max(min(page.selected - rows // 2, len(page.items) - rows), 0)
    labels = [written(item.label, language) for item in page.items]
    width, entries = max(LIST_WIDTH - 4, *map(cell_len, labels)), []
    for place, label in list(enumerate(labels))[first : first + rows]:
        chosen = place == page.selected
        if language.right_to_left:
            entry = f" {padded(label, width, '>')} {'◂' if chosen else ' '}"
        else:
            entry = f"{'▸' if chosen else ' '} {padded(label, width, '<')} "
        entries.append(Styled(entry, MARKED if chosen else ""))
    listing = above([stacked(title, 60, 3, language), entries], gap=1) if title else entries
    if not any(item.preview for item in page.items):
        return listing
    room = STAGE_WIDTH - width - 7
    preview = centred(stacked(page.item.preview, room, STAGE_HEIGHT, language), room, STAGE_HEIGHT)
    parts = [listing, [Styled("│", "dim")] * (STAGE_HEIGHT - 2), preview]
    return beside(parts[::-1] if language.right_to_left else parts, gap=1)


def _seats(shot: Snapshot) -> Block:
    display, language, cells = shot.display, shot.language, []
    for number, letters in enumerate(SEAT_KEYS, 1):
        seat = Seat(number)
        if seat not in display.screens:
            break
        name = written(seat_name(seat), language)
        lamp = Styled(f"● {name}", MARKED) if seat in shot.lit else Styled(f"○ {name}")
        if seat in display.bots or (seat in display.people and shot.played_by == "bots"):
            who = Styled(written(say("bot"), language))
        elif seat in display.people:
            keys = " ".join(letters) if shot.keyboard else written(say("playing"), language)
            who = Styled(keys, KEYCAP)
        elif display.screens[seat].keys:
            joins = say("{key} joins", key=letters[0] if shot.keyboard else "A")
            who, lamp = Styled(written(joins, language), "dim"), Styled(lamp.plain, "dim")
        else:
            continue
        cells.append(above([[lamp], [who]]))
    roomy = sum(width_of(cell) + 2 for cell in cells) <= COLUMNS + 2
    return centred(beside(cells, gap=2 if roomy else 1) if cells else [], COLUMNS, 2)
