from importlib.resources import files
from xml.etree import ElementTree

from buzzbox.classroom.badges import badge_svg
from buzzbox_engines.badges import ANIMALS, animal_of


def test_each_animal_is_drawn_where_its_name_and_the_pages_expect_it():
    sprite = ElementTree.fromstring((files("buzzbox") / "web/server/static/badges.svg").read_text())
    assert len(sprite) == 6 * 7
    for at, cell in enumerate(sprite):
        assert cell.get("transform") == f"translate({at % 6 * 100} {at // 6 * 100})"
        assert at >= len(ANIMALS) or str(animal_of(at)) == f"the {cell.get('id')}"


def test_no_two_of_252_pupils_have_the_same_picture():
    assert len({badge_svg(badge) for badge in range(252)}) == 252
    assert ElementTree.fromstring(badge_svg(1999)).get("viewBox") == "0 0 100 100"
