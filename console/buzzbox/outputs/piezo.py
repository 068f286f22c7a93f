"""Plays a view's sound, note by note, without waiting for it."""

from collections import deque

from gpiozero import Factory, TonalBuzzer
from gpiozero.tones import Tone

from buzzbox_engines.events import MS
from buzzbox_engines.views import Sound


class Piezo:
    def __init__(self, pin: int, factory: Factory) -> None:
        # The default range is 220 to 880 Hz, and it raises outside that. This is 110 Hz to 7 kHz.
        self._buzzer = TonalBuzzer(pin, mid_tone=Tone("A5"), octaves=3, pin_factory=factory)
        self._sound: Sound | None = None
        self._notes: deque[tuple[int, int]] = deque()
        self.due_us: int | None = None

    def play(self, sound: Sound | None, now_us: int) -> None:
        """A new sound cuts the last one short. No sound lets it finish."""
        if sound and sound != self._sound:
            self._notes, self.due_us = deque(sound.notes), now_us
        self._sound = sound
        if self.due_us is not None and self.due_us <= now_us:
            hertz, length_ms = self._notes.popleft() if self._notes else (0, 0)
            self._buzzer.play(Tone(frequency=hertz) if hertz else None)
            self.due_us = now_us + length_ms * MS if length_ms else None

    def close(self) -> None:
        self._buzzer.close()
