"""Speaks the calls and announces the faults. It repeats what was said, and never what is due."""

from dataclasses import replace

from buzzbox_engines.fiesen7.cards import COUGH, HIGHEST, Call, Card, Why
from buzzbox_engines.fiesen7.sight import Sight
from buzzbox_engines.fiesen7.state import Fault
from buzzbox_engines.speech import AFTER_A_STING_MS, names, winning
from buzzbox_engines.views import Speech
from buzzbox_engines.words import Message, in_a_list, plain, say

NOISES: dict[int | str, Message] = {
    # Translators: a cough. Like the other noises that players make, it has about five letters.
    COUGH: say("ahem"),
    "meow": say("meow"),
    "moo": say("moo"),
    "boo": say("boo"),
    "oink": say("oink"),
    "ouch": say("ouch"),
    "pizza": say("pizza"),
}
NUMBERS = tuple(map(plain, range(1, HIGHEST + 1)))
READY_TO_COUNT = Speech(expect=NUMBERS)


def spoken(call: Call) -> tuple[Message, ...]:
    """Makes a sentence of each word, so that a slow voice has only a few to get ready."""
    return tuple(NOISES.get(part) or plain(part) for part in call)


def latest_call(sight: Sight) -> Speech | None:
    """A flip can close a tapped call, so the call is still spoken once its card is covered."""
    call, flips = sight.top and sight.top.said, sight.flips
    if not call:
        call, flips = sight.covered_call, flips - 1
    if not call or call[0] == COUGH:
        return None
    return Speech(spoken(call), flips, expect=NUMBERS)


def ending(sight: Sight) -> Speech:
    """The call that wins the game is spoken like any other."""
    speech = winning(sight.winners)
    if sight.top and sight.top.said and sight.options.mode != "aloud":
        return replace(speech, sentences=spoken(sight.top.said) + speech.sentences, after_ms=0)
    return speech


def fault_found(fault: Fault, what_was_right: Message, flips: int) -> Speech:
    who, last = names(fault.seats), fault.last_cards[-1]
    if fault.why in (Why.OUT_OF_TURN, Why.HESITATED):
        words = what_was_right
    elif fault.why is Why.FALSE_ACCUSATION:
        words = say("No, {who}, the call was right.", who=who)
    elif last.card is Card.GUN:
        words = say("No, {who}, a gun is silent.", who=who)
    elif last.card.has_phone and fault.sound == COUGH:
        words = say("No, {who}, you had to cough.", who=who)
    else:
        right = in_a_list(spoken(last.right_call(fault.sound)))
        words = say("No, {who}, it was {right}.", who=who, right=right)
    return Speech((words,), flips, AFTER_A_STING_MS)
