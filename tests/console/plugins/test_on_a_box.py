"""A plug-in on a running box: in each mode, in each language, and when it fails."""

from contextlib import ExitStack, closing

import pytest

from buzzbox.app import naming_plugins
from buzzbox.classroom.lesson import ClassRecords
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.i18n.speech import for_the_box
from buzzbox.modes.choices import StartGame
from buzzbox.modes.night.commands import GoOn, StartNight
from buzzbox.modes.night.planning import Planner
from buzzbox.plugins.loading import load_plugins
from buzzbox.session.commands import ClearTable, Join
from buzzbox.session.events import GameBroke, GameEnded
from buzzbox.session.memory import Memory, StoppedCalendar
from buzzbox.storage.folder import open_memory
from buzzbox.storage.writer import JournalWriter
from buzzbox.web.renderer import PageRenderer
from buzzbox_engines import plugin
from buzzbox_engines.registry import GAMES, game_named
from tests.boxes import Box, kiosk_of, one_key_box
from tests.plugins import FAULT_LINE, TRANSLATIONS, load, write_ten
from tests.rooms import Room

ONE_KEY, SLOWEST = one_key_box(2), game_named("slowest")
ENGLISH, JAPANESE, PERSIAN = LANGUAGES.values()
BAD_OPTIONS = "@dataclass(frozen=True)\nclass Options:\n    __post_init__ = broken"


def memory_of(parts, folder, games):
    writer = parts.enter_context(closing(JournalWriter(folder, 10**8, [ClassRecords(games)])))
    blank = Memory(writer, StoppedCalendar())
    return open_memory(folder, writer, blank, games, ONE_KEY.capabilities, parts)


def logged(box, caplog):
    box.session.memory.journal.flush()
    return {record.getMessage() for record in caplog.records}


def test_it_is_started_on_one_key_and_resumed_after_a_power_cut(tmp_path):
    games = [load(write_ten(tmp_path)), SLOWEST]
    with ExitStack() as parts:
        box = Box(parts, ONE_KEY, games=games, memory=memory_of(parts, tmp_path, games))
        box.tap(1)
        box.choose(1, "Ten", "Start")
        box.wait_until(lambda: box.session.running)
        for _ in range(7):
            box.tap(1)
    with ExitStack() as parts:
        assert memory_of(parts, tmp_path, [SLOWEST]).unfinished is None
    with ExitStack() as parts:
        box = Box(parts, ONE_KEY, games=games, memory=memory_of(parts, tmp_path, games))
        box.tap(1)
        box.choose(1, "Resume", "Resume")
        assert box.reads() == "7"
        for _ in range(3):
            box.tap(1)
        assert box.last("end")["winners"] == (1,)


@pytest.mark.parametrize(("changes", "ending"), [("", "finished"), ("step=broken", "failed")])
def test_a_night_plays_it_unasked_and_goes_on(parts, tmp_path, changes, ending):
    games = [load(write_ten(tmp_path, changes)), SLOWEST]
    box = Box(parts, ONE_KEY, games=games, memory=memory_of(parts, tmp_path, games))
    for command in Join(), StartNight(10), GoOn():
        box.send(command, 1)
    box.wait_until(lambda: box.session.match and box.session.match.setup.game is SLOWEST)
    assert [(e.game, e.ending) for e in box.events if isinstance(e, GameEnded)] == [("ten", ending)]


def test_a_night_comes_to_it_after_its_first_game(parts, tmp_path):
    box = Box(parts, ONE_KEY, games=[*GAMES, load(write_ten(tmp_path))])
    assert [entry.game.id for entry in Planner(box.mode).entries.values()][:2] == ["slowest", "ten"]


