import json
import re
from dataclasses import replace

import pytest

from buzzbox.classroom.lesson import RepeatLesson, SchoolClass, StartLesson
from buzzbox.modes.service import OpenService
from buzzbox.session.commands import StartMatch, SwitchOff
from buzzbox_engines.contract import Scene
from buzzbox_engines.counting import Pupil
from buzzbox_engines.events import HOST, TABLE
from buzzbox_engines.registry import GAMES
from buzzbox_engines.widgets import Icon
from buzzbox_engines.words import plain
from tests.boxes import one_key_box
from tests.engines.hidden import WITH_OTHER_SECRETS
from tests.rooms import INVITATION, Room

PUPILS = (Pupil(1, "Zelda Pupil"), Pupil(2, "Yusuf Pupil"), Pupil(3, "Xenia Pupil"))


@pytest.fixture
def room(parts):
    return Room(parts, classes=(SchoolClass(7, "Oak class", PUPILS),))


def told(room, *audiences):
    return json.dumps([room.posts[audience] for audience in audiences], ensure_ascii=False)


def test_the_code_is_for_unlocked_pages_and_the_pin_for_the_panel_alone(room):
    assert INVITATION.code in room.reads()
    room.phone()
    room.host()
    room.tap(1)
    room.select(1, "Phones")
    room.choose(1, "Service", "The host's PIN")
    assert room.reads() == "Choose this with the host key, or run: buzzbox pin"
    room.tap(1)
    room.choose(HOST, "The host's PIN")
    assert [INVITATION.pin in room.reads(viewer) for viewer in (TABLE, 1, 2)] == [
        True,
        False,
        False,
    ]
    assert INVITATION.pin not in told(room, *room.posts)
    assert INVITATION.code not in told(room, "public", "phone:1")
    assert room.posts["tv"][-1]["join"]["code"] == INVITATION.code
    assert room.handsets[1].screen["menu"] is None
    room.wait(10_000)
    assert INVITATION.pin not in room.reads()


def test_a_phone_chooses_games_but_reaches_no_class_setting_or_switch(room):
    phone, other = room.phone(), room.phone()
    assert phone.offered[-2:] == ["Scores", "Leave"]
    phone.pick("Counting")
    assert "Start with a class" not in phone.offered
    assert other.offered[:2] == ["Play a night", "Last one loses"]
    for forbidden in (
        each.id for each in (StartLesson("drill", 7), OpenService(), SwitchOff(), RepeatLesson())
    ):
        for each in phone, other:
            each.send(type="pick", id=forbidden)
    room.wait(100)
    assert (room.session.match, room.session.switched_off) == (None, False)
    assert "Service >" not in room.reads()
    other.pick("Last one", "Start")
    assert room.session.people == (phone.seat, other.seat)


def test_while_a_host_is_there_phones_neither_start_nor_quit_a_game(room):
    phone = room.phone()
    room.host()
    assert phone.offered == ["Scores", "Leave"]
    room.start("slowest")
    assert room.host("pause")["stage"] == "paused"
    assert phone.offered == ["How to play"]


