import pytest

from buzzbox.config.schema import BoxConfig, SeatConfig
from buzzbox.errors import InputError
from buzzbox.hardware.virtual.box import imitation_of, virtual_config
from buzzbox.terminal.keyboard import BOUND, Keyboard, keystrokes
from buzzbox_engines.registry import GAMES
from tests.boxes import Box, one_key_box


@pytest.fixture
def typing(parts):
    def start(game=None, **options):
        box = Box(parts, virtual_config(3, seat_panels=False), game, BOUND, **options)
        keyboard = Keyboard(box.virtual)

        def type_(text, then_ms=150):
            for keystroke in keystrokes(text):
                keyboard.type(keystroke, box.clock.now_us)
            box.wait(then_ms)

        return box, type_

    return start


def test_keys_that_arrive_in_one_read_tie(typing):
    box, type_ = typing("slowest")
    box.wait_for("cue")
    box.wait(200)
    type_("ja")
    type_("z")
    result = box.last("round")
    assert (result["first"], len(set(result["reactions_us"].values()))) == ((1, 2), 2)


def test_on_a_box_with_no_pause_key_p_holds_two_peoples_keys_for_three_seconds(parts):
    box = Box(parts, imitation_of(one_key_box()), "quiz", BOUND)
    Keyboard(box.virtual).type("p", box.clock.now_us)
    box.wait(2900)
    assert "Paused" not in box.reads()
    box.wait(300)
    assert "Paused" in box.reads()


def test_an_imitation_keeps_the_language_gains_a_screen_and_fits_the_keyboard():
    seats = tuple(SeatConfig((pin,)) for pin in range(4, 13))
    imitation = imitation_of(BoxConfig(seats[:8], lang="fa"))
    assert imitation.lang == "fa"
    assert imitation.table.oled
    with pytest.raises(InputError, match="keys for 8 seats"):
        imitation_of(BoxConfig(seats))


def test_persian_and_full_width_letters_count_as_their_keys():
    seen_beh_seven_wide_a = "\u0633\u0628\u06f7\uff41"
    assert "".join(keystrokes(seen_beh_seven_wide_a)) == "sf7a"


def test_auto_repeat_is_filtered_but_quick_taps_are_not(typing):
    box, type_ = typing()
    type_("a")
    for _ in range(20):
        type_("s", 33)
    assert box.screen().page.selected == 1
    box.wait(100)
    type_("s", 110)
    type_("s", 110)
    assert box.screen().page.selected == 3


def test_each_hold_has_a_key_of_its_own(typing):
    box, type_ = typing("quiz")
    type_(" ")
    type_("j")
    type_("-", 800)
    assert box.told("mark") == [{"seat": 2, "right": False}]
    box, type_ = typing("fiesen7", mode="aloud")
    leader = box.last("start")["leader"]
    type_("ajz"[leader - 1])
    type_("JZA"[leader - 1], 500)
    assert box.last("accuse")["accused"] == leader


def test_arrows_work_menus_and_are_never_taken_for_letters(typing):
    box, type_ = typing()
    type_("\x1b[A\x1b[1;5D")
    assert box.session.people == ()
    for keys in ("j", "\x1b[B", "\x1bOB", "\r"):
        type_(keys)
    assert box.reads().startswith(f"{GAMES[1].title} > Start")
