"""Draws a box as 80 x 24 characters: one screen, the seats, and what the keys do."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from rich.cells import cell_len
from rich.text import Text as Styled

from buzzbox.core.display import Brightness, Display, Screen
from buzzbox.core.menus import Page
from buzzbox.i18n.languages import Language
from buzzbox.render.bitmaps import Bitmap
from buzzbox.render.names import named_first
from buzzbox.terminal.keyboard import SEAT_KEYS, key_name
from buzzbox.terminal.widgets import (
    ACCENT,
    BRIGHT,
    MARKED,
    Block,
    above,
    beside,
    boxed,
    braille,
    centred,
    padded,
    stacked,
    width_of,
    written,
)
from buzzbox_engines.events import HOST, TABLE, Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Binding, Gesture, View
from buzzbox_engines.widgets import Big, Text, Widget, heading
from buzzbox_engines.words import Message, say

COLUMNS, ROWS = 80, 24

MAIN_WIDTH, MAIN_HEIGHT = 78, 16
PANEL_COLUMNS, PANEL_ROWS = 66, 18
LIST_WIDTH = 20

KEYCAP = f"bold {BRIGHT}"


@dataclass(frozen=True)
class Snapshot:
    """Holds all that one picture is made from: the display, the lamps and the piezo."""

    display: Display
    title: Message
    played_by: Literal["keyboard", "buttons", "bots"]
    lit: frozenset[Seat] = frozenset()
    sounding: bool = False
    pixels: bool = False
    viewer: Seat = TABLE  # whose screen is shown
    asking: Seat | None = None  # who is about to be shown their secrets
    one_key: frozenset[Seat] = frozenset()  # the seats that have only A
    has_a_host_key: bool = True
    has_a_pause_key: bool = True

    @property
    def language(self) -> Language:
        return self.display.screens[TABLE].language

    @property
    def keyboard(self) -> bool:
        return self.played_by == "keyboard"

    @property
    def typists(self) -> list[Seat]:
        return list(self.display.people) if self.keyboard else []


def picture(shot: Snapshot, panel: Bitmap | None, columns: int, rows: int) -> Block:
    """Draws a snapshot. The panel's pixels go where there is room, or in the middle on request."""
    screen = shot.display.screens[shot.viewer]
    screen = replace(screen, hint=shot.display.screens[TABLE].hint)
    if shot.asking:
        warning = say("Everyone else, look away! {who}, press again", who=seat_name(shot.asking))
        view = View((Big(seat_name(shot.asking)), Text(warning)))
        screen, panel = Screen(view, language=shot.language, names=screen.names), None
    if shot.display.levels.brightness is Brightness.DARK:
        dark = Text(say("The panels are dark until someone presses a key"))
        screen = Screen(View((dark,)), language=shot.language)
    wide, tall = columns > COLUMNS + PANEL_COLUMNS, rows >= ROWS + PANEL_ROWS
    dots = braille(panel) if panel and (wide or tall or shot.pixels) else []
    oled = boxed([Styled(line, ACCENT) for line in dots], "dim", " OLED ")
    if shot.pixels and not (wide or tall):
        main = centred(oled, COLUMNS)
    else:
        areas = (_main_area(each, shot.typists, each.language) for each in named_first(screen))
        main = _first_to_fit(areas, MAIN_HEIGHT + 2)
    seats = _first_to_fit((_seats(each) for each in _named_first(shot)), 2)
    keys = _first_to_fit((_key_help(each) for each in _named_first(shot)), 2)
    lines = [_header(shot), *main, *seats, *keys, _footer(shot, wide or tall)]
    if wide:
        return beside([lines, oled], gap=1)
    return above([lines, oled]) if tall else lines


def _named_first(shot: Snapshot) -> Iterator[Snapshot]:
    display = shot.display
    for table in named_first(display.screens[TABLE]):
        yield replace(shot, display=replace(display, screens={**display.screens, TABLE: table}))


def _first_to_fit(blocks: Iterable[Block], height: int) -> Block:
    """Returns the first that fits, or else the last."""
    for block in blocks:
        if width_of(block) <= COLUMNS and len(block) <= height:
            break
    return block


def _header(shot: Snapshot) -> Styled:
    title = written(shot.title, shot.language)
    left = Styled.assemble((" BUZZBOX ", f"reverse bold {ACCENT}"), f" {title}")
    cue = written(say("cue"), shot.language)
    lamp = (f"● {cue}", KEYCAP) if TABLE in shot.lit else (f"○ {cue}", "dim")
    right = Styled.assemble(("♪  " if shot.sounding else "", KEYCAP), lamp, " ")
    return Styled.assemble(left, " " * (COLUMNS - left.cell_len - right.cell_len), right)


