"""Every command in the manual is run here, is run by another suite, or is listed as never run."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from openpyxl import Workbook

pytest.importorskip("gpiod", reason="gpiod exists only on Linux")

from buzzbox.cli.main import buzzbox
from systemd.installer import __main__ as installer
from tests.console.inputs.pico.on_a_pty import PtyBoard
from tests.manual import PAGES, PROJECT, blocks_in, commands_in, prose_of
from tests.readers import Reader

# By page, a pattern that each `buzzbox` command must show. Each must also exit with 0.
SHOWS = {
    "README.md": {"buzzbox games": "agent-p", "buzzbox demo slowest": "demo of slowest"},
    "troubleshooting.md": {"buzzbox doctor": "No faults."},
    "party.md": {"buzzbox party": "Ctrl-C stops it."},
    "one-key.md": {
        "buzzbox init --preset one-key --seats 4": "GPIO17",
        "buzzbox --virtual": "Press a key to join",
    },
    "quizmaster.md": {
        "buzzbox pack import friday.xlsx --name Friday": "Questions: 2",
        "buzzbox pack list Friday": "Which tree grows from an acorn",
        "buzzbox pack export Friday --out friday.zip": "friday.zip",
    },
    "teachers.md": {
        "buzzbox --web --listen 0.0.0.0": "Host: http://",
        "buzzbox class import 2b.xlsx --name 2B": "2 pupils",
        "buzzbox class report 2B --out 2B.html": "2B.html",
        'buzzbox class forget 2B "Ada Example"': "Erased Ada Example",
        "buzzbox class forget 2B": "Erased",
    },
    "kiosk.md": {
        "buzzbox --web kiosk": "Host: http://",
        "buzzbox kiosk --games slowest,fiesen7 --quiet 22-8 --volume low": "virtual box",
        "buzzbox figures": "Nobody has played at a kiosk",
        "buzzbox figures --out figures.xlsx": "figures.xlsx",
    },
    "streams.md": {
        "buzzbox --web --listen 0.0.0.0 --events -": "Host: http://",
        "buzzbox token": r"^[\w-]{20,}$",
        "buzzbox --web --listen 0.0.0.0": "Host: http://",
    },
    "tutorial.md": {
        "buzzbox --plugin silence.py play silence": "Silence",
        "buzzbox --plugin silence.py demo silence --set seconds=10": "demo of silence",
        "buzzbox --plugin silence.py simulate silence --games 100": "100 games",
    },
    "languages.md": {"buzzbox --lang ja": "席1"},
    "backup.md": {
        "buzzbox backup ~/buzzbox.zip": "Saved",
        "buzzbox restore buzzbox.zip": "Restored.",
    },
    "agent-p.md": {"buzzbox play agent-p": "Agent"},
    "drill.md": {
        "buzzbox play drill --preset year1": "Counting drills",
        "buzzbox play drill --set start=95 --set step=-5 --set length=20": "Counting drills",
        "buzzbox play drill --set focus=crossing_tens --set year=1": "Counting drills",
    },
    "fiesen7.md": {"buzzbox play fiesen7": "Die fiesen 7"},
    "kiri-ai.md": {"buzzbox play kiri-ai": "Kiri-ai"},
    "pack-quiz.md": {
        'buzzbox play quiz --pack "General knowledge" --preset buzz --set length=20': "Quiz"
    },
    "poli.md": {"buzzbox play poli --preset first": "Poli"},
    "quiz.md": {"buzzbox play quiz": "Quiz"},
    "slowest.md": {"buzzbox play slowest": "Last one loses"},
    "build.md": {
        "buzzbox init --preset one-key --seats 4": "GPIO17",
        "buzzbox doctor": "No faults.",
        "buzzbox": "The box is on, with 4 seats.",
    },
    "usb.md": {"buzzbox init --preset buzz": "Wrote box.toml"},
    "pico.md": {
        "buzzbox init --preset pico": "GP17",
        "buzzbox doctor": "No faults.",
        "buzzbox": "with 6 seats.*play with the box's keys",
    },
    "service.md": {
        "buzzbox doctor": "No faults.",
        "buzzbox history": "slowest",
        "buzzbox wiring": "GPIO17",
    },
    "classes.md": {
        'buzzbox class add 2B "Ada Lee"': "Ada Lee",
        'buzzbox class rename 2B "Ada Lee" "Ada Leigh" --reading "Ayda Lee"': "Ada Leigh",
        'buzzbox class leave 2B "Ada Leigh"': "left",
    },
    "night.md": {
        "buzzbox night --minutes 15": "15 minutes",
        "buzzbox demo night --minutes 15": "demo of night",
    },
    "audio.md": {"buzzbox demo slowest --seed 1 --set rounds=2 --facts --audio game.wav": '"end"'},
    "journal.md": {
        "buzzbox history": "slowest",
        "buzzbox replay 1": "slowest",
        "buzzbox scores": "No high score",  # for bots set none
    },
    "plugins.md": {
        "buzzbox new-game my-game": "Wrote a game in my-game.",
        "buzzbox --plugin my-game play my-game": "My game",
    },
    "web.md": {
        "buzzbox --web --listen 0.0.0.0": "Phones: http://",
        "buzzbox party": "Ctrl-C stops it.",
        "buzzbox pin": "The join code is",
        "buzzbox pin --reset": "The join code is now",
    },
}
# Commands that need root, a package index or minutes, and the file whose test runs their like.
RUN_ELSEWHERE = {
    r"python3 play\.py party|make play|\. \.venv/bin/activate": "tests/install/test_readme.py",
    r"make (lint|test)": ".ci/run",
    r"sudo \S*systemd/install\.sh.*": "tests/systemd/real",
    r"python3 lights\.py \S+": "tests/console/live/test_file.py",
    r"python -m pytest test_silence\.py": "tests/console/cli/test_plugins.py",
}
# Commands that set up or change a real Pi, or the reader's own Python. Only their syntax is
# checked, and docs/reference/developing.md says so.
NEVER_RUN = (
    r"sudo (apt|raspi-config|reboot|systemctl|mkfs\.ext4|u?mount|cp|chmod|find|sed|tee|ln)\b.*",
    r"(sudoedit|journalctl|echo|cd|git (clone|pull)|unzip)\b.*",
    r"(sudo )?(python3 -m venv|(\S*/|python -m )?pip install) .*|\. ~/buzzbox-venv/bin/activate",
    r"BUZZBOX_JUMPERS=\S+ make test-hardware",
    r"\.venv/bin/python -m tools\.scene_sheets .*",
)


def is_ours(command):
    return command.split()[0] == "buzzbox"


def save_sheet(name, rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(name)


def prepare(reader, path):
    """Gives the reader what the page takes them to have already."""
    a_box = "buzzbox init --preset one-key --seats 4"
    a_game = "buzzbox --data ~/buzzbox demo slowest --seats 2 --set rounds=1 --facts"
    save_sheet("2b.xlsx", [["Name"], ["Ada Example"], ["Bo Sample"]])
    commands = {
        "troubleshooting.md": [a_box],
        "service.md": [a_game, a_box],
        "backup.md": [a_game, a_box],
        "journal.md": [a_game],
        "classes.md": ["buzzbox class import 2b.xlsx --name 2B"],
    }
    for command in commands.get(path.name, ()):
        status, shown = reader.types(command)
        assert status == 0, shown
    if path.name == "quizmaster.md":
        table = re.findall(r"^\|( .*)\|$", prose_of(path), re.MULTILINE)
        save_sheet("friday.xlsx", [[cell.strip() for cell in row.split("|")] for row in table])
    elif path.name == "tutorial.md":
        Path("silence.py").write_text("\n\n".join(blocks_in(path, "python")[:5]), "utf-8")
    elif path.name == "pico.md":
        reader.serial.plug(reader.parts.enter_context(PtyBoard("0a")).port, "0a")


@pytest.mark.sweep
@pytest.mark.parametrize("path", [p for p in PAGES if p.name in SHOWS], ids=lambda path: path.name)
def test_a_pages_commands_work_in_their_order(path, monkeypatch, tmp_path, parts):
    prepare(reader := Reader(monkeypatch, tmp_path, parts), path)
    for command in filter(is_ours, commands_in(path)):
        pattern = SHOWS[path.name][command]
        status, shown = reader.types(command, until=pattern)
        assert status == 0, f"{command}\n{shown[-1500:]}"
        assert re.search(pattern, shown), f"{command}\n{shown[-1500:]}"


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_no_command_is_left_out(path):
    commands = commands_in(path)
    assert set(filter(is_ours, commands)) == set(SHOWS.get(path.name, ()))
    others = "|".join((*RUN_ELSEWHERE, *NEVER_RUN))
    assert [each for each in commands if not (is_ours(each) or re.fullmatch(others, each))] == []
    for block in blocks_in(path, ""):
        assert not re.search(r"^ *(buzzbox|sudo|make) ", block, re.MULTILINE), "mark it as sh"


def test_the_lists_name_only_what_the_manual_has():
    commands = [command for path in PAGES for command in commands_in(path)]
    assert SHOWS.keys() <= {path.name for path in PAGES}
    for pattern in *RUN_ELSEWHERE, *NEVER_RUN:
        assert any(re.fullmatch(pattern, command) for command in commands), pattern
    assert [path for path in RUN_ELSEWHERE.values() if not (PROJECT / path).exists()] == []


def test_the_shell_can_read_every_block():
    script = "".join(block for path in PAGES for block in blocks_in(path, "sh"))
    subprocess.run(["sh", "-n"], input=script.encode(), check=True)


def spans_in(path):
    """A page's commands, whether in blocks or in its sentences and tables."""
    return [*commands_in(path), *re.findall(r"`([^`\n]+)`", prose_of(path))]


