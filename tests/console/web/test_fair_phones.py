import pytest

from buzzbox.hardware.inputs.phone import EVENT_LAG_US
from buzzbox.session.match import Stage
from buzzbox_engines.events import HOST, MS
from tests.rooms import Room
from tests.sweeps import one_in


@pytest.fixture
def room(parts):
    return Room(parts)


def at_the_cue(room):
    room.wait_until(lambda: room.screen().view.lamp)


def test_the_earlier_press_wins_though_it_arrives_last_and_nobody_is_told_before(room):
    far, near = room.phone("Far", (4, 140)), room.phone("Near", (1, 2))
    room.start("quiz")
    far.delay_ms = (140, 140)
    room.tap(HOST)
    far.push(after_ms=200)
    near.push(after_ms=300)
    assert room.wait_for("answer") == {"seat": far.seat, "tied": ()}
    room.wait(500)
    assert not any(post["screen"]["lamp"] for post in room.posts[f"phone:{near.number}"])
    assert far.screen["lamp"]
    finish = room.posts["public"][-1]["screen"]["finish"]
    assert [(lane["name"], lane["marked"]) for lane in finish["lanes"]] == [
        *(("Far", True), ("Near", False))
    ]
    assert abs(finish["lanes"][1]["time_us"] - 100 * MS) <= finish["band_us"]


def test_near_phones_hold_a_buzz_up_for_no_longer_than_a_touch_may_lag(room):
    first, _ = room.phone(delay_ms=(1, 1)), room.phone(delay_ms=(1, 1))
    room.start("quiz")
    room.tap(HOST)
    first.push(after_ms=300)
    pressed_us = room.clock.now_us + 300 * MS
    room.wait_until(lambda: room.told("buzz"))
    assert EVENT_LAG_US < room.clock.now_us - pressed_us < EVENT_LAG_US + 10 * MS


def test_the_queue_behind_the_first_is_in_stamp_order_too(room):
    first, far, near = room.phone(), room.phone(delay_ms=(2, 3)), room.phone()
    room.start("quiz")
    room.tap(HOST)
    first.push(after_ms=200)
    room.wait_for("answer")
    far.delay_ms = (200, 200)
    far.push(after_ms=300)
    near.push(after_ms=380)
    room.wait(1200)
    assert [buzz["seat"] for buzz in room.told("buzz")] == [first.seat, far.seat, near.seat]


@pytest.mark.sweep
def test_every_stamp_is_within_its_reported_bound_beside_a_wired_seat(room):
    phones = [room.phone(delay_ms=(5, 150)) for _ in range(4)]
    room.tap(1)
    room.start("slowest", rounds=4)
    for _ in range(4):
        at_the_cue(room)
        true_ms = {phone: room.random.uniform(200, 600) for phone in phones}
        for phone, after_ms in true_ms.items():
            phone.push(after_ms=after_ms)
        room.push(1, after_ms=400)
        times_us = room.wait_for("round")["reactions_us"]
        bounds_us = {p["seat"]: p["bound_us"] for p in room.host()["players"]}
        assert times_us[1] == 400 * MS
        for phone, after_ms in true_ms.items():
            assert abs(times_us[phone.seat] - after_ms * MS) <= bounds_us[phone.seat] < 100 * MS


@pytest.mark.parametrize(
    ("lie_ms", "earliest_ms", "latest_ms"), [(-700, 450, 900), (9000, 900, 910)]
)
def test_a_lying_stamp_stays_between_what_the_phone_vouched_for_and_its_arrival(
    room, lie_ms, earliest_ms, latest_ms
):
    liar = room.phone()
    room.tap(1)
    room.start("slowest")
    at_the_cue(room)
    liar.push(after_ms=900, lie_ms=lie_ms)
    assert earliest_ms * MS <= room.wait_for("round")["reactions_us"][liar.seat] <= latest_ms * MS


def test_a_press_before_the_cue_is_a_false_start_though_it_arrives_after(room):
    phone = room.phone()
    room.tap(1)
    room.start("slowest")
    match = room.session.match
    phone.delay_ms = (200, 200)
    phone.push(after_ms=(match.due_us - room.clock.now_us) / MS - 30)
    assert room.wait_for("round")["early"] == (phone.seat,)


@pytest.mark.parametrize("hangs_up", [True, False], ids=["drops", "sleeps"])
def test_a_phone_that_goes_is_absent_voids_nothing_and_gets_its_seat_back(room, hangs_up):
    gone, other = room.phone("Ann"), room.phone("Bo")
    room.start("slowest")
    seat, gone.awake = gone.seat, False
    if hangs_up:
        room.hear(type="offline", phone=gone.number)
    at_the_cue(room)
    cue_us = room.clock.now_us
    other.push(after_ms=250)
    assert room.wait_for("round")["absent"] == (seat,)
    assert room.clock.now_us - cue_us < 3500 * MS
    gone.awake, gone.offset_us = True, gone.offset_us - 7_000_000  # its clock stood still
    at_the_cue(room)
    gone.push(after_ms=200)
    other.push(after_ms=300)
    assert room.wait_for("round")["order"] == (seat, other.seat)
    assert not room.told("void")
    assert not any(post["screen"]["notice"] for post in room.posts["tv"])


