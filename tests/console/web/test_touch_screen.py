import pytest

from buzzbox.modes.kiosk import Phase
from buzzbox.session.kiosk_settings import KioskSettings
from buzzbox.session.match import Stage
from buzzbox.session.memory import Memory
from buzzbox.setup.presets import PRESETS
from tests.boxes import kiosk_of, three_key_box
from tests.rooms import Handset, Room


class TouchScreen(Room):
    def __init__(self, parts, *, touch=True, config=None, games=("slowest", "kiri-ai", "drill")):
        config = config or three_key_box(1)
        settings = KioskSettings(touch=touch, languages=("en", "fa"))
        session = kiosk_of(config.capabilities, games, Memory(kiosk=settings))
        super().__init__(parts, config, session=session)
        self.pads = [Handset(self, number, (0, 0)) for number in (1, 2)]
        for place, pad in enumerate(self.pads):
            self.handsets[pad.number] = pad
            self.hear(type="pad", phone=pad.number, place=place)
            pad.ping()
        self.wait(1500)

    @property
    def menu(self):
        return self.pads[0].screen["scene"]["data"]

    def touch(self, action):
        self.pads[0].send(type="do", id=action)
        self.wait(100)

    def go(self, way):
        self.touch(dict(self.menu["ways"])[way])

    def play_the_first_game(self):
        self.touch(self.menu["games"][0][1])
        self.touch(self.menu["players"][1][1])
        for pad in self.pads:
            pad.push()
        self.wait_until(lambda: self.session.running)


@pytest.fixture
def screen(parts):
    return TouchScreen(parts)


def test_pads_join_nothing_by_themselves_and_are_offered_nothing_secret(screen):
    assert (screen.mode.phase, screen.session.players.joined) == (Phase.ATTRACTING, ())
    assert [cover["id"] for cover, _ in screen.menu["games"]] == ["slowest", "drill"]


def test_a_kiosk_whose_owner_wants_no_touch_screen_seats_no_pad(parts):
    assert TouchScreen(parts, touch=False).dropped == [(1, "full"), (2, "full")]


@pytest.mark.parametrize("game", ["drill", "fiesen7"])
def test_the_touch_preset_is_played_with_no_key_and_no_panel(parts, game):
    screen = TouchScreen(parts, config=PRESETS["touch"].build(1), games=[game])
    screen.play_the_first_game()
    assert screen.session.match.setup.people == tuple(pad.seat for pad in screen.pads)


def test_two_race_in_their_language_and_either_pad_can_sign_a_high_score(screen):
    screen.touch(screen.menu["languages"][1][1])
    screen.play_the_first_game()
    first, second = screen.pads
    setup = screen.session.match.setup
    assert (setup.people, setup.bots) == ((first.seat, second.seat), ())
    assert screen.posts["tv"][-1]["lang"] == "fa"
    for _ in range(5):
        screen.wait_until(lambda: screen.screen().view.lamp)
        first.push(after_ms=400)
        second.push(after_ms=300)
        screen.wait(1500)
    screen.wait_until(lambda: screen.session.match.stage is Stage.DONE)
    screen.wait(100)
    assert screen.session.match.winners == (second.seat,)
    screen.go("sign")
    second.type("ANA", done=True)
    assert screen.session.memory.high_scores.names == ["ANA"]
    screen.go("stop")
    assert (screen.menu["step"], screen.posts["tv"][-1]["lang"]) == ("attract", "en")


def test_one_touch_answers_still_there_and_one_button_pauses_for_all(screen):
    screen.play_the_first_game()
    screen.wait(31_000)
    assert screen.menu["step"] == "asking"
    screen.touch(screen.menu["anywhere"])
    screen.wait_until(lambda: screen.session.running)
    screen.pads[0].send(type="pause")
    screen.wait_until(lambda: screen.session.match.stage is Stage.PAUSED)
    screen.wait(100)
    screen.go("games")
    assert (screen.menu["step"], screen.session.match) == ("games", None)
    screen.wait(21_000)
    assert screen.session.idle
