"""Remakes the docs' pictures: frames that `buzzbox demo` reads back, and the presets' wiring."""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps

from buzzbox.i18n.languages import LANGUAGES
from buzzbox.session.match import COUNTDOWN_FROM, COUNTDOWN_STEP_US
from buzzbox_engines.events import HOST, TABLE, Seat
from tests.boxes import three_key_box
from tests.remembering import RememberingBox
from tools.wiring_diagram import diagrams

PICTURES = Path(__file__).parents[1] / "docs/pictures"
ZOOM, BEZEL, GAP = 2, 6, 10
GLOW, GLASS, CASE = "#9be7ff", "#04070d", "#2a3140"

Moment = tuple[str, int, int]  # a fact, which one of its kind, and how many ms after it

MOMENTS = {
    "slowest --seed 1": [("start", 0, 100), ("round", 0, 100), ("round", 0, 2000)],
    "fiesen7 --seed 1": [("flip", 0, 50), ("flip", 3, 50), ("fault", 1, 2000)],
    "quiz --seed 1": [("arm", 0, 50), ("mark", 1, -200), ("end", 0, 100)],
    "poli --seed 1": [("swap", 9, 0), ("raid", 1, 100), ("slowest", 1, 100)],
    "kiri-ai --seed 1 --preset seven": [("place", 0, 50), ("reveal", 0, 1500), ("reveal", 3, 1500)],
    "agent-p --seed 3 --seats 2": [("kayak", 1, -600), ("chase", 0, 300), ("gun", 0, 2600)],
    "drill --seed 1 --preset year1": [("ask", 0, 50), ("answer", 0, 50), ("answer", 1, 50)],
}
ANIMATED = {
    "slowest --seed 1": ("round", 0, -2500),
    "fiesen7 --seed 1": ("fault", 1, -9000),
    "kiri-ai --seed 1 --preset seven": ("reveal", 0, -1500),
}
ANIMATION_MS, STEP_MS = 14_000, 100
TRANSLATED = {
    "fiesen7 --seed 1": ("fault", 1, 2000),
    "poli --seed 1": ("swap", 9, 0),
    "kiri-ai --seed 1": ("reveal", 1, 1500),
}
SHORT = {
    "slowest --seed 1": ("start", 0, 100),
    "fiesen7 --seed 1": ("flip", 3, 50),
    "drill --seed 1 --preset year1": ("ask", 0, 50),
}
SECRET = ("poli", "kiri-ai", "agent-p")  # these are played on the seats' own panels


class DemoFrames:
    """Runs a demo, and keeps one panel's frames by the millisecond at which each came."""

    def __init__(self, flags: str, language: str = "en", box: Path | None = None) -> None:
        panel = "seat2" if flags.split()[0] in SECRET else "table"
        command = [sys.executable, "-m", "buzzbox", "--lang", language]
        command += [*(["--box", str(box)] if box else []), "demo", *flags.split()]
        with TemporaryDirectory() as folder:
            lines = subprocess.check_output([*command, "--facts", "--frames", folder]).splitlines()
            paths = sorted(Path(folder).glob(f"{panel}-*.png"))
            self._frames = {int(path.stem[6:]): Image.open(path).convert("L") for path in paths}
        self._facts = [json.loads(line) for line in lines]

    def time_ms(self, fact: str, which: int, after_ms: int) -> int:
        at_us = [each["at_us"] for each in self._facts if each["fact"] == fact][which]
        return (at_us + COUNTDOWN_FROM * COUNTDOWN_STEP_US) // 1000 + after_ms

    def frame_at(self, at_ms: int) -> Image.Image:
        return self._frames[max(came_ms for came_ms in self._frames if came_ms <= at_ms)]

    def still(self, moment: Moment) -> Image.Image:
        return self.frame_at(self.time_ms(*moment))


def save_the_animation(path: Path) -> None:
    """Saves three games side by side, at the speed at which they were played."""
    demos = [(DemoFrames(flags), start) for flags, start in ANIMATED.items()]
    pictures = [
        contact_sheet([[demo.frame_at(demo.time_ms(*start) + ms) for demo, start in demos]])
        for ms in range(0, ANIMATION_MS, STEP_MS)
    ]
    pictures[0].save(path, save_all=True, append_images=pictures[1:], duration=STEP_MS, loop=0)


def kiosk_frames() -> list[Image.Image]:
    with TemporaryDirectory() as folder, ExitStack() as parts:
        box = RememberingBox(parts, Path(folder), three_key_box(4), kiosk=("slowest",))
        panel = box.virtual.panels[TABLE]
        title = panel.picture
        for seat in 1, 2, 3:
            box.tap(seat)
        for _ in range(5):
            box.race(203.417, 231.052, 288.930)
        box.to_the_result()
        box.choose(1, "Sign")
        box.sign(1, "AD")
        signing = box.virtual.panels[Seat(1)].picture
        box.sign(1, "A")
        box.wait_until(lambda: "today" in box.reads())
        times = panel.picture
        box.hold(HOST, 2100)
        return [frame.convert("L") for frame in (title, times, signing, panel.picture)]


def short_panels() -> Image.Image:
    """Shows the same moments in each language, on a table's panel of 32 rows."""
    seats = "".join(f"[[seat]]\nkeys = [{pin}, {pin + 1}, {pin + 2}]\n" for pin in (4, 7, 10))
    with TemporaryDirectory() as folder:
        box = Path(folder, "box.toml")
        box.write_text(f"{seats}[table]\noled = {{ height = 32 }}\n", encoding="utf-8")
        return contact_sheet(
            [[DemoFrames(f, code, box).still(at) for f, at in SHORT.items()] for code in LANGUAGES]
        )


def contact_sheet(rows: list[list[Image.Image]]) -> Image.Image:
    """Lays frames out in rows, enlarged and coloured as OLEDs in a case."""
    width, height = 128 * ZOOM + 2 * BEZEL + GAP, rows[0][0].height * ZOOM + 2 * BEZEL + GAP
    sheet = Image.new("RGB", (width * len(rows[0]) + GAP, height * len(rows) + GAP), CASE)
    for y, row in enumerate(rows):
        for x, frame in enumerate(row):
            large = frame.resize((128 * ZOOM, frame.height * ZOOM), Image.Resampling.NEAREST)
            panel = ImageOps.colorize(ImageOps.expand(large, BEZEL), GLASS, GLOW)
            sheet.paste(panel, (GAP + x * width, GAP + y * height))
    return sheet.quantize(4)


if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    for flags, moments in MOMENTS.items():
        contact_sheet([[*map(DemoFrames(flags).still, moments)]]).save(
            PICTURES / f"{flags.split()[0]}.png"
        )
    save_the_animation(PICTURES / "buzzbox.gif")
    rows = [
        [DemoFrames(flags, code).still(at) for flags, at in TRANSLATED.items()]
        for code in LANGUAGES
    ]
    contact_sheet(rows).save(PICTURES / "languages.png")
    short_panels().save(PICTURES / "short-panels.png")
    contact_sheet([kiosk_frames()]).save(PICTURES / "kiosk.png")
    for name, svg in diagrams().items():
        (PICTURES / name).write_text(svg, encoding="utf-8")
