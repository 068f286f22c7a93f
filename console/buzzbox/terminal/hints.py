"""The lines at the foot of the terminal, which say what the keys do."""

from collections.abc import Callable, Iterable
from functools import partial

from rich.text import Text as Styled

from buzzbox.terminal.blocks import BRIGHT, Block, above, centred, written
from buzzbox.terminal.keyboard import key_name
from buzzbox.terminal.snapshot import COLUMNS, Snapshot
from buzzbox_engines.events import HOST, TABLE, Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Binding, Gesture
from buzzbox_engines.words import Message, say

KEYCAP = f"bold {BRIGHT}"


def key_help(shot: Snapshot) -> Block:
    lines = _for_buttons(shot) if shot.played_by == "buttons" else _for_the_keyboard(shot)
    return centred(above([[line] for line in lines]), COLUMNS, 2)


def _for_buttons(shot: Snapshot) -> list[Styled]:
    """Only what the table's panel would say: a seat's own keys may tell its secrets."""

    def button_name(binding: Binding) -> str:
        if binding.gesture is Gesture.HOLD:
            return written(say("hold {key}", key=binding.key), shot.language)
        return f"{binding.key}+{binding.partner}" if binding.partner else binding.key

    keys = shot.display.screens[TABLE].keys
    alone, chords = [k for k in keys if not k.partner], [k for k in keys if k.partner]
    kinds = ((say("Keys"), alone), (say("Together"), chords))
    return [_named(shot, who, button_name, some) for who, some in kinds if some]


def _for_the_keyboard(shot: Snapshot) -> list[Styled]:
    """What the first person's keys do now, and on a second line the host's or the others'."""
    screens, language = shot.display.screens, shot.language
    playing = [seat for seat in shot.typists if screens[seat].keys]
    playing = [shot.viewer] if shot.viewer in playing else playing
    waiting = [Seat(1)] if shot.keyboard and not shot.typists else []  # for someone to join
    playing = playing or waiting
    lines = [_keys(shot, seat_name(seat), seat) for seat in playing]
    chords = [key for seat in playing[:1] for key in screens[seat].keys if key.partner]
    if playing and shot.display.secret and shot.viewer == TABLE:
        lines = [Styled(written(say("Press one of your keys to see your cards"), language))]
    if chords:
        lines[1:] = [_named(shot, say("Together"), partial(key_name, playing[0]), chords)]
    elif playing and screens[playing[0]].page:
        arrows = "  " + written(say("(or arrows and Enter)"), language)
        lines[0].append("" if shot.display.secret else arrows, "dim")
    elif shot.keyboard and screens[HOST].keys:
        lines[1:] = [_keys(shot, say("Host"), HOST)]
    if len(lines) > 2:
        lines[1:] = [Styled(written(say("The other seats' keys do the same"), language), "dim")]
    return lines


def _keys(shot: Snapshot, who: Message, seat: Seat) -> Styled:
    alone = [key for key in shot.display.screens[seat].keys if key.gesture is not Gesture.CHORD]
    return _named(shot, who, partial(key_name, seat), alone) if alone else Styled()


def _named(
    shot: Snapshot, who: Message, name_of: Callable[[Binding], str], keys: Iterable[Binding]
) -> Styled:
    """In the order of the keys under the hand, whichever way the language runs."""
    names: dict[str, list[str]] = {}
    for key in keys:
        names.setdefault(written(key.label, shot.language), []).append(name_of(key))
    parts = (
        Styled.assemble((f"[{'/'.join(keys)}]", KEYCAP), f" {does}") for does, keys in names.items()
    )
    return Styled("  ").join([Styled(f"{written(who, shot.language)}:", "bold"), *parts])


def footer(shot: Snapshot, panel_is_shown: bool) -> Styled:
    page, hints = shot.display.screens[TABLE].page, dict[str, Message]()
    if shot.keyboard:
        hints |= {"Esc": say("back")} if page and page.title else {"p": say("pause key")}
    if not panel_is_shown:
        hints["Tab"] = say("text") if shot.pixels else say("real OLED pixels")
    hints["Ctrl-C"] = say("quit")
    line = "  ·  ".join(f"{key} {written(does, shot.language)}" for key, does in hints.items())
    return centred([Styled(line, "dim")], COLUMNS)[0]
