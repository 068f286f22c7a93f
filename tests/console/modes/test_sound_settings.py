"""Volumes, quiet hours and buzzers, on keys and from the host's page."""

from dataclasses import replace

import pytest

from buzzbox.core.display import Gains
from buzzbox.session.buzzers import BUZZERS
from buzzbox.session.memory import LocalTime, Settings
from buzzbox_engines.events import HOST, SECOND
from tests.boxes import Box, kiosk_of, one_key_box, three_key_box
from tests.remembering import RememberingBox
from tests.rooms import Room

LOUD, SILENT = Gains(1, 1, 1), Gains(0, 0, 0)


def gains(box):
    return box.virtual.pipeline.display.levels.gains


def labels(box):
    return [str(item.label) for item in box.screen().page.items]


def with_pages(box):
    box.session.refit(replace(box.session.capabilities, has_pages=True))
    box.wait(1)
    return box


def test_each_setting_of_the_service_menu_is_heard_and_survives_a_restart(parts, tmp_path):
    box = with_pages(RememberingBox(parts, tmp_path, three_key_box(2), kiosk=("slowest",)))
    box.hold(HOST, 2100)
    box.choose(1, "Sound", "Effects")
    assert (box.screen().sound.name, gains(box)) == ("right", Gains(1, 0.5, 1))
    box.choose(1, "Music", "Music")
    assert (box.screen().view.music, gains(box)) == ("lobby", Gains(0.25, 0.5, 1))
    box.choose(1, "Voice")
    assert [*map(str, box.screen().speech.sentences)] == ["Can you hear me?"]
    box.choose(1, "Races: by sight", "Quiet", "Until", "2")
    box.unplug()
    box = RememberingBox(parts, tmp_path, three_key_box(2))
    assert box.memory.settings == Settings(
        effects=2, music=1, voice=2, cue_by_sound=1, quiet_until=2
    )


def test_a_box_with_only_a_piezo_offers_no_music_voice_or_buzzer(parts):
    box = Box(parts, three_key_box(2))
    box.tap(1)
    box.choose(1, "Your seat")
    assert labels(box) == ["Your name", "Leave", "Back"]
    box.choose(1, "Back", "Service", "Sound")
    assert [label.split(":")[0] for label in labels(box)] == (
        ["Volume", "Effects", "Quiet", "Races", "Back"]
    )


def test_one_key_picks_a_buzzer_by_ear_from_a_lobby_that_is_no_longer(parts):
    box = Box(parts, one_key_box(2))
    box.tap(2)
    entries = len(labels(box))
    assert len(labels(with_pages(box))) == entries
    box.choose(2, "Your seat", "Your buzzer")
    for name, label in BUZZERS.items():
        box.select(2, str(label))
        assert box.screen().sound.name == name
    box.choose(2, "Harp")
    assert (box.session.players[2].buzzer, str(box.screen().hint)) == (
        "buzzer-harp",
        "Seat 2: Harp",
    )
    box.choose(2, "Leave")
    assert box.session.idle


def test_quiet_hours_begin_and_end_in_a_lobby_that_nobody_touches(parts):
    box = Box(parts, one_key_box(2))
    box.session.memory.settings = Settings(quiet_from=22, quiet_until=8)
    box.tap(1)
    box.wait(10_000)
    for hour, heard in (22, SILENT), (8, LOUD):
        box.session.memory.calendar.set(LocalTime(2026, 1, 1, hour, 0))
        assert box.virtual.pipeline.dispatcher.wake_us <= box.clock.now_us + 60 * SECOND
        box.wait(60_000)
        assert gains(box) == heard


def test_quiet_hours_silence_a_game_that_the_lobby_began(parts):
    box = Box(parts, three_key_box(2), "slowest")
    box.session.memory.settings = Settings(quiet_from=11, quiet_until=13)
    box.wait_until(lambda: box.screen().view.lamp)
    box.wait(20)
    assert (gains(box), box.virtual.pins.pin(18).state) == (SILENT, 0)


@pytest.mark.parametrize("kiosk", [False, True])
def test_the_room_hears_a_sample_of_what_the_hosts_page_sets(parts, kiosk):
    config = one_key_box(2)
    room = Room(parts, config, session=kiosk and kiosk_of(config.capabilities, ["slowest"]))
    assert room.host("setting", name="effects", value=1)["settings"]["effects"] == 1
    assert (room.screen().sound.name, gains(room).effects) == ("right", 0.25)
    assert room.host("setting", name="effects", value=4)["settings"]["effects"] == 1
    room.wait(4000)
    assert room.screen().sound is None
    assert (gains(room) == SILENT) == kiosk  # a kiosk attracts in silence


def test_the_pages_are_told_where_the_sound_is_and_what_silences_it(parts):
    room = Room(parts)

    def told(**settings):
        for name, value in settings.items():
            room.host("setting", name=name, value=value)
        page = room.host()
        assert room.posts["tv"][-1]["silenced_by"] == page["silenced_by"]
        return page["sound_from"], page["silenced_by"]

    assert told() == ("piezo", None)
    assert told(effects=0) == ("piezo", "volume")
    room.hear(type="sound", to_a_page=True)
    assert told() == ("page", None)  # which has music and a voice too
    assert told(volume=0) == ("page", "volume")
    hour = room.session.memory.calendar.now().hour
    assert told(volume=3, quiet_from=hour, quiet_until=(hour + 2) % 24) == ("page", "quiet hours")
    assert room.host()["box_has_a_voice"]
    room.web.voiceless = frozenset({"en"})
    assert not room.host()["box_has_a_voice"]
