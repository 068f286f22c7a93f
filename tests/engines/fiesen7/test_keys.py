from collections import Counter, defaultdict

import pytest

from buzzbox_engines.bots import self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import TABLE
from buzzbox_engines.fiesen7.cards import number_at
from tests.engines.cases import few_then_many
from tests.engines.fiesen7.dealing import DOUBLE, DOUBLE_PHONE, GUN, PHONE, SINGLE, SPARE, Deal
from tests.playing import Play
from tests.sweeps import sweep


def test_the_count_runs_up_to_seven_and_back():
    assert [number_at(at) for at in range(15)] == [1, 2, 3, 4, 5, 6, 7, 6, 5, 4, 3, 2, 1, 2, 3]


def test_110_cards_are_dealt_evenly_and_the_rest_are_out():
    stacks = Play("fiesen7", 2).state.inner.stacks
    mix = {SINGLE: 56, DOUBLE: 18, PHONE: 14, DOUBLE_PHONE: 8, GUN: 14}
    assert Counter(stacks[1] + stacks[2]) == mix
    assert Play("fiesen7", 4).last("start")["stacks"] == (27,) * 4
    assert Play("fiesen7", 3, cards_each=8).last("start")["stacks"] == (8,) * 3


def test_kids_play_without_doubles():
    stacks = Play("fiesen7", 2, kids=True).state.inner.stacks
    assert Counter(stacks[1] + stacks[2]) == {SINGLE: 56, PHONE: 14, GUN: 14}


def test_a_silent_card_still_counts():
    table = Deal([SINGLE, SINGLE], [GUN])
    table.flips(1).says(1)
    table.flips(2)
    table.flips(1).says(2)
    assert table.faults == [(1, "miscount", 3)]
    assert table.cards_of(1) == (*SPARE, SINGLE, GUN, SINGLE)
    assert table.next_leader() == 1
    table.flips(1).says(1)
    assert len(table.faults) == 1


@pytest.mark.parametrize(("card", "call"), [(SINGLE, ("cough",)), (PHONE, (1,)), (GUN, (1,))])
def test_the_wrong_kind_of_sound(card, call):
    table = Deal([card], [])
    table.flips(1).says(*call)
    assert table.faults == [(1, "wrong_sound", 1)]


def test_a_skipped_seat_that_presses_is_out_of_turn_and_turns_no_card():
    table = Deal([DOUBLE], [], [])
    table.flips(1).says(1, 2)
    table.flips(2)
    assert (table.faults, len(table.told("flip"))) == ([(2, "out_of_turn", 1)], 1)


def test_with_two_seats_a_skip_means_going_again():
    table = Deal([DOUBLE_PHONE, SINGLE], [])
    table.flips(1).says("cough", "cough")
    table.flips(1).says(3)
    assert table.faults == []


def test_three_seconds_without_a_call_runs_from_when_the_card_was_shown():
    table = Deal([], [])
    table.shows_cues = False
    table.flips(1).says(1)
    assert table.calls == []
    table.wait(200)
    table.show_cue()
    table.wait(us=2_999_999)
    assert table.faults == []
    table.wait(us=1)
    assert table.faults == [(1, "hesitated", 1)]


@pytest.mark.parametrize("card", [SINGLE, GUN])
def test_three_seconds_without_a_flip_runs_from_the_call_or_from_a_guns_flip(card):
    table = Deal([card], [])
    table.flips(1)
    if card is SINGLE:
        table.wait(2000)
        table.says(1)
    since_us = table.facts[-1].at_us
    assert table.wait_for("fault") == {"seat": 2, "why": "hesitated", "cards": 1}
    assert table.now_us - since_us == 3_000_000


def test_a_rounds_first_flip_has_no_clock_and_others_are_ignored():
    table = Deal([], [])
    table.flips(2).wait(60_000)
    assert table.faults == table.told("flip") == []


