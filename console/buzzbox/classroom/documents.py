"""Lists what can be printed or saved about a class, for the host's page and the command line."""

import re
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from buzzbox.classroom import answers, report
from buzzbox.classroom.classes import Class, members_of
from buzzbox.classroom.notes import note_on
from buzzbox.classroom.printing import filled
from buzzbox.classroom.summary import summarise
from buzzbox.classroom.worksheets import worksheets_for
from buzzbox.i18n.languages import Language, Words
from buzzbox_engines.play import AnyGame

LONGEST_STEM_BYTES = 200  # most file systems take 255
_UNFIT_FOR_A_FILE = re.compile(r'^[-.]+|[/\\:*?"<>|\s]+')
_DEVICE_ON_WINDOWS = re.compile(r"(?i)(?=(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|$))")


class Document(NamedTuple):
    """Asks for a report, answers, worksheets, notes or badges, in the format of a suffix."""

    what: str
    suffix: str
    need: str | None = None  # the key of the one need that worksheets are for
    box_url: str = ""  # gives a report its buttons. A file that is saved has none
    prints_itself: bool = False

    def file_name(self, group: Class) -> str:
        stem = _UNFIT_FOR_A_FILE.sub("_", group.name)
        stem = stem.encode()[:LONGEST_STEM_BYTES].decode(errors="ignore")
        stem = f"_{stem}" if _DEVICE_ON_WINDOWS.match(stem) else stem
        return stem + ("" if self.what == "report" else f"-{self.what}") + self.suffix

    def write(
        self, db: sqlite3.Connection, group: Class, language: Language, games: Sequence[AnyGame]
    ) -> bytes:
        game, follow_ups = next((g.id, g.follow_ups) for g in games if g.follow_ups)
        values: dict[str, object] = {"class_name": group.name, "prints_itself": self.prints_itself}
        match self.what, self.suffix:
            case "answers", suffix:
                return answers.FORMATS[suffix](answers.ClassAnswers.read(db, group.id), language)
            case "report", ".csv":
                return report.report_csv(summarise(db, group))
            case "report", ".xlsx":
                return report.report_xlsx(summarise(db, group))
            case "report", _:
                buttons = report.Buttons(self.box_url, game) if self.box_url else None
                return report.report_html(summarise(db, group), language, buttons).encode()
            case "worksheets", _:
                values["sheets"] = worksheets_for(summarise(db, group), self.need, follow_ups)
            case "notes", _:
                values["notes"] = [note_on(p, Words(language)) for p in summarise(db, group).pupils]
            case "badges", _:
                values["pupils"] = [each for each in members_of(db, group.id) if not each.has_left]
        return filled(f"{self.what}.html", language, **values).encode()
