"""A class list is read rightly in the encodings that schools' computers save."""

# ruff: noqa: RUF001
import random

import pytest

from tests.console.classroom.rosters import names, read
from tests.sweeps import one_in

CLASS_SIZE = 24
# For each language: its code pages, how a name is written, some given names and some family names.
LANGUAGES = {
    "German": (
        "cp1252 mac_roman cp850",
        "{0} {1}",
        "Jürgen Mia Jörg Lena Käthe Paul Emma",
        "Müller Köhler Weiß Schmidt Bär Fischer",
    ),
    "French": (
        "cp1252 mac_roman",
        "{0} {1}",
        "Hélène François Zoé Louis Chloé Hugo Léa",
        "Lefèvre Noël Martin Dubois Bézier Petit",
    ),
    "Spanish": (
        "cp1252",
        "{0} {1}",
        "José María Lucía Pablo Sofía Hugo Álvaro",
        "Núñez García López Ruiz Pérez Moreno",
    ),
    "Portuguese": (
        "cp1252",
        "{0} {1}",
        "João Inês Ana Tomás Maria Simão Rui",
        "Conceição Gonçalves Silva Araújo Costa Simões",
    ),
    "Danish": (
        "cp1252",
        "{0} {1}",
        "Søren Freja Åse Emil Bjørn Ida Lærke",
        "Bæk Møller Jensen Sørensen Hansen Kjær",
    ),
    "Swedish": (
        "cp1252",
        "{0} {1}",
        "Åsa Björn Elsa Måns Maja Göran Nils",
        "Öberg Lindström Berg Sjögren Ek Håkansson",
    ),
    "Polish": (
        "cp1250",
        "{0} {1}",
        "Łukasz Małgorzata Jan Zofia Michał Ola Paweł",
        "Wąs Żak Nowak Wójcik Król Mazur",
    ),
    "Czech": (
        "cp1250",
        "{0} {1}",
        "Jiří Zdeněk Jan Tomáš Petr Matěj Vojtěch",
        "Dvořák Černý Novák Svoboda Kučera Veselý",
    ),
    "Croatian": (
        "cp1250",
        "{0} {1}",
        "Luka Ana Željko Ivan Saša Petra Mia",
        "Perić Kovačević Horvat Babić Jurić Knežević",
    ),
    "Turkish": (
        "cp1254",
        "{0} {1}",
        "Ayşe Çağla Emre Gül Barış Elif Ömer",
        "Yılmaz Doğan Kaya Şahin Çelik Öztürk",
    ),
    "Latvian": (
        "cp1257",
        "{0} {1}",
        "Jānis Kārlis Māris Andris Pēteris Juris Artūrs",
        "Bērziņš Kalniņš Ozols Liepiņš Krūmiņš Balodis",
    ),
    "Russian": (
        "cp1251 cp866 utf-16-be",
        "{0} {1}",
        "Иван Пётр Олег Максим Артём Илья Юрий",
        "Петров Юдин Смирнов Орлов Козлов Волков",
    ),
    "Greek": (
        "cp1253",
        "{0} {1}",
        "Νίκος Γιώργος Κώστας Πέτρος Άρης Μάνος Σπύρος",
        "Παππάς Δήμου Νικολάου Βλάχος Μακρής Γεωργίου",
    ),
    "Hebrew": (
        "cp1255",
        "{0} {1}",
        "נועה דוד תמר יוסף מאיה איתי שירה",
        "כהן לוי מזרחי פרץ ביטון אברהם",
    ),
    "Arabic": (
        "cp1256",
        "{0} {1}",
        "محمد فاطمة أحمد مريم عمر ليلى يوسف",
        "علي حسن النجار الخطيب سالم منصور",
    ),
    "Thai": (
        "cp874",
        "{0} {1}",
        "สมชาย มาลี สุดา อนันต์ วิชัย นารี กมล",
        "ใจดี รักเรียน ศรีสุข ทองคำ บุญมา แสงทอง",
    ),
    "Japanese": (
        "cp932 utf-16-le",
        "{1} {0}",
        "一郎 さくら 花子 太郎 結衣 蓮 陽菜",
        "髙橋 佐藤 鈴木 田中 山本 中村",
    ),
    "Simplified Chinese": (
        "gb18030",
        "{1}{0}",
        "小明 芳 伟 秀英 子涵 浩然 丽",
        "王 李 张 刘 陈 杨",
    ),
    "Traditional Chinese": (
        "cp950",
        "{1}{0}",
        "小明 雅婷 家豪 怡君 志偉 淑芬 俊傑",
        "陳 林 張 黃 李 吳",
    ),
    "Korean": ("cp949", "{1}{0}", "민준 서연 지우 하은 도윤 수아 예준", "김 이 박 최 정 강"),
}
CASES = [(language, page) for language, row in LANGUAGES.items() for page in row[0].split()]
UNICODE = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
]


def a_class(language, seed):
    _, form, given, family = LANGUAGES[language]
    everyone = [form.format(first, last) for first in given.split() for last in family.split()]
    return random.Random(seed).sample(everyone, CLASS_SIZE)


@pytest.mark.parametrize("case", [*one_in(4, CASES), *(("German", e) for e in UNICODE)], ids=str)
def test_the_encoding_of_a_whole_class_is_found_with_no_headings_to_help(case):
    language, encoding = case
    classes = [a_class(language, seed) for seed in range(20)]
    right = sum(names("\r\n".join(pupils).encode(encoding)) == pupils for pupils in classes)
    # In cp1252 the letters of Turkish are those of Icelandic, and chardet sometimes prefers that.
    assert right >= (16 if language == "Turkish" else 20)


def test_a_guess_is_announced_and_unicode_is_not():
    text = "\n".join(a_class("Polish", 0))
    assert read(text.encode("cp1250")).understood == (
        "Read a list of names, in the encoding cp1250 (if names look wrong, give --encoding).",
    )
    assert read(text.encode("utf-16")).understood == ("Read a list of names.",)


@pytest.mark.parametrize(("encoding", "name"), [("cp1250", "Luka Perić"), ("cp1252", "Luka Periæ")])
def test_the_teacher_can_overrule_the_guess(encoding, name):
    assert names(b"Luka Peri\xe6\n", encoding=encoding) == [name]


def test_an_accent_in_the_last_byte_is_not_taken_for_utf8_cut_short():
    assert names("Mia Fable\nNoah Tale\nJosé".encode("cp1252"))[-1] == "José"


def test_a_lost_letter_outside_the_names_does_no_harm():
    assert names("Name,Town\nZoë,K\ufffdln") == ["Zoë"]
