"""Small packs for the tests, and ways to put one into a box."""

from buzzbox.packs.mode import ChoosePack, PackMode
from buzzbox.packs.store import Pack
from buzzbox_engines.questions import Question

PLANET = Question(
    "Which planet is the hottest?", ("Venus",), ("Mercury", "Venus", "Mars", "Saturn")
)
SUN = Question("The Sun is a star.", ("True",), ("True", "False"), points=2, seconds=10)
CITY = Question("What is the capital of Colombia?", ("Bogotá", "Santa Fe de Bogotá"))
MOON = Question("In which year did people first walk on the Moon?", ("1969",))
MIXED = (PLANET, SUN, CITY, MOON)


def pack_mode(box):
    return next(mode for mode in box.session.modes if isinstance(mode, PackMode))


def shelve(box, *questions, name="Test", files=None):
    """Gives the box a pack, as an import would, and chooses it."""
    records = pack_mode(box).records
    others = (pack for pack in records.packs if pack.name != name)
    records.packs = (Pack(name, questions, files or {}), *others)
    box.wait(1)
    box.send(ChoosePack(name))
