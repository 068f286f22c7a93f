"""Opens gpiozero's pin factories, and puts the GPIO libraries' many errors into words."""

import warnings
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from gpiozero import Factory

from buzzbox.config.schema import InputConfig
from buzzbox.errors import ALREADY_RUNNING, PartError
from buzzbox.hardware.outputs.piezo import GpiozeroOscillator, Oscillator

REGISTERS = Path("/dev/gpiomem")
FACTORIES = {"rpigpio": "RPiGPIOFactory", "native": "NativeFactory"}
HOW_TO_GET = {
    "lgpio": "Run `sudo apt install python3-lgpio`, and make the venv with --system-site-packages.",
    "RPi": 'Run `pip install RPi.GPIO`, or set [input] driver = "gpiod".',
    "gpiod": "GPIO needs Linux.",
}


def open_factory(settings: InputConfig) -> Factory:
    """Opens the gpiozero pin factory that `[input]` names."""
    if settings.pin_factory in FACTORIES:
        module = import_module(f"gpiozero.pins.{settings.pin_factory}")
        return getattr(module, FACTORIES[settings.pin_factory])()
    from buzzbox.hardware.inputs.kernel import find_chip

    chip = Path(find_chip(settings.chip)).resolve()
    # On import, lgpio makes a FIFO in the working folder, which may be read-only.
    with TemporaryDirectory() as scratch, chdir(scratch):
        from buzzbox.hardware.lgpio_pins import ChipFactory

    return ChipFactory(int(chip.name.removeprefix("gpiochip")))


def open_oscillator(pin: int, factory: Factory) -> Oscillator:
    """Opens the best way that this factory has of making tones on a pin."""
    if not hasattr(factory, "chip"):  # only lgpio's factory has one
        return GpiozeroOscillator(pin, factory)
    from buzzbox.hardware.lgpio_pins import LgpioOscillator

    return LgpioOscillator(factory.chip, pin)


def claim_registers(parts: ExitStack) -> None:
    """Locks out a second Buzzbox. The kernel would, but some libraries go round it."""
    try:
        import fcntl

        fcntl.flock(parts.enter_context(REGISTERS.open("rb")), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise PartError("the pins are in use.", ALREADY_RUNNING) from None
    except (ImportError, OSError):
        pass  # the library will say what is wrong


@contextmanager
def explaining_gpio_errors(part: str) -> Iterator[None]:
    """Turns any error from a GPIO library into a `PartError` that names the part and a fix."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except PartError as error:
        raise PartError(f"{part}: {error.problem}", error.fix) from None
    except ImportError as error:
        fix = HOW_TO_GET.get(str(error.name), "Install it.")
        raise PartError(f"{part}: GPIO needs the {error.name} module.", fix) from None
    except Exception as error:  # each pin library has errors of its own, with no common base
        fix = "Check that this is a Raspberry Pi, and that no other program has the pin."
        raise PartError(f"{part}: GPIO is not available: {str(error).rstrip('.!')}.", fix) from None