def test_in_a_lesson_a_tablet_sees_its_own_pupil_and_the_open_tv_none(room):
    one, two = room.phone("Tablet 1"), room.phone("Tablet 2")
    room.host("lesson", game="drill", preset="year2", class_id=7)
    room.wait_until(lambda: room.session.running)
    for tablet in one, two:
        tablet.push()
        room.wait(300)
    room.wait_until(lambda: one.screen["number_pad"])
    room.wait(700)
    asked = next(ask for ask in room.told("ask") if ask["seat"] == one.seat)
    one.send(type="number", value=asked["answer"])
    live = room.host()["live"]
    assert [(row["name"], row["right"], row["asked"]) for row in live] == [
        *(("Zelda Pupil", 1, 1), ("Yusuf Pupil", 0, 0), ("Xenia Pupil", 0, 0))
    ]
    room.host("pause")
    room.choose(HOST, "Who is away")
    assert "Zelda" in told(room, "tv")
    assert "Zelda" in told(room, "phone:1")
    assert "Yusuf" not in told(room, "phone:1")
    assert "Pupil" not in told(room, "public")
    assert "Oak" not in told(room, "public", "phone:1", "phone:2")


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_a_seats_view_goes_to_its_own_phone_and_to_no_other_page(room, game, monkeypatch):
    monkeypatch.setattr("tests.boxes.assert_fits", lambda *_, **__: None)  # the mark may overlap

    def draw(sight):
        return replace(game.draw(sight[1]), badge=Icon(plain(f"for viewer {sight[0]}."), (".",)))

    def look(state, seat):
        return seat, game.look(state, seat)

    scene = Scene("any", lambda sight: f"for viewer {sight[0]}.")
    marked = replace(game, look=look, draw=draw, scene=scene)
    phones = [room.phone() for _ in range(max(game.seats[0], 2))]
    room.host()
    room.send(StartMatch(room.mode.choices.setup(marked)))
    for _ in range(15):
        room.random.choice(phones).push(room.random.choice("ABC"))
        room.wait(300)
    seen = {to: set(re.findall(r"for viewer (-?\d+)", told(room, to))) for to in room.posts}
    assert seen == {"public": {"-1"}, "tv": {"-1"}, "host": {"-1", "0"}} | {
        f"phone:{phone.number}": {str(phone.seat)} for phone in phones
    }


def test_no_message_to_one_seat_holds_anothers_secret(room):
    """Change all that a phone may not know, and not a byte of what it is sent may change."""
    mine, *others = phones = [room.phone() for _ in range(3)]
    room.start("poli")
    changed = 0
    for _ in range(40):
        if phone := next((each for each in phones[::-1] if each.offered), None):
            phone.pick(room.random.choice(phone.offered))
        room.wait(400)
        if not (match := room.session.running):
            continue
        room.hear(type="watchers", host=0, box=0)  # so that any other news goes out first
        room.wait(0)
        sent = {audience: len(posts) for audience, posts in room.posts.items()}
        inner = WITH_OTHER_SECRETS["poli"](match.state.inner, mine.seat)
        play = replace(match.play, state=replace(match.state, inner=inner))
        for each in replace(match, play=play), match:
            room.session.match = each
            room.virtual.pipeline.refit(
                room.session.capabilities, [*room.web.phones.by_number.values()]
            )
            room.wait(0)
        news = {audience for audience, posts in room.posts.items() if len(posts) > sent[audience]}
        assert news <= {f"phone:{other.number}" for other in others}
        changed += bool(news)
    assert changed


def test_names_stand_in_for_seats_and_stay_text(room):
    names = ["<b>Ben</b>", "{seat} {0}", "Ann\u202e\x1b[2J\n Lee", "<b>Ben</b>", "x" * 40]
    for name in names:
        room.phone(name)
    room.start("quiz")
    lines = [
        line
        for grid in room.posts["public"][-1]["screen"]["body"][1]["widgets"]
        for line in grid["lines"]
    ]
    assert [line["cells"][0] for line in lines] == [
        *("<b>Ben</b>", "{seat} {0}", "Ann Lee", "<b>Ben</b> 2", "x" * 15 + "\u2026")
    ]


def test_the_host_names_moves_and_removes_players(room):
    ann, bo = room.phone("Ann"), room.phone("Bo")
    room.tap(1)
    room.host("rename", seat=1, name="Cy")
    room.host("move", seat=3, to=4)
    room.host("move", seat=3, to=1)  # a wired seat's keys cannot be given away
    players = room.host("move", seat=3, to=9)["players"]
    assert [(p["seat"], p["name"], p["playing"]) for p in players] == [
        *((1, "Cy", True), (4, "Ann", True), (9, "Bo", True))
    ]
    room.start("slowest")
    room.host("move", seat=4, to=5)
    room.host("remove", seat=9)
    sent = len(room.posts[f"phone:{bo.number}"])
    room.wait_until(lambda: room.screen().view.lamp)
    for phone in ann, bo:
        phone.push(after_ms=200)
    assert (room.wait_for("round")["order"][0], room.dropped) == (4, [(bo.number, "removed")])
    assert room.session.match.setup.bots == (9,)
    assert len(room.posts[f"phone:{bo.number}"]) == sent
    room.host("pause")
    room.host("pick", id="ShowToPlayers:quit")
    room.host("pick", id="Quit:")
    assert room.session.people == (1, 4)


