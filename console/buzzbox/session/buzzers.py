"""Lists the sounds that a player can choose for their buzzer."""

from buzzbox_engines.events import Seat
from buzzbox_engines.words import say

# By the names of their recordings. Neighbours in the list differ most.
BUZZERS = {
    "buzzer-horn": say("Horn"),
    "buzzer-bell": say("Bell"),
    "buzzer-spring": say("Spring"),
    "buzzer-laser": say("Laser"),
    "buzzer-frog": say("Frog"),
    "buzzer-whistle": say("Whistle"),
    "buzzer-gong": say("Gong"),
    "buzzer-bubbles": say("Bubbles"),
    "buzzer-trumpet": say("Trumpet"),
    "buzzer-cuckoo": say("Cuckoo"),
    "buzzer-robot": say("Robot"),
    "buzzer-drums": say("Drums"),
    "buzzer-train": say("Train"),
    "buzzer-harp": say("Harp"),
}


def usual_buzzer(seat: Seat) -> str:
    return [*BUZZERS][(seat - 1) % len(BUZZERS)]
