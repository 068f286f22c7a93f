"""One guest never stops the box, whatever their phone does or fails to do."""

import random

import pytest

from buzzbox.classroom.lesson import SchoolClass
from buzzbox.session.match import Stage
from buzzbox.web.protocol import PhoneKey
from buzzbox_engines.counting import Pupil
from buzzbox_engines.events import HOST, SECOND
from buzzbox_engines.registry import GAMES
from tests.boxes import kiosk_of, one_key_box, three_key_box
from tests.rooms import Room
from tests.sweeps import first_only

PUPILS = tuple(Pupil(number, f"Pupil {number}") for number in range(1, 5))
CLASSES = (SchoolClass(7, "Oak", PUPILS),)


@pytest.fixture(autouse=True)
def undrawn(monkeypatch, request):
    if not request.config.getoption("languages"):  # these evenings are long
        monkeypatch.setattr("tests.boxes.assert_fits", lambda *_, **__: None)


@pytest.fixture
def room(parts):
    return Room(parts, one_key_box(4), classes=CLASSES)


@pytest.fixture
def kiosk(parts):
    return kiosk_room(parts)


def kiosk_room(parts):
    config = three_key_box(1)
    return Room(parts, config, session=kiosk_of(config.capabilities, ["slowest", "fiesen7"]))


def goes(room, *phones):
    for phone in phones:
        phone.awake = False
        room.hear(type="offline", phone=phone.number)


def stage(room):
    return room.session.match and room.session.match.stage


def on_the_tv(room):
    return [player["name"] for player in room.posts["tv"][-1]["players"]]


@pytest.mark.sweep
def test_the_37th_phone_may_host_a_quiz_when_the_first_36_have_left(room):
    *gone, last, other = room.crowd(38)
    goes(room, *gone)
    room.wait(6000)
    other.pick("Quiz", "Start")
    assert (last.seat, room.session.match.setup.host) == (41, 41)


@pytest.mark.sweep
def test_a_newcomer_gets_the_seat_of_the_phone_that_has_been_gone_longest(room):
    phones = room.crowd(200)
    goes(room, phones[7])
    room.wait(2000)
    goes(room, *phones[1:])
    room.wait(6000)
    seat, newcomer = phones[7].seat, room.phone("New")
    room.wait(1000)
    assert (newcomer.seat, room.dropped) == (seat, [(phones[7].number, "token")])
    assert room.session.people == (phones[0].seat, seat)


@pytest.mark.sweep
def test_a_newcomer_gets_in_while_39_who_have_gone_are_still_in_a_quiz(room):
    phones = room.crowd(40)
    room.host()
    room.start("quiz")
    goes(room, *phones[1:])
    room.wait(6000)
    newcomer = room.phone()
    room.wait(1000)
    assert newcomer.seat == 45
    assert newcomer.screen["body"][1]["text"] == "You are in the next game"


@pytest.mark.sweep
def test_a_kiosk_takes_its_50th_visitor_and_lists_only_those_who_are_there(kiosk):
    for _ in range(7):
        goes(kiosk, *kiosk.crowd(7, "Visitor"))
        kiosk.wait(6000)
    kiosk.wait(55_000)
    last = kiosk.phone("Last")
    kiosk.wait(1000)
    assert (on_the_tv(kiosk), kiosk.session.people) == (["Last"], (last.seat,))
    assert "full" not in {why for _, why in kiosk.dropped}


def test_a_kiosks_visitor_can_play_again_or_stop_while_the_hosts_page_is_open(kiosk):
    kiosk.host()
    visitor = kiosk.phone()
    while stage(kiosk) is not Stage.DONE:
        visitor.push()
        kiosk.wait(2000)
    assert {"Again", "Stop playing"} <= {*visitor.offered}
    visitor.pick("Stop playing")
    assert kiosk.session.idle


