"""Shows a virtual box in the terminal, where the keyboard works its pins."""

from dataclasses import replace

from buzzbox.hardware.loop import RealTime
from buzzbox.hardware.virtual.box import VirtualBox
from buzzbox.render.ink import Bitmap
from buzzbox.terminal.keyboard import Keyboard
from buzzbox.terminal.snapshot import Snapshot
from buzzbox.terminal.window import Window
from buzzbox_engines.events import TABLE
from buzzbox_engines.words import Message


class VirtualBoxWindow(Window):
    def __init__(
        self, virtual: VirtualBox, shell: RealTime, title: Message, *, playable: bool
    ) -> None:
        shot = Snapshot(virtual.pipeline.display, title, "keyboard" if playable else "bots")
        super().__init__(shell, shot)
        self._virtual, self._keyboard = virtual, Keyboard(virtual) if playable else None
        for panel in virtual.panels.values():
            panel.on_change = self.repaint

    def updated(self, shot: Snapshot) -> Snapshot:
        virtual, piezo = self._virtual, self._virtual.config.table.piezo
        lamps = virtual.config.lamp_pins
        display, privacy = virtual.pipeline.display, self._keyboard and self._keyboard.privacy
        watched = display.people[0] if display.secret else TABLE
        return replace(
            shot,
            display=display,
            viewer=privacy.viewer(display) if privacy else watched,
            privacy=privacy.asking if privacy else None,
            lit=frozenset(viewer for viewer in lamps if virtual.pins.pin(lamps[viewer]).state),
            sounding=piezo is not None and bool(virtual.pins.pin(piezo).frequency),
        )

    def panel(self, shot: Snapshot) -> Bitmap | None:
        panel = self._virtual.panels.get(shot.viewer) or self._virtual.panels.get(TABLE)
        return panel.picture if panel else None

    def typed(self, keystroke: str, at_us: int) -> None:
        if self._keyboard:
            self._keyboard.type(keystroke, at_us)
