"""The tests that need a person: pressing each key, and looking at each lamp and panel."""

from collections.abc import Iterator

from PIL import ImageDraw

from buzzbox.core.capabilities import Output
from buzzbox.core.display import Screen
from buzzbox.hardware.outputs.piezo import Piezo
from buzzbox.render.frame import frame
from buzzbox.render.ink import HEIGHT, WIDTH
from buzzbox.setup.checks import Checkup
from buzzbox.setup.findings import Finding
from buzzbox.setup.keytrial import try_keys
from buzzbox.setup.listener import Listener, agrees
from buzzbox_engines.emblems import FANFARE
from buzzbox_engines.views import View
from buzzbox_engines.widgets import heading


def try_everything(checkup: Checkup) -> Iterator[Finding]:
    listener = Listener(checkup.sources, checkup.hardware.clock)
    yield from try_keys(checkup, listener)
    for viewer, lamp in checkup.lamps.items():
        lamp(True)
        fix = "Check its pin, its resistor, and that the LED's long leg is towards the pin."
        yield _asked("lamp test", Output("lamp", viewer).name, "is lit, and no other", fix)
        lamp(False)
    for viewer, panel in checkup.panels.items():
        name = Output("screen", viewer).name
        picture = frame(Screen(View((heading(name),)))).copy()
        ImageDraw.Draw(picture).rectangle((0, 0, WIDTH - 1, HEIGHT - 1), outline=255)
        panel.show(picture)
        fix = 'If it is noisy or shifted, swap its driver between "ssd1306" and "sh1106". '
        fix += "If it shows another name, swap the two panels' buses."
        yield _asked("panel test", name, "shows its name in a whole frame", fix)
    if checkup.piezo:
        _play(checkup.piezo, listener)
        fix = "Check its pin. It must be a passive piezo, not a buzzer with one tone of its own."
        yield _asked("piezo test", "The piezo", "played a rising tune", fix)


def _asked(check: str, part: object, does: str, fix: str) -> Finding:
    if agrees(f"{part} {does}?"):
        return Finding(check, "ok", f"{part} works.")
    return Finding(check, "fault", f"{part} did not pass.", fix)


def _play(piezo: Piezo, listener: Listener) -> None:
    piezo.play(FANFARE, listener.clock())
    while piezo.due_us is not None:
        listener.pause()
        piezo.play(FANFARE, listener.clock())
