"""What a night shows and says between its games, and who may steer it from where."""

import pytest

from buzzbox.modes.night import commands as night
from buzzbox.modes.night import scene
from buzzbox.modes.night.scene import Bracket
from buzzbox.modes.night.screens import Phase
from buzzbox.session import commands as do
from buzzbox.session.screens import views_of
from buzzbox_engines.contract import Placing
from buzzbox_engines.events import HOST, SECOND, TABLE
from tests.boxes import Box, one_key_box, three_key_box
from tests.evenings import Evening, after_a_game, night_of
from tests.halls import Hall
from tests.playing import words_in
from tests.screens import assert_view_fits
from tests.spoken import unreadable

RACE = "slowest/party"


class Watcher(Evening):
    """Checks that each view it is asked for fits a panel, and that what is said can be read."""

    def __init__(self, seats, minutes=30, **options):
        super().__init__(seats, **options)
        self.send(night.StartNight(minutes))

    def reads(self, viewer=TABLE):
        views = views_of(self.session)
        for each in {TABLE, HOST, viewer}:
            assert_view_fits(views[each])
        assert unreadable(self.spoken) == set()
        return words_in(views[viewer].body)

    @property
    def spoken(self):
        speech = views_of(self.session)[TABLE].speech
        return speech.sentences if speech else ()

    def goes_on(self):
        self.session.now_us = self.session.due_us
        self.session.tick()


def test_twelve_are_told_truly_when_they_play_and_so_is_a_latecomer():
    evening = Watcher(13, joined=12)
    assert evening.reads().startswith("30 minutes Last one loses")
    evening.send(night.PlayNext("fiesen7/quick"))
    assert evening.reads() == "Game 1 Die fiesen 7 Now: 1, 3, 5, 7, 9, 11"
    evening.send(do.Leave(), 4)
    evening.send(do.Join(), 13)
    assert evening.reads(1).endswith("You are on!")
    for seat in 2, 13:
        assert evening.reads(seat).endswith("You are in the next heat")
    evening.goes_on()
    evening.send(do.ClearTable())
    evening.play_until(lambda: evening.session.match)
    assert evening.session.people == (2, 6, 8, 10, 12, 13)


def test_the_last_game_counts_the_heats_and_promises_no_other():
    evening = Watcher(14, minutes=1, joined=13)
    evening.send(night.PlayNext("fiesen7/quick"))
    assert evening.reads(3) == "Last game! Die fiesen 7 Matches before yours: 2"
    for _ in range(2):
        evening.goes_on()
        evening.send(do.ClearTable())
        evening.goes_on()
    assert evening.reads(1).endswith("This is the last game of the night")


def test_a_bracket_of_three_is_drawn_with_its_bye_and_then_its_winner():
    evening = Watcher(3)
    evening.send(night.PlayNext(next(key for key in evening.mode.night.rotation if "kiri" in key)))
    assert evening.reads(2).endswith("You play later in this round")
    assert str(evening.spoken[1]).endswith(", you are on!")
    one, two, three = map(Bracket, (1, 2, 3))
    bye, before = Bracket(2, (two,)), evening.mode.night
    assert scene.bracket(before.round) == Bracket(None, (bye, Bracket(None, (one, three), True)))
    after = before.after([Placing(3, 1), Placing(1, 2)])
    assert scene.bracket(after.round) == Bracket(None, (bye, Bracket(3, (one, three))), True)


def test_twelve_standings_fit_one_panel_and_a_seat_finds_its_own_line():
    evening = Watcher(12)
    after_a_game(evening.mode, {seat: 130 - 10 * seat for seat in range(1, 13)}, {1: 10, 12: 1})
    assert evening.reads() == "Minutes left: 30 " + " ".join(
        f"#{seat} {130 - 10 * seat}" for seat in range(1, 13)
    )
    assert evening.reads(12).endswith("3 Seat 3 +0 100 12 Seat 12 +1 10")
    assert [*map(str, evening.spoken)] == ["In the lead: Red Star!"]


def test_the_finale_turns_its_own_pages_and_only_the_host_can_cut_it_short():
    evening = Watcher(5)
    after_a_game(evening.mode, {1: 4, 2: 10, 3: 7, 4: 3, 5: 1})
    evening.send(night.EndNight())
    pages, began_us = [], evening.session.now_us
    while evening.session.due_us:
        pages.append(evening.reads())
        view = views_of(evening.session)[1]
        assert (view.menu, view.bindings) == (None, ())
        if pages[-1].startswith("Longest count"):
            assert evening.session.send(night.EndNight(), 1)
        evening.goes_on()
    assert pages[0] == "And the winner is…"
    assert pages[1].endswith("The night is won by Seat 2")
    assert pages[2:] == [
        "Standings 1 Seat 2 10 2 Seat 3 7 3 Seat 1 4 4 Seat 4 3",
        "Standings 5 Seat 5 1",
        "Quickest hand Seat 1 250.0 ms",
        "Closest call Seat 1 12.0 ms",
        "Longest count Seat 1 14",
    ]
    assert evening.session.now_us - began_us > 25 * SECOND
    evening.reads()
    evening.send(night.EndNight(), 1)
    assert evening.mode.phase is None


