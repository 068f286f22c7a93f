import pytest

from buzzbox.box.boxfile import read_box
from buzzbox.box.config import BoxConfig, Oled, SeatConfig, TableConfig, TimingConfig
from buzzbox.errors import InputError

CLEAN = """\
# Für den Flur
[[seat]]
keys = [17, 5, 9]
oled = { bus = 22, address = 0x3C }

[[seat]]
keys = [27]
lamp = 10

[table]
oled = { driver = "sh1106" }
cue_lamp = 7
piezo = 18
host_key = 4

[timing]
release_ms = 120
"""
BOX = BoxConfig(
    (SeatConfig((17, 5, 9), oled=Oled(22, 0x3C)), SeatConfig((27,), lamp=10)),
    TableConfig(Oled(1, 0x3C, "sh1106"), cue_lamp=7, piezo=18, host_key=4),
    timing=TimingConfig(release_ms=120),
)
SAVED_AS = {
    **{
        name: CLEAN.replace("\n", "\r\n").encode(name) for name in ("utf-8-sig", "utf-16", "cp1252")
    },
    "clean": CLEAN.encode(),
    "capitals": CLEAN.upper().encode(),
    "curly quotes": CLEAN.replace('"sh1106"', "\u201csh1106\u201d").encode(),
    "no-break spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "one key, no brackets": CLEAN.replace("[27]", "27").encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_it_reads_the_same_however_it_was_saved(tmp_path, way):
    (tmp_path / "box.toml").write_bytes(SAVED_AS[way])
    assert read_box(tmp_path / "box.toml") == BOX


@pytest.mark.parametrize(
    ("written", "instead", "message"),
    [
        ("cue_lamp", "cue_lmap", "table: unknown key 'cue_lmap'. Did you mean 'cue_lamp'"),
        ("address", "adress", "seat 1 oled: unknown key 'adress'. Did you mean 'address'"),
        ("[[seat]]", "[[seats]]", "Did you mean 'seat'"),
        ("sh1106", "sh1160", "Did you mean 'sh1106'"),
        ("[27]", "[17]", "pin 17 is used twice: by seat 1 key A and by seat 2 key A"),
        ("piezo = 18", "piezo = 10", "pin 10 is used twice: by seat 2 lamp and by the piezo"),
        ("[27]", "[3]", "pin 3 is used twice: by seat 2 key A and by I²C bus 1"),
        ("bus = 22", "bus = 1", "address 0x3c on I²C bus 1 is used twice"),
        ("[27]", "[40]", "pin 40, but BCM numbers end at 27"),
        ("[27]", "[27, 22]", "seat 2 has 2 keys"),
        ("[27]", '["GPIO27"]', "seat 2 keys is 'GPIO27', but must be a whole number"),
        ("[27]", "[true]", "seat 2 keys is 'True'"),
        ("keys = [27]", 'usb = { kind = "buz", pad = 1 }', "Did you mean 'buzz'"),
        ("keys = [27]", 'usb = { kind = "buzz" }', "seat 2 usb: kind 'buzz' takes pad"),
        ("keys = [27]", 'usb = { kind = "buzz", pad = 5 }', "from 1 to 4"),
        ("keys = [27]", 'usb = { kind = "encoder", buttons = [1, 2, 1] }', "button 1 .* twice"),
        ("lamp = 10", 'usb = { kind = "buzz", pad = 1 }', "both keys and usb"),
        ("keys = [27]", "", "seat 2 has no keys"),
        ("0x3C", "0x78", "address is 0x78, its 8-bit form. Write 0x3c"),
        ("0x3C", "3C", "not TOML.*line 4.*address = 3C"),
        ("120", "0", "release_ms is '0', but must be a whole number from 1 to 400"),
        ("[27]", "[" * 5000, "too deeply nested"),
        (CLEAN, "", "1 to 40 .* not 0"),
        (CLEAN, "[seat]\nkeys = [1]", "double brackets"),
    ],
    ids=lambda value: ascii(value)[:16],
)
def test_a_mistake_is_named_with_its_place(tmp_path, written, instead, message):
    (tmp_path / "box.toml").write_text(CLEAN.replace(written, instead), encoding="utf-8")
    with pytest.raises(InputError, match=f"box.toml: .*{message}"):
        read_box(tmp_path / "box.toml")
