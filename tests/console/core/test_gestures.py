from buzzbox.core.edges import Switch
from buzzbox.core.gestures import Gestures
from buzzbox_engines.events import MS, Action, Key
from buzzbox_engines.views import Binding, Gesture
from buzzbox_engines.words import plain

KEY = Switch(1, Key.A)
PRESS, TAP, HOLD = (
    Binding(Key.A, Action(each.name), plain(""), each, 400) for each in [*Gesture][:3]
)


def test_a_press_acts_at_once_and_may_go_on_to_be_a_hold():
    gestures = Gestures()
    assert gestures.down(KEY, 0, [PRESS, HOLD]) == PRESS.action
    assert gestures.take_due(400 * MS - 1) is None
    assert gestures.take_due(400 * MS) == (1, HOLD.action)


def test_a_key_gives_a_tap_or_a_hold_but_never_both():
    gestures = Gestures()
    assert gestures.down(KEY, 0, [TAP, HOLD]) is None
    assert (gestures.up(KEY), gestures.due_us) == (TAP.action, None)
    gestures.down(KEY, 1000 * MS, [TAP, HOLD])
    assert gestures.take_due(gestures.due_us) == (1, HOLD.action)
    assert gestures.up(KEY) is None


def test_a_key_with_no_binding_does_nothing():
    gestures, other = Gestures(), Switch(1, Key.B)
    assert (gestures.down(other, 0, [PRESS, TAP]), gestures.up(other)) == (None, None)
