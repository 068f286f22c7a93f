"""The screens of faults and refusals, and others that play seldom reaches, at their longest."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from buzzbox.classroom.lesson import LessonMode, SchoolClass
from buzzbox.config.devices import NAMES
from buzzbox.core.capabilities import CUE_LAMP, PIEZO, SPEAKER, TABLE_SCREEN, Capabilities, Output
from buzzbox.core.display import Brightness, Display, Levels, Screen
from buzzbox.core.edges import HOST_KEY, PAUSE_KEY, Switch
from buzzbox.hardware.inputs.pico.board import Fault
from buzzbox.hardware.virtual.box import virtual_config
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.modes.choices import Choice, Choices
from buzzbox.modes.game_menu import game_item
from buzzbox.modes.night.commands import StartNight
from buzzbox.modes.part_tests import KeyTest, LampTest, PinPage
from buzzbox.modes.screens import _place_in_line
from buzzbox.modes.service import Service, faults_item
from buzzbox.modes.signing import Signing
from buzzbox.packs.mode import ChooseRound
from buzzbox.render.frame import frame
from buzzbox.session.commands import Join, RenamePlayer, TypeText
from buzzbox.session.dispatcher import APOLOGY
from buzzbox.session.memory import KeyHealth, Score
from buzzbox.storage import writer
from buzzbox.terminal.picture import Snapshot
from buzzbox_engines.common import race_times, void_view
from buzzbox_engines.contract import Level
from buzzbox_engines.counting import Pupil
from buzzbox_engines.events import HIGHEST_SEAT, HOST, MOST_SEATS, TABLE, Key, first_seats
from buzzbox_engines.options import options_of
from buzzbox_engines.play import with_variants
from buzzbox_engines.race import Race
from buzzbox_engines.registry import GAMES, game_named
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Menu, View
from buzzbox_engines.widgets import Text, heading
from buzzbox_engines.words import say
from tests.boxes import Box, one_key_box, session_of, three_key_box
from tests.console.storage.playing_fast import step_once
from tests.packs import CITY, pack_mode, shelve
from tests.playing import words_in
from tests.power_cuts import Party
from tests.rooms import INVITATION
from tests.screens import assert_fits, assert_terminal_fits, assert_view_fits

BOARD = say("Pico {number}", number=2)
SOURCES = (
    say("GPIO keys"),
    say("Pico"),
    BOARD,
    say("{who} phone", who=seat_name(40)),
    *(say("{kind} #{number}", kind=kind, number=2) for kind in NAMES.values()),
)
PARTS = (CUE_LAMP, TABLE_SCREEN, PIEZO, SPEAKER, Output("screen", 8), Output("lamp", 8))
OUTPUTS = [output.name for output in PARTS]
KEYS = (HOST_KEY, PAUSE_KEY, Switch(12, Key.B))
NOTICES = (
    APOLOGY,
    say("{name} did not load", name="silence.py"),
    *(say("{key} is faulty", key=key.name) for key in KEYS),
    *(say("{part}: lost", part=part) for part in (*SOURCES, *OUTPUTS, say("Web pages"))),
    *(writer.NOT_SAVING, writer.NEWER, writer.SET_ASIDE, *writer.TROUBLES.values()),
)
REASONS = (
    *(fault.of(BOARD) for fault in Fault),
    *(say("{part} missed its cue", part=part) for part in OUTPUTS),
    *(say("{part}: presses lost", part=part) for part in SOURCES),
    *(say("{part}: a press came late", part=part) for part in SOURCES),
    *(say("{part}: unplugged", part=part) for part in SOURCES[-2:]),
)
FULL = three_key_box().capabilities
BARE = Capabilities({1: 1}, False, frozenset())


def assert_items_fit(*items):
    assert_view_fits(View(menu=Menu("test", items)))


def test_the_lobby_says_that_a_quiz_with_a_pack_needs_more_than_32_rows():
    choices = Choices(replace(FULL, short_table=True), (1, 2))
    item = game_item(choices, choices.setup(game_named("quiz").with_a_pack))
    assert words_in(item.preview).endswith("Needs a taller screen, or a TV")
    assert_items_fit(item)


@pytest.mark.parametrize("notice", NOTICES, ids=str)
def test_a_notice_fits_the_bottom_line_and_the_list_of_faults(notice):
    assert_fits(Screen(View(), notice=notice), in_the_terminal=True)
    assert_items_fit(faults_item([notice]))


@pytest.mark.parametrize("reason", REASONS, ids=str)
def test_the_reason_for_no_verdict_fits(reason):
    assert_view_fits(void_view(reason))


@pytest.mark.parametrize("capabilities", [FULL, replace(FULL, pause_key=False)])
def test_each_way_to_pause_fits_the_bottom_line(capabilities):
    session = session_of(capabilities, "fiesen7")
    while not session.running:
        step_once(session, 0)
    [hint] = session.modes[-1].hints()
    assert_fits(Screen(View(), hint=hint.words), in_the_terminal=True)


@pytest.mark.parametrize("key", KEYS, ids=str)
def test_what_is_said_of_a_worn_key_fits(key):
    wear = KeyHealth({key: 9999})
    complaints = wear.complaints([key])
    for faulty in [[key], []] * 100:
        wear.see_faulty(faulty)
        complaints += wear.complaints([key])
    assert_items_fit(faults_item([complaints[0], *complaints[-2:]]))


def test_the_service_menu_of_a_box_with_little_in_it_fits():
    keys = KeyTest(BARE, 0)
    keys.pressed(Switch(1, Key.A), 0)
    assert_view_fits(keys.view(TABLE))
    assert_view_fits(LampTest(BARE, 0).view(TABLE))
    assert_items_fit(faults_item([]))
    for pin, viewer in (None, TABLE), (INVITATION.pin, TABLE), (INVITATION.pin, 1):
        assert_view_fits(PinPage(pin, 0).view(viewer))


@pytest.mark.parametrize("seat", [99, HIGHEST_SEAT])
def test_what_is_said_of_someone_who_comes_or_goes_fits_the_bottom_line(seat):
    who = seat_name(seat)
    for hint in (
        say("A bot plays for {who}", who=who),
        say("{who} has gone", who=who),
        say("{who} is back", who=who),
        say("{who} + 1 more to pause", who=who),
        say("To skip: {count} of {needed}", count=100, needed=101),
        say("New to it? Add --learn"),
        say("{who} (bot)", who=who),
    ):
        assert_fits(Screen(View(), hint=hint), in_the_terminal=True)


@pytest.mark.sweep
@pytest.mark.parametrize("game", with_variants(GAMES), ids=lambda game: game.id)
def test_every_value_that_the_lobby_offers_fits(game):
    seen = set()
    for name, option in options_of(game.options).items():
        for value in option.steps:
            choices = {game.id: Choice(None, {name: value})}
            lobby = Choices(FULL, (1, 2), level=Level.EASY, by_game=choices)
            for item in game_item(lobby, lobby.setup(game)).items[-3:]:
                assert_items_fit(replace(item, items=tuple(i for i in item.items if i not in seen)))
                seen.update(item.items)


def test_the_label_of_a_game_with_no_preset_fits():
    game = game_named("slowest")
    lobby = Choices(FULL, (1, 2), by_game={game.id: Choice(None)})
    assert_items_fit(*game_item(lobby, lobby.setup(game)).items)


def test_someone_who_is_far_back_in_a_crowd_is_told_so():
    session = session_of(virtual_config(2, seat_panels=True).capabilities, "kiri-ai")
    words = _place_in_line(session, session.match, 3, ahead=MOST_SEATS)
    assert str(words) == "This game is full"
    assert_view_fits(View((heading(session.match.setup.game.title), Text(words))))


def test_the_ways_back_from_a_power_cut_fit(parts, tmp_path):
    named = Party(parts, tmp_path / "keys")
    named.send(RenamePlayer(2, "Wren"))
    named.cut().tap(1)
    party = Party(parts, tmp_path / "phones")
    seats = [phone.seat for phone in party.guests()]
    party.send(StartNight(15))
    after = party.cut()
    after.tap(1)
    assert "Resume the night" in after.reads(1)
    after.comes_back(*seats)
    assert "Play goes on" in after.reads()


def test_the_choice_of_a_pack_and_its_rounds_fits(parts):
    box, game = Box(parts, one_key_box()), game_named("quiz").with_a_pack
    box.tap(1)
    typed = (replace(CITY, round=name) for name in ("", "Rivers and lakes"))
    shelve(box, *typed, name="The Friday quiz")
    box.send(ChooseRound(2))
    entries = pack_mode(box).ways_to_start(game)
    assert [str(entry.label)[:8] for entry in entries] == ["Pack: Th", "Rounds: ", "Left out"]
    choices = box.mode.choices
    for setup in choices.setup(game), box.mode.with_content(choices.setup(game)):
        assert_items_fit(game_item(choices, setup, entries))


def test_a_game_with_no_preset_fits():
    lobby = Choices(FULL, (1,), by_game={"slowest": Choice(None)})
    assert_items_fit(game_item(lobby, lobby.setup(game_named("slowest"))).items[2])


def without(*outputs):
    return replace(FULL, outputs=FULL.outputs - {*outputs})


@pytest.mark.parametrize(
    ("capabilities", "game", "options", "why"),
    [
        (replace(FULL, keys={1: 3, 2: 1}), "kiri-ai", {}, "3 keys at seat 2"),
        (without(Output("screen", 2)), "kiri-ai", {}, "a private screen at seat 2"),
        (without(TABLE_SCREEN, Output("screen", 2)), "drill", {}, "a screen on the table or at"),
        (without(TABLE_SCREEN), "slowest", {"choice": True}, "a table screen"),
        (replace(FULL, host_key=False), "quiz", {"host": 0}, "a host key"),
        (FULL, "quiz", {"host": 8}, "nobody sits there"),
        (FULL, "fiesen7", {"cards_each": 55, "kids": True}, "are only"),
        (FULL, "fiesen7", {"mode": "taps", "quiet_ms": 500, "hold_ms": 500}, "longer than"),
        (FULL, "drill", {"kind": "bounce", "start": 5, "limit": 5}, "two steps"),
    ],
)
def test_each_reason_not_to_start_fits(capabilities, game, options, why):
    lobby = Choices(capabilities, (1, 2), by_game={game: Choice(None, options)})
    item = game_item(lobby, lobby.setup(game_named(game)))
    assert why in words_in(item.items[0].preview)
    assert_items_fit(replace(item, items=item.items[:1]))


@pytest.mark.parametrize("count", [1, 2])
def test_the_choice_of_a_class_fits(count):
    pupils = tuple(Pupil(number, "A") for number in range(100))
    classes = tuple(SchoolClass(number, "Year Two " * 9, pupils) for number in range(count))
    modes = session_of(FULL, classes=classes).modes
    [lessons] = (mode for mode in modes if isinstance(mode, LessonMode))
    for game in game_named("drill"), game_named("quiz").with_a_pack:
        assert_items_fit(*lessons.ways_to_start(game))


def test_the_way_in_for_phones_and_the_pins_entry_fit():
    session = session_of(replace(FULL, invitation=INVITATION))
    assert_view_fits(session.modes[-1].views()[TABLE])
    session.send(Join(), 1)
    entries = session.modes[-1].views()[TABLE].menu.items
    assert_items_fit(next(item for item in entries if str(item.label) == "Phones"))
    assert_items_fit(Service(session).views()[TABLE].menu.items[1])


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_the_offer_to_resume_fits_with_every_seat_taken(game):
    people = first_seats(min(game.seats[-1], 8))
    capabilities = virtual_config(8, seat_panels=True).capabilities
    session = session_of(capabilities)
    session.memory.unfinished = SimpleNamespace(setup=Choices(capabilities, people).setup(game))
    session.send(Join(), 1)
    resume = session.modes[-1].views()[TABLE].menu.items[0]
    assert str(resume.label) == "Resume"
    assert_items_fit(resume)


@pytest.mark.parametrize("seats", [(1, 2, 3), (8, 7, 6)])
@pytest.mark.parametrize("code", LANGUAGES)
def test_the_widest_times_of_a_race_fit_with_a_tie_far_behind(code, seats):
    for digit in range(1, 10):  # Persian digits differ in width
        race, first_us = Race(seats).cued(0), digit * 1_111_111
        for seat, at_us in zip(seats, (first_us, 2 * first_us, 2 * first_us), strict=True):
            race = race.pressed(seat, min(at_us, 9_999_999), 100)
        view = View((race_times(race.verdict, seats[1:]),))
        frame(Screen(view, language=LANGUAGES[code]), strict=True)


def test_signing_a_score_fits():
    session = session_of(virtual_config(8, seat_panels=True).capabilities)
    session.memory.unsigned = [Score("slowest", 1_999_999, "2026-01-01", 8)]
    session.memory.last_initials[8] = "WWW"
    signing = Signing(session, session.memory.unsigned[0], at_the_table=False)
    assert_view_fits(signing.view(own=True))
    for refused in "WTF", "?":
        signing.take(TypeText(refused, done=True, rude=False))
        assert_view_fits(View(signing.view(own=True).body))


@pytest.mark.parametrize("config", [one_key_box, three_key_box])
@pytest.mark.parametrize(
    ("title", "played_by"),
    [
        (say("virtual box (no box.toml)"), "keyboard"),
        (say("virtual box (like box.toml)"), "keyboard"),
        (say("play with the box's keys"), "buttons"),
        *((say("demo of {game}", game=game.id), "bots") for game in GAMES[:2]),
    ],
    ids=str,
)
def test_all_that_is_round_the_terminals_stage_fits(parts, config, title, played_by):
    box = Box(parts, config())
    box.tap(1)
    lobby = box.virtual.pipeline.display
    playing = Display(
        dict.fromkeys((TABLE, HOST, *first_seats(8)), replace(box.screen(), page=None))
        | {HOST: Screen(View())},
        (),
        first_seats(6),
        (7,),
    )
    shot = Snapshot(playing, title, played_by)
    for each in (
        shot,
        replace(shot, pixels=True),
        replace(shot, has_a_pause_key=False),
        replace(shot, display=lobby),
        replace(shot, display=replace(lobby, levels=Levels(Brightness.DARK))),
        replace(shot, display=replace(playing, secret=True), asking=8),
    ):
        assert_terminal_fits(each)