def _main_area(screen: Screen, people: list[Seat], language: Language) -> Block:
    question = [_question(screen, people, language)] if screen.view.large_labels else []
    height = MAIN_HEIGHT - sum(map(len, question))
    page, widgets = screen.page, screen.body
    if page and widgets is None:
        body = _menu(screen, page, language)
    else:
        body = stacked(widgets or (), MAIN_WIDTH - 4, height, language)
    inside = centred(body, MAIN_WIDTH, height)
    if question:
        inside = above([inside, *question])
    if badge := screen.view.badge:
        inside[0] = Styled(padded(f"{written(badge, language)} ", MAIN_WIDTH, ">"))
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
    rows = MAIN_HEIGHT - (4 if title else 0)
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
    room = MAIN_WIDTH - width - 7
    preview = centred(stacked(page.item.preview, room, MAIN_HEIGHT, language), room, MAIN_HEIGHT)
    parts = [listing, [Styled("│", "dim")] * (MAIN_HEIGHT - 2), preview]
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
            own = letters[0] if seat in shot.one_key else " ".join(letters)
            keys = own if shot.keyboard else written(say("playing"), language)
            who = Styled(keys, KEYCAP)
        elif display.screens[seat].keys:
            joins = say("{key} joins", key=letters[0] if shot.keyboard else "A")
            who, lamp = Styled(written(joins, language), "dim"), Styled(lamp.plain, "dim")
        else:
            continue
        cells.append(above([[lamp], [who]]))
    roomy = sum(width_of(cell) + 2 for cell in cells) <= COLUMNS + 2
    return centred(beside(cells, gap=2 if roomy else 1) if cells else [], COLUMNS, 2)


def _key_help(shot: Snapshot) -> Block:
    lines = _button_help(shot) if shot.played_by == "buttons" else _keyboard_help(shot)
    return centred(above([[line] for line in lines]), COLUMNS, 2)


def _button_help(shot: Snapshot) -> list[Styled]:
    """Says only what the table's panel would, as a seat's own keys may tell its secrets."""

    def button_name(binding: Binding) -> str:
        if binding.gesture is Gesture.HOLD:
            return written(say("hold {key}", key=binding.key), shot.language)
        return f"{binding.key}+{binding.partner}" if binding.partner else binding.key

    keys = shot.display.screens[TABLE].keys
    alone, chords = [k for k in keys if not k.partner], [k for k in keys if k.partner]
    kinds = ((say("Keys"), alone), (say("Together"), chords))
    return [_help_line(shot, who, button_name, some) for who, some in kinds if some]


def _keyboard_help(shot: Snapshot) -> list[Styled]:
    """Says what the first person's keys do, and on a second line the host's or the others'."""
    screens, language = shot.display.screens, shot.language
    playing = [seat for seat in shot.typists if screens[seat].keys]
    playing = [shot.viewer] if shot.viewer in playing else playing
    waiting = [Seat(1)] if shot.keyboard and not shot.typists else []  # for someone to join
    playing = playing or waiting
    lines = [_seat_help(shot, seat_name(seat), seat) for seat in playing]
    chords = [key for seat in playing[:1] for key in screens[seat].keys if key.partner]
    if playing and shot.display.secret and shot.viewer == TABLE:
        lines = [Styled(written(say("Press one of your keys to see your cards"), language))]
    if chords:
        lines[1:] = [_help_line(shot, say("Together"), partial(key_name, playing[0]), chords)]
    elif playing and screens[playing[0]].page:
        arrows = "  " + written(say("(or arrows and Enter)"), language)
        lines[0].append("" if shot.display.secret or playing[0] in shot.one_key else arrows, "dim")
    elif shot.keyboard and shot.has_a_host_key and screens[HOST].keys:
        lines[1:] = [_seat_help(shot, say("Host"), HOST)]
    if len(lines) > 2:
        lines[1:] = [Styled(written(say("The other seats' keys do the same"), language), "dim")]
    return lines


def _seat_help(shot: Snapshot, who: Message, seat: Seat) -> Styled:
    alone = [key for key in shot.display.screens[seat].keys if key.gesture is not Gesture.CHORD]
    return _help_line(shot, who, partial(key_name, seat), alone) if alone else Styled()


def _help_line(
    shot: Snapshot, who: Message, name_of: Callable[[Binding], str], keys: Iterable[Binding]
) -> Styled:
    """Lists keys in their order under the hand, whichever way the language runs."""
    names: dict[str, list[str]] = {}
    for key in keys:
        names.setdefault(written(key.label, shot.language), []).append(name_of(key))
    parts = (
        Styled.assemble((f"[{'/'.join(keys)}]", KEYCAP), f" {does}") for does, keys in names.items()
    )
    return Styled("  ").join([Styled(f"{written(who, shot.language)}:", "bold"), *parts])


def _footer(shot: Snapshot, panel_is_shown: bool) -> Styled:
    page, hints = shot.display.screens[TABLE].page, dict[str, Message]()
    if shot.keyboard and shot.has_a_pause_key:
        hints |= {"Esc": say("back")} if page and page.title else {"p": say("pause key")}
    elif shot.typists and not page:
        hints["p"] = say("hold keys 3 s to pause")
    if not panel_is_shown:
        hints["Tab"] = say("text") if shot.pixels else say("real OLED pixels")
    hints["Ctrl-C"] = say("quit")
    line = "  ·  ".join(f"{key} {written(does, shot.language)}" for key, does in hints.items())
    return centred([Styled(line, "dim")], COLUMNS)[0]
