"""A table of phones goes on after a power cut, and its names are kept no longer than promised."""

import stat
from itertools import permutations

import pytest

from buzzbox.modes.choices import StartGame
from buzzbox.modes.night.commands import EndNight, PlayNext, StartNight
from buzzbox.modes.night.screens import Phase
from buzzbox.session import commands as do
from buzzbox.session.looks import LOOKS
from buzzbox.session.match import Stage
from buzzbox.session.players import Player
from buzzbox.session.saved_table import SavedPhone, SavedSeat, SavedTable
from buzzbox.storage.table_file import DRAFT, FILE, TableFile
from buzzbox_engines.events import HOST
from buzzbox_engines.registry import game_named
from tests.power_cuts import NAMES, Party
from tests.sweeps import first_only

HOUR_S = 3600


@pytest.fixture
def party(parts, tmp_path):
    party = Party(parts, tmp_path)
    party.guests()
    return party


def in_a_game(party):
    party.start("poli")
    party.wait(500)
    return party.session.match.state.inner


def in_a_night(party):
    """Plays a night's first game, a quick one, in which Annika is quickest and Cyrus slowest."""
    party.send(StartNight(15))
    party.send(PlayNext(next(key for key in party.night.night.rotation if "slowest" in key)))
    party.wait_until(lambda: party.session.running)
    while party.night.phase is Phase.PLAY:
        party.wait_until(lambda: party.screen().view.lamp or party.night.phase is not Phase.PLAY)
        for after_ms, phone in zip((200, 300, 400), party.handsets.values(), strict=True):
            phone.push(after_ms=after_ms)
        party.wait(1000)


@pytest.mark.parametrize("order", first_only(permutations((5, 3, 4))))
def test_each_phone_gets_its_own_player_and_hand_whichever_is_back_first(party, order):
    party.send(do.SetTeam(4, 2))
    party.send(do.RenameTeam(2, "Quizzards"))
    party.send(do.ChooseBuzzer("buzzer-harp"), 5)
    party.send(do.SwapSeats(3, 5))
    party.wait(50)
    game, after = in_a_game(party), party.cut()
    after.comes_back(*order)
    assert [after.name_on(seat) for seat in (3, 4, 5)] == ["Cyrus", "Bodhi", "Annika"]
    assert after.reads() == "Welcome back! 5 Play goes on"
    after.wait(5100)
    assert after.session.running.state.inner == game
    assert after.people == party.people
    assert after.session.players.team_names == {2: "Quizzards"}


def test_a_phone_that_has_gone_home_is_waited_for_and_then_done_without(party):
    in_a_game(party)
    after = party.cut()
    after.comes_back(5, 3)
    after.wait(19_000)
    assert after.reads() == "Welcome back! Waiting for Seat 4"
    after.wait(7000)
    assert (after.session.running.stand_ins, after.session.players.joined) == ((), (3, 5))
    after.wait(15_000)
    assert after.session.running.stand_ins == (4,)
    again = after.cut()
    again.comes_back(3, 5)
    again.wait(5100)
    assert again.session.running.stand_ins == (4,)
    again.comes_back(4)
    assert (again.session.running.stand_ins, again.name_on(4)) == ((), "Bodhi")


def test_a_second_cut_before_all_are_back_loses_nothing(party):
    party.send(do.Join(), 1)
    party.send(do.RenamePlayer(1, "Wren"))
    game, between = in_a_game(party), party.cut()
    between.comes_back(4)
    assert between.reads() == "Welcome back! Waiting for Seat 3 + 1"
    after = between.cut()
    after.comes_back(3, 4)
    assert after.reads() == "Welcome back! Waiting for Seat 5"
    after.tap(1)
    after.wait(5100)
    assert after.session.running.state.inner == game
    assert after.session.players[1] == party.session.players[1]


@pytest.mark.sweep
def test_a_cut_in_the_lobby_gives_back_the_players_and_starts_nothing(party):
    party.send(do.RenamePlayer(2, "Wren"))
    after = party.cut()
    after.comes_back(5, 4, 3)
    assert after.people == party.people
    assert after.handsets[3].offered[0] == "Play a night"


@pytest.mark.sweep
def test_a_game_that_people_had_paused_stays_paused(party):
    in_a_game(party)
    party.send(do.Pause())
    after = party.cut()
    after.comes_back(3, 4, 5)
    after.wait(6000)
    assert after.session.match.stage is Stage.PAUSED


