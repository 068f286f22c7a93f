"""The layouts of school systems, each saved in every way, with made-up names."""

import csv
import io
from datetime import date

import pytest

from buzzbox.classroom.rosters.leaving import has_passed
from tests.console.classroom.rosters import BOTH, names, read, workbook

# Cells are split at bars. Each layout comes with the id that Mia should be given.
EXPORTS = {
    "moodle grades": (
        """First name|Last name|ID number|Institution|Email address|Quiz: Tens (Real)
        Mia|Fable|041|Oak|mia@school.test|8.00
        Noah|Tale|042|Oak|noah@school.test|-""",
        "041",
    ),
    "moodle participants, in German": (
        """Vorname|Nachname|ID-Nummer|E-Mail-Adresse|Gruppen
        Mia|Fable||mia@school.test|2b
        Noah|Tale||noah@school.test|2b""",
        None,
    ),
    "google classroom": (
        """Last Name|First Name|Email Address|Overall Grade|Tens
        Date||||12 Sep 2026
        Points||||100
        Fable|Mia|mia@school.test|90%|90
        Tale|Noah|noah@school.test||""",
        None,
    ),
    "google classroom, with labels that we do not know": (
        """Sukunimi|Etunimi|Sähköpostiosoite|Kympit
        Päivämäärä|||12.9.2026
        Enimmäispisteet|||100
        Fable|Mia|mia@school.test|90
        Tale|Noah|noah@school.test|""",
        None,
    ),
    "canvas": (
        """Student|ID|SIS User ID|Section|Tens (7)
        ||||Manual Posting
        Points Possible||||10.00
        Fable, Mia|901|a41|2B|9
        Tale, Noah|902|a42|2B|7
        Student, Test|903||2B|""",
        "a41",
    ),
    "clever, with a row for each contact": (
        """School_id|Student_id|Last_name|Middle_name|First_name|Contact_name|Password
        7|C41|Fable|Rose|Mia|Pat Fable|sesame
        7|C41|Fable|Rose|Mia|Lee Fable|sesame
        7|C42|Tale||Noah|Kim Tale|swordfish""",
        "C41",
    ),
    "oneroster": (
        """sourcedId|status|role|givenName|familyName|password
        t1|active|teacher|Tina|Teach|x
        s1|active|student|Mia|Fable|x
        g1|active|guardian|Pat|Fable|x
        s9|tobedeleted|student|Gone|Away|x
        s2||student|Noah|Tale|x""",
        "s1",
    ),
    "oneroster 1.2, which has no roles": (
        """sourcedId|status|enabledUser|givenName|familyName|agentSourcedIds|grades|password
        t1||true|Tina|Teach|||x
        s1||true|Mia|Fable|g1|02|x
        g1||true|Pat|Fable|s1||x
        s2||true|Noah|Tale||02|x""",
        "s1",
    ),
    "webuntis, with a pupil who has left and one who will": (
        """name|longName|foreName|klasse.name|exitDate|externKey
        FableMia|Fable|Mia|2b||w41
        AwayGon|Away|Gone|2b|31.01.2020|w40
        TaleNoa|Tale|Noah|2b|31.07.2099|w42""",
        "w41",
    ),
    "onde, where few have a name in use": (
        """Nom élève|Nom d'usage élève|Prénom élève|INE|Sortie
        FABLE||Mia|41AA|
        AWAY||Gone|40AA|2020-01-31
        YARN|TALE|Noah|42AA|""",
        "41AA",
    ),
    "canvas, with names in two columns": (
        """LastName|FirstName|ID|SIS Login ID|Section|Tens (7)
        Points Possible|||||10.00
        Fable|Mia|901|mia|2B|9
        Tale|Noah|902|noah|2B|7
        Student|Test|903|4f2a|2B|""",
        "901",
    ),
    "numbers, under its table's name": ("Tabelle 1\nMia Fable\nNoah Tale", None),
    "teams": (
        """1. Summary
        Meeting title|Year 2, counting
        Attended participants|3
        Start time|9/12/26, 9:00:00 AM

        2. Participants
        Name|First Join|Last Leave|In-Meeting Duration|Email|Participant ID (UPN)|Role
        Tina Teach|9/12/26, 9:00:00 AM|9/12/26, 9:30:00 AM|30m|t@s.test|t@s.test|Organizer
        Fable, Mia|9/12/26, 9:01:00 AM|9/12/26, 9:30:00 AM|29m|m@s.test|m@s.test|Presenter
        Noah Tale (Unverified)|9/12/26, 9:02:00 AM|9/12/26, 9:30:00 AM|20m|||Attendee

        3. In-Meeting Activities
        Name|Join Time|Leave Time|Duration|Email|Role
        Noah Tale (Unverified)|9/12/26, 9:02:00 AM|9/12/26, 9:12:00 AM|10m||Attendee
        Noah Tale (Unverified)|9/12/26, 9:20:00 AM|9/12/26, 9:30:00 AM|10m||Attendee

        4. Meeting Engagement
        Name|Engagement Type|Time
        Tina Teach|Raised hand|9/12/26, 9:05:00 AM""",
        None,
    ),
    "teams, in French": (
        """1. Résumé
        Titre de la réunion|CE1
        Participants|3

        2. Participants
        Nom|Première connexion|Durée|Adresse e-mail|Rôle
        Tina Teach|12/09/26 09:00|30 min|t@s.test|Organisateur
        Mia Fable|12/09/26 09:00|30 min|m@s.test|Participant
        Noah Tale (Invité)|12/09/26 09:00|30 min||Participant

        3. Activités en réunion
        Nom|Heure d'arrivée|Durée|Adresse e-mail|Rôle
        Mia Fable|12/09/26 09:00|30 min|m@s.test|Participant""",
        None,
    ),
    "older teams": (
        """Full Name|User Action|Timestamp
        Mia Fable|Joined|9/12/2026, 9:00:00 AM
        Noah Tale|Joined|9/12/2026, 9:01:00 AM
        Mia Fable|Left|9/12/2026, 9:20:00 AM""",
        None,
    ),
    "arbor": (
        """Arbor Student ID|Legal First Name|Preferred First Name|Legal Last Name|Guardian Name
        1641|Amelia|Mia|Fable|Pat Fable
        1642|Noah||Tale|Kim Tale""",
        "1641",
    ),
    "sims, printed over two pages": (
        """Class list: 2B

        Surname Forename|Reg|UPN|Parental Salutation
        FABLE Mia|2B|A41|Mr Fable
        Page 1 of 2
        Surname Forename|Reg|UPN|Parental Salutation
        Tale Noah|2B|A42|Ms Tale
        Total: 2""",
        "A41",
    ),
    "staff first, then pupils": (
        """Teachers
        Name|Email
        Tina Teach|t@s.test

        Students
        Name|Email
        Mia Fable|m@s.test
        Noah Tale|n@s.test""",
        None,
    ),
    "parents under a band of headings": (
        """Parent||Child|
        First name|Last name|First name|Last name
        Pat|Fable|Mia|Fable
        Kim|Story|Noah|Tale""",
        None,
    ),
}