@pytest.mark.parametrize("mode", first_only(["aloud", "keys", "taps"]))
@pytest.mark.parametrize("clock_ms", [0, pytest.param(3000, marks=pytest.mark.sweep)])
def test_a_bot_plays_fiesen7_for_a_dead_phone_and_says_so(room, mode, clock_ms):
    gone, left = room.phone("Ann"), room.phone("Bo")
    room.start("fiesen7", mode=mode, clock_ms=clock_ms, cards_each=3)
    goes(room, gone)
    assert room.wait_for("left") == {"seat": gone.seat}
    room.wait(10)
    assert room.posts["tv"][-1]["screen"]["hint"] == left.screen["hint"] == "A bot plays for Ann"
    assert on_the_tv(room) == ["Ann", "Bo"]
    assert [player["kind"] for player in room.posts["tv"][-1]["players"]] == ["bot", "phone"]
    while stage(room) is not Stage.DONE:
        assert room.clock.now_us < 300 * SECOND
        if room.session.match.state.inner.due == left.seat:
            left.push()
        room.wait(1500)
    assert [seat for seat, _, _ in room.session.players.standings] == [left.seat]


@pytest.mark.sweep
@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
@pytest.mark.parametrize("hosted", [False, True], ids=["", "hosted"])
def test_whoever_is_left_can_pause_and_quit(room, game, hosted):
    *gone, left = [room.phone() for _ in range(max(game.seats[0], 2))]
    if hosted:
        room.host()
    room.start(game.id)
    goes(room, *gone)
    room.wait(6000)
    assert room.posts[f"phone:{left.number}"][-1]["may_pause"]
    left.send(type="pause")
    room.wait(3500)
    left.pick("Quit", "Yes")
    assert room.session.match is None


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)
def test_no_game_waits_for_a_phone_that_has_gone(room, game):
    left, *gone = [room.phone() for _ in range(max(game.seats[0], 2))]
    room.start(game.id)
    goes(room, *gone)
    room.wait(21_000)
    carries_on = game.waits_for_nobody or room.session.people == (left.seat,)
    assert (stage(room), carries_on) == (Stage.RUNNING, True)


def test_one_phone_cannot_pause_while_others_play_and_a_second_can_agree(room):
    ann, bo, _ = room.phone("Ann"), room.phone(), room.phone()
    room.start("poli")
    ann.send(type="pause")
    room.wait(11_000)
    bo.send(type="pause")
    room.wait(11_000)
    assert not room.told("pause")
    ann.send(type="pause")
    room.wait(100)
    assert bo.screen["hint"] == "Ann + 1 more to pause"
    bo.send(type="pause")
    room.wait(100)
    assert stage(room) is Stage.PAUSED


@pytest.mark.sweep
def test_a_phone_that_comes_back_takes_its_seat_from_the_bot_but_sets_no_high_score(room):
    ann, *others = [room.phone("Ann"), room.phone(), room.phone()]
    room.start("poli", simple=False, set_aside=40)
    goes(room, ann)
    room.wait_for("left")
    room.wait_for("ship")
    ann.awake = True
    assert room.wait_for("returned") == {"seat": ann.seat}
    room.wait(100)
    assert (ann.screen["hint"], room.bots) == ("Ann is back", ())
    while stage(room) is not Stage.DONE:
        room.wait(20_000)
    assert room.last("end")["scores"][0] > 0
    assert ann.seat not in [score.seat for score in room.session.memory.high_scores.best("poli")]
    assert len(room.session.players.standings) == 1 + len(others)


def test_a_quiz_whose_host_has_gone_is_paused_for_its_players_to_end(room):
    host, player, _ = room.phone("Ann"), room.phone(), room.phone()
    room.start("quiz")
    goes(room, host)
    assert room.wait_for("pause") == {"by": None}
    room.wait(100)
    assert (player.screen["hint"], player.offered[-1]) == ("Ann has gone", "Quit to the lobby")
    assert player.screen["scene"]["data"]["host_has_gone"]