@pytest.mark.parametrize("when", first_only(["after the cut", "before it"]))
def test_a_game_comes_back_without_someone_who_has_been_removed(party, when):
    in_a_game(party)
    after = party.cut() if when == "after the cut" else party
    after.host("remove", seat=4)
    after = after.cut()
    assert b"Bodhi" not in after.on_disk
    after.comes_back(3, 5)
    (newcomer,) = after.guests(["Dara"])
    after.wait(5100)
    match = after.session.running
    assert (match.setup.people, match.stand_ins, newcomer.seat) == ((3, 5), (), 6)


@pytest.mark.sweep
def test_the_host_gives_back_a_player_whose_browser_has_lost_its_token(party):
    game, after = in_a_game(party), party.cut()
    after.comes_back(3, 5)
    (again,) = after.guests(["Bodhi"])
    after.host("give", **after.host()["namesakes"][0])
    after.wait(5100)
    assert (again.seat, after.session.running.state.inner) == (4, game)


@pytest.mark.sweep
def test_a_quiz_with_a_pack_comes_back_with_its_latecomer(party):
    party.send(StartGame(game_named("quiz").with_a_pack.id))
    party.wait_until(lambda: party.session.running)
    party.guests(["Dara"])
    party.wait_until(lambda: 6 in party.session.people)
    after = party.cut()
    after.comes_back(6, 5, 4, 3)
    after.wait_until(lambda: after.session.running)
    assert (after.session.people, after.session.match.setup.content.value) == (
        (3, 4, 5, 6),
        party.session.match.setup.content.value,
    )


@pytest.mark.sweep
def test_a_night_goes_on_with_its_points_between_games_and_then_in_one(party):
    in_a_night(party)
    points, after = party.night.night.points, party.cut()
    assert (points[5], min(points[3], points[4]) > 1) == (1, True)
    after.comes_back(4, 5, 3)
    after.wait(5100)
    assert (after.night.phase, after.night.night.points) == (Phase.STANDINGS, points)
    assert after.session.standings == party.session.standings
    after.wait_until(lambda: after.session.running)
    again = after.cut()
    again.comes_back(3, 5, 4)
    again.wait(5100)
    assert again.session.running.setup.game is after.session.match.setup.game
    assert (again.night.phase, again.night.night.points) == (Phase.PLAY, points)
    assert b"Annika" in (again.folder / FILE).read_bytes()
    again.send(EndNight())
    again.wait(2000)
    assert again.night.phase is Phase.PODIUM
    assert not any(name.encode() in again.on_disk for name in NAMES)


def test_keys_alone_have_one_entry_which_brings_back_the_night_its_game_and_the_names(
    parts, tmp_path
):
    party = Party(parts, tmp_path)
    for command, seat in (do.Join(), 1), (do.Join(), 2), (do.RenamePlayer(2, "Wren"), HOST):
        party.send(command, seat)
    party.send(StartNight(15))
    party.wait_until(lambda: party.session.running)
    after = party.cut()
    after.tap(1)
    labels = [str(item.label) for item in after.screen(1).page.items]
    assert (labels[:2], after.session.players[2].name) == (
        ["Resume the night", "Play a night"],
        None,
    )
    after.choose(1, "Resume the night")
    assert (after.session.match.stage, after.night.phase) == (Stage.PAUSED, Phase.PLAY)
    assert after.people == party.people


def test_keys_alone_are_offered_their_names_after_a_cut_in_the_lobby(parts, tmp_path):
    party = Party(parts, tmp_path)
    party.send(do.RenamePlayer(2, "Wren"))
    after = party.cut()
    after.tap(1)
    assert after.reads(1).endswith("Resume With the same names and teams")
    after.choose(1, "Resume")
    assert str(after.session.players[2].name) == "Wren"


def test_one_old_phone_does_not_bring_its_game_down_on_new_guests(party):
    in_a_game(party)
    after = party.cut()  # a week on, but the box has no clock to say so
    after.comes_back(3)
    after.guests(["Dara", "Eli"])
    after.wait(26_000)
    assert (after.session.match, after.handsets[3].offered[0]) == (None, "Resume")
    after.start("slowest")
    assert (after.session.people, after.dropped) == ((3, 6, 7), [(4, "removed"), (5, "removed")])
    assert b"Bodhi" not in after.on_disk


