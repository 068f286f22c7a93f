"""The real command in a real pseudo-terminal, read through a terminal emulator."""

import signal
import sys

import pytest

from tests.sweeps import first_only, sweep
from tests.terminals import Window

BUZZBOX = (sys.executable, "-m", "buzzbox")
CRASHING = (
    "import {0}; from buzzbox.cli.main import main; {0}.{1} = lambda *_, **__: 1 / 0; main()"
).format


@pytest.fixture
def open_window(parts, tmp_path):
    def open_window(*command, **size):
        window = Window(command, tmp_path, **size)
        parts.callback(window.close)
        return window

    return open_window


@pytest.mark.sweep  # a whole game, in real time
def test_a_newcomer_plays_from_the_lobby_to_a_winner(open_window):
    window = open_window(*BUZZBOX)
    first_sight = window.shows("Ctrl-C quit")
    assert all(words in first_sight for words in ("no box.toml", "[d] choose", "j joins"))
    window.type("s", "▸ Last one loses")
    window.type("d", "Start: 3 playing")
    window.type("a", "▸ Back")
    window.type("a", "▸ Options")
    window.type("d", "▸ Lives: 3")
    window.type("d", "▸ Lives: 5")
    window.type("\r", "▸ Lives: 1")
    window.type("\x1b", "▸ Options")
    window.type("s", "▸ Back")
    window.type("s", "▸ Start")
    window.type("d", "New to it?")
    window.type("d", "[a/s/d] press")
    window.type("p", "Paused")
    window.type("p", "No verdict")
    window.shows("[a/s/d] press")
    window.type("a", "Seat 1: too early")
    window.shows("False start")
    window.shows("wins!")
    window.type("\x03")
    assert window.exit_status() == 0
    window.assert_given_back()


@pytest.mark.sweep
def test_a_planned_box_is_tried_with_only_the_keys_that_it_has(open_window, tmp_path):
    (tmp_path / "box.toml").write_text("[[seat]]\nkeys = [17]\n[[seat]]\nkeys = [27]\n")
    window = open_window(*BUZZBOX, "--virtual")
    window.shows("Press a key to join")
    lobby = window.type("a", "[a] next  [Shift+A] choose")
    assert not any(words in lobby for words in ("a s d", "arrows", "pause key", "z joins"))


@pytest.mark.sweep
def test_a_press_after_the_cue_is_timed(open_window):
    window = open_window(*BUZZBOX, "play", "slowest", "--seats", "1", "--seed", "1")
    window.shows("● cue")
    window.type("a", "milliseconds")


@pytest.mark.sweep
def test_the_real_pixels_come_on_request_or_with_room(open_window):
    window = open_window(*BUZZBOX)
    assert "⣿" not in window.shows("Ctrl-C quit")
    window.type("\t", "⣿")
    window.type("\t", "Tie band")
    for size, words in (((40, 10), "Enlarge to 80x24"), ((150, 24), "⣿")):
        window.resize(*size)
        window.process.send_signal(signal.SIGWINCH)
        window.shows(words)
    window.shows("Tie band")


@pytest.mark.parametrize("number", first_only([signal.SIGINT, signal.SIGTERM, signal.SIGHUP]))
def test_a_signal_gives_the_terminal_back(open_window, number):
    window = open_window(*BUZZBOX, "demo", "fiesen7")
    window.shows("demo of fiesen7")
    window.process.send_signal(number)
    assert window.exit_status() == 0
    window.assert_given_back()


@pytest.mark.parametrize(
    "where",
    [
        sweep(("buzzbox.session.dispatcher", "Dispatcher.advance")),
        ("buzzbox.hardware.outputs.panel", "Panel.show"),
    ],
)
def test_a_crash_on_any_thread_gives_the_terminal_back(open_window, where):
    window = open_window(sys.executable, "-c", CRASHING(*where))
    assert window.exit_status() == 1
    window.assert_given_back()
    assert window.raw.rindex(b"ZeroDivisionError") > window.raw.rindex(b"\x1b[?1049l")


@pytest.mark.sweep
def test_simulate_shows_a_progress_bar(open_window):
    window = open_window(*BUZZBOX, "simulate", "slowest", "--games", "20")
    assert window.exit_status() == 0
    assert b"Playing" in window.raw
    assert b"20 games" in window.raw


@pytest.mark.sweep
def test_a_drills_question_is_on_the_one_screen_that_a_terminal_has(open_window):
    window = open_window(*BUZZBOX, "play", "drill", "--preset", "year2")
    window.shows("─ s ─")  # the box round a choice, which only the question's own view has


@pytest.mark.sweep
def test_play_hints_at_the_guided_round_and_learn_gives_it(open_window):
    open_window(*BUZZBOX, "play", "slowest").shows("New to it? Add --learn")
    window = open_window(*BUZZBOX, "play", "slowest", "--learn")
    assert "--learn" not in window.shows("Practice. Pause to skip")