def test_the_hosts_page_takes_over_from_a_quizmaster_who_has_gone(room):
    host, *_ = room.phone("Ann"), room.phone(), room.phone()
    room.start("quiz")
    room.host()
    goes(room, host)
    room.wait(30_000)
    room.host("do", id="arm:0")
    room.wait(1000)
    assert (room.told("pause"), room.told("arm")) == ([], [{}])


def test_whoever_comes_to_a_full_game_is_promised_the_next(room):
    room.phone(), room.phone()
    room.start("kiri-ai")
    late = room.phone()
    room.wait(100)
    assert late.screen["scene"]["data"]["note"] == "You are in the next game"


def test_when_every_phone_drops_the_game_waits_for_them_or_for_a_newcomer(room):
    players = room.phone(), room.phone()
    room.start("kiri-ai")
    goes(room, *players)
    room.wait(60_000)
    assert (stage(room), room.bots) == (Stage.PAUSED, ())
    newcomer = room.phone()
    room.wait(100)
    newcomer.pick("Quit", "Yes")
    assert room.session.match is None


def test_those_who_were_waiting_have_buttons_when_the_players_leave_at_a_result(room):
    player = room.phone()
    room.start("fiesen7", cards_each=1)
    waiting = room.phone()
    while stage(room) is not Stage.DONE:
        player.push()
        room.wait(1500)
    goes(room, player)
    room.wait(6000)
    waiting.pick("Rematch")
    assert room.session.people == (waiting.seat,)


@pytest.mark.sweep
def test_a_lesson_goes_on_without_a_dead_tablet_and_its_pupil_is_called_to_another(room):
    dead, working = room.phone(), room.phone()
    room.host("lesson", game="drill", preset="reception", class_id=7)
    room.wait_until(lambda: room.session.running)
    assert not room.posts[f"phone:{working.number}"][-1]["may_pause"]
    goes(room, dead)
    while stage(room) is not Stage.DONE:
        assert room.clock.now_us < 600 * SECOND
        working.push()
        room.wait(1600)  # sooner would be a stray tap
    answers = room.told("answer")
    assert [*dict.fromkeys(answer["pupil"] for answer in answers)] == [2, 1, 3, 4]
    assert ({answer["seat"] for answer in answers}, room.told("absent")) == ({working.seat}, [])


def test_a_message_that_raises_is_logged_and_costs_nothing_else(room):
    phone, written = room.phone(), []
    room.session.recorders[:] = [written.append]
    room.bridge.hear(
        PhoneKey(phone.number, "A", True, phone_ms=None, heard_us=1), room.clock.now_us
    )
    assert [record.words for record in written] == ["A page's message failed."]
    phone.pick("Last one", "Start")
    assert room.session.people == (phone.seat,)


def ids_in(screen):
    items = screen["menu"]["items"] if screen["menu"] else []
    return [each["id"] for each in (*items, *screen["keys"]) if "off" not in each["id"].lower()]


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(4))
def test_nothing_that_pages_send_or_fail_to_send_ends_the_process(parts, seed):
    """With no journal to log to, even a fault that the box would survive is raised here."""
    dice = random.Random(seed)
    config = three_key_box(1) if seed % 2 else one_key_box(4)
    room = kiosk_room(parts) if seed % 4 == 3 else Room(parts, config, classes=CLASSES)
    room.virtual.turn_and_draw = lambda turn, now_us: answer_cues(room, turn(now_us), now_us)
    if seed % 2 == 0:  # so that whoever stays has a seat past 40
        goes(room, *room.crowd(39)[:-1])
        room.wait(6000)
    for _ in range(100):
        walk(room, dice)
        room.wait(dice.choice((0, 0, 30, 30, 400, 400, 400, 6000)))
    assert not room.session.switched_off


