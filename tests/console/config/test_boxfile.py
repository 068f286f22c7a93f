import re

import pytest

from buzzbox.config.schema import BoxConfig, Oled, SeatConfig, TableConfig, TimingConfig
from buzzbox.config.validate import read_box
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
        name: CLEAN.replace("\n", "\r\n").encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-32", "utf-32-be", "cp1252")
    },
    "clean": CLEAN.encode(),
    "capitals": CLEAN.upper().encode(),
    "curly quotes": CLEAN.replace('"sh1106"', "\u201csh1106\u201d").encode(),
    "curly quotes in cp1252": CLEAN.replace('"sh1106"', "\u201csh1106\u201d").encode("cp1252"),
    "Shift-JIS": CLEAN.replace("Für den Flur", "廊下の表示").encode("shift_jis"),
    "no-break spaces": CLEAN.replace(" ", "\u00a0").encode(),
    "fenced": f"```toml\n{CLEAN}```\n".encode(),
    "full width": CLEAN.replace("=", "\uff1d").replace("17", "\uff11\uff17").encode(),
    "Persian digits": CLEAN.replace("17", "\u06f1\u06f7").encode(),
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
        ("[27]", "[17]", "GPIO17 is used twice: by seat 1 key A and by seat 2 key A"),
        ("piezo = 18", "piezo = 10", "GPIO10 is used twice: by seat 2 lamp and by the piezo"),
        ("[27]", "[3]", "GPIO3 is used twice: by seat 2 key A and by I²C bus 1"),
        ("bus = 22", "bus = 1", "address 0x3c on I²C bus 1 is used twice"),
        ("[27]", "[37]", "end at GPIO27. Header pin 37 is GPIO26: for that one, write 26"),
        ("[27]", "[39]", "Header pin 39 is GND, which cannot be used"),
        ("[27]", "[41]", "end at GPIO27.$"),
        ("keys = [27]", "pico = { keys = [24] }", "Header pin 24 is GP18: for that one, write 18"),
        ("[27]", "[27, 22]", "seat 2 has 2 keys"),
        ("[27]", '["GPIO27"]', "seat 2 keys is 'GPIO27', .* For GPIO17, write 17"),
        ("[27]", "[true]", "seat 2 keys is 'true'"),
        ("keys = [27]", 'usb = { kind = "buz", pad = 1 }', "Did you mean 'buzz'"),
        ("keys = [27]", 'usb = { kind = "buzz" }', "seat 2 usb: kind 'buzz' takes pad"),
        ("keys = [27]", 'usb = { kind = "buzz", pad = 5 }', "from 1 to 4"),
        ("keys = [27]", 'usb = { kind = "encoder", buttons = [1, 2, 1] }', "button 1 .* twice"),
        ("lamp = 10", 'usb = { kind = "buzz", pad = 1 }', "both keys and usb"),
        ("keys = [27]", "", "seat 2 has no keys"),
        ("0x3C", "0x78", "is '0x78', .* A board marked 0x78 is at 0x3C"),
        ("0x3C", '"3C"', "such as 0x3C, without quotes"),
        ("[timing]", "[[timing]]", "with single brackets"),
        ('{ driver = "sh1106" }', '"sh1106"', "table oled .* must be settings in braces"),
        ("120", "0", "release_ms is '0', but must be a whole number from 1 to 400"),
        ("keys = [27]", 'usb = { id = "Logitech", keys = "a" }', "as `lsusb` prints"),
        ("keys = [27]", 'usb = { id = "046d:c31c", keys = "spcae" }', "Did you mean 'space'"),
        ("keys = [27]", 'usb = { id = "046d:c31c", keys = [1] }', "text in quotes"),
        ("keys = [27]", 'usb = { id = "046d:c31c", pad = 1 }', "an id takes keys"),
        ("keys = [27]", 'usb = { id = "046d:c31c", keys = ["a", "b", "KEY_A"] }', "key a .* twice"),
        ("piezo = 18", 'usb = { id = "046d:c31c", host_key = "a" }', "both a pin and a USB"),
        ("piezo = 18", 'usb = { id = "046d:c31c" }', "needs a host_key"),
        ("lamp = 10", "lamp_active_low = true", "seat 2 has lamp_active_low, but no lamp"),
        ("lamp = 10", 'lamp_active_low = "yes"', "true or false"),
        ("lamp = 10", "pixels = [0, 7]", "from 1 to 300"),
        ("lamp = 10", "pixels = [1, 2, 3]", "the first and the last"),
        ("lamp = 10", "pixels = [1, 8]", "GPIO9 is used twice: by seat 1 key C and by SPI bus 0"),
        ("[timing]", "[strip]\nbrightness = 0.5\n[timing]", "from 1 to 100"),
        ("[timing]", "[strip]\nbrightness = 50\n[timing]", "no pixels to light"),
        ("[timing]", '[strip]\norder = "GRBW"\n[timing]', "RGBW strips do not work"),
        ("[timing]", "[strip]\npin = 18\n[timing]", "DIN is always on GPIO10"),
        ("keys = [27]", "usb = { pad = 1 }", "seat 2 usb has no kind"),
        ("lamp = 10", "lamp = 10\nLAMP = 6", "'lamp' is written in two ways"),
        ("# Für", "lang = 5 #", "lang is '5', but must be text in quotes"),
        ("# Für", '"a - at `$.b" = 5 #', "unknown key"),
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


