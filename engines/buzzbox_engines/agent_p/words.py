"""Puts Agent P's relics and things into words, and addresses the reader as "you"."""

from collections.abc import Sequence

from buzzbox_engines.agent_p.agent import Kind
from buzzbox_engines.agent_p.things import Beast
from buzzbox_engines.events import Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.words import Message, in_a_list, say

BEASTS = {
    Beast.CHAMELEON: say("Chameleon"),
    Beast.SNAKE: say("Snake"),
    Beast.MONKEY: say("Monkey"),
    Beast.BIRD: say("Bird"),
}
POWERS = {
    Beast.CHAMELEON: say("Chameleon: pay gem, heal"),
    Beast.SNAKE: say("Snake: heal one hit"),
    Beast.MONKEY: say("Monkey: all reroll a d6"),
    Beast.BIRD: say("Bird: cancel a shot"),
}
_YOU = {
    # Translators: also stands for {who} in Agent P's news, whose verbs must suit it and a name.
    "who": say("You"),
    # Translators: stands for {whom} in Agent P's news, as the object of a verb or preposition.
    "whom": say("you"),
}


def addressed(message: Message, you: Seat | None) -> Message:
    """Replaces `who` or `whom` with "you" where it is the reader's own seat."""
    if you is None:
        return message
    args = (
        (key, _YOU.get(key, arg) if arg == seat_name(you) else arg) for key, arg in message.args
    )
    return message._replace(args=tuple(args))


def in_words(things: Sequence[Kind]) -> Message:
    return in_a_list(_counted(kind, things.count(kind)) for kind in Kind if kind in things)


def _counted(kind: Kind, count: int) -> Message:
    match kind:
        case Kind.MAP:
            return say("the map")
        case Kind.GADGET:
            return say("1\u00a0gadget") if count == 1 else say("{count}\u00a0gadgets", count=count)
        case Kind.KEYSTONE:
            return (
                say("1\u00a0keystone") if count == 1 else say("{count}\u00a0keystones", count=count)
            )
    return say("{count}\u00a0stamina", count=count)
