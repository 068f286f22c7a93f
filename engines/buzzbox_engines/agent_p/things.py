"""Names what there is to find on the river."""

from enum import StrEnum

from buzzbox_engines.agent_p.agent import Kind


class Thing(StrEnum):
    """Names what can lie in an area. A panel has no colours, so keystones have three shapes."""

    MAP = "map"
    GADGET = "gadget"
    ROUND = "round"
    SQUARE = "square"
    PEAKED = "peaked"
    STAMINA = "stamina"

    @property
    def kind(self) -> Kind:
        return Kind.KEYSTONE if self in KEYSTONES else Kind(self.value)


KEYSTONES = (Thing.ROUND, Thing.SQUARE, Thing.PEAKED)


class Beast(StrEnum):
    """Names a relic's animal, which gives it its power."""

    CHAMELEON = "chameleon"
    SNAKE = "snake"
    MONKEY = "monkey"
    BIRD = "bird"
