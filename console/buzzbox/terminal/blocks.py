"""Blocks of terminal text. All words go in as `Text`, so none is taken for markup."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text as Styled

from buzzbox.i18n.languages import Language
from buzzbox.i18n.text import left_to_right
from buzzbox_engines.widgets import Face, Icon

Block = list[Styled]

ACCENT = "bright_cyan"
BRIGHT = "bright_yellow"
MARKED = f"reverse bold {BRIGHT}"


def written(face: Face, language: Language) -> str:
    """Shaped, and in the order in which it stands: a terminal is told to reorder nothing."""
    return left_to_right(language.spell(face.text if isinstance(face, Icon) else face))


def padded(words: str, width: int, side: str = "^", fill: str = " ") -> str:
    """As `format` would, if it knew that a kanji takes two cells."""
    letters = width - cell_len(words) + len(words)
    return f"{words:{fill}{side}{letters}}" if letters > 0 else words


def width_of(block: Block) -> int:
    return max((line.cell_len for line in block), default=0)


def centred(block: Block, width: int, height: int = 0) -> Block:
    """As one piece: its lines keep their places against each other."""
    left, top = max(width - width_of(block), 0) // 2, max(height - len(block), 0) // 2
    blank = Styled(" " * width)
    lines = [_between(left, line, width - left - line.cell_len) for line in block]
    return [blank] * top + lines + [blank] * (height - top - len(block))


def _between(left: int, line: Styled, right: int) -> Styled:
    if left or right > 0:
        line = line.copy()
        line.pad_left(left)
        line.pad_right(max(right, 0))
    return line


def above(blocks: Sequence[Block], gap: int = 0) -> Block:
    width = max(map(width_of, blocks), default=0)
    spaced = [line for block in blocks for line in [*centred(block, width), *[Styled()] * gap]]
    return spaced[: len(spaced) - gap]


def beside(blocks: Sequence[Block], gap: int) -> Block:
    height = max(map(len, blocks))
    columns = [centred(block, width_of(block), height) for block in blocks]
    return [Styled(" " * gap).join(parts) for parts in zip(*columns, strict=True)]


def boxed(block: Block, style: str = "", title: str = "") -> Block:
    width = max(width_of(block), cell_len(title))
    edge = Styled("│", style)
    return [
        Styled(f"╭{padded(title, width, fill='─')}╮", style),
        *(Styled.assemble(edge, line, edge) for line in centred(block, width)),
        Styled(f"╰{'─' * width}╯", style),
    ]
