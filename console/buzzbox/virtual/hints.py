"""The lines at the foot of the terminal, which say what the keys do."""

from collections.abc import Callable, Iterable
from functools import partial

from rich.text import Text as Styled

from buzzbox.table.scene import Screen
from buzzbox.virtual.blocks import BRIGHT, Block, above, centred
from buzzbox.virtual.keyboard import key_name
from buzzbox.virtual.snapshot import COLUMNS, Snapshot
from buzzbox_engines.events import HOST, TABLE, Seat
from buzzbox_engines.views import Binding, Gesture

KEYCAP = f"bold {BRIGHT}"


def key_help(shot: Snapshot) -> Block:
    lines = _for_buttons(shot) if shot.played_by == "buttons" else _for_the_keyboard(shot)
    return centred(above([[line] for line in lines]), COLUMNS, 2)


def _for_buttons(shot: Snapshot) -> list[Styled]:
    """Only what the table's panel would say: a seat's own keys may tell its secrets."""
    keys = shot.scene.screens[TABLE].keys
    kinds = {"Keys": [k for k in keys if not k.partner], "Together": [k for k in keys if k.partner]}
    return [_named(who, _button_name, some) for who, some in kinds.items() if some]


def _button_name(binding: Binding) -> str:
    if binding.partner:
        return f"{binding.key}+{binding.partner}"
    return f"hold {binding.key}" if binding.gesture is Gesture.HOLD else str(binding.key)


def _for_the_keyboard(shot: Snapshot) -> list[Styled]:
    """What the first person's keys do now, and on a second line the host's or the others'."""
    screens = shot.scene.screens
    playing = [seat for seat in shot.typists if screens[seat].keys]
    playing = [shot.viewer] if shot.viewer in playing else playing
    waiting = [Seat(1)] if shot.keyboard and not shot.typists else []  # for someone to join
    playing = playing or waiting
    lines = [_keys(f"Seat {seat}", seat, screens[seat]) for seat in playing]
    chords = [key for seat in playing[:1] for key in screens[seat].keys if key.partner]
    if playing and shot.scene.secret and shot.viewer == TABLE:
        lines = [Styled("Press one of your keys to see your cards")]
    if chords:
        lines[1:] = [_named("Together", partial(key_name, playing[0]), chords)]
    elif playing and screens[playing[0]].page:
        lines[0].append("" if shot.scene.secret else "  (or arrows and Enter)", "dim")
    elif shot.keyboard and screens[HOST].keys:
        lines[1:] = [_keys("Host", HOST, screens[HOST])]
    if len(lines) > 2:
        lines[1:] = [Styled("The other seats' keys do the same", "dim")]
    return lines


def _keys(who: str, seat: Seat, screen: Screen) -> Styled:
    alone = [key for key in screen.keys if key.gesture is not Gesture.CHORD]
    return _named(who, partial(key_name, seat), alone) if alone else Styled()


def _named(who: str, name_of: Callable[[Binding], str], keys: Iterable[Binding]) -> Styled:
    names: dict[str, list[str]] = {}
    for key in keys:
        names.setdefault(str(key.label), []).append(name_of(key))
    parts = (
        Styled.assemble((f"[{'/'.join(keys)}]", KEYCAP), f" {does}") for does, keys in names.items()
    )
    return Styled("  ").join([Styled(f"{who}:", "bold"), *parts])


def footer(shot: Snapshot, panel_is_shown: bool) -> Styled:
    page = shot.scene.screens[TABLE].page
    hints = ["Esc back" if page and page.title else "p pause key"] if shot.keyboard else []
    hints += [] if panel_is_shown else ["Tab " + ("text" if shot.pixels else "real OLED pixels")]
    return centred([Styled("  ·  ".join([*hints, "Ctrl-C quit"]), "dim")], COLUMNS)[0]
