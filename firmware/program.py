"""The PIO program that samples and stamps the keys, with no help from the processor."""

from rp2 import PIO, asm_pio

TYPE_CHECKING = False  # MicroPython has no `typing`
if TYPE_CHECKING:  # on the board, `asm_pio` supplies these names
    from rp2.asm_pio import (
        in_,
        invert,
        isr,
        jmp,
        label,
        mov,
        null,
        osr,
        pins,
        push,
        wrap_target,
        x,
        x_dec,
        x_not_y,
        y,
    )

CYCLES_PER_SAMPLE = 25


@asm_pio(in_shiftdir=PIO.SHIFT_LEFT, fifo_join=PIO.JOIN_RX)
def stamp_changes() -> None:
    """On each change of GP0-22, pushes two words: the closed keys, then the samples so far.

    Both ways round the loop take 25 cycles, numbered on the right, so the count is a clock.
    `y` holds the last level. PIO can only count down, so `osr` holds the count inverted.
    `asm_pio` hides this module's globals, which is why the numbers have no names.
    """
    mov(y, invert(null))  # not a possible level, so the first sample is a change
    mov(osr, invert(null))

    wrap_target()
    mov(x, invert(pins))  # 1: all keys in one cycle; a closed key reads low
    mov(isr, null)  # 2
    in_(x, 23)  # 3: GP23 and up belong to the power supply, the LED and the radio
    mov(x, isr)  # 4
    jmp(x_not_y, "changed")  # 5
    jmp("count")[4]  # 6-10

    label("changed")
    mov(y, x)  # 6
    push()  # 7
    mov(x, invert(osr))  # 8
    in_(x, 30)  # 9: the most that MicroPython can hold without allocating
    push()  # 10

    label("count")
    mov(x, osr)  # 11
    jmp(x_dec, "store")  # 12: at zero it falls through to the same place, and wraps
    label("store")
    mov(osr, x)[12]  # 13-25
