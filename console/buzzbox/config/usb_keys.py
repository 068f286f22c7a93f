"""Names the keys, buttons and axes of USB devices as Linux does, and gives each one a number.

A key's number is its evdev code. An axis, such as a hat or a trigger, counts as two keys, one for
each end of its travel, and those are numbered from `FIRST_AXIS`. The table is here because a
`box.toml` must be readable on a machine without evdev.
"""

import re

KEY_CODES = 0x300
FIRST_AXIS = 0x1000

# Each run of names has consecutive codes, as in the kernel's input-event-codes.h.
_KEYS = {
    1: "esc 1 2 3 4 5 6 7 8 9 0 minus equal backspace tab q w e r t y u i o p leftbrace rightbrace "
    "enter leftctrl a s d f g h j k l semicolon apostrophe grave leftshift backslash z x c v b n m "
    "comma dot slash rightshift kpasterisk leftalt space capslock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 "
    "numlock scrolllock kp7 kp8 kp9 kpminus kp4 kp5 kp6 kpplus kp1 kp2 kp3 kp0 kpdot",
    87: "f11 f12",
    96: "kpenter rightctrl kpslash sysrq rightalt linefeed home up pageup left right end down "
    "pagedown insert delete macro mute volumedown volumeup",
    119: "pause",
    125: "leftmeta rightmeta compose",
    163: "nextsong playpause previoussong stopcd",
    183: "f13 f14 f15 f16 f17 f18 f19 f20 f21 f22 f23 f24",
}
_BUTTONS = {
    0x100: "0 1 2 3 4 5 6 7 8 9",
    0x110: "left right middle side extra",
    0x120: "trigger thumb thumb2 top top2 pinkie base base2 base3 base4 base5 base6",
    0x130: "south east c north west z tl tr tl2 tr2 select start mode thumbl thumbr",
    0x220: "dpad_up dpad_down dpad_left dpad_right",
    0x2C0: " ".join(f"trigger_happy{number}" for number in range(1, 41)),
}
_AXES = {
    0x00: "x y z rx ry rz throttle rudder wheel gas brake",
    0x10: "hat0x hat0y hat1x hat1y hat2x hat2y hat3x hat3y",
}


def axis_ends(axis: int) -> tuple[int, int]:
    """Returns the numbers of an axis's low end and its high end."""
    return FIRST_AXIS + 2 * axis, FIRST_AXIS + 2 * axis + 1


def _numbered(runs: dict[int, str]) -> dict[str, int]:
    return {
        name: code for first, run in runs.items() for code, name in enumerate(run.split(), first)
    }


AXES = _numbered(_AXES)
CODES = (
    _numbered(_KEYS)
    | {f"btn_{name}": code for name, code in _numbered(_BUTTONS).items()}
    | {f"{name}-": axis_ends(axis)[0] for name, axis in AXES.items()}
    | {f"{name}+": axis_ends(axis)[1] for name, axis in AXES.items()}
)
_NAMES = {code: name for name, code in CODES.items()}

ENTER = {CODES["enter"], CODES["kpenter"]}
CTRL = {CODES["leftctrl"], CODES["rightctrl"]}


def code_of(name: str) -> int | None:
    """Returns a key's number. It also takes names as `evtest` prints them, such as KEY_A."""
    name = name.strip().lower().removeprefix("key_").removeprefix("abs_")
    if (unnamed := re.fullmatch(r"code_([0-9]{1,3})", name)) and 0 < int(unnamed[1]) < KEY_CODES:
        return int(unnamed[1])
    return CODES.get(name)


def name_of(code: int) -> str:
    return _NAMES.get(code, f"code_{code}")