def answer_cues(room, wake_us, now_us):
    """Draws a panel only for a cue, which keeps the walk quick."""
    outputs = room.virtual.pipeline.outputs
    for writer in outputs.writers if room.virtual.pipeline.display.signals else ():
        writer.flush()
    return now_us if outputs.reports or outputs.errors else wake_us


def walk(room, dice):
    phones = [h for h in room.handsets.values() if h.number in room.web.phones.by_number]
    phone, seat = dice.choice(phones or [None]), dice.choice((*range(1, 9), 41, 44, 99))
    deed = dice.choice(("join", "go", "key", "pick", "pick", "pick", "odd", "host", "host", "box"))
    if phone is None or deed == "join":
        goes(room, *room.crowd(dice.choice((1, 1, 1, 1, 1, 20)), dice.choice(("", "Ann")))[:-1])
    elif deed == "go":
        phone.awake = not phone.awake
        if dice.random() < 0.5:
            room.hear(type="offline", phone=phone.number)
    elif deed == "key":
        lie_ms = dice.choice((0, 0, -900, -(10**6), 10**9))
        phone.push(dice.choice("ABC"), for_ms=dice.choice((1, 60, 3500)), lie_ms=lie_ms)
    elif deed == "pick":
        phone = dice.choice([each for each in phones if each.awake] or phones)
        if room.posts[f"phone:{phone.number}"]:
            ids = ids_in(phone.screen) or ["StartGame:quiz"]
            phone.send(type="pick", id=dice.choice((ids[0], dice.choice(ids))))
    elif deed == "odd":
        pong = {"type": "pong", "sent_us": room.clock.now_us, "phone_ms": dice.choice((0, 1e13))}
        phone.send(**dice.choice(({"type": "pause"}, {"type": "number", "value": -999_999}, pong)))
    elif deed == "box":
        room.push(
            dice.choice(list(room.virtual.config.capabilities.keys)), for_ms=dice.choice((60, 700))
        )
    else:
        host_does(room, dice, seat)


def host_does(room, dice, seat):
    page = room.host()
    an_id = dice.choice(ids_in(page["screen"]) or ["end:0"])
    seat = dice.choice((seat, *(player["seat"] for player in page["players"])))
    kind, fields = dice.choice(
        (
            *[("pick", {"id": an_id})] * 4,
            ("do", {"id": an_id}),
            ("pause", {}),
            ("rename", {"seat": seat, "name": "{0}"}),
            ("move", {"seat": seat, "to": dice.randint(1, 99)}),
            ("remove", {"seat": seat}),
            ("lesson", {"game": "drill", "preset": "year1", "class_id": dice.choice((7, 8, None))}),
            ("lesson", {"game": "quiz", "preset": "?", "class_id": HOST}),
            ("address", {"address": "?"}),
        )
    )
    room.host(kind, **fields)
    if dice.random() < 0.6:
        room.hear(type="watchers", host=0, box=0)


def test_a_host_who_pauses_a_kiosks_game_can_resume_it(kiosk):
    kiosk.host()
    kiosk.phone()
    kiosk.wait_until(lambda: kiosk.session.running and kiosk.session.people)
    kiosk.host("pause")
    kiosk.wait_until(lambda: stage(kiosk) is Stage.PAUSED)
    page = kiosk.host()
    resume = next(item for item in page["screen"]["menu"]["items"] if item["label"] == "Resume")
    kiosk.host("pick", id=resume["id"])
    kiosk.wait(4000)
    assert stage(kiosk) is Stage.RUNNING


def test_a_phones_first_page_has_its_name_and_so_has_its_disc_in_the_lobby(room):
    phone = room.phone("Ann", delay_ms=(0, 0))
    room.wait(100)
    assert {page["me"]["name"] for page in room.posts[f"phone:{phone.number}"]} == {"Ann"}
    game = room.posts["tv"][-1]["screen"]["menu"]["items"][1]  # after the night
    assert [disc["owner"] for disc in game["preview"][-1]["tiles"]] == [1, 2, 3, 4, phone.seat]