@pytest.mark.sweep
def test_the_wait_can_be_left_for_the_lobby(party):
    in_a_game(party)
    after = party.cut()
    after.comes_back(3, 4)
    after.handsets[3].push(for_ms=900)
    after.wait(1000)
    assert after.reads().startswith("Welcome back!")  # no one guest can hold up the rest
    after.hold(1)
    after.comes_back(5)
    after.wait(6000)
    assert (after.session.match, after.handsets[3].offered[0]) == (None, "Resume")


@pytest.mark.sweep
def test_other_peoples_unfinished_game_is_not_resumed_with_these(party):
    in_a_game(party)
    next_week = party.cut(date_s=7 * 24 * HOUR_S)
    assert b"Annika" not in next_week.on_disk
    assert [phone.seat for phone in next_week.guests(["Dara", "Eli", "Flo"])] == [3, 4, 5]
    after = next_week.cut(date_s=7 * 24 * HOUR_S)
    after.comes_back(3, 4, 5)
    assert (after.name_on(3), after.handsets[3].offered[0]) == ("Dara", "Play a night")


@pytest.mark.sweep
def test_a_table_that_nobody_comes_back_to_is_erased_after_half_an_hour(party):
    in_a_game(party)
    after = party.cut()
    after.skip(29 * 60)
    assert b"Annika" in after.on_disk
    after.skip(61)
    assert (b"Annika" in after.on_disk, after.web.phones.by_number) == (False, {})


@pytest.mark.sweep
def test_names_go_after_six_hours_away_or_six_with_no_press(party):
    party.handsets[2].awake = False
    party.skip(5 * HOUR_S)
    party.tap(1)
    assert b"Bodhi" in party.on_disk
    party.skip(HOUR_S)
    assert (b"Annika" in party.on_disk, b"Bodhi" in party.on_disk) == (True, False)
    party.handsets[1].awake = party.handsets[3].awake = False
    party.send(do.RenamePlayer(1, "Wren"))
    party.wait(6000)
    assert b"Wren" in party.on_disk
    party.skip(6 * HOUR_S)
    assert not (party.folder / FILE).exists()


def test_a_reset_that_reaches_a_running_box_takes_the_fingerprints_out_of_the_file(party):
    party.hear(type="join", phone=9, name="Dara", fingerprint="feedface")
    party.wait(10)
    assert b"feedface" in party.on_disk
    party.web.invite(party.web.invitation._replace(key="another"))
    party.wait(10)
    assert (b"feedface" in party.on_disk, b"Dara" in party.on_disk) == (False, True)


def test_names_are_only_in_a_private_file_until_the_box_is_switched_off(party):
    in_a_game(party)
    party.session.memory.journal.flush()
    named = [each for each in party.folder.iterdir() if b"Annika" in each.read_bytes()]
    assert [(each.name, stat.S_IMODE(each.stat().st_mode)) for each in named] == [(FILE, 0o600)]
    party.host("off")
    party.power.close()
    assert b"Annika" not in party.on_disk


@pytest.mark.parametrize(
    ("old", "new"), [(b"}}", b""), (b'"wins":0', b'"wins":"x"'), (b'"#', b'"'), (b'"look"', b'"x"')]
)
def test_a_damaged_file_costs_only_the_resuming(parts, tmp_path, caplog, old, new):
    player = SavedSeat.of(3, Player(LOOKS[0]), SavedPhone("ab", 0, expected=True))
    TableFile(tmp_path, lambda: 0).save(SavedTable((player,)))
    (tmp_path / FILE).write_bytes((tmp_path / FILE).read_bytes().replace(old, new))
    party = Party(parts, tmp_path)
    assert party.guests(["Dara"])[0].seat == 3
    assert caplog.messages == [f"{tmp_path / FILE} cannot be read, so guests must join again."]


def test_a_file_that_cannot_be_written_is_logged_once_and_play_goes_on(parts, tmp_path, caplog):
    party = Party(parts, tmp_path)
    (tmp_path / DRAFT).mkdir()
    party.guests()
    assert party.session.players.joined == (3, 4, 5)
    assert len(caplog.messages) == 1
    assert caplog.messages[0].endswith("After a power cut, guests must join again.")


@pytest.mark.sweep
def test_a_second_box_in_the_folder_leaves_the_first_ones_table_alone(party):
    second = Party(party.all_parts, party.folder)
    assert second.guests(["Dara"])[0].seat == 3
    assert (b"Annika" in party.on_disk, b"Dara" in party.on_disk) == (True, False)
