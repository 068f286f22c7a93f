"""Keys through `RPi.GPIO`, for older set-ups."""

from collections.abc import Callable, Mapping
from threading import Event, Lock, Thread
from typing import Any

from buzzbox.core.edges import Bound, Edge, Switch
from buzzbox.hardware.inputs.callbacks import (
    HOLD_BACK_US,
    PYTHON_STAMPED,
    STAMPED_IN_PYTHON,
    CallbackSource,
)
from buzzbox_engines.events import MS, SECOND

POLL_US = 1 * MS


class RPiKeys(CallbackSource):
    def __init__(self, gpio: Any, pins: Mapping[int, Switch], clock: Callable[[], int]) -> None:
        super().__init__(pins.values(), PYTHON_STAMPED, HOLD_BACK_US)
        self.caveat = f"RPi.GPIO {STAMPED_IN_PYTHON}"
        self._gpio, self._pins, self._clock = gpio, pins, clock
        self._closed = dict.fromkeys(pins, False)
        self._sampling, self._stopping = Lock(), Event()
        self._poller: Thread | None = None
        gpio.setmode(gpio.BCM)
        for pin in pins:
            gpio.setup(pin, gpio.IN, pull_up_down=gpio.PUD_UP)
        try:
            for pin in pins:
                gpio.add_event_detect(pin, gpio.BOTH, callback=self._sample)
        except RuntimeError:  # as it does on kernel 6.6 and later
            self._fall_back_to_polling()
        self._sample()

    def close(self) -> None:
        self._stopping.set()
        if self._poller:
            self._poller.join()
        self._gpio.cleanup(list(self._pins))

    def _sample(self, _pin: int | None = None) -> None:
        """Reads every key under one stamp, so that the order of the callbacks favours no pin."""
        with self._sampling:
            at_us = self._clock()
            for pin, switch in self._pins.items():
                if (closed := not self._gpio.input(pin)) != self._closed[pin]:
                    self._closed[pin] = closed
                    self.post(Edge(at_us, switch, closed))

    def _fall_back_to_polling(self) -> None:
        for pin in self._pins:
            self._gpio.remove_event_detect(pin)
        self.bound = Bound(PYTHON_STAMPED.error_us + POLL_US)
        self.caveat = f"RPi.GPIO cannot detect edges here, so it polls. It {STAMPED_IN_PYTHON}"
        self._poller = Thread(target=self._poll, daemon=True)
        self._poller.start()

    def _poll(self) -> None:
        while not self._stopping.wait(POLL_US / SECOND):
            self._sample()
