from collections.abc import Callable

from buzzbox.classroom.report.page import report_html
from buzzbox.classroom.report.summary import Summary
from buzzbox.classroom.report.tables import report_csv, report_xlsx
from buzzbox.i18n.languages import Language

# Other programs read the spreadsheets by their headings, so those stay in English.
FORMATS: dict[str, Callable[[Summary, Language], bytes]] = {
    ".html": lambda summary, language: report_html(summary, language).encode(),
    ".csv": lambda summary, _: report_csv(summary),
    ".xlsx": lambda summary, _: report_xlsx(summary),
}
