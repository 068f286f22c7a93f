"""Plays a view's sound, note by note, without waiting for it."""

from collections import deque

from gpiozero import Factory, TonalBuzzer
from gpiozero.tones import Tone

from buzzbox_engines.events import MS
from buzzbox_engines.views import Sound

# A piezo is loudest at a half. A narrower pulse has less of the note in it.
DUTY_BY_VOLUME = (0.0, 0.03, 0.12, 0.5)


class Piezo:
    def __init__(self, pin: int, factory: Factory) -> None:
        # The default range is 220 to 880 Hz, and it raises outside that. This is 110 Hz to 7 kHz.
        self._buzzer = TonalBuzzer(pin, mid_tone=Tone("A5"), octaves=3, pin_factory=factory)
        self._sound: Sound | None = None
        self._notes: deque[tuple[int, int]] = deque()
        self.volume = len(DUTY_BY_VOLUME) - 1
        self.due_us: int | None = None

    def play(self, sound: Sound | None, now_us: int) -> None:
        """A new sound cuts the last one short. No sound lets it finish."""
        if sound and sound != self._sound:
            self._notes, self.due_us = deque(sound.notes), now_us
        self._sound = sound
        if self.due_us is not None and self.due_us <= now_us:
            hertz, length_ms = self._notes.popleft() if self._notes else (0, 0)
            sounding = hertz and self.volume
            self._buzzer.play(Tone(frequency=hertz) if sounding else None)
            if sounding:
                self._buzzer.pwm_device.value = DUTY_BY_VOLUME[self.volume]
            self.due_us = now_us + length_ms * MS if length_ms else None

    def close(self) -> None:
        self._buzzer.close()
