"""Cuts one pupil's badge out of the pages' sprite, for a file that must stand alone."""

from functools import cache
from importlib.resources import files
from xml.etree import ElementTree

from buzzbox_engines.badges import ANIMALS

INSIDE_A_RING = "translate(14 14) scale(.72)"


@cache
def _sprite() -> ElementTree.Element:
    text = files("buzzbox").joinpath("web/server/static/badges.svg").read_text("utf-8")
    sprite = ElementTree.fromstring(text)
    for element in sprite.iter():
        element.tag = element.tag.partition("}")[2]  # HTML takes no namespace prefix
    return sprite


def badge_svg(badge: int) -> str:
    """Returns a square `<svg class="animal">`, with no size of its own, to put into HTML."""
    sprite = _sprite()
    svg = ElementTree.Element("svg", sprite.attrib, viewBox="0 0 100 100")
    svg.attrib |= {"class": "animal", "aria-hidden": "true"}
    lap, animal = divmod(badge, len(ANIMALS))
    face, rings = svg, sprite[len(ANIMALS) :]
    if lap:
        svg.extend(rings[(lap - 1) % len(rings)])
        face = ElementTree.SubElement(svg, "g", transform=INSIDE_A_RING)
    face.extend(sprite[animal])
    return ElementTree.tostring(svg, "unicode")
