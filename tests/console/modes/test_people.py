"""People, not seats: their teams, their names, their turns, and their going."""

from dataclasses import replace

import pytest

from buzzbox.core.display import Names, Screen
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.modes.choices import ChoosePreset, StartGame, ToggleWhoPlays
from buzzbox.modes.night.commands import PlayNext, StartNight
from buzzbox.modes.people import teams_items
from buzzbox.render.frame import frame
from buzzbox.session import commands
from buzzbox.session.commands import Join, JoinTeam, Rematch, RemovePlayer, ShuffleTeams
from buzzbox.session.events import GameEnded
from buzzbox.session.match import Stage
from buzzbox.session.screens import names_of, views_of
from buzzbox.terminal.picture import Snapshot, picture
from buzzbox_engines.events import HOST, TABLE, Action
from buzzbox_engines.seats import big_seat, seat_name, seat_names
from buzzbox_engines.teams import team_name
from buzzbox_engines.views import View
from buzzbox_engines.widgets import Big, Grid, Line, Text, heading
from buzzbox_engines.words import plain, say
from tests.boxes import Box, one_key_box, three_key_box
from tests.evenings import Evening
from tests.rooms import Room
from tests.screens import assert_fits, assert_view_fits, pages_of


def told(evening, seat):
    view = views_of(evening.session)[seat]
    assert_view_fits(view)
    return str(view.body[-1].message)


def play_out(evening):
    evening.play_until(lambda: evening.session.match.stage is Stage.DONE)


def sizes(session):
    return sorted(map(len, session.players.teams.values()))


# Teams.


def test_a_shuffle_makes_even_teams_and_a_latecomer_joins_the_smallest():
    evening = Evening(9, joined=8)
    evening.send(ShuffleTeams(3))
    assert sizes(evening.session) == [2, 3, 3]
    evening.send(Join(), 9)
    assert sizes(evening.session) == [3, 3, 3]
    assert evening.session.send(ShuffleTeams(1)) == "9 players cannot make 1 teams."
    evening.send(ShuffleTeams(0))
    assert sizes(evening.session) == []


def test_keys_make_teams_that_outlast_a_preset(parts):
    box = Box(parts, three_key_box(3))
    for seat in 1, 2, 3:
        box.tap(seat)
    box.choose(1, "Teams", "Team 2")
    box.choose(3, "Team 2")
    assert box.reads() == "Teams > Team 2 Team 2 1, 3"
    for page in pages_of(teams_items(box.session.players)):
        assert_fits(replace(box.screen(), page=page))
    box.send(ChoosePreset("quiz", box.mode.game_called("quiz").presets[-1].id))
    box.send(StartGame("quiz"))
    assert box.session.match.state.inner.teams == {1: 2, 2: 0, 3: 2}


def test_a_latecomer_brings_their_team_into_a_quiz():
    evening = Evening(4, joined=3)
    for seat, team in (1, 1), (2, 1), (3, 2):
        evening.send(JoinTeam(team), seat)
    evening.send(StartGame("quiz"))
    evening.play_until(lambda: evening.session.running)
    evening.send(Join(), 4)
    assert evening.session.match.state.inner.teams == {1: 1, 2: 1, 3: 2, 4: 2}


def test_a_guest_picks_a_team_and_the_host_names_it(parts):
    room = Room(parts)
    ann, _ = room.phone("Ann"), room.phone("Bo")
    room.host()
    ann.pick("Teams")
    assert ann.offered == ["Team Fox", "Team Whale", "Back"]
    ann.pick("Team Whale")
    room.host("move", seat=ann.seat, to=9)
    page = room.host("name_team", team=2, name="Quizzards")
    assert {each["name"]: each["team"] for each in page["players"]} == {"Ann": 2, "Bo": 0}
    assert page["screen"]["teams"][:2] == ["Team Fox", "Quizzards"]


# Who plays.


def test_rematches_take_three_guests_through_every_pairing():
    evening = Evening(3)
    evening.send(StartGame("kiri-ai"), 1)
    for waiting in 3, 2:
        assert told(evening, waiting) == "You are in the next game"
        play_out(evening)
        evening.send(Rematch())
    assert [people for _, _, people in evening.matches] == [(1, 2), (1, 3), (2, 3)]


def test_only_those_who_are_sure_of_a_place_are_promised_one():
    evening = Evening(5, joined=2)
    evening.send(StartGame("kiri-ai"), 1)
    for seat in 5, 4, 3:
        evening.send(Join(), seat)
    assert [told(evening, seat) for seat in (5, 4, 3)] == [
        *("You are in the next game", "You are in the next game", "You are number 3 in line")
    ]
    play_out(evening)
    evening.send(Rematch())
    assert evening.session.people == (4, 5)


def test_who_plays_is_chosen_on_the_games_page(parts):
    box = Box(parts, three_key_box(4))
    for seat in 1, 2, 3, 4:
        box.tap(seat)
    box.choose(1, "Kiri", "Who plays", "Seat 1", "Seat 4")
    assert [str(item.label) for item in box.screen().page.items[:-1]] == [
        *("Seat 1: sits out", "Seat 2: plays", "Seat 3: waits", "Seat 4: plays")
    ]
    box.choose(1, "Back", "Start")
    assert box.session.people == (2, 4)
    assert "You are sitting out" in box.reads(1)


def test_someone_who_sits_out_is_no_latecomer():
    evening = Evening(12)
    lobby = evening.session.modes[-1]
    game = next(game for game in lobby.games if game.admit and game.seats[-1] < 12)
    for seat in range(3, 13):
        while seat not in lobby.choices.sitting_out:
            evening.send(ToggleWhoPlays(game.id, seat))
    evening.send(StartGame(game.id))
    play_out(evening)
    assert evening.session.people == (1, 2)