def as_text(separator, encoding, padded=False):
    def save(rows):
        text, width = io.StringIO(), max(map(len, rows)) * padded
        csv.writer(text, delimiter=separator).writerows(r + [""] * (width - len(r)) for r in rows)
        return text.getvalue().encode(encoding)

    return save


WAYS = {
    "csv": as_text(",", "utf-8"),
    "european excel": as_text(";", "cp1252", padded=True),
    "unicode text": as_text("\t", "utf-16"),
    "workbook": lambda rows: workbook(Export=rows),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("export", EXPORTS)
def test_an_export_needs_no_flags(export, way):
    text, mias_id = EXPORTS[export]
    rows = [line.strip().split("|") if line else [] for line in text.split("\n")]
    entries = read(WAYS[way](rows)).entries
    assert [entry.name.title() for entry in entries] == BOTH
    assert entries[0].school_id == mias_id


@pytest.mark.parametrize(
    "headings",
    [
        "Name;Vorname",
        "NOM;Prénom",
        "Nom de l'élève;Prénom de l'élève",
        "Apellido(s);Nombre",
        "Cognome;Nome",
        "Achternaam;Roepnaam",
        "Nazwisko;Imię",
        "Soyadı;Adı",  # noqa: RUF001
        "Фамилия;Имя",
        "姓;名",
        "نام خانوادگی;نام",
        "student_last_name;student_first_name",
        "Child's surname *;Child's first name *",
        "Nachname / Surname;Vorname / First name",
        "Last name;Preferred name",
    ],
)
def test_the_given_name_comes_first_in_any_language(headings):
    assert names(f"{headings}\nFable;Mia\nTale;Noah\n") == BOTH


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Name,First name\nMia Fable,Mia\nNoah Tale,Noah", BOTH),
        ("Name,Student name\nOak School,Mia Fable\nOak School,Noah Tale", BOTH),
        ("Student,Name\n41,Mia Fable\n42,Noah Tale", BOTH),
        ("Name (parent),Name (child)\nPat Fable,Mia Fable\nKim Tale,Noah Tale", BOTH),
        ("Name, Vorname;Klasse\nFable, Mia;2b\nTale, Noah;2b", BOTH),
        ("Teacher:,Ms Teach\nName,Class 2B\n\nNo,Name\n1,Mia Fable\n2,Noah Tale", BOTH),
        ("Name of pupil  Age\nMia Fable      6\nNoah Tale      7", BOTH),
        ("Name,Type\nMia Fable,Pupil\nTina Teach,Class teacher\nNoah Tale,Monitor", BOTH),
        ("sep=;\nName;Age\nMia Fable;6\nNoah Tale;7", BOTH),
        ("| Name | Age |\n|---|---|\n| Mia Fable | 6 |\n| Noah Tale | 7 |", BOTH),
        ("1\tMia Fable\tF\n2\tNoah Tale\tM", BOTH),
        ("Voornaam,Tussenvoegsel,Achternaam\nMia,van der,Fable", ["Mia van der Fable"]),
        ("Apellido paterno,Apellido materno,Nombre\nFable,Tale,Mia", ["Mia Fable Tale"]),
        ("First name,Last name,Email\nMia,,m@s.test\nNoah,Page,", ["Mia", "Noah Page"]),
        ('Name,Age\n"Mia" Fable,6', ["Mia Fable"]),
    ],
)
def test_tables_made_by_hand(text, expected):
    assert names(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        " Mia  Fable\r\r\rNoah\u00a0Tale ",
        "Class 2B\n\n1. Mia Fable\n2) Noah Tale",
        "2B\n1 Mia Fable\n2 Noah Tale",
        "My pupils:\n- Mia Fable\n• Noah Tale",
        "Oak School\nName\nMia Fable\nNoah Tale",
        "Fable, Mia\nNoah Tale",
        "Mia Fable,\nNoah Tale,",
        "Name\nMia Fable\0\nNoah Tale\0\0\n",
        '"Mia\nFable"\nNoah Tale',
        '"Fable, Mia"\n"Tale, Noah"',
        "Mia Fable <m@s.test>\nNoah Tale <n@s.test>",
        "\x1b[31mMia\u202e Fable\nNoah\u200b Tale",
    ],
)
def test_typed_lists(text):
    assert names(text) == BOTH