def test_the_host_runs_a_quiz_on_a_box_with_no_host_key_sets_the_date_and_switches_off(parts):
    room = Room(parts, one_key_box(2))
    phone, _ = room.phone(), room.phone()
    room.host()
    room.start("quiz")
    room.host("do", id="arm:0")
    phone.push(after_ms=200)
    room.wait_for("answer")
    assert [key["label"] for key in room.host()["screen"]["keys"]] == ["correct", "wrong"]
    room.host("do", id=f"right:{phone.seat}")
    assert room.last("mark") == {"seat": phone.seat, "right": True}
    assert (
        room.host("date", year=2030, month=2, day=3, hour=4, minute=5)["date"] == "2030-02-03 04:05"
    )
    room.host("off")
    assert room.session.switched_off


def test_the_201st_phone_is_told_that_the_box_is_full(room):
    for number in range(201):
        room.hear(type="join", phone=number, name="")
    room.wait(1)
    assert (len(room.session.people), room.dropped) == (200, [(200, "full")])


def test_half_a_chord_chooses_nothing_from_a_phones_menu(room):
    phones = [room.phone() for _ in range(3)]
    room.start("poli")
    room.wait(100)
    before = [phone.screen for phone in phones]
    for phone in phones:
        phone.push("C", after_ms=400)
    room.wait(1000)
    assert [phone.screen for phone in phones] == before


def test_with_no_host_in_reach_the_first_phone_hosts_the_quiz(room):
    room.bridge.on_pin = lambda note: None
    first, second, _ = room.phone(), room.phone(), room.phone()
    second.pick("Quiz", "Start")
    room.wait_until(lambda: room.session.running)
    assert [key["label"] for key in first.screen["keys"]] == ["arm the buzzers"]


def test_a_duel_among_three_is_for_those_who_have_waited_longest(room):
    first, second, last = room.phone("Ann"), room.phone("Bo"), room.phone("Cy")
    last.pick("Kiri", "Start: 2 of 3 play")
    room.wait_until(lambda: room.session.running)
    assert room.session.people == (first.seat, second.seat)
    assert "Bo" in json.dumps(room.posts["tv"][-1]["screen"])


@pytest.mark.sweep
def test_a_tablet_is_named_after_its_pupil_until_the_next_is_called_to_it(room):
    tablets = room.phone("Tablet 1"), room.phone("Tablet 2")
    room.host("lesson", game="drill", preset="reception", class_id=7)
    seen = []
    while room.host()["stage"] != "done":
        names = [room.posts[f"phone:{each.number}"][-1]["me"]["name"] for each in tablets]
        seen += [names] * (names not in seen)
        for tablet in tablets:
            tablet.push()
        room.wait(1600)
    assert seen[-2] == ["Zelda Pupil", "Yusuf Pupil"]
    assert seen[-1] in (["Xenia Pupil", "Yusuf Pupil"], ["Zelda Pupil", "Xenia Pupil"])
    assert room.host()["last_lesson"] == {"class_id": 7, "game": "drill", "presets": ["reception"]}


def test_a_lesson_never_starts_on_virtual_keys_that_nobody_has_joined(room):
    room.bridge.on_pin = lambda note: None
    assert room.host("lesson", game="drill", preset="year1", class_id=7)["stage"] == "lobby"
    tablet = room.phone()
    room.host("lesson", game="drill", preset="year1", class_id=7)
    assert room.session.people == (tablet.seat,)


def test_in_persian_every_page_is_told_so_and_a_name_keeps_out_of_its_sentence(room):
    room.phone("Ann"), room.phone("Bo")
    room.host()
    room.host("pick", id="ShowOnTheBox:languages")
    room.host("pick", id="SetLanguage:fa")
    room.start("quiz")
    assert {posts[-1]["lang"] for posts in room.posts.values()} == {"fa"}
    assert "\u2068Ann\u2069" in told(room, "tv")
