"""Drives pins through lgpio where gpiozero's own way falls short. `gpio.py` imports it on need."""

import lgpio
from gpiozero.pins.lgpio import LGPIOFactory, LGPIOPin
from gpiozero.pins.local import LocalPiFactory

SILENCE_HZ = 500  # a tone waits for one cycle at most, and each cycle costs a little processor time


class ChipFactory(LGPIOFactory):  # type: ignore[misc]
    """Opens the chip that it is given. gpiozero 2.0.1 would open 4 on a Pi 5, and 0 elsewhere."""

    def __init__(self, chip: int) -> None:
        LocalPiFactory.__init__(self)
        self._handle = lgpio.gpiochip_open(chip)
        self._chip = chip
        self.pin_class = LGPIOPin


class LgpioOscillator:
    """Makes tones with lgpio's PWM, which is a thread that toggles the pin.

    That thread cannot be woken. It sleeps until its next edge, or for 20 ms if it has none, and
    when a wave is stopped it leaves the pin as it is. But a wave that replaces another begins as
    that one's cycle ends, with the pin low. So silence is a wave too: a fast one with no pulse.
    """

    def __init__(self, chip: int, pin: int) -> None:
        self._handle, self._pin = lgpio.gpiochip_open(chip), pin
        self._room_when_begun: int | None = None  # in lgpio's queue of waves; None while stopped
        try:
            lgpio.gpio_claim_output(self._handle, pin, 0)
        except lgpio.error:
            lgpio.gpiochip_close(self._handle)
            raise

    def sound(self, hertz: int, duty: float) -> None:
        self.stand_by()
        if hertz:
            lgpio.tx_pwm(self._handle, self._pin, hertz, duty * 100)
        else:
            lgpio.tx_pwm(self._handle, self._pin, SILENCE_HZ, 0)

    def has_begun(self) -> bool:
        # A wave leaves the queue under the same lock as its first edge is written.
        room: int = lgpio.tx_room(self._handle, self._pin, lgpio.TX_PWM)
        return room == self._room_when_begun

    def stand_by(self) -> None:
        if self._room_when_begun is None:
            self._room_when_begun = lgpio.tx_pwm(self._handle, self._pin, SILENCE_HZ, 0)

    def stop(self) -> None:
        if self._room_when_begun is not None:
            self._room_when_begun = None
            lgpio.tx_pwm(self._handle, self._pin, 0, 0)
            lgpio.gpio_write(self._handle, self._pin, 0)

    def close(self) -> None:
        self.stop()
        lgpio.gpiochip_close(self._handle)
