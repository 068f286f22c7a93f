"""Adds to the seats' screens what belongs to the whole box, and so makes a display."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from buzzbox.core.display import Display, Screen, Signal
from buzzbox.session.evening import Evening
from buzzbox.session.notices import Hint, hint_at, notice_at
from buzzbox_engines.contract import Cue
from buzzbox_engines.events import TABLE, Seat
from buzzbox_engines.words import Message


def staged(
    screens: dict[Seat, Screen],
    signals: Mapping[Cue, Signal],
    evening: Evening,
    notices: Sequence[Message],
    hints: Sequence[Hint],
    now_us: int,
) -> Display:
    notice, hint, levels = (
        notice_at(notices, now_us),
        hint_at(hints, now_us),
        evening.levels(now_us),
    )
    if notice or levels.drift:
        screens = {v: replace(s, notice=notice, drift=levels.drift) for v, s in screens.items()}
    if hint:  # in a game a phone has room for it too, and its owner may have asked to pause
        for viewer in TABLE, *(evening.lobby.capabilities.guests if evening.match else ()):
            screens[viewer] = replace(screens[viewer], hint=hint)
    if any(cue.seat is None and way.output.kind == "screen" for cue, way in signals.items()):
        # A tone would beat the panel to it, and an answer to that would look like a guess.
        table = screens[TABLE]
        screens[TABLE] = replace(table, view=replace(table.view, sound=None, lamp=False))
    return Display(
        screens, (*signals.values(),), evening.people, evening.bots, evening.secret, levels
    )
