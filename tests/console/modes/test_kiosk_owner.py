"""A kiosk as its owner has set it up: its name and look, its games, and its figures."""

import itertools

import msgspec
import pytest

from buzzbox.app import kiosk_session
from buzzbox.packs.store import PackStore
from buzzbox.session.commands import Move, SetLanguage, StartMatch
from buzzbox.session.kiosk_settings import KioskSettings, SetUpKiosk
from buzzbox.session.match import Stage
from buzzbox.session.memory import LocalTime, Memory
from buzzbox.session.setup import Content, Setup
from buzzbox.storage import database
from buzzbox.storage.figures import Plays, QuestionFigures, read_figures
from buzzbox.web.brand import brand_of, contrast
from buzzbox.web.owner import OwnersView
from buzzbox_engines.contract import Level
from buzzbox_engines.questions import Paper, TypedAnswer
from buzzbox_engines.registry import game_named
from tests.boxes import Box, kiosk_of, three_key_box
from tests.packs import CITY, MOON
from tests.remembering import RememberingBox, games_in, memory_in
from tests.rooms import Room

MUSEUM = KioskSettings(
    title={"": "Harbour Museum", "ja": "みなと博物館"},
    welcome={"": "Welcome aboard!"},
    panel_logo=("#" * 48, *["#" + "." * 46 + "#"] * 30, "#" * 48),
    background="#ffffff",
    games=("fiesen7",),
)
GAMES = ("slowest", "fiesen7")


def kiosk_room(parts, memory=None):
    config = three_key_box(2)
    return Room(parts, config, session=kiosk_of(config.capabilities, GAMES, memory))


def save(room, settings):
    room.hear(type="kiosk", settings=msgspec.to_builtins(settings))
    room.wait(100)


def figures_in(folder):
    with database.opened_to_read(folder) as db:
        return read_figures(db)


def test_an_idle_kiosk_shows_its_title_and_welcome_at_once_and_then_its_games(parts):
    room = kiosk_room(parts)
    assert room.posts["tv"][-1]["brand"] is None
    save(room, MUSEUM)
    page = room.posts["public"][-1]
    assert (page["brand"]["title"], page["screen"]["scene"]["name"]) == (
        "Harbour Museum",
        "welcome",
    )
    assert [cover["id"] for cover in page["screen"]["scene"]["data"]["covers"]] == ["fiesen7"]
    for words in ("Harbour Museum", "Welcome aboard!", "Die fiesen 7"):
        assert words in room.reads()
        room.wait(5000)


def test_a_language_with_no_words_of_its_own_gets_those_for_every_language(parts):
    room = kiosk_room(parts, Memory(kiosk=MUSEUM))
    room.send(SetLanguage("ja"))
    brand = room.posts["tv"][-1]["brand"]
    assert (brand["title"], brand["welcome"]) == ("みなと博物館", "Welcome aboard!")


def test_a_visit_ends_as_it_began_and_the_next_has_the_new_settings(parts):
    room = kiosk_room(parts)
    room.phone("Ana")
    room.wait_until(lambda: room.session.running and room.session.people)
    save(room, MUSEUM)
    assert (room.session.running.setup.game.id, room.posts["phone:1"][-1]["brand"]) == (
        "slowest",
        None,
    )
    room.wait_until(lambda: room.session.idle)
    assert room.posts["phone:1"][-1]["brand"]["title"] == "Harbour Museum"
    room.tap(1)
    room.wait_until(lambda: room.session.running)
    assert room.session.match.setup.game.id == "fiesen7"


@pytest.mark.parametrize(("chosen", "fixed"), [("fiesen7", True), ("uninstalled", False)])
def test_the_flag_wins_and_a_game_that_has_gone_leaves_something_to_play(parts, chosen, fixed):
    config, memory = three_key_box(2), Memory(kiosk=KioskSettings(games=(chosen,)))
    games = [*map(game_named, GAMES)]
    session = kiosk_session(config.capabilities, games, memory, 1, 0, {}, fixed=fixed)
    assert "Last one loses" in Box(parts, config, session=session).reads()


