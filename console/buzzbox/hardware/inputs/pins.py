"""Keys through a `gpiozero` pin factory, real or mock."""

from collections.abc import Mapping
from functools import partial

from gpiozero import Factory, InputDevice

from buzzbox.core.edges import Bound, Edge, Switch
from buzzbox.hardware.inputs.callbacks import CallbackSource
from buzzbox_engines.events import SECOND


class PinKeys(CallbackSource):
    """The factory's ticks must be seconds on the monotonic clock."""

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