def test_the_replay_shows_the_last_four_cards_and_ignores_keys():
    table = Deal([SINGLE, GUN, SINGLE], [SINGLE, PHONE])
    table.flips(1).says(1)
    table.flips(2).says(2)
    table.flips(1)
    table.flips(2).says("cough")
    table.flips(1).says(4)
    table.flips(1).flips(2).wait(1500)
    assert (
        table.screen()
        == 'Seat 1 takes 5 cards 2 single 3 gun 4 phone 5 single The call was "5", not "4"'
    )
    assert (len(table.faults), len(table.told("flip"))) == (1, 5)


def test_a_call_is_echoed_for_600_ms_and_then_the_count_is_gone():
    table = Deal([], [])
    table.flips(1).says(1)
    table.wait(599)
    assert table.screen().endswith(" 1")
    table.wait(1)
    assert table.screen().endswith(" single")


def test_two_equal_cards_in_a_row_do_not_look_like_one():
    table = Deal([GUN], [GUN])
    cards = [table.flips(seat).state.view(TABLE).body[0].widgets[1] for seat in (1, 2)]
    assert cards[0] != cards[1]


def test_the_last_card_wins_only_when_it_is_called_right():
    for call, winners in ((1, [(1,)]), (2, [])):
        table = Deal([SINGLE], [SINGLE], exactly=True)
        table.flips(1).says(call)
        table.wait(3000)
        assert [end["winners"] for end in table.told("end")] == winners


def test_someone_elses_fault_on_your_last_card_wins_it_for_you():
    table = Deal([SINGLE], [SINGLE], exactly=True)
    table.flips(1).flips(2)
    assert table.wait_for("end")["winners"] == (1,)


def test_a_last_gun_needs_one_second_of_silence_in_which_nobody_can_flip():
    table = Deal([GUN], [SINGLE], exactly=True)
    flipped_us = table.flips(1).facts[-1].at_us
    table.flips(2)
    assert table.wait_for("end")["winners"] == (1,)
    assert (table.now_us - flipped_us, len(table.told("flip"))) == (1_000_000, 1)
    table = Deal([GUN], [SINGLE], exactly=True)
    table.flips(1).flips(1)
    assert table.faults == [(1, "wrong_sound", 1)]


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_a_flip_that_ties_with_the_call_before_it_stands_whichever_came_first(order):
    table = Deal([], [], [])
    table.flips(1)
    right = table.state.inner.choices.index((1,))
    for seat in order:
        table.act(seat, "key", right)
        table.wait(us=50)
    table.wait(1)
    assert (table.faults, table.last("flip")["seat"]) == ([], 2)


@pytest.mark.parametrize("order", [(3, 4), (4, 3)])
def test_seats_that_tie_out_of_turn_share_the_pile(order):
    table = Deal([GUN], [SINGLE], [], [])
    table.flips(1).flips(2)
    for seat in order:
        table.act(seat, "key")
    table.wait(1)
    assert table.faults == [(3, "out_of_turn", 1), (4, "out_of_turn", 1)]


def test_a_void_costs_nobody_anything_and_the_count_goes_on():
    table = Deal([], [])
    table.flips(1).says(1)
    table.flips(2).wait(2900)
    table.void()
    table.wait(60_000)
    assert table.screen() == "Seat 2 calls next 1 single  single"
    table.act(2, "ready")
    table.wait(2900)
    table.says(2)
    assert (table.faults, table.calls) == ([], [(1,), (2,)])


def test_a_recap_recalls_the_count_and_waits_for_whoever_is_due():
    table = Deal([DOUBLE], [], [GUN])
    table.flips(1).says(1, 2)
    table.flips(3).void()
    table.wait(2000)
    table.act(2, "ready")
    table.flips(2).wait(60_000)
    assert table.screen() == "Seat 1 flips next 1 2 double 3 gun"
    table.act(1, "ready")
    assert "Seat 1 flips" not in table.screen()
    table.wait(2999)
    assert table.faults == []
    table.wait(1)
    assert table.screen().startswith("Seat 1 takes 2 cards")


def test_without_a_recap_the_count_must_be_remembered_through_a_void():
    table = Deal([], [], recap=False)
    table.flips(1).void()
    table.wait(2000 + 3000)
    assert table.screen().startswith("Seat 1 takes 1 card ")


