"""The teacher's cards: who is stuck, and a double click that acts once."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from buzzbox.classroom.lesson import SchoolClass
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.session.commands import SetLanguage
from buzzbox_engines.counting import Pupil
from tests.browser.checks import barriers
from tests.browser.hosting import SPILT
from tests.browser.party import LAPTOP, TINY_PHONE
from tests.rooms import Room

NAMES = ("Ada", "<i>Bo</i>", "پریسا نمونه", "Maximiliana Featherstone", "Eli", "Fay", "Gus", "Hana")


def in_mid_lesson(language):
    """Bo has missed two, the fourth child has not come, and Hana is away."""
    pupils = tuple(Pupil(at, name, badge=at) for at, name in enumerate(NAMES, 1))
    with ExitStack() as parts:
        room = Room(parts, classes=(SchoolClass(7, "Oak", pupils),))
        room.send(SetLanguage(language.code))
        tablets = room.crowd(4)
        room.host("lesson", game="drill", preset="year2", class_id=7)
        room.wait_until(lambda: room.session.running)
        for tablet in tablets[:3]:
            tablet.push()
        for wait_ms in 2000, 5500:
            room.wait(wait_ms)
            tablets[1].send(type="number", value=777)
        room.wait(5000)
        return room.host("away", pupil=8, away=True)


@pytest.mark.parametrize(
    ("language", "size"), [(LANGUAGES["en"], LAPTOP), (LANGUAGES["fa"], TINY_PHONE)]
)
def test_a_stuck_child_is_first_and_a_double_click_sends_one_away(party, language, size):
    host = party.puppet("/host", size, reduced_motion="reduce")
    host.show(in_mid_lesson(language))
    first = host.page.locator("#live .learner").first
    expect(first).to_have_attribute("data-standing", "stuck")
    expect(first.locator("th bdi")).to_have_text("<i>Bo</i>")
    expect(first.locator(".missed")).to_contain_text(language.figures(777))
    assert (host.page.evaluate(SPILT), barriers(host.page)) == ([], [])
    first.locator("button").first.dblclick()
    assert [each for each in host.sent if each["type"] == "away"] == [
        {"type": "away", "pupil": 2, "away": True}
    ]
