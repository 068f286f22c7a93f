import json
from dataclasses import replace

import pytest

from buzzbox.session.commands import StartMatch
from buzzbox_engines.events import HOST, TABLE
from buzzbox_engines.registry import game_named
from buzzbox_engines.sounds import CLOCK, SILENCE
from buzzbox_engines.views import Sound, Speech, View
from buzzbox_engines.words import Secret, plain
from tests.rooms import Room

BEEP = ((440, 50),)


@pytest.fixture
def room(parts):
    return Room(parts)


def playing(room, view_for):
    """Starts a game in which each viewer is given `view_for(viewer)`."""
    game = replace(game_named("poli"), look=lambda _, seat: seat, draw=view_for, scene=None)
    room.send(StartMatch(room.mode.choices.setup(game)))
    room.wait_until(lambda: room.session.running)
    room.wait(50)


def audio(room, audience):
    return room.posts[audience][-1]["audio"]


def said(room, audience):
    return audio(room, audience)["speech"]["for_a_browser"]


def test_a_phone_is_sent_its_own_sound_and_the_tv_the_tables(room):
    def view_for(viewer):
        return View(
            sound=Sound(BEEP, name=f"shared {viewer}"),
            speech=Speech((plain(f"shared {viewer}"),)),
            music=CLOCK,
            own_sound=Sound(BEEP, name=f"own {viewer}"),
            own_speech=Speech((plain(f"own {viewer}"),)),
        )

    phones = [room.phone(), room.phone(), room.phone()]
    playing(room, view_for)
    heard = {f"phone:{phone.number}": f"own {phone.seat}" for phone in phones}
    for audience, name in (heard | dict.fromkeys(("tv", "public"), f"shared {TABLE}")).items():
        assert (audio(room, audience)["sound"]["name"], said(room, audience)) == (name, [name])
    assert audio(room, "tv")["music"] == {"name": CLOCK, "loops": False}
    assert audio(room, "phone:1")["music"] is None
    assert "shared" not in json.dumps(room.posts["phone:1"])


def test_a_pupils_name_is_said_only_by_an_unlocked_page_and_the_pin_by_none(room):
    sentences = plain(Secret("Zelda", "unlocked pages")), plain(Secret("4829")), plain("Go")
    room.crowd(3)
    playing(room, lambda _: View(speech=Speech(sentences, expect=sentences)))
    assert (said(room, "tv"), said(room, "public")) == (["Zelda", "Go"], ["Go"])
    assert "Zelda" not in json.dumps(room.posts["public"])
    assert "4829" not in json.dumps(room.posts)


def test_a_sound_for_the_piezo_alone_is_sent_to_no_page(room):
    room.crowd(3)
    playing(room, lambda _: View(sound=Sound(BEEP, name=SILENCE)))
    assert audio(room, "tv")["sound"] is None


def test_the_room_hears_the_buzzer_that_a_player_chose_alone(room):
    phone, *_ = room.crowd(3)
    for name in "buzzer-frog", "../../secret":
        phone.send(type="buzzer", name=name)
    playing(room, lambda _: View(sound=Sound(BEEP, buzz_of=phone.seat)))
    assert room.posts["phone:1"][-1]["buzzer"] == "buzzer-frog"
    assert [audio(room, "tv")["sound"][key] for key in ("name", "alone")] == ["buzzer-frog", True]


def test_a_page_takes_the_sound_from_the_box_until_it_hands_it_back(room):
    for to_a_page in True, False:
        room.hear(type="sound", to_a_page=to_a_page)
        room.wait(10)
        assert room.virtual.pipeline.outputs.page_has_the_sound is to_a_page


def test_timed_speech_is_reported_as_finished_when_its_page_goes(room, monkeypatch):
    phone, *_ = room.crowd(3)
    playing(room, lambda _: View())
    reports = []

    def overhear(report, seat):
        reports.append((seat, report.take, report.finished))

    monkeypatch.setattr(room.session, "report_speech", overhear)
    room.hear(type="tv_speaking", take=4, finished=False)
    room.hear(type="sound", to_a_page=False)
    room.hear(type="tv_speaking", take=4, finished=True)
    room.wait(10)
    phone.send(type="speaking", take=5, finished=False)
    phone.send(type="offline")
    room.wait(10)
    assert reports == [
        *((HOST, 4, False), (HOST, 4, True), (phone.seat, 5, False), (phone.seat, 5, True))
    ]