def test_the_next_seat_may_lead_instead():
    table = Deal([], [], [], next_leads=True)
    table.flips(1).says(2)
    assert table.next_leader() == 2


def test_the_first_card_penalty_takes_everyones_top_card_and_may_make_a_winner():
    table = Deal([SINGLE], [GUN], [PHONE, GUN], exactly=True, first_card_penalty=True)
    table.flips(1).says(2)
    assert (table.faults, table.cards_of(1)) == ([(1, "miscount", 3)], (SINGLE, GUN, PHONE))
    assert table.wait_for("end")["winners"] == (2,)


def test_the_first_card_penalty_is_for_the_first_card_only():
    table = Deal([], [], first_card_penalty=True)
    table.flips(1).says(1)
    table.flips(2).says(3)
    assert table.faults == [(2, "miscount", 2)]


def test_an_own_sound_replaces_the_cough_for_one_round():
    table = Deal([PHONE, PHONE, PHONE], [PHONE], own_sounds=True)
    table.flips(1).act(1, "word", 0)
    word = table.last("word")["word"]
    table.flips(2).says(word)
    table.flips(1).says("cough")
    assert (table.calls, table.faults) == ([(word,), (word,), ("cough",)], [(1, "wrong_sound", 3)])
    table.next_leader()
    assert "pick a sound" in table.flips(1).screen()


def test_hints_show_the_count_and_the_turn_and_practice_has_no_clock():
    table = Deal([DOUBLE], [], [], hints=True, clock_ms=0)
    assert "Seat 1 this is 1 2" in table.flips(1).screen()
    table.says(1, 2)
    table.wait(60_000)
    assert "Seat 3 next is 3" in table.screen()
    assert [table.state.view(seat).lamp for seat in (1, 2, 3)] == [False, False, True]


def bot_facts(games, seats, **options):
    for seed in range(games):
        state = Play("fiesen7", seats, seed, **options).state
        for after, facts in self_play(state, Level.NORMAL, seed):
            yield from ((after.inner, fact) for fact in facts)


@pytest.mark.parametrize(("options", "games"), [({}, 12), sweep({"cards_each": 8}, 120)])
def test_the_choices_do_not_give_the_answer_away(options, games):
    """The guesser knows, for each set of three, which was right most often in these very games."""
    answers, places = defaultdict(Counter), Counter()
    for state, fact in bot_facts(games, 4, **options):
        if fact.name == "flip" and fact.fields["card"] == SINGLE:
            choices, right = fact.fields["choices"], (number_at(state.top.position),)
            assert all(isinstance(number, int) for (number,) in choices)
            answers[frozenset(choices)][right] += 1
            places[choices.index(right)] += 1
    assert sum(max(seen.values()) for seen in answers.values()) / places.total() <= 0.45
    assert max(places.values()) / places.total() < 0.37


@few_then_many(4, 40)
def test_three_choices_always_look_different_and_one_is_right_except_on_a_gun(games):
    for state, fact in bot_facts(games, 3, own_sounds=True):
        if fact.name == "flip" and state.phase.name != "WORD":
            choices = fact.fields["choices"]
            assert len({" ".join(map(str, call)) for call in choices}) == 3
            assert choices.count(state.top.right_call(state.sound)) == (state.top.card != GUN)


@pytest.mark.parametrize(
    ("mode", "games"),
    [
        ("keys", 6),
        *(sweep(mode, 20) for mode in ("keys", "taps", "aloud")),
    ],
)
def test_bots_make_every_kind_of_fault_on_about_one_card_in_25_and_no_card_is_lost(mode, games):
    seen = Counter()
    for state, fact in bot_facts(games, 4, mode=mode):
        seen[fact.fields.get("why", fact.name)] += 1
        seen["faults"] += fact.name == "fault"
        assert sum(map(len, state.stacks.values())) + len(state.pile) == 108
    assert all(seen[why] for why in ("miscount", "wrong_sound", "out_of_turn", "hesitated"))
    assert 20 < seen["flip"] / seen["faults"] < 31
