"""What a box remembers of its games with a pack."""

from contextlib import closing

import pytest

from buzzbox.app import Recalled, lobby_session
from buzzbox.classroom.lesson import ClassRecords
from buzzbox.modes.choices import Choices, ChoosePreset, StartGame
from buzzbox.packs.records import PackRecords
from buzzbox.packs.store import Pack, PackStore
from buzzbox.session.commands import Move, ResumeSaved
from buzzbox.session.memory import Memory
from buzzbox.storage.folder import open_memory
from buzzbox.storage.writer import JournalWriter
from buzzbox_engines.events import HOST, Action
from buzzbox_engines.questions import Question, Style
from buzzbox_engines.registry import GAMES
from tests.boxes import three_key_box
from tests.console.storage.playing_fast import step_once
from tests.packs import PLANET
from tests.remembering import games_in

SUMS = Pack("Sums", tuple(Question(f"{n} + 1", (str(n + 1),), seconds=5) for n in range(12)))


def switched_on(parts, folder):
    box, classes = three_key_box(2).capabilities, ClassRecords(GAMES)
    packs = PackRecords(GAMES, PackStore(folder))
    writer = parts.enter_context(closing(JournalWriter(folder, 10**8, [classes, packs])))
    memory = open_memory(folder, writer, Memory(writer), GAMES, box, parts)
    memory.learned |= {game.with_a_pack.id for game in GAMES if game.with_a_pack}
    return lobby_session(Choices(box, (1,), bots=2), GAMES, Recalled(memory, classes, packs), 5, 0)


def play_until(session, number, style=Style.EVERYONE):
    """Returns the questions that have been asked."""
    assert not session.send(ChoosePreset("pack-quiz", style.value))
    assert not session.send(StartGame("pack-quiz"))
    while len(asked := [f.fields["text"] for f in session.match.facts if f.name == "ask"]) < number:
        step_once(session, 0)
    return asked


@pytest.mark.parametrize("style", Style)
def test_a_game_comes_back_as_it_stood_though_its_pack_has_changed(parts, tmp_path, style):
    PackStore(tmp_path).save(SUMS)
    with parts:
        session = switched_on(parts, tmp_path)
        play_until(session, 3, style)
        session.send(Move(Action("add", 1)), HOST)
        before = session.match.paused(session.now_us).state
    PackStore(tmp_path).save(Pack("Sums", (PLANET,)))
    session = switched_on(parts, tmp_path)
    assert not session.send(ResumeSaved())
    assert session.match.play == before.play
    assert [(game.game, game.pack) for game in games_in(tmp_path)] == [("quiz", "Sums")]


def test_questions_asked_before_a_restart_come_last_after_it(parts, tmp_path):
    PackStore(tmp_path).save(SUMS)
    asked = []
    for _ in range(2):
        with parts:
            asked += play_until(switched_on(parts, tmp_path), 6)
    assert sorted(asked) == sorted(question.text for question in SUMS.questions)
