"""The virtual box as 80 x 24 characters: the table's view, the seats, and what the keys do."""

from dataclasses import dataclass

from rich.text import Text as Styled

from buzzbox.controls.menus import Page
from buzzbox.outputs.ink import Bitmap
from buzzbox.table.scene import Scene, Screen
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
from buzzbox.virtual.keyboard import SEAT_KEYS, key_name
from buzzbox.virtual.pixels import braille
from buzzbox_engines.common import seat_name
from buzzbox_engines.events import HOST, TABLE, Seat
from buzzbox_engines.views import Binding, Gesture, View
from buzzbox_engines.widgets import Big, Text, Widget, heading
from buzzbox_engines.words import say

COLUMNS, ROWS = 80, 24
STAGE_WIDTH, STAGE_HEIGHT = 78, 16
PANEL_COLUMNS, PANEL_ROWS = 66, 18
LIST_WIDTH = 20
KEYCAP = f"bold {BRIGHT}"


@dataclass(frozen=True)
class Snapshot:
    """The scene, and what the mock pins say of the lamps and the piezo."""

    scene: Scene
    lit: frozenset[Seat]
    sounding: bool
    title: str
    keyboard: bool  # whether people play, or only watch
    pixels: bool = False
    viewer: Seat = TABLE  # whose screen is on the stage
    curtain: Seat | None = None  # who is about to be shown their secrets


def picture(shot: Snapshot, panel: Bitmap | None, columns: int, rows: int) -> Block:
    """The panel's real pixels go wherever there is room, or else take the stage on request."""
    screen = shot.scene.screens[shot.viewer]
    if shot.curtain:
        warning = say("Everyone else, look away! Seat {seat}, press again", seat=shot.curtain)
        screen, panel = Screen(View((Big(seat_name(shot.curtain)), Text(warning)))), None
    wide, tall = columns > COLUMNS + PANEL_COLUMNS, rows >= ROWS + PANEL_ROWS
    dots = braille(panel) if panel and (wide or tall or shot.pixels) else []
    oled = boxed([Styled(line, ACCENT) for line in dots], "dim", " OLED ")
    if shot.pixels and not (wide or tall):
        stage = centred(oled, COLUMNS)
    else:
        stage = _stage(screen, _seats_at_the_keyboard(shot))
    lines = [_header(shot), *stage, *_seats(shot), *_help(shot), _footer(shot, wide or tall)]
    return beside([lines, oled], gap=1) if wide else above([lines, oled]) if tall else lines


def _seats_at_the_keyboard(shot: Snapshot) -> list[Seat]:
    return list(shot.scene.people) if shot.keyboard else []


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
        if seat in scene.bots or (seat in scene.people and not shot.keyboard):
            who = Styled("bot")
        elif seat in scene.people:
            who = Styled(" ".join(letters), KEYCAP)
        elif scene.screens[seat].keys:
            who, lamp = Styled(f"{letters[0]} joins", "dim"), Styled(lamp.plain, "dim")
        else:
            continue
        cells.append(above([[lamp], [who]]))
    return centred(beside(cells, gap=2) if cells else [], COLUMNS, 2)


def _help(shot: Snapshot) -> Block:
    """What the first person's keys do now, and on a second line the host's or the others'."""
    screens = shot.scene.screens
    playing = [seat for seat in _seats_at_the_keyboard(shot) if screens[seat].keys]
    playing = [shot.viewer] if shot.viewer in playing else playing
    lines = [_keys(f"Seat {seat}", seat, screens[seat]) for seat in playing]
    chords = [key for seat in playing[:1] for key in screens[seat].keys if key.partner]
    if playing and shot.scene.secret and shot.viewer == TABLE:
        lines = [Styled("Press one of your keys to see your cards")]
    if chords:
        lines[1:] = [_named("Together", playing[0], chords)]
    elif playing and screens[playing[0]].page:
        lines[0].append("" if shot.scene.secret else "  (or arrows and Enter)", "dim")
    elif shot.keyboard and screens[HOST].keys:
        lines[1:] = [_keys("Host", HOST, screens[HOST])]
    if len(lines) > 2:
        lines[1:] = [Styled("The other seats' keys do the same", "dim")]
    return centred(above([[line] for line in lines]), COLUMNS, 2)


def _keys(who: str, seat: Seat, screen: Screen) -> Styled:
    alone = [key for key in screen.keys if key.gesture is not Gesture.CHORD]
    return _named(who, seat, alone) if alone else Styled()


def _named(who: str, seat: Seat, keys: list[Binding]) -> Styled:
    names: dict[str, list[str]] = {}
    for key in keys:
        names.setdefault(str(key.label), []).append(key_name(seat, key))
    parts = (
        Styled.assemble((f"[{'/'.join(keys)}]", KEYCAP), f" {does}") for does, keys in names.items()
    )
    return Styled("  ").join([Styled(f"{who}:", "bold"), *parts])


def _footer(shot: Snapshot, panel_is_shown: bool) -> Styled:
    page = shot.scene.screens[TABLE].page
    hints = ["Esc back" if page and page.title else "p pause key"] if shot.keyboard else []
    hints += [] if panel_is_shown else ["Tab " + ("text" if shot.pixels else "real OLED pixels")]
    return centred([Styled("  ·  ".join([*hints, "Ctrl-C quit"]), "dim")], COLUMNS)[0]