def test_the_podium_goes_when_all_who_scored_have():
    evening = Watcher(2)
    after_a_game(evening.mode, {1: 10})
    evening.send(night.EndNight())
    evening.send(do.RemovePlayer(1))
    assert evening.mode.phase is None


def test_a_game_that_is_skipped_takes_back_its_first_heat_and_the_hosts_choice_follows():
    evening = Watcher(9)
    after_a_game(evening.mode, {1: 10, 2: 1})
    evening.send(night.PlayNext(RACE))
    evening.mode.night = evening.mode.night.after([Placing(3, 1), Placing(1, 2)])
    evening.play_until(lambda: evening.session.running)
    evening.send(night.PlayNext("fiesen7/nasty"))
    assert evening.session.running.setup.game.id == "slowest"
    evening.send(do.Interrupt())
    evening.reads()
    evening.send(night.SkipGame())
    assert (evening.mode.night.points, evening.mode.phase) == ({1: 10, 2: 1}, Phase.CALL)
    assert evening.mode.night.round.game == "fiesen7/nasty"


def test_a_night_that_is_ended_while_a_game_is_being_learnt_stays_ended():
    evening = Watcher(2, new_here=True)
    after_a_game(evening.mode, {1: 10, 2: 1})
    evening.send(night.PlayNext("fiesen7/quick"))
    evening.goes_on()
    assert "Learn it" in evening.reads()
    evening.send(night.EndNight())
    evening.play_until(lambda: evening.session.due_us is None)
    assert (evening.mode.phase, evening.session.match) == (Phase.PODIUM, None)


def test_with_nobody_here_it_waits_and_with_no_points_it_says_so():
    evening = Watcher(2, joined=0)
    assert (evening.reads(), evening.session.due_us) == ("Play a night Press a key to join", None)
    evening.send(do.Join(), 1)
    evening.send(night.EditNight(), 1)
    assert evening.reads() == "Tonight's games"
    evening.send(night.PlayNext(RACE))
    evening.goes_on()
    evening.send(do.ClearTable())
    evening.goes_on()
    assert evening.reads().endswith("No points yet")


@pytest.mark.parametrize("config", [one_key_box(3), three_key_box(3)], ids=["one key", "three"])
def test_a_panel_shows_how_to_vote_and_where_the_votes_are(parts, config):
    box = Box(parts, config)
    for seat in 1, 2, 3:
        box.send(do.Join(), seat)
    box.send(night.StartNight(30))
    after_a_game(night_of(box.session), {1: 10, 2: 1})
    box.wait(7100)
    second = night_of(box.session)._ballot[1].game.title
    if config.capabilities.keys[1] == 1:
        for seat in 1, 3, 3, 1:
            box.tap(seat)
        assert f"{second} #1 #3" in box.reads()
    else:
        box.tap(1, "B")
        assert f"2 {second} (1)" in box.reads()
        assert [str(key.label) for key in box.screen().keys] == ["1", "2", "3"]
    box.hold(2)
    assert box.reads().startswith("Tonight's games > Go on now")


def test_a_crowds_phones_hear_only_of_the_leaders_and_of_their_own_votes(parts):
    hall = Hall(parts)
    phones = hall.crowd(45, "Guest")
    hall.wait(2000)
    hall.send(night.StartNight(30))
    mode, last = night_of(hall.session), phones[-1]
    after_a_game(mode, {phone.seat: 100 - phone.seat for phone in phones})
    hall.send(do.Show("anything"))
    table = last.screen["scene"]["data"]["table"]
    assert (len(table["rows"]), table["mine"]["place"], table["sides"]) == (5, 45, 45)
    mode._ballot = [mode._planner.entries[key] for key in ("pack-quiz/buzz", RACE)]
    mode._enter(Phase.VOTE)  # so many have only one game to choose from, as yet
    hall.send(do.Show("anything"))
    before = {to: len(posts) for to, posts in hall.posts.items()}
    last.send(type="do", id=night.Vote(RACE).id)
    hall.wait(100)
    told = {to for to, posts in hall.posts.items() if len(posts) > before[to]}
    assert told == {"tv", "public", "phone:45"}


def test_the_list_waits_longer_after_a_phone_joins_than_its_friends_take_to_type(parts):
    hall = Hall(parts)
    hall.host("do", id=night.StartNight(15).id)
    for name in "Ann", "Bo":
        hall.phone(name, delay_ms=(0, 0))
        hall.wait(25_000)
    assert night_of(hall.session).phase is Phase.LIST
    hall.wait(6000)
    assert night_of(hall.session).phase is Phase.CALL
