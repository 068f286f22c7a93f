import json

from openpyxl import load_workbook

from buzzbox.session.events import AnswersCounted, PlaysCounted
from buzzbox.storage import database
from buzzbox.storage.figures import count_answers, count_plays


def test_figures_are_printed_or_written(run, tmp_path):
    assert "Nobody has played" in run("--data d figures")[1]
    with database.opened(tmp_path / "d") as db, db:
        count_plays(db, PlaysCounted("slowest", "2026-03-01", 9, 3, 2))
        count_plays(db, PlaysCounted("slowest", "2026-03-02", 9, 1, 1))
        count_answers(db, AnswersCounted("Sea", "Which \x1b[2Jfish?", "Cod", 4, 1))
    printed = " ".join(run("--data d figures")[1].replace("#", "").split())
    assert printed == (
        "Plays by day 2026-03-01 3 2026-03-02 1 Plays by hour 09:00 4 "
        "Plays by game Last one loses 4 Right answers in Sea 25% of 4 Which fish? (Cod)"
    )
    first = {"day": "2026-03-01", "hour": 9, "game": "slowest", "started": 3, "finished": 2}
    assert json.loads(run("--data d figures --json")[1])["plays"][0] == first


def test_the_spreadsheet_is_an_xlsx_and_replaces_no_file_unasked(run, tmp_path):
    assert run("--data d figures --out a.xlsx")[0] == 0
    assert load_workbook(tmp_path / "a.xlsx").sheetnames == ["Days", "Games", "Questions"]
    for flags, words in (("--out a.xlsx", "--force"), ("--out a.pdf", "must end in .xlsx")):
        status, _, message = run(f"--data d figures {flags}")
        assert (status, words in message) == (2, True)
