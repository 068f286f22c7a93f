"""No one guest blocks or hurries the rest, and nobody ends a game by a slip."""

import pytest

from buzzbox.session.commands import Interrupt
from buzzbox.session.match import Stage
from buzzbox_engines.events import HOST
from tests.boxes import Box, one_key_box
from tests.rooms import Room


@pytest.fixture
def table(parts):
    room = Room(parts, one_key_box(1, cue_lamp=7))
    return room, room.phone("Ana", (0, 0)), room.phone("Ben", (0, 0))


def to_the_result(room, ana, ben):
    room.wait_until(lambda: room.posts["tv"][-1]["screen"]["lamp"])
    ana.push(after_ms=200), ben.push(after_ms=400)
    room.wait_until(lambda: room.session.match.stage is Stage.DONE)


@pytest.fixture
def result(table):
    table[0].start("slowest", rounds=1)
    to_the_result(*table)
    return table


def stage(room):
    return room.session.match and room.session.match.stage


def hint(phone):
    return phone.screen["hint"].replace("\u2068", "").replace("\u2069", "")


def reads(phone, *, is_open=True):
    phone.send(type="reading", open=is_open)
    phone.room.wait(10)


def test_a_start_waits_for_a_reader_with_its_options_as_they_were(table):
    room, ana, ben = table
    reads(ben)
    ana.ask_for("Last one loses", "Start")
    assert (stage(room), hint(ana)) == (None, "Waiting for Ben")
    ben.ask_for("Last one loses", "Bots", "Add a bot")
    reads(ben, is_open=False)
    assert (stage(room), room.session.match.setup.bots) == (Stage.COUNTDOWN, ())


def test_a_reader_holds_a_pause_for_20_s_at_most_and_never_holds_the_host(table):
    room, ana, ben = table
    room.start("slowest")
    room.send(Interrupt()), room.wait(100), reads(ben), ana.ask_for("Resume")
    room.wait(19_800)
    assert stage(room) is Stage.PAUSED
    room.wait(200)
    assert stage(room) is Stage.RUNNING
    room.send(Interrupt()), reads(ben)
    room.host("pick", id="Resume:")
    assert stage(room) is Stage.RUNNING


def test_a_phone_waits_for_someone_who_reads_the_rules_on_the_panel(table):
    room, ana, _ = table
    room.tap(1)
    room.choose(1, "Last one loses", "How to play")
    ana.ask_for("Last one loses", "Start")
    assert stage(room) is None
    room.choose(1, "Page 1")
    assert stage(room) is Stage.COUNTDOWN


def test_a_result_stays_for_5_s_unless_everyone_wants_to_go_on(result):
    room, ana, ben = result
    ana.ask_for("Rematch")
    room.wait(4800)
    assert (stage(room), hint(ana)) == (Stage.DONE, "Waiting for Ben")
    room.wait(200)
    assert stage(room) is Stage.COUNTDOWN
    to_the_result(*result)
    ben.ask_for("Lobby"), ana.ask_for("Lobby")
    assert stage(room) is None


def test_phones_sign_side_by_side_and_a_rematch_waits_and_keeps_what_was_typed(result):
    room, ana, ben = result
    ana.pick("Sign"), ben.pick("Sign")
    ana.type("AN"), ben.type("BEN", done=True)
    assert room.posts["tv"][-1]["screen"]["scene"]["name"] == "results"
    ben.ask_for("Rematch")
    room.wait(19_000)
    assert (stage(room), hint(ben)) == (Stage.DONE, "Waiting for Ana")
    room.wait(1000)
    assert stage(room) is Stage.COUNTDOWN
    assert room.session.memory.high_scores.names == ["AN-", "BEN"]


def test_a_score_that_a_rematch_left_unsigned_is_signed_with_the_next(result):
    room, ana, ben = result
    ben.pick("Rematch")
    to_the_result(*result)
    ana.pick("Sign"), ana.type("ANA", done=True)
    best = room.session.memory.high_scores.best("slowest")
    assert [score.initials for score in best] == ["ANA", "ANA", "---", "---"]


def test_a_phone_cannot_take_the_tv_from_someone_who_is_choosing(table):
    room, ana, ben = table
    ana.pick("Kiri-ai"), ben.pick("Scores")
    assert room.posts["tv"][-1]["chooser"] == ana.seat
    room.wait(8000)
    ben.pick("Back", "Last one loses")
    assert room.posts["tv"][-1]["chooser"] == ben.seat


def test_a_phone_is_asked_before_it_quits_with_no_first(table):
    room, ana, _ = table
    room.start("slowest")
    room.send(Interrupt()), room.wait(100), ana.pick("Quit")
    assert ana.offered == ["No", "Yes, end it"]
    ana.pick("No")
    assert stage(room) is Stage.PAUSED
    ana.pick("Quit", "Yes")
    assert stage(room) is None


@pytest.mark.parametrize(
    ("game", "entry"), [("quiz", "End the quiz"), ("drill", "End the drill"), ("quiz", "Quit")]
)
def test_choosing_twice_on_a_key_ends_nothing(parts, game, entry):
    box = Box(parts, one_key_box(2, host_key=4), game)
    box.send(Interrupt())
    box.choose(HOST, entry), box.hold(HOST)
    assert stage(box) is Stage.PAUSED
    box.choose(HOST, entry, "Yes")
    assert stage(box) is not Stage.PAUSED
