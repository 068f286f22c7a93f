"""What `doctor` finds, and how it is printed."""

import sys
from collections.abc import Iterable
from typing import Literal, NamedTuple

from buzzbox.setup.wording import write

MARGIN = 8


class Finding(NamedTuple):
    check: str
    status: Literal["ok", "warning", "fault"]
    detail: str
    fix: str | None = None


def print_findings(findings: Iterable[Finding]) -> None:
    told = set()
    for finding in findings:
        status = finding.status.upper() if finding.fix else finding.status
        write(finding.detail, sys.stdout, status.ljust(MARGIN))
        if finding.fix and finding.fix not in told:
            write(finding.fix, sys.stdout, " " * MARGIN + "-> ")
            told.add(finding.fix)