def test_a_slow_phone_holds_up_no_menu(room):
    room.phone(delay_ms=(200, 200))
    room.tap(1)
    room.wait(2000)
    before = room.reads()
    room.push(1, "B")
    room.wait(20)
    assert room.reads() != before


@pytest.mark.parametrize("delay_ms", one_in(3, [300, 600, 1000, 2100, 2900]))
def test_a_false_start_is_one_however_long_it_is_held_up_and_a_second_press_mends_nothing(
    room, delay_ms
):
    phone = room.phone()
    room.tap(1)
    room.start("slowest")
    cue_in_ms = (room.session.match.due_us - room.clock.now_us) / MS
    room.wait(cue_in_ms - 300)
    phone.delay_ms = (delay_ms, delay_ms)
    phone.push()
    at_the_cue(room)
    phone.push(after_ms=200)
    room.push(1, after_ms=400)
    verdict = room.wait_for("round")
    assert (verdict["early"], verdict["order"]) == ((phone.seat,), (1,))


def test_a_fair_press_that_is_held_up_counts_and_is_no_quicker_than_it_was(room):
    phone = room.phone()
    room.tap(1)
    room.start("slowest")
    at_the_cue(room)
    room.wait(200)
    phone.delay_ms = (1000, 1000)
    phone.push()
    room.push(1, after_ms=100)
    assert 200 * MS <= room.wait_for("round")["reactions_us"][phone.seat] <= 1200 * MS


def test_a_buzz_from_before_the_arming_does_not_answer_when_it_arrives(room):
    phone, _ = room.phone(), room.phone()
    room.start("quiz")
    phone.delay_ms = (1500, 1500)
    phone.push()
    room.wait(300)
    room.tap(HOST)
    room.wait(3000)
    assert (len(room.told("arm")), room.told("buzz")) == (1, [])


def test_a_quiet_phone_leaves_the_lobby_until_it_is_heard_again(room):
    phone = room.phone()
    phone.awake = False
    room.wait(7000)
    assert (room.session.people, room.posts["tv"][-1]["players"][0]["away"]) == ((), True)
    phone.awake = True
    room.wait(1100)
    assert room.session.people == (phone.seat,)


def test_a_long_hold_pauses_from_a_phone(room):
    phone = room.phone()
    room.start("slowest")
    phone.push(after_ms=100, for_ms=3200)
    room.wait(3500)
    assert phone.offered == ["Resume", "How to play", "Quit to the lobby"]


def test_a_latecomer_joins_a_quiz_between_questions_and_undo_keeps_them(room):
    first, _ = room.phone(), room.phone()
    room.start("quiz")
    room.tap(HOST)
    late = room.phone("Late")
    first.push(after_ms=200)
    room.wait_for("answer")
    assert (late.seat in room.session.people, late.screen["keys"]) == (False, [])
    room.tap(HOST)
    assert room.wait_for("join") == {"seat": late.seat}
    room.host("do", id="undo:1")
    room.host("do", id="end:0")
    assert room.last("end")["scores"] == {3: 0, 4: 0, late.seat: 0}


@pytest.mark.sweep
def test_a_latecomer_joins_slowest_level_with_the_worst_and_other_games_at_the_rematch(room):
    quick, _ = room.phone(), room.phone()
    room.start("slowest", rounds=2)
    room.tap(1)
    for _ in range(2):
        at_the_cue(room)
        quick.push(after_ms=200)
        room.push(1, after_ms=300)
        room.wait_for("round")
    assert room.wait_for("end")["losses"] == {1: 1, 3: 0, 4: 2}

    room.start("fiesen7", cards_each=1, mode="keys")
    late = room.phone()
    room.tap(HOST, "B")
    assert late.seat not in room.session.people
    room.session.match = type(room.session.match)(
        **vars(room.session.match) | {"stage": Stage.DONE}
    )
    room.tap(HOST, "B")
    quick.pick("Rematch")
    assert room.session.people == (1, 3, 4, late.seat)


def test_a_tablet_answers_a_drill_on_its_number_pad(room):
    tablet = room.phone()
    room.start("drill", kind="count", start="38", step=1)
    room.wait_until(lambda: tablet.screen["number_pad"])
    room.wait(500)
    tablet.send(type="number", value=room.last("ask")["answer"])
    assert room.wait_for("answer")["grade"] == "fluent"