@pytest.mark.parametrize(
    ("minutes", "news"),
    [(60, "You are in the next game"), (1, "This is the last game of the night")],
)
def test_those_who_wait_in_a_bracket_are_told_when_they_play(minutes, news):
    evening = Evening(5, joined=4)
    evening.send(StartNight(minutes))
    evening.send(PlayNext(next(key for key in evening.mode.night.rotation if "kiri" in key)))
    evening.play_until(lambda: evening.session.running)
    evening.send(Join(), 5)
    assert evening.session.people == (1, 3)
    assert [told(evening, seat) for seat in (2, 5)] == ["You are in the next heat", news]
    evening.play_until(lambda: evening.session.match.stage is Stage.DONE)
    (winner,) = evening.session.match.winners
    evening.play_until(lambda: evening.session.running)
    assert told(evening, winner) == "You play later in this round"
    assert told(evening, 3 if winner == 1 else 1) == news


# Going.


@pytest.mark.parametrize("stage", [Stage.COUNTDOWN, Stage.RUNNING, Stage.PAUSED])
def test_a_bot_of_its_own_name_plays_on_for_a_removed_player(stage):
    evening = Evening(3)
    session = evening.session
    evening.send(commands.RenamePlayer(2, "Bo"))
    evening.send(StartGame("slowest"))
    evening.play_until(lambda: stage is Stage.COUNTDOWN or session.running)
    if stage is Stage.PAUSED:
        evening.send(commands.Interrupt())
    evening.send(RemovePlayer(2))
    assert str(session.players.beside(session.match)[2].name) == "Bolt"
    session.send(commands.Resume())
    play_out(evening)
    (ended,) = evening.heard(GameEnded)
    assert ended.contestants == (1, 3)
    assert 2 not in ended.ranks
    assert sorted(seat for seat, _, _ in session.standings) == [1, 3]
    assert session.players[2].name is None


def test_a_leader_who_leaves_a_quiz_does_not_win_it(parts):
    room = Room(parts)
    ann, bo, _ = (room.phone(name) for name in ("Ann", "Bo", "Cy"))
    room.host()
    room.start("quiz")
    for seat in ann.seat, ann.seat, bo.seat:
        room.send(commands.Move(Action("add", seat)), HOST)
    ann.send(type="leave")
    room.wait(200)
    assert [each["name"] for each in room.posts["tv"][-1]["players"]] == ["Bo", "Cy"]
    room.send(commands.Move(Action("end")), HOST)
    assert [(each.who, each.place) for each in room.session.match.placings] == [(4, 1), (5, 2)]


def test_a_winner_who_is_removed_leaves_the_podium_and_the_tally():
    evening = Evening(3)
    evening.send(StartGame("slowest"))
    play_out(evening)
    (winner,) = evening.session.match.winners
    evening.send(RemovePlayer(winner))
    results = views_of(evening.session)[TABLE].scene.data
    assert {each.who for each in results.placings} == {1, 2, 3} - {winner}
    assert [wins for _, wins, _ in evening.session.standings] == [0, 0]


def test_a_game_whose_last_player_is_removed_is_given_up():
    evening = Evening(1)
    evening.send(StartGame("slowest"))
    evening.send(RemovePlayer(1))
    assert [each.ending for each in evening.heard(GameEnded)] == ["abandoned"]


# Names.


def test_one_key_spells_a_name_which_the_panel_and_the_terminal_then_show(parts):
    box = Box(parts, one_key_box(2))
    box.tap(2)
    box.choose(2, "Your seat", "Your name", "A B", "B", "K L", "O")
    assert str(box.screen().hint) == "Your name: BO_"
    display = box.virtual.pipeline.display
    lines = picture(Snapshot(display, plain(""), "keyboard"), None, 80, 24)
    assert any("○ Seat 1" in line.plain and "○ BO" in line.plain for line in lines)
    box.send(commands.Leave(), 2)
    as_expected = Screen(View((heading(plain("")), Big(plain("BO")))), box.screen(2).keys)
    assert box.screen(2).view.body == big_seat(2)
    assert frame(box.screen(2)) == frame(as_expected)


def test_a_hidden_name_is_on_no_panel():
    evening = Evening(1)
    evening.send(commands.RenamePlayer(1, "Ann"))
    evening.send(commands.HideName(1, hidden=True))
    assert str(names_of(evening.session, None).seats[1]) == "Red Star"


NAMES = Names(
    {1: plain("Ann"), 2: plain("Wolfgang-Amadeus"), 3: plain("Zoë 🦊"), 4: plain("سارا")},
    (say("Team Fox"),),
)


def scores(*names):
    return Grid(tuple(Line((name, plain("1234.567"), plain(100))) for name in names))


@pytest.mark.parametrize(
    ("widget", "code", "drawn"),
    [
        (Text(seat_names((1, 2))), "en", Text(plain("Ann, Wolfgang-Amadeus"))),
        (scores(seat_name(1), seat_name(2)), "en", scores(plain("Ann"), plain("Seat 2"))),
        (Text(seat_name(3)), "en", Text(plain("Seat 3"))),
        (Text(seat_name(4)), "en", Text(plain("Seat 4"))),
        (Text(seat_name(4)), "fa", Text(plain("سارا"))),
        (Text(team_name(1)), "ja", Text(plain("きつねチーム"))),
    ],
)
def test_a_panel_shows_a_name_whole_or_not_at_all(widget, code, drawn):
    named = Screen(View((widget,)), language=LANGUAGES[code], names=NAMES)
    assert frame(named) == frame(Screen(View((drawn,)), language=LANGUAGES[code]), strict=True)
