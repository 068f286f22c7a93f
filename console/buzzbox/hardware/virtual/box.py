"""Builds a whole box on mock hardware. Everything after the pin is the code that runs on a Pi."""

from collections.abc import Callable
from contextlib import ExitStack

from msgspec.structs import replace

from buzzbox.config.schema import MULTIPLEXER_BASE, BoxConfig, Oled, SeatConfig, TableConfig
from buzzbox.core.edges import Bound, Switch
from buzzbox.core.lane import earliest
from buzzbox.errors import InputError
from buzzbox.hardware.inputs.pins import PinKeys
from buzzbox.hardware.pipeline import Pipeline
from buzzbox.hardware.virtual.fake_spi import fake_spi, panel_receiver
from buzzbox.hardware.virtual.fakes import PINS, FakePanel, MockPins, fake_buses
from buzzbox.hardware.wiring import Clock, Hardware
from buzzbox.session.session import Session
from buzzbox_engines.chance import Dice

MOST_FULL_SEATS = 8


def virtual_config(seats: int, *, seat_panels: bool) -> BoxConfig:
    """Describes a box with three keys and a lamp at each seat, or one key past eight seats."""
    pins, full = iter(PINS), seats <= MOST_FULL_SEATS
    table = TableConfig(Oled(MULTIPLEXER_BASE), next(pins), next(pins), next(pins), next(pins))
    places = (
        SeatConfig(
            keys=tuple(next(pins) for _ in range(3 if full else 1)),
            lamp=next(pins) if full else None,
            oled=Oled(MULTIPLEXER_BASE + seat) if full and seat_panels else None,
        )
        for seat in range(1, seats + 1)
    )
    return BoxConfig(tuple(places), table)


def on_mock_pins(config: BoxConfig) -> BoxConfig:
    """Returns the same box, with every key on a pin that the mock board has."""
    pins, capabilities = iter(PINS), config.capabilities

    def moved(pin: int | None) -> int | None:
        return None if pin is None else next(pins)

    def rewired(oled: Oled | None) -> Oled | None:
        return oled and replace(oled, dc=shared.get(oled.dc), reset=shared.get(oled.reset))

    try:
        shared: dict[int | None, int] = {pin: next(pins) for _, pin in config.oled_pins}
        seats = [
            SeatConfig(
                tuple([next(pins) for _ in range(s.key_count)]), moved(s.lamp), rewired(s.oled)
            )
            for s in config.seat
        ]
        lamp, piezo = moved(config.table.cue_lamp), moved(config.table.piezo)
        host_key = next(pins) if capabilities.host_key else None
        pause_key = next(pins) if capabilities.pause_key else None
        table = TableConfig(rewired(_table_panel(config)), lamp, piezo, host_key, pause_key)
    except StopIteration:
        raise InputError(f"this box has more parts than the {len(PINS)} mock pins.") from None
    return BoxConfig(tuple(seats), table, timing=config.timing)


def imitation_of(config: BoxConfig) -> BoxConfig:
    """Returns the same box on mock pins, for people to try. It always has a table's panel."""
    if len(config.seat) > MOST_FULL_SEATS:
        raise InputError(
            f"the keyboard has keys for {MOST_FULL_SEATS} seats, and box.toml has "
            f"{len(config.seat)}. Try a smaller box, or watch this one with `buzzbox demo`."
        )
    mock = on_mock_pins(config)
    table = replace(mock.table, oled=mock.table.oled or _spare_panel(config))
    return replace(mock, table=table, lang=config.lang, journal=config.journal)


def _table_panel(config: BoxConfig) -> Oled | None:
    """Returns the table's panel. One on a spare bus stands in for a Pico box's terminal."""
    if config.table.oled or not config.board_places:
        return config.table.oled
    return _spare_panel(config)


def _spare_panel(config: BoxConfig) -> Oled:
    return Oled(1 + max((oled.bus for oled in config.oleds.values()), default=0))


class VirtualClock:
    """Tells a time that moves only when `now_us` is set, for tests and demos."""

    def __init__(self) -> None:
        self.now_us = 0

    def __call__(self) -> int:
        return self.now_us


class VirtualBox:
    """Runs the real pipeline on mock pins and fake panels, whose keys `push` presses."""

    def __init__(
        self, config: BoxConfig, session: Session, bound: Bound, clock: Clock, parts: ExitStack
    ) -> None:
        self.config = config
        self.pins = MockPins()
        self.panels = {viewer: FakePanel(o.driver, o.height) for viewer, o in config.oleds.items()}
        self._key_pins = config.key_pins
        by_pin = {pin: switch for switch, pin in self._key_pins.items()}
        keys = PinKeys(by_pin, self.pins, bound, hold_back_us=0)
        parts.callback(keys.close)
        wired = {(o.bus, o.address): self.panels[viewer] for viewer, o in config.i2c_oleds.items()}
        on_spi = {}
        for viewer, oled in config.oleds.items():
            if oled.spi_device:
                on_spi[oled.spi_device] = panel_receiver(
                    self.panels[viewer], self.pins.pin(oled.dc)
                )
            if oled.reset is not None:
                self.pins.wire_to_reset(oled.reset, self.panels[viewer])
        with fake_buses(wired), fake_spi(on_spi):
            outputs = Hardware(config, clock, parts, self.pins).outputs()
        self.pipeline = Pipeline(session, [keys], outputs, config.timing, clock)

    def push(self, switch: Switch, at_us: int, for_us: int, bounce: Dice | None = None) -> None:
        """Closes a key and opens it again; with dice, as raggedly as a real contact does."""
        for start_us, closed in ((at_us, True), (at_us + for_us, False)):
            edges = [(start_us, closed)]
            if bounce:
                for _ in range(2 * bounce.below(4)):
                    last_us, level = edges[-1]
                    edges.append((last_us + bounce.between(20, 700), not level))
            self.pins.schedule(self._key_pins[switch], edges)

    def turn(self, now_us: int) -> int | None:
        """Makes the edges that are due, and turns the pipeline. Returns when to turn again."""
        self.pins.drive(now_us)
        return earliest(self.pipeline.turn(now_us), self.pins.due_us)

    def turn_and_draw(self, turn: Callable[[int], int | None], now_us: int) -> int | None:
        """Takes a turn in virtual time, where writers have no threads and frames take no time."""
        wake_us = turn(now_us)
        outputs = self.pipeline.outputs
        for writer in outputs.writers:
            writer.flush()
        return now_us if outputs.reports or outputs.errors else wake_us
