"""Puts the shapes of persian.txt and their dots together, into every form of every letter."""

import unicodedata
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from buzzbox.render.fonts import THIN_SPACE

Shape = list[str]

BASELINE_FROM_THE_FOOT = -4
# As steps from the mark's place, away from the baseline.
DOTS = {"1": [(0, 0)], "2": [(-1, 0), (1, 0)], "3": [(-1, 0), (1, 0), (0, 1)]}
MARKS = {**DOTS, "h": [(-1, 0), (0, 0), (0, 1)]}
# A letter's shape, its marks, and then its shape and marks before another letter, if they differ.
LETTERS = """
    \u0621 hamza, \u0622 madda, \u0623 hamza-alef, \u0624 waw ^h, \u0626 yeh ^h beh ^h,
    \u0627 alef, \u0628 beh v1, \u067e beh v3, \u062a beh ^2, \u062b beh ^3, \u0629 heh ^2,
    \u062c jeem v1, \u0686 jeem v3, \u062d jeem, \u062e jeem ^1, \u062f dal, \u0630 dal ^1,
    \u0631 reh, \u0632 reh ^1, \u0698 reh ^3, \u0633 seen, \u0634 seen ^3, \u0635 sad,
    \u0636 sad ^1, \u0637 tah, \u0638 tah ^1, \u0639 ain, \u063a ain ^1, \u0641 feh ^1,
    \u0642 qaf ^2 feh ^2, \u06a9 kaf, \u06af gaf, \u0644 lam, \u0645 meem, \u0646 noon ^1 beh ^1,
    \u0648 waw, \u0647 heh, \u06c0 heh ^h, \u06cc yeh - beh v2,
    \u0644\u0627 lam-alef, \u0644\u0622 lam-madda
"""
RECIPES = {letter: recipe for letter, *recipe in map(str.split, LETTERS.split(","))}
FORMS = {"<isolated>": "", "<final>": ">", "<initial>": "<", "<medial>": "<>"}


def glyphs(height: int) -> Iterator[tuple[int, Image.Image]]:
    shapes = _shapes(8)
    if height == 10:
        shapes = {name: _taller(shape) for name, shape in shapes.items()} | _shapes(10)
    yield ord(THIN_SPACE), Image.new("1", (height // 2 - 1, height))
    for name, shape in shapes.items():
        if len(name) == 1:
            yield ord(name), _image([f"{row}." for row in shape], "")
    for code in (*range(0xFB50, 0xFC00), *range(0xFE80, 0xFEFD)):
        form, *letters = unicodedata.decomposition(chr(code)).split() or [""]
        if recipe := RECIPES.get("".join(chr(int(each, 16)) for each in letters)):
            if "<" in FORMS[form] and len(recipe) > 2:
                recipe = recipe[2:]
            marks = recipe[1] if len(recipe) > 1 else ""
            yield code, _image(_in_form(shapes, recipe[0], FORMS[form]), marks)


def _shapes(height: int) -> dict[str, Shape]:
    blocks = Path(__file__).with_suffix(".txt").read_text("utf-8").strip().split("\n\n")
    tables = ([line.split() for line in block.splitlines()] for block in blocks)
    drawn = (table for table in tables if len(table) == 1 + height)
    return {name: rows for table in drawn for name, *rows in zip(*table, strict=True)}


def _taller(shape: Shape) -> Shape:
    top, second, third, body, *rest = shape
    if "^" in top:  # the marks come down with the letter
        return [top.replace("^", "."), top, second, third, body, body, *rest]
    return [top, second.replace("^", "."), second, third, body, body, *rest]


def _in_form(shapes: dict[str, Shape], name: str, form: str) -> Shape:
    shape = next(shapes[name + way] for way in (form, form.strip(">"), "") if name + way in shapes)
    rows = [f"{row}." for row in shape]
    if ">" in form:
        baseline = rows[BASELINE_FROM_THE_FOOT]
        rows[BASELINE_FROM_THE_FOOT] = baseline.rstrip(".").ljust(len(baseline), "#")
    return rows


def _image(rows: Shape, marks: str) -> Image.Image:
    image = Image.new("1", (len(rows[0]), len(rows)))
    image.putdata([255 if pixel == "#" else 0 for row in rows for pixel in row])
    if marks[1:]:
        y, x = divmod("".join(rows).index(marks[0]), image.width)
        for across, away in MARKS[marks[1]]:
            image.putpixel((x + across, max(y + (away if marks[0] == "v" else -away), 0)), 255)
    return image
