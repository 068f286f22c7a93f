"""Remakes the panels' font for names from Unifont JP.

apt-get download unifont && dpkg -x unifont_*.deb unifont
python -m docs.make_name_font unifont/usr/share/unifont/unifont_jp.hex
"""

import sys
import zlib
from pathlib import Path

from buzzbox.outputs.names import FONT_FILE, RECORD

FONTS = Path(__file__).parents[1] / "console/buzzbox/outputs/fonts"
BLOCKS = (
    (0x0020, 0x052F),  # Latin, combining accents, Greek and Cyrillic
    (0x0600, 0x06FF),  # Arabic and Persian
    (0x1E00, 0x1FFF),  # Vietnamese, and Greek with breathings
    (0x2010, 0x2027),  # dashes, quotes and the ellipsis
    (0x3000, 0x30FF),  # kana
    (0xFB50, 0xFBFF),  # Persian letters' joined forms
    (0xFE70, 0xFEFC),  # Arabic letters' joined forms
    (0xFF01, 0xFF9F),  # full-width Latin and half-width kana
    (0xFFFD, 0xFFFD),  # stands in for all the rest
)
KANJI = ("cp932", "shift_jis_2004")  # Windows's set, and JIS X 0213


def wanted(code: int) -> bool:
    if any(first <= code <= last for first, last in BLOCKS):
        return True
    ideograph = 0x3400 <= code < 0xA000 or code >= 0xF900
    return ideograph and any(chr(code).encode(encoding, "ignore") for encoding in KANJI)


if __name__ == "__main__":
    lines = (line.split(":") for line in Path(sys.argv[1]).read_text("ascii").split())
    glyphs = sorted((int(code, 16), bytes.fromhex(rows)) for code, rows in lines)
    records = [RECORD.pack(code, len(rows) // 2, rows) for code, rows in glyphs if wanted(code)]
    size = (FONTS / FONT_FILE).write_bytes(zlib.compress(b"".join(records), 9))
    print(f"{len(records)} glyphs in {size} bytes")
