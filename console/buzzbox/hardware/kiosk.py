"""Lets a kiosk play on without the parts that will not open."""

import logging
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from threading import Event, Thread

from gpiozero import Factory

from buzzbox.config.schema import BoxConfig
from buzzbox.core.capabilities import Capabilities, Output
from buzzbox.errors import ALREADY_RUNNING, PartError
from buzzbox.hardware.loop import RealTime
from buzzbox.hardware.outputs.strip import STRIP
from buzzbox.hardware.wiring import Clock, Hardware, Part
from buzzbox.session.session import Session
from buzzbox_engines.words import Message

log = logging.getLogger("buzzbox")

TRY_AGAIN_S = 5.0


class KioskHardware(Hardware):
    """Opens what parts it can, and keeps trying the others in the background."""

    def __init__(
        self, config: BoxConfig, clock: Clock, parts: ExitStack, factory: Factory | None = None
    ) -> None:
        super().__init__(config, clock, parts, factory)
        self._missing: dict[Message, Callable[[Hardware], object]] = {}

    def open_part(self, name: Message, opener: Callable[[Hardware], Part]) -> Part | None:
        try:
            return opener(self)
        except PartError as error:
            if error.fix == ALREADY_RUNNING:
                raise
            log.warning("%s Playing on without it.", error)
            self._missing[name] = opener
            return None

    def working(self, capabilities: Capabilities) -> Capabilities:
        outputs = frozenset(each for each in capabilities.outputs if each.name not in self._missing)
        if STRIP in self._missing:
            unlit = (
                self.config.pixel_runs.keys() - self.config.lamp_pins.keys() - self.pad_lamps.keys()
            )
            outputs -= {Output("lamp", viewer) for viewer in unlit}
        return replace(capabilities, outputs=outputs, missing=tuple(self._missing))

    def watch(self, shell: RealTime, session: Session) -> None:
        """Keeps trying the missing parts. Once one opens, restarts the box between visitors."""
        closing = Event()

        def start_again() -> None:
            if session.idle:
                self.replaced = True
                shell.stop()

        def keep_trying() -> None:  # on a thread: a silent Pico takes seconds to give up on
            while not closing.wait(TRY_AGAIN_S):
                if any(map(self._opens, self._missing.values())):
                    shell.loop.call_soon_threadsafe(start_again)

        if self._missing:
            thread = Thread(target=keep_trying, daemon=True)
            thread.start()
            self._parts.callback(thread.join)
            self._parts.callback(closing.set)

    def _opens(self, opener: Callable[[Hardware], object]) -> bool:
        with suppress(PartError), ExitStack() as parts:
            opener(Hardware(self.config, self.clock, parts, self._factory))
            return True
        return False
