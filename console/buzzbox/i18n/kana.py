"""Writes Japanese as it sounds, in the hiragana that espeak-ng reads rightly.

Left to itself, espeak-ng 1.51 says 7 as "shichi" and 1000 as "ichi sen", drops a decimal point, and
spells out, in English, any word with a letter that it has no rule for.
"""

import re

DIGITS = ("ぜろ", "いち", "に", "さん", "よん", "ご", "ろく", "なな", "はち", "きゅう")
_PLACES = ((10**12, "ちょう"), (10**8, "おく"), (10**4, "まん"))
_SMALL_PLACES = ((1000, "せん"), (100, "ひゃく"), (10, "じゅう"))
_SOUND_CHANGES = {
    **{"さんひゃく": "さんびゃく", "ろくひゃく": "ろっぴゃく", "はちひゃく": "はっぴゃく"},
    **{"さんせん": "さんぜん", "はちせん": "はっせん", "いちちょう": "いっちょう"},
}
_THINGS = ("ひと", "ふた", "みっ", "よっ", "いつ", "むっ", "なな", "やっ", "ここの")  # before つ
_PEOPLE = {"1": "ひとり", "2": "ふたり"}
# The endings of numbers that a counter cuts short, as in いっこ.
_CLIPPED_BY = {
    **dict.fromkeys(("こ", "かい"), ("いち", "ろく", "はち", "じゅう", "ひゃく")),
    **dict.fromkeys(("てん", "さい"), ("いち", "はち", "じゅう")),
}
_NUMBER = re.compile(r"([0-9]+)(?:\.([0-9]+))?(つ|にん|こ|かい|てん|さい)?")

_LETTER_NAMES = (
    "えー びー しー でぃー いー えふ じー えいち あい じぇー けー える えむ "
    "えぬ おー ぴー きゅー あーる えす てぃー ゆー ぶい だぶりゅー えっくす わい ぜっと"
)
_LETTERS = dict(zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", _LETTER_NAMES.split(), strict=True))
_HIRAGANA = {code: code - 0x60 for code in (*range(ord("ァ"), ord("ヶ") + 1), ord("ヽ"))}
_FULL_SIZE = str.maketrans("ぁぃぅぇぉゃゅょゎゕゖ", "あいうえおやゆよわかけ")
_BLENDS = re.compile(
    "([きぎしじちぢにひびぴみ][ゃゅょ]|[しじちい]ぇ|[てで][ぃゅ]|[とど]ぅ|[ふゔつ][ぁぃぇぉ]|う[ぃぇぉ])"
)


def particles_as_said(text: str) -> str:
    """Takes は or へ at the end of a phrase for a particle, which is said as わ or え."""
    text = re.sub(r"(?<=[^\sは])は(?=[\s、。,.?!{？！]|$)|(?<=\} )は(?=[\s、?？]|$)", "わ", text)  # noqa: RUF001
    return re.sub(r"(?<=\S)へ(?=[\s、。,.?!{]|$)", "え", text)


def as_it_sounds(text: str) -> str:
    """Leaves kanji and Latin words as they are, for the caller to find."""
    text = re.sub(r"は(?=\?)", "わ", text)  # how a question ends, whoever typed it
    text = re.sub("(?<![A-Za-z])[A-Z]{1,3}(?![A-Za-z])", _initials, text)
    text = re.sub("([ぁ-ゖ])ゝ", r"\1\1", _NUMBER.sub(_with_its_counter, text).translate(_HIRAGANA))
    # Other small letters are dropped or misread: りょ comes out as "ryao".
    parts = _BLENDS.split(text)
    text = "".join(part if at % 2 else part.translate(_FULL_SIZE) for at, part in enumerate(parts))
    text = re.sub("(?<=[おこごそぞとどのほぼぽもよょろゅ])う", "ー", text)
    return re.sub("(?<![ぁ-ゖ])ー+|(?<=[んっ])ー+|(?<=ー)ー+", "", text)


def number(value: int) -> str:
    """Reads a whole number below 10**16."""
    if value < len(DIGITS):
        return DIGITS[value]
    size, name = next(place for place in _PLACES + _SMALL_PLACES if value >= place[0])
    count, rest = divmod(value, size)
    head = name if count == 1 and size < 10**4 else number(count) + name
    return _SOUND_CHANGES.get(head, head) + (number(rest) if rest else "")


def _with_its_counter(found: re.Match[str]) -> str:
    whole, decimals, counter = found.groups("")
    is_a_code = len(whole) > 16 or whole.startswith("0")
    said = _digit_by_digit(whole) if is_a_code else number(int(whole))
    if decimals:
        said = _counted(said, "てん") + _digit_by_digit(decimals)
    elif counter == "つ" and len(whole) == 1 and whole != "0":
        said = _THINGS[int(whole) - 1]
    elif counter == "にん" and whole in _PEOPLE:
        return f" {_PEOPLE[whole]}"
    return f" {_counted(said, counter)}"


def _counted(said: str, counter: str) -> str:
    if said.endswith(_CLIPPED_BY.get(counter, ())):
        return f"{said[:-1]}っ{counter}"
    return (said[:-1] if counter == "にん" and said.endswith("よん") else said) + counter


def _digit_by_digit(digits: str) -> str:
    return "".join(DIGITS[int(digit)] for digit in digits)


def _initials(found: re.Match[str]) -> str:
    return "".join(_LETTERS[letter] for letter in found[0])