@pytest.mark.parametrize(
    ("part", "written"),
    [
        *((part, {"changes": f"{part}=broken"}) for part in ("start", "needs", "how_to_play")),
        *((part, {"changes": f"{part}=broken"}) for part in ("look", "draw", "think")),
        ("step", {"changes": "step=broken", "fault": "raise SystemExit"}),
        ("new_bot", {"changes": "new_bot=broken, think=lambda *_: None"}),
        ("start", {"changes": "options=Options", "more": BAD_OPTIONS}),
        ("describe", {"changes": "scene=box.Scene(__name__, broken)"}),
    ],
)
@pytest.mark.parametrize("mode", ["lobby", pytest.param("kiosk", marks=pytest.mark.sweep)])
def test_a_fault_is_named_with_its_line_and_the_box_plays_on(
    parts, tmp_path, caplog, mode, part, written
):
    (tmp_path / "static").mkdir()
    (tmp_path / "static/scene.js").touch()
    changes = f"seats=range(2, 3), for_visitors={{}}, {written['changes']}"
    path = write_ten(tmp_path, **written | {"changes": changes})
    games = [load(path), SLOWEST]
    memory = memory_of(parts, tmp_path, games)
    if mode == "kiosk":
        box = Room(parts, ONE_KEY, session=kiosk_of(ONE_KEY.capabilities, games, memory))
    else:
        box = Room(parts, ONE_KEY, games=games, memory=memory)
        box.tap(1)
        box.choose(1, "Ten", "Can't start" if part == "start" else "Start")
        box.wait(5000)
        box.send(ClearTable())
        box.send(StartGame("slowest"), 1)
    box.wait_until(lambda: box.session.running and box.session.match.setup.game is SLOWEST)
    [message] = logged(box, caplog)
    assert message.startswith(f"The plug-in ten failed in {part}")
    assert message.endswith(f"({path}, line {FAULT_LINE}).")


def test_it_is_named_when_our_own_code_chokes_on_what_it_gave(parts, tmp_path, caplog):
    (tmp_path / "static").mkdir()
    (tmp_path / "static/scene.js").touch()
    path = write_ten(tmp_path, "scene=box.Scene(__name__, lambda sight: {1, 2})")
    games = [load(path)]
    box = Room(parts, ONE_KEY, games=games, memory=memory_of(parts, tmp_path, games))
    box.tap(1)
    box.send(StartGame("ten"), 1)
    box.wait_until(lambda: GameBroke() in box.events)
    why = "TypeError('a scene cannot be given a set')"
    assert logged(box, caplog) == {f"The plug-in ten ({path}) failed: {why}."}


def test_its_translations_reach_panels_pages_and_the_voice_and_no_other_game():
    exec(TRANSLATIONS, defined := {"box": plugin})
    left, untranslated = defined["say"]("{count} to go", count=3), defined["say"]("Mine")
    assert [each.spell(left) for each in LANGUAGES.values()] == ["3 to go", "残り3", "۳ تا مانده"]
    assert PageRenderer({}, JAPANESE).words(left) == "残り3"
    assert for_the_box([left], JAPANESE) == ["のこり さん"]
    assert PERSIAN.spell(untranslated) == "Mine"
    own = plugin.translator({"ja": {"Paused": "やすみ"}})("Paused")
    assert JAPANESE.spell(own) == "やすみ" != JAPANESE.spell(plugin.say("Paused"))


def test_one_that_did_not_load_is_named_on_the_screen_and_then_only_to_the_host(parts, tmp_path):
    left_out = []
    load_plugins([write_ten(tmp_path, fault="if")], GAMES, lambda why: None, left_out.append)
    opening = naming_plugins(left_out, lambda box, *_: kiosk_of(box, ["slowest"]))
    room = Room(parts, ONE_KEY, session=opening(ONE_KEY.capabilities, None, True))
    room.wait_until(lambda: room.screen().notice)
    assert [str(room.screen().notice)] == room.host()["notices"] == ["ten.py did not load"]
    room.wait(30_000)
    assert room.virtual.pipeline.dispatcher.notices == []
    assert room.host()["notices"] == ["ten.py did not load"]
