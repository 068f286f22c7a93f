"""Keys through a `gpiozero` pin factory, real or mock."""

from asyncio import AbstractEventLoop
from collections import deque
from collections.abc import Callable, Collection, Mapping
from functools import partial

from gpiozero import Factory, InputDevice

from buzzbox.timing.edges import Batch, Bound, Edge, Switch
from buzzbox_engines.events import MS, SECOND
from buzzbox_engines.words import say

# lgpio passes on the kernel's stamps. The other factories stamp in Python, when they get the turn.
KERNEL_STAMPED = Bound(50)
PYTHON_STAMPED = Bound(5 * MS)
CALLBACK_HOLD_BACK_US = 25 * MS  # for the factory's thread to be given the interpreter


class PinKeys:
    """The factory's ticks must be seconds on the monotonic clock."""

    def __init__(
        self, pins: Mapping[int, Switch], factory: Factory, bound: Bound, hold_back_us: int
    ) -> None:
        self.name = say("GPIO keys")
        self.switches: Collection[Switch] = pins.values()
        self.bound = bound
        self._hold_back_us = hold_back_us
        self._edges: deque[Edge] = deque()
        self._wake: Callable[[], object] = lambda: None
        self._devices = [InputDevice(pin, pull_up=True, pin_factory=factory) for pin in pins]
        # `Button.when_pressed` has no time, so we listen on the pin, which holds callbacks weakly.
        self._callbacks = [partial(self._changed, switch) for switch in pins.values()]
        for device, callback in zip(self._devices, self._callbacks, strict=True):
            device.pin.bounce, device.pin.edges = None, "both"
            device.pin.when_changed = callback
            if not device.pin.state:
                callback(factory.ticks(), 0)

    def read(self, now_us: int) -> Batch:
        edges = [self._edges.popleft() for _ in range(len(self._edges))]
        return Batch(edges, now_us - self._hold_back_us, self.bound)

    def watch(self, loop: AbstractEventLoop, wake: Callable[[], None]) -> None:
        self._wake = lambda: loop.is_closed() or loop.call_soon_threadsafe(wake)

    def close(self) -> None:
        for device in self._devices:
            device.close()

    def _changed(self, switch: Switch, ticks: float, level: int) -> None:
        self._edges.append(Edge(round(ticks * SECOND), switch, closed=not level))
        self._wake()
