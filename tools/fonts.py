"""Remakes the panels' typefaces from their sources. In an empty folder:

    apt-get download xfonts-base xfonts-mplus fonts-misaki unifont pcf2bdf
    for each in *.deb; do dpkg -x $each .; done
    npm pack vazirmatn && tar xf vazirmatn-*.tgz

Then, in the project: python -m tools.fonts THAT_FOLDER
"""

import gzip
import re
import subprocess
import sys
import unicodedata
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from buzzbox.render.fonts import HEADER, glyph_record
from tools import persian

Glyphs = Iterator[tuple[int, Image.Image]]  # each as wide as its advance

FONTS = Path(__file__).parents[1] / "console/buzzbox/render/fonts"
SHAPES = ((0x25A0, 0x25CF),)
ALPHABETS = (
    (0x0020, 0x02FF),  # Latin
    (0x0370, 0x052F),  # Greek and Cyrillic
    (0x1E00, 0x1FFF),  # Vietnamese, and Greek with breathings
    (0x2010, 0x2027),  # dashes, quotes and the ellipsis
    (0x2190, 0x2193),  # arrows
    *SHAPES,
    (0x2605, 0x2605),  # a star
    (0x2665, 0x2665),  # a heart
    (0xFFFD, 0xFFFD),  # stands in for all the rest
)
ACCENTS = ((0x0300, 0x036F),)
SPACE = ((0x2009, 0x2009),)
ARABIC = ((0x0600, 0x06FF), (0xFB50, 0xFBFF), (0xFE70, 0xFEFC))  # and their joined forms
KANA = ((0x3000, 0x30FF), (0xFF01, 0xFF9F))
KANJI = ("cp932", "shift_jis_2004")  # Windows's set, and JIS X 0213

# misc-fixed's full stops and colons look like plus signs, and its bold U like a V.
REDRAWN = {
    "5x8": {".": "00 00 00 00 00 60 60 00", ":": "00 00 60 60 00 60 60 00"},
    "6x10": {".": "00" * 6 + "3030 0000", ":": "000000 3030 00 3030 0000"},
    "7x13B": {".": "00" * 9 + "3030 0000", ":": "00000000 3030 000000 3030 0000"},
    "9x18B": {
        ".": "0000" * 12 + "1c00" * 2 + "0000" * 4,
        ":": "0000" * 7 + ("1c00" * 2 + "0000" * 3) * 2 + "0000",
        "U": "0000" * 4 + "6300" * 9 + "3e00" + "0000" * 4,
    },
}


def remake(source: Path) -> None:
    """Writes every typeface. A face's `top` is its first row, counted from its Latin face's."""
    for name, redrawn in REDRAWN.items():
        glyphs = dict(_within(ALPHABETS, _x11(source, name)))
        for letter, rows in redrawn.items():
            glyphs[ord(letter)].frombytes(bytes.fromhex(rows))
        _save(f"fixed-{name}", glyphs.items())
    misaki = source / "usr/share/fonts/truetype/misaki/misaki_gothic_2nd.ttf"
    jis = [code for code, _ in _from_jis(_x11(source, "mplus_j10r"))]
    _save("misaki-8", _outlines(misaki, jis, size=8, height=8, baseline=7), top=1)
    _save("mplus-10", _from_jis(_x11(source, "mplus_j10r")))
    _save("mplus-12", _from_jis(_x11(source, "mplus_j12r")), top=1)
    _save("persian-8", persian.glyphs(8))
    _save("persian-10", persian.glyphs(10))
    bold, letters = (
        source / "package/Round-Dots/fonts/ttf/Vazirmatn-RD-Bold.ttf",
        dict(persian.glyphs(8)),
    )
    _save("vazirmatn-14", _outlines(bold, letters, size=14, height=22, baseline=15), top=-4)
    _save("vazirmatn-18", _outlines(bold, letters, size=18, height=26, baseline=18), top=-4)
    unifont = list(_unifont(source))
    _save("unifont", _within(ALPHABETS + ACCENTS + SPACE + ARABIC, unifont))
    _save(
        "unifont-jp", [*_within(KANA + SHAPES, unifont), *(g for g in unifont if _is_kanji(g[0]))]
    )


def _save(name: str, glyphs: Iterable[tuple[int, Image.Image]], top: int = 0) -> None:
    images = dict(glyphs)
    width, height = map(max, zip(*(image.size for image in images.values()), strict=True))
    records = [
        glyph_record(width, height).pack(code, image.width, image.tobytes())
        for code, image in sorted(images.items())
    ]
    packed = zlib.compress(HEADER.pack(width, height, top) + b"".join(records), 9)
    print(f"{name}: {len(records)} glyphs in {(FONTS / f'{name}.bin').write_bytes(packed)} bytes")


def _within(
    blocks: tuple[tuple[int, int], ...], glyphs: Iterable[tuple[int, Image.Image]]
) -> Glyphs:
    return (each for each in glyphs if any(first <= each[0] <= last for first, last in blocks))


def _is_kanji(code: int) -> bool:
    ideograph = "IDEOGRAPH" in unicodedata.name(chr(code), "")
    return ideograph and any(chr(code).encode(encoding, "ignore") for encoding in KANJI)


def _x11(source: Path, name: str) -> Glyphs:
    """Reads an X11 font, in which every glyph fills its cell."""
    pcf = gzip.decompress((source / f"usr/share/fonts/X11/misc/{name}.pcf.gz").read_bytes())
    bdf = subprocess.check_output([source / "usr/bin/pcf2bdf"], input=pcf).decode("latin-1")
    glyph = r"\nENCODING (\d+).*?BBX (\d+) (\d+).*?BITMAP(.*?)ENDCHAR"
    for code, width, height, rows in re.findall(glyph, bdf, re.DOTALL):
        yield int(code), Image.frombytes("1", (int(width), int(height)), bytes.fromhex(rows))


def _from_jis(glyphs: Glyphs) -> Glyphs:
    for code, image in glyphs:
        if letter := (code | 0x8080).to_bytes(2).decode("euc_jp", "ignore"):
            yield ord(letter[0]), image


def _unifont(source: Path) -> Glyphs:
    for line in (source / "usr/share/unifont/unifont_jp.hex").read_text("ascii").split():
        code, rows = line.split(":")
        yield int(code, 16), Image.frombytes("1", (len(rows) // 4, 16), bytes.fromhex(rows))


def _outlines(file: Path, codes: Iterable[int], *, size: int, height: int, baseline: int) -> Glyphs:
    font = ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
    for code in codes:
        letter = "\u06c0" if code == 0xFBA4 else chr(code)  # Vazirmatn has it only unshaped
        left, _, right, _ = font.getbbox(letter, mode="1", anchor="ls")
        advance, left = round(font.getlength(letter, mode="1")), min(int(left), 0)
        joins_on_the_right = re.search("(FINAL|MEDIAL) FORM", unicodedata.name(chr(code)))
        joins_on_the_left = re.search("(INITIAL|MEDIAL) FORM", unicodedata.name(chr(code)))
        left = 0 if joins_on_the_left else left  # a tail must not be cut, and a join must meet
        image = Image.new(
            "1", ((advance if joins_on_the_right else max(advance, int(right))) - left, height)
        )
        ImageDraw.Draw(image).text((-left, baseline), letter, 255, font, anchor="ls")
        yield code, image


if __name__ == "__main__":
    remake(Path(sys.argv[1]).absolute())
