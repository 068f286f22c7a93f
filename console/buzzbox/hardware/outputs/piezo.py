"""Plays a view's sound on a piezo, note by note, without waiting for it."""

from collections import deque
from typing import Protocol

from gpiozero import Factory, TonalBuzzer
from gpiozero.tones import Tone

from buzzbox_engines.events import MS
from buzzbox_engines.views import Sound

# A piezo is loudest at a half. A narrower pulse has less of the note in it.
DUTY_BY_VOLUME = (0.0, 0.03, 0.12, 0.5)
ASK_AGAIN_US = 500  # whether a note has begun


class Oscillator(Protocol):
    """Puts a square wave on the piezo's pin. None of its methods waits."""

    def sound(self, hertz: int, duty: float) -> None:
        """Asks for a tone in place of the last one. 0 Hz is silence, with the pin low."""

    def has_begun(self) -> bool:
        """Tells whether the tone last asked for has reached the pin."""

    def stand_by(self) -> None:
        """Gets ready to begin a tone quickly, which may cost some processor time."""

    def stop(self) -> None:
        """Leaves the pin low, and uses no processor time until it is next needed."""

    def close(self) -> None:
        """Stops, and lets go of the pin."""


class GpiozeroOscillator:
    """Makes tones through a pin factory whose PWM starts when it is told to."""

    def __init__(self, pin: int, factory: Factory) -> None:
        # The default range is 220 to 880 Hz, and it raises outside that. This is 110 Hz to 7 kHz.
        self._buzzer = TonalBuzzer(pin, mid_tone=Tone("A5"), octaves=3, pin_factory=factory)

    def sound(self, hertz: int, duty: float) -> None:
        self._buzzer.play(Tone(frequency=hertz) if hertz else None)
        if hertz:
            self._buzzer.pwm_device.value = duty

    def has_begun(self) -> bool:
        return True

    def stand_by(self) -> None:
        """Does nothing, as it is always ready."""

    def stop(self) -> None:
        if self._buzzer.pwm_device.frequency:
            self._buzzer.stop()

    def close(self) -> None:
        self._buzzer.close()


class Piezo:
    """Plays sounds. It times each note from when it reached the pin, so none is cut short."""

    def __init__(self, oscillator: Oscillator) -> None:
        self.volume = len(DUTY_BY_VOLUME) - 1
        self.standing_by = False  # whether to stay ready between sounds
        self.has_sounded = False  # whether a tone of the latest sound has reached the pin
        self.due_us: int | None = None
        self._oscillator = oscillator
        self._least_volume = 0  # of the latest sound
        self._sound: Sound | None = None
        self._notes: deque[tuple[int, int]] = deque()
        self._beginning: tuple[int, int] | None = None  # a note on its way to the pin

    def play(self, sound: Sound | None, now_us: int) -> None:
        """Plays on, and must be called again at `due_us`. Only a new sound cuts the last short."""
        if sound and sound != self._sound:
            self._start(sound, now_us, least_volume=0)
        self._sound = sound
        if not self._beginning and self.due_us is not None and self.due_us <= now_us:
            self._next_note()
        if self._beginning:
            self._await_note(*self._beginning, now_us)
        elif self.standing_by:
            self._oscillator.stand_by()
        elif self.due_us is None:
            self._oscillator.stop()

    def start_a_cue(self, sound: Sound, now_us: int) -> None:
        """Has the next `play` begin this sound, even if it was the last one or the volume is 0."""
        self._sound = sound
        self._start(sound, now_us, least_volume=max(self.volume, 1))

    def close(self) -> None:
        self._oscillator.close()

    def _start(self, sound: Sound, now_us: int, *, least_volume: int) -> None:
        self._notes, self.due_us, self._least_volume = deque(sound.notes), now_us, least_volume
        self._beginning, self.has_sounded = None, False

    def _next_note(self) -> None:
        if self._notes:
            hertz, length_ms = self._notes.popleft()
            volume = max(self.volume, self._least_volume)
            self._beginning = (hertz if volume else 0, length_ms)
            self._oscillator.sound(self._beginning[0], DUTY_BY_VOLUME[volume])
        else:
            self._oscillator.sound(0, 0)
            self.due_us = None

    def _await_note(self, hertz: int, length_ms: int, now_us: int) -> None:
        if hertz and not self._oscillator.has_begun():
            self.due_us = now_us + ASK_AGAIN_US
        else:
            self._beginning, self.due_us = None, now_us + length_ms * MS
            self.has_sounded |= bool(hertz)
