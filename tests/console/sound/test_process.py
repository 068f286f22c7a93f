"""The speaker's real process, on miniaudio's null device. The tests wait, but never time it."""

import sys
from contextlib import closing
from threading import Event

import pytest

from buzzbox.hardware.loop import monotonic_us
from buzzbox.sound import process as module
from buzzbox.sound.card import BUFFER_US, NO_SOUND
from buzzbox.sound.messages import Failed, Opened, Play, Say, Sounded
from buzzbox.sound.process import SoundProcess


def next_news(process):
    has_news = Event()
    process.on_news = has_news.set
    if not process._news:
        assert has_news.wait(60)
    return process._news.popleft()


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(module, "FIRST_WAIT_S", 0.01)
    monkeypatch.setattr(module, "STOP_S", 60)


@pytest.mark.sweep
def test_it_plays_a_cue_comes_back_after_a_crash_and_ends_with_its_box():
    with closing(SoundProcess(NO_SOUND, None)) as process:
        assert isinstance(next_news(process), Opened)
        sent_us = monotonic_us()
        process.send(Play("go", (), tickets=(7,)))
        sounded = next_news(process)
        assert sounded == Sounded(sounded.at_us, (7,))
        assert sent_us <= sounded.at_us - BUFFER_US <= monotonic_us()

        process._process.kill()
        assert isinstance(next_news(process), Failed)
        assert isinstance(next_news(process), Opened)
        child = process._process
    assert child.returncode == 0  # by itself, once its input had closed


def test_a_process_that_hangs_never_holds_the_table_up(monkeypatch):
    hang = 'import time; print(\'{"type": "Opened", "device": ""}\', flush=True); time.sleep(600)'
    monkeypatch.setattr(module, "COMMAND", (sys.executable, "-c", hang))
    monkeypatch.setattr(module, "STOP_S", 0.2)
    with closing(SoundProcess("", None)) as process:
        assert isinstance(next_news(process), Opened)
        for _ in range(200):  # far more than a pipe holds
            process.send(Say(("word " * 400,)))
        assert isinstance(next_news(process), Failed)