def test_the_lobby_keeps_them_for_the_kiosk_and_does_not_wear_them(parts, tmp_path):
    lobby = Room(parts, memory=memory_in(tmp_path, parts))
    save(lobby, MUSEUM)
    desk = lobby.host()["owner"]
    assert (desk["settings"]["games"], lobby.posts["tv"][-1]["brand"]) == (["fiesen7"], None)
    assert (
        {*GAMES}
        <= {game["id"] for game in desk["games"]} - {"poli"}
        == {g["id"] for g in desk["games"]}
    )
    lobby.session.memory.journal.flush()
    assert RememberingBox(parts, tmp_path, three_key_box(2), kiosk=GAMES).memory.kiosk == MUSEUM


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [
        ({"title": {"": "x" * 61}}, "The title has 61 letters. The most is 60."),
        ({"welcome": {"de": "Hallo"}}, "There is no language 'de'."),
        ({"accent": "red;"}, "A colour is written like #1a2b3c, not 'red;'."),
        ({"questions": 0}, "A visit has 1 to 20 questions, not 0."),
        ({"logo": "../web.json"}, "There is no logo '../web.json'."),
        ({"panel_logo": ("##", "#")}, "That logo cannot be drawn on a panel."),
    ],
)
def test_a_bad_setting_is_refused_and_the_old_ones_stay(wrong, reason):
    session = kiosk_of(three_key_box(2).capabilities, GAMES, Memory(kiosk=MUSEUM))
    assert session.send(SetUpKiosk(KioskSettings(**wrong))) == reason
    assert session.send(SetUpKiosk(KioskSettings()), 1) == "That needs the role host."
    assert session.memory.kiosk == MUSEUM


def test_words_can_be_read_on_any_two_colours():
    assert contrast("#000000", "#ffffff") == pytest.approx(21)
    assert contrast("#767676", "#ffffff") == pytest.approx(4.54, abs=0.005)  # a known pair
    colours = [
        "#" + bytes(rgb).hex() for rgb in itertools.product((0, 90, 119, 170, 255), repeat=3)
    ]
    for background, accent in zip(colours * 2, colours + colours[::-1], strict=True):
        brand = brand_of(KioskSettings(background=background, accent=accent), "en")
        assert contrast(brand.ink, background) >= 4.5
        assert contrast(brand.accent_ink, accent) >= 4.5
        assert contrast(brand.heading, background) >= 3
        assert min(contrast(ink, brand.card) for ink in ("#ffc93c", "#d3cdf5")) >= 4.5


def test_plays_are_counted_by_the_hour_they_began_in_and_demos_are_not(parts, tmp_path):
    box = RememberingBox(parts, tmp_path, three_key_box(2), kiosk=["slowest"])
    calendar = box.memory.calendar
    box.wait_until(lambda: box.session.running)  # bots show how

    def begin():
        box.wait_until(lambda: box.session.idle)
        box.tap(1)
        box.wait_until(lambda: box.session.running)

    begin()
    calendar.set(LocalTime(2026, 1, 2, 0, 1))
    while box.session.match.stage is not Stage.DONE:
        box.tap(1)
        box.wait(2000)
    begin()
    calendar.is_set = False
    begin()
    box.unplug()
    assert figures_in(tmp_path).plays == [
        Plays("2026-01-01", 12, "slowest", started=1, finished=1),
        Plays("2026-01-02", 0, "slowest", started=1, finished=0),
        Plays(None, None, "slowest", started=1, finished=0),
    ]


def test_only_peoples_answers_are_counted_and_no_word_of_theirs_reaches_the_disk(parts, tmp_path):
    memory = memory_in(tmp_path, parts)
    room = kiosk_room(parts, memory)
    seats = room.phone("Philippa").seat, room.phone("Quentin").seat
    room.wait_until(lambda: room.session.running and room.session.people)
    quiz, paper = game_named("quiz").with_a_pack, Content(0, Paper("Sea", (CITY, MOON)))
    room.send(StartMatch(Setup(quiz, {"style": "everyone"}, seats, (1,), Level.NORMAL, paper)))
    typed = {1: ("bogota", "my phone is 5550199"), 2: ("1969", None)}
    for number, texts in typed.items():
        room.wait_until(
            lambda: room.session.running and room.session.match.state.view(seats[0]).answers
        )
        for seat, text, right in zip(seats, texts, (True, False), strict=True):
            if text:
                room.send(Move(TypedAnswer(number, text, right).action), seat)
                room.session.pressed(seat)
    room.wait_until(lambda: room.session.idle)
    memory.journal.flush()
    assert figures_in(tmp_path).questions == [
        QuestionFigures("Sea", CITY.text, "Bogotá / Santa Fe de Bogotá", answers=2, right=1),
        QuestionFigures("Sea", MOON.text, "1969", answers=1, right=1),
    ]
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert [
        word for word in (b"Philippa", b"Quentin", b"5550199", b"bogota") if word in stored
    ] == []
    assert [game.replay for game in games_in(tmp_path)] == [False, False]


def test_the_preview_is_told_of_the_pack_that_the_command_line_asks_for(parts):
    config, quiz = three_key_box(2), [game_named("slowest")]
    session = kiosk_session(config.capabilities, quiz, Memory(), 1, 0, {}, pack="Bees")
    room = Room(parts, config, session=session)
    assert room.host()["owner"]["fixed_pack"] == "Bees"
    assert OwnersView.of(session, PackStore(None).packs()).starter == "General knowledge"
