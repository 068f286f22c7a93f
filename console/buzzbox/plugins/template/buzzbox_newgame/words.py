"""Translates the game. A sentence that is not here is shown in English, and the tests warn of it.

The box's voice cannot read kanji, so a pair gives what is written and then what is said.
"""

from buzzbox_engines.plugin import translator

JAPANESE: dict[str, str | tuple[str, str]] = {
    "NEW-TITLE": "NEW-TITLE",  # its title, which is yours to translate
    "Press before it pops": ("割れる前に押そう", "われる まえに おそう"),
    "Balloons": "風船の数",
    "Balloon {round} of {rounds}": ("風船 {round}/{rounds}", "{round}こめの ふうせん"),
    "Take it!": "もらう",
    "Pop!": "パーン!",
    "Each puff is a point. Press to take them": (
        "ふくらむたびに1点。押すともらえる",
        "ふくらむ たびに 1てん。おすと もらえる",
    ),
    "If it pops first, you get nothing": ("先に割れたら0点", "さきに われたら れいてん"),
    "The last to take it in time gets {bonus} more": (
        "割れる前に最後に押すと、さらに{bonus}点",
        "われる まえに さいごに おすと、さらに {bonus}てん",
    ),
}
PERSIAN = {
    "NEW-TITLE": "NEW-TITLE",
    "Press before it pops": "پیش از ترکیدن بزن",
    "Balloons": "تعداد بادکنک",
    "Balloon {round} of {rounds}": "بادکنک {round} از {rounds}",
    "Take it!": "بردار!",
    "Pop!": "ترکید!",
    "Each puff is a point. Press to take them": "هر فوت یک امتیاز است. بزن تا برداری",
    "If it pops first, you get nothing": "اگر زودتر بترکد، چیزی نمی‌گیری",
    "The last to take it in time gets {bonus} more": (
        "آخرین نفر پیش از ترکیدن {bonus} امتیاز بیشتر می‌گیرد"
    ),
}

say = translator({"ja": JAPANESE, "fa": PERSIAN})