def test_each_make_target_exists():
    targets = re.search(r"\.PHONY:(.*)", (PROJECT / "Makefile").read_text("utf-8"))[1].split()
    spans = "\n".join(span for path in PAGES for span in spans_in(path))
    named = re.findall(r"\bmake ([a-z][\w.-]*)", spans)
    assert {name.removesuffix("-on-3.13") for name in named} - set(targets) == set()


def test_the_installer_takes_each_line_and_its_own_suite_tries_those_flags(monkeypatch):
    suite = "".join(file.read_text("utf-8") for file in PROJECT.glob("tests/systemd/real/*.py"))
    lines = [span for path in PAGES for span in spans_in(path) if "install.sh -" in span]
    assert lines
    for line in lines:
        flags = line.partition("install.sh")[2].split()
        monkeypatch.setattr(sys, "argv", ["install.sh", *flags])
        installer._parse()
        assert [flag for flag in flags if flag[0] == "-" and f'"{flag}"' not in suite] == []


def parse(words):
    """Has the real parsers read a command's names and flags, and runs nothing."""
    command, context = buzzbox, None
    while True:
        context = click.Context(command, context, **command.context_settings)
        _, words, _ = command.make_parser(context).parse_args(words)
        if not words:
            return
        assert isinstance(command, click.Group), f"{words} is left over"
        _, command, words = command.resolve_command(context, words)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_each_command_in_a_sentence_or_a_table_can_be_parsed(path):
    for span in filter(is_ours, filter(str.strip, spans_in(path))):
        # A synopsis has [optional parts], and choices such as a\|b, of which the first is tried.
        line = re.sub(r"\\\|\S+|[][]| …", "", span)
        try:
            parse(shlex.split(line)[1:])
        except click.UsageError as error:
            pytest.fail(f"{span}: {error}")
