from collections.abc import Callable

from buzzbox.classroom.report.page import report_html
from buzzbox.classroom.report.summary import Summary
from buzzbox.classroom.report.tables import report_csv, report_xlsx

FORMATS: dict[str, Callable[[Summary], bytes]] = {
    ".html": lambda summary: report_html(summary).encode(),
    ".csv": report_csv,
    ".xlsx": report_xlsx,
}
