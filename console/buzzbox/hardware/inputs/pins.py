"""Reads GPIO keys through `gpiozero` or `RPi.GPIO`, which call back on threads of their own."""

from collections import deque
from collections.abc import Callable, Collection, Mapping
from functools import partial
from threading import Event, Lock, Thread
from typing import Any

from gpiozero import Factory, InputDevice

from buzzbox.core.edges import Batch, Bound, Edge, Switch
from buzzbox.hardware.event_loop import EventLoop
from buzzbox.hardware.inputs.source import Source
from buzzbox_engines.events import MS, SECOND
from buzzbox_engines.words import say

PYTHON_STAMPED = Bound(5 * MS)
HOLD_BACK_US = 25 * MS  # for the library's thread to be given the interpreter
STAMPED_IN_PYTHON = "stamps keys in Python, which can be milliseconds late. gpiod is fairer."

POLL_US = 1 * MS


class CallbackSource(Source):
    """Queues the edges that a library posts from its own thread, until the loop reads them."""

    def __init__(self, switches: Collection[Switch], bound: Bound, hold_back_us: int) -> None:
        self.name = say("GPIO keys")
        self.switches, self.bound = switches, bound
        self._hold_back_us = hold_back_us
        self._edges: deque[Edge] = deque()
        self._wake: Callable[[], object] = lambda: None

    def read(self, now_us: int) -> Batch:
        edges = [self._edges.popleft() for _ in range(len(self._edges))]
        return Batch(edges, now_us - self._hold_back_us, self.bound)

    def watch(self, loop: EventLoop, wake: Callable[[], None]) -> None:
        self._wake = lambda: loop.call_soon_threadsafe(wake)

    def post(self, edge: Edge) -> None:
        self._edges.append(edge)
        self._wake()


class PinKeys(CallbackSource):
    """Reads keys through a `gpiozero` pin factory, real or mock.

    The factory's ticks must be seconds on the monotonic clock.
    """

    def __init__(
        self, pins: Mapping[int, Switch], factory: Factory, bound: Bound, hold_back_us: int
    ) -> None:
        super().__init__(pins.values(), bound, hold_back_us)
        self._devices = [InputDevice(pin, pull_up=True, pin_factory=factory) for pin in pins]
        # `Button.when_pressed` has no time, so we listen on the pin, which holds callbacks weakly.
        self._callbacks = [partial(self._changed, switch) for switch in pins.values()]
        for device, callback in zip(self._devices, self._callbacks, strict=True):
            device.pin.bounce, device.pin.edges = None, "both"
            device.pin.when_changed = callback
            if not device.pin.state:
                callback(factory.ticks(), 0)

    def close(self) -> None:
        for device in self._devices:
            # Closing leaves lgpio's callback in place, and one error there ends all callbacks.
            device.pin.when_changed = None
            device.close()

    def _changed(self, switch: Switch, ticks: float, level: int) -> None:
        self.post(Edge(round(ticks * SECOND), switch, closed=not level))


class RPiKeys(CallbackSource):
    """Reads keys through `RPi.GPIO`, for older set-ups. It polls if it cannot detect edges."""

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
