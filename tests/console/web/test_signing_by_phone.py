"""A phone signs a high score in a text box."""

# ruff: noqa: RUF001

import json
from itertools import product
from string import ascii_uppercase

import pytest

from buzzbox.modes.signing import NOT_ON_OFFER
from buzzbox.web.server.rudeness import is_rude
from tests.rooms import Room


def signing(parts, name="Ana"):
    """Two phones have played a round, and the quicker has chosen to sign."""
    room = Room(parts)
    first, second = room.phone(name), room.phone("Ben")
    room.start("slowest", rounds=1)
    room.wait_until(lambda: room.posts["tv"][-1]["screen"]["inverted"])
    first.push(after_ms=200)
    second.push(after_ms=400)
    room.wait_until(lambda: "Rematch" in first.offered)
    first.pick("Sign")
    return room, first, second


def shown(room, audience):
    return room.posts[audience][-1]["screen"]["scene"]["data"]


def signed(room):
    return room.session.memory.high_scores.names


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("name", "offered"),
    [
        ("Émile", "EMI"),
        ("Jo", "JO"),
        ("Titus", "TI"),
        ("🦊 Zoë", "ZOE"),
        ("さくら", ""),
        ("Shit", ""),
    ],
)
def test_the_box_is_filled_with_what_can_be_used_of_the_name(parts, name, offered):
    room, _, _ = signing(parts, name)
    assert shown(room, "phone:1")["suggestion"] == offered


def test_typing_is_kept_and_then_signed_and_the_host_takes_it_off(parts):
    room, ana, ben = signing(parts)
    ben.type("BEN", done=True)  # it is not his score
    ana.type("a")
    assert [shown(room, "phone:1")[key] for key in ("initials", "place")] == ["A", 1]
    ana.type("ａ.ñ", done=True)
    assert room.host()["initials"] == signed(room) == ["AN-"]
    assert room.host("unsign", initials="AN-")["initials"] == signed(room) == []


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("wtf", "Please choose other initials."),
        ("ÀSS", "Please choose other initials."),
        ("DIK", "Please choose other initials."),
        ("さくら", "Use up to three letters, from A to Z."),
        ("ANNE", "Use up to three letters, from A to Z."),
        ("🦊", "Use up to three letters, from A to Z."),
    ],
)
def test_a_refused_text_is_explained_to_its_phone_and_shown_to_nobody(parts, text, why):
    room, ana, _ = signing(parts)
    ana.type(text)
    assert shown(room, "phone:1")["problem"] is None
    ana.type(text, done=True)
    assert shown(room, "phone:1")["problem"] == why
    room.wait(60_000)
    assert signed(room) == []
    assert text.upper() not in json.dumps(room.posts, ensure_ascii=False)


@pytest.mark.sweep
def test_a_slow_typist_is_waited_for_and_one_who_has_gone_is_not(parts):
    room, ana, _ = signing(parts)
    for text in "", "A", "AB":
        ana.type(text)
        room.wait(40_000)
    assert ana.screen["scene"]["name"] == "signing"
    room.wait(6000)
    assert (ana.screen["scene"]["name"], signed(room)) == ("results", ["AB-"])


def test_a_phone_is_offered_only_its_own_score(parts):
    _, first, second = signing(parts)
    first.type("ANA", done=True)
    assert ["Sign a high score" in each.offered for each in (first, second)] == [False, True]


def test_an_empty_box_leaves_the_score_unsigned(parts):
    room, ana, _ = signing(parts)
    ana.type("A")
    ana.type(" ", done=True)
    assert (ana.screen["scene"]["name"], signed(room)) == ("results", [])


@pytest.mark.sweep
def test_keys_cannot_sign_what_a_phone_cannot():
    everything = ("".join(each) for n in (1, 2, 3) for each in product(ascii_uppercase, repeat=n))
    assert {*filter(is_rude, everything)} <= {*NOT_ON_OFFER.split()}