def test_runs_of_pixels_may_not_overlap(tmp_path):
    text = "[[seat]]\nkeys = 17\npixels = [1, 8]\n[table]\ncue_pixels = [8, 9]"
    assert "pixel 8 is used twice: by the table and by seat 1" in refusal(tmp_path, text)


def refusal(tmp_path, text):
    (tmp_path / "box.toml").write_text(text, encoding="utf-8")
    with pytest.raises(InputError) as error:
        read_box(tmp_path / "box.toml")
    return str(error.value)


@pytest.mark.parametrize(
    ("under", "line", "cure"),
    [
        ("[[seat]]", "piezo = 18", "seat 1: piezo goes under [table]."),
        ("[[seat]]", "peizo = 18", "Did you mean 'piezo'? piezo goes under [table]."),
        ("[[seat]]", "address = 0x3D", "address goes inside `oled = { ... }`."),
        ("[table]", 'driver = "sh1106"', "driver goes under [input], or inside `oled = { ... }`."),
        ("[table]", "lamp = 6", "Did you mean 'cue_lamp'?"),
        ("[table]", "pixels = [1, 8]", "Did you mean 'cue_pixels'?"),
        ("[[seat]]", "relay = 6", "Did you mean 'lamp'?"),
        ("[table]", "keys = [6]", "keys goes under [[seat]]"),
        ("[table]", "tie_us = 0", "tie_us goes under [timing]."),
        ("[table]", "journal = {}", "journal goes at the top of the file"),
        ("Flur", "oled = {}", "oled goes under [[seat]], or under [table]."),
        ("[timing]", 'language = "ja"', "Did you mean 'lang'? lang goes at the top of the file"),
        ("[timing]", "xyz = 1", "Choose from: tie_us"),
    ],
)
def test_a_key_in_the_wrong_section_is_told_where_it_goes(tmp_path, under, line, cure):
    assert cure in refusal(tmp_path, CLEAN.replace(under, f"{under}\n{line}", 1))


@pytest.mark.parametrize("last", ["", "[[seat]]\nkeys = [6]", "[input]", "[journal]", "[[board]]"])
def test_a_language_at_the_end_of_the_file_is_sent_to_the_top(tmp_path, last):
    assert "lang goes at the top of the file" in refusal(tmp_path, f'{CLEAN}{last}\nlang = "ja"')


@pytest.mark.parametrize(
    ("written", "code"), [("ja", "ja"), ("ja_JP", "ja"), ("fa-IR", "fa"), ("EN_gb.UTF-8", "en")]
)
def test_a_language_may_be_named_as_a_locale(tmp_path, written, code):
    (tmp_path / "box.toml").write_text(f'lang = "{written}"\n{CLEAN}', encoding="utf-8")
    assert read_box(tmp_path / "box.toml").lang == code


def test_an_unknown_language_gets_the_list(tmp_path):
    assert "lang: there is no language 'jp'. Choose from: en" in refusal(
        tmp_path, f'lang = "jp"\n{CLEAN}'
    )


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("keys=[GPIO17]  # red", "keys=[17]"),
        ("keys = 17, 5, 9", "keys = [17, 5, 9]"),
        ("keys: [17]", "keys = [17]"),
        ("pixels = [1-8]", "pixels = [1, 8]"),
        ("pixels = 1..8", "pixels = [1, 8]"),
        ("lamp_active_low = True", "lamp_active_low = true"),
        ("oled = { driver: sh1106, address = 3C }", 'oled = { driver = "sh1106", address = 0x3C }'),
        ("usb = { id = 046d:c31c }", 'usb = { id = "046d:c31c" }'),
    ],
)
def test_a_line_with_a_usual_slip_is_shown_as_it_was_meant(tmp_path, typed, meant):
    message = refusal(tmp_path, f"[[seat]]\n{typed}\n")
    assert message.endswith(f"box.toml: line 2 is not TOML. Did you mean `{meant}`?")


@pytest.mark.parametrize("typed", ["cue lamp = 7", "release_ms =", "[table", "// mine"])
def test_a_line_that_is_not_toml_is_shown_beside_good_examples(tmp_path, typed):
    message = refusal(tmp_path, f"[[seat]]\n{typed}\n\n[timing]\n")
    assert f"box.toml: line 2 is {typed!r}. " in message
    assert "not TOML, which is like keys = [17, 5, 9]" in message


@pytest.mark.parametrize(
    ("written", "instead", "message"),
    [
        ("[timing]", "[table]", "line 16 .* twice. Say it once"),
        ("[[seat]]", "[seat]", r"line 6 .* Each seat starts with a \[\[seat"),
        ("[table]", "[seat 2]", "line 10 .* Each seat starts with"),
        ("lamp = 10", "keys = [6]", "line 8 .* Each seat starts with"),
        ("bus = 22", "bus = 22, bus = 1", "line 4 .*'bus'. Say it once"),
        ("[27]", "[27", "line 8 .* missing comma, ] or }, here or on the line above"),
        ("0x3C }", "0x3C", "line 4 .* missing comma, ] or }"),
    ],
)
def test_a_repeat_or_an_open_bracket_gets_its_own_hint(tmp_path, written, instead, message):
    assert re.search(message, refusal(tmp_path, CLEAN.replace(written, instead)))
