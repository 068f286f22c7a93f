"""Lists the signs with which a number is entered on keys."""

from buzzbox_engines.pack_quiz import art
from buzzbox_engines.widgets import Face, Icon
from buzzbox_engines.words import Message, plain, say

ERASE, DONE = "erase", "done"

# Done follows the digits, since one key can only go forwards.
SIGNS: dict[str, tuple[Face, Message]] = {
    **{digit: (plain(digit), say("Add {sign}", sign=digit)) for digit in "1234567890"},
    DONE: (art.SMALL_TICK, say("Lock it in")),
    ERASE: (art.ERASE, say("Rub out")),
    ".": (Icon(plain("."), ("..",) * 4 + ("##",) * 2), say("Decimal point")),
    "-": (Icon(plain("-"), ("#####",)), say("Minus")),
}
