from dataclasses import replace

import pytest

from buzzbox.core.capabilities import TABLE_SCREEN
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.session.commands import ResumeSaved, StartMatch
from buzzbox.session.setup import Setup
from buzzbox_engines import registry
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, Void
from buzzbox_engines.registry import GAMES, game_named
from buzzbox_engines.words import say
from tests.boxes import session_of, three_key_box
from tests.console.storage.playing_fast import step_once
from tests.remembering import RememberingBox, games_in, memory_in


def cut_off_in_round_two(parts, folder):
    box = RememberingBox(parts, folder, three_key_box(2), "slowest", rounds=1)
    box.race(300, 200)
    box.to_the_result()
    box.send(StartMatch(replace(box.session.match.setup, options={"rounds": 2})))
    box.race(200, 300)
    box.wait_until(lambda: box.screen().view.lamp)
    box.push(2, after_ms=150)
    box.wait(200)
    box.unplug()


def test_after_a_power_cut_the_lobby_offers_the_game_paused_with_its_open_race_void(
    parts, tmp_path
):
    cut_off_in_round_two(parts, tmp_path)
    box = RememberingBox(parts, tmp_path, three_key_box(2))
    box.tap(1)
    assert "Resume Last one loses was cut off, with Seats 1, 2" in box.reads()
    box.choose(1, "Resume")
    assert (box.reads(), box.session.people) == ("Paused > Resume", (1, 2))
    box.choose(2, "Resume")
    box.race(200, 300)
    box.to_the_result()
    assert box.last("end") == {"winners": (1,), "losses": {1: 0, 2: 2}}
    assert box.session.players.standings == [(1, 1, 2), (2, 1, 2)]
    box.unplug()
    assert [(game.id, game.winners) for game in games_in(tmp_path)] == [(1, [2]), (2, [1])]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_every_game_comes_back_as_it_stood_with_its_bots_memories(parts, tmp_path, game):
    capabilities = three_key_box(2).capabilities
    with parts:
        session = session_of(capabilities, seed=5, memory=memory_in(tmp_path, parts))
        bots = min(game.seats[-1] - 1, 2)
        session.send(StartMatch(Setup.fitted(capabilities, game, {}, (1,), bots, Level.NORMAL)))
        for turn in range(30):
            step_once(session, turn)
        before = session.match.resumed(0).paused(0).state
    session = session_of(capabilities, seed=6, memory=memory_in(tmp_path, parts, capabilities))
    session.send(ResumeSaved())
    assert session.match.steps > 10
    assert session.match.play == before.play


def test_a_game_under_other_rules_or_on_a_smaller_box_stays_unfinished(
    parts, tmp_path, monkeypatch
):
    cut_off_in_round_two(parts, tmp_path)
    with parts:
        assert memory_in(tmp_path, parts, three_key_box(1).capabilities).unfinished is None
    monkeypatch.setattr(registry, "GAMES", (replace(game_named("slowest"), version=99),))
    assert memory_in(tmp_path, parts, three_key_box(2).capabilities).unfinished is None
    assert games_in(tmp_path)[-1].ending == "unfinished"


def test_a_game_that_another_box_is_playing_is_not_offered(parts, tmp_path):
    playing = RememberingBox(parts, tmp_path, three_key_box(2), "slowest")
    playing.writer.flush()
    assert memory_in(tmp_path, parts, three_key_box(2).capabilities).unfinished is None


def test_a_game_that_was_quit_is_not_offered(parts, tmp_path):
    box = RememberingBox(parts, tmp_path, three_key_box(2), "slowest")
    box.tap(HOST, "B")
    box.choose(1, "Quit", "Yes")
    box.unplug()
    assert memory_in(tmp_path, parts, three_key_box(2).capabilities).unfinished is None
    assert games_in(tmp_path)[0].ending == "abandoned"


def test_stopping_during_the_applause_keeps_the_high_score(parts, tmp_path):
    box = RememberingBox(parts, tmp_path, three_key_box(2), "slowest", rounds=1)
    box.race(200, 300)
    box.wait_for("end")
    box.unplug()
    best = memory_in(tmp_path, parts).high_scores.best("slowest")
    assert [(score.seat, score.rank) for score in best] == [(1, 200_000), (2, 300_000)]


def test_resuming_remembers_that_somebody_left_and_the_bot_wins_for_itself(parts, tmp_path):
    box = RememberingBox(parts, tmp_path, three_key_box(2), "slowest", rounds=3)
    box.tap(HOST, "B")
    box.choose(1, "Somebody left", "Seat 2")
    before = box.session.match.play
    box.unplug()
    box = RememberingBox(parts, tmp_path, three_key_box(2))
    box.tap(1)
    box.choose(1, "Resume")
    assert (box.session.people, box.bots) == ((1,), (2,))
    assert box.session.match.play == before
    box.choose(1, "Resume")
    box.to_the_result()
    assert box.last("end")["winners"] == (2,)
    assert box.reads().startswith("Won by a bot")
    assert (box.session.players.standings, box.memory.high_scores.best("slowest")) == (
        [(1, 0, 1)],
        [],
    )
    box.unplug()
    assert games_in(tmp_path)[0].stand_ins == [2]


@pytest.mark.parametrize(
    "reason", [say("The game was paused"), say("{part} missed its cue", part=TABLE_SCREEN.name)]
)
def test_the_reason_for_a_void_comes_back_in_the_language_of_the_day(parts, tmp_path, reason):
    box = RememberingBox(parts, tmp_path, three_key_box(2), "slowest")
    box.session.report(Void(box.clock.now_us, reason))
    box.unplug()
    box = RememberingBox(parts, tmp_path, three_key_box(2))
    box.tap(1)
    box.choose(1, "Resume", "Resume")
    japanese = LANGUAGES["ja"]
    assert japanese.spell(box.screen().body[1].message) == japanese.spell(reason) != str(reason)