@pytest.mark.parametrize(
    "typed",
    [
        ["Mia", "Nimi", "Ime", "Page"],
        ["Anna List", "Sam", "Sam"],
        ["Pupil 1", "Pupil 2"],
        ["=2*3", "<i>Mia</i>", "None", "-Noah", "@Zoe", "Mia Fable, Jr."],
        ["علی\u200cرضا نمونه"],  # noqa: RUF001
    ],
)
def test_odd_names_are_still_names(typed):
    assert names("\n".join(typed)) == typed
    assert names(workbook(List=[["Name"], *([name] for name in typed)])) == typed


@pytest.mark.parametrize("line", ["Mia, Noah, Zoe", "Mia、Noah、Zoe", "Mia، Noah، Zoe"])
def test_names_on_one_line(line):
    assert names(line) == ["Mia", "Noah", "Zoe"]


@pytest.mark.parametrize(
    ("text", "one", "several"),
    [
        ("Sam, Ali", ["Ali Sam"], ["Sam", "Ali"]),
        ("Sam Lee, Ali Khan\n", ["Ali Khan Sam Lee"], ["Sam Lee", "Ali Khan"]),
        ("1. Mia\n2. Sam, Ali", ["Mia", "Ali Sam"], ["Mia", "Sam", "Ali"]),
        (
            "Mia\nZoe\nSam, Ali, Bo",
            ["Mia", "Zoe", "Sam, Ali, Bo"],
            ["Mia", "Zoe", "Sam", "Ali", "Bo"],
        ),
    ],
)
def test_a_comma_in_a_typed_list_is_a_question(text, one, several):
    assert read(text).commas.several[0].startswith("Sam")
    assert (names(text, split=False), names(text, split=True)) == (one, several)


@pytest.mark.parametrize("text", ['"Fable, Mia"', "Name\nFable, Mia", "Mia Fable, Jr."])
def test_a_comma_that_can_only_be_within_a_name_is_no_question(text):
    assert read(text).commas is None


def test_a_typed_name_that_was_taken_for_a_heading_can_be_had_back():
    assert read("Nimi\nMia\nTotal").unread == ("Nimi", "Total")
    assert names("Nimi\nMia\nTotal", every_line=True) == ["Nimi", "Mia", "Total"]


@pytest.mark.parametrize("headings", ["姓,名前", "姓,名", "名字,なまえ"])
def test_japanese_names_go_family_name_first(headings):
    assert names(f"{headings}\n山田,学\n林,花") == ["山田 学", "林 花"]


@pytest.mark.parametrize("heading", ["児童コード", "生徒番号", "کد ملی", "شناسه دانش\u200cآموز"])
def test_an_id_is_found_under_japanese_and_persian_headings(heading):
    assert read(f"{heading},Name\n507,Mia").entries[0].school_id == "507"


@pytest.mark.parametrize(
    ("gone", "stays"),
    [
        ("31/01/2026", "31/07/2026"),
        ("03/04/26", "03/09/2026"),  # which may be in September
        ("2026-05-01 00:00:00", "0000-00-00"),
        ("20260430", "01/01/1900"),
        ("2026年3月31日", "16:30"),
        ("1405/02/10", "1405/02/12"),  # 1 May is 11 Ordibehesht
        ("46143", "46144"),  # Excel's numbers for 1 and 2 May
        ("3 Sep 2025", "Oui"),
    ],
)
def test_only_a_leaving_date_that_has_come_counts(gone, stays):
    assert [has_passed(text, date(2026, 5, 1)) for text in (gone, stays)] == [True, False]
