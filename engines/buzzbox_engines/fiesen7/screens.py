"""Draws the views. All see the same view, so none gives the turn away."""

from collections.abc import Sequence
from dataclasses import replace

from buzzbox_engines.common import void_view, winners_view
from buzzbox_engines.emblems import BAD
from buzzbox_engines.events import HOST, TABLE, Action, Key, Seat, seat_after
from buzzbox_engines.fiesen7 import art, speech
from buzzbox_engines.fiesen7.art import SMALL_CARDS
from buzzbox_engines.fiesen7.cards import COUGH, Call, Card, Played, Why, sayable
from buzzbox_engines.fiesen7.sight import Recap, Sight, Top
from buzzbox_engines.fiesen7.state import Fault, Phase
from buzzbox_engines.seats import big_seat, seat_name, seat_names, seat_number
from buzzbox_engines.sounds import SILENCE
from buzzbox_engines.views import Binding, Gesture, Item, Menu, Sound, View
from buzzbox_engines.widgets import (
    Big,
    Grid,
    Line,
    Picture,
    Text,
    Tile,
    Tiles,
    Widget,
    column,
    heading,
    note,
    row,
)
from buzzbox_engines.words import Message, plain, say, side_by_side


def draw(sight: Sight) -> View:
    if sight.void_reason:
        return void_view(sight.void_reason)
    if sight.phase is Phase.OVER:
        return replace(winners_view(sight.winners, sight.viewer), speech=speech.ending(sight))
    if sight.fault:
        return review_view(sight, sight.fault)
    if sight.recap:
        return recap_view(sight, sight.recap)
    if sight.disputed:
        return confirm_view(sight)
    if sight.top and sight.phase is Phase.WORD:
        ringing = art.RING.again(sight.flips)
        return replace(word_view(sight, sight.top), sound=ringing, speech=speech.latest_call(sight))
    view = card_view(sight, sight.top) if sight.top else lead_view(sight)
    if sight.viewer == HOST:
        return view
    spoken = tuple(sayable(sight.sound)) if sight.options.mode == "aloud" else ()
    return replace(view, bindings=bindings(sight), spoken=spoken)


def lead_view(sight: Sight) -> View:
    # Translators: under a seat's large number, or a player's name.
    words = column(*big_seat(sight.leader or TABLE), Text(say("starts")))
    lines = tuple(
        Line((seat_name(seat), plain(cards)), marked=seat == sight.leader)
        for seat, cards in sight.stacks.items()
    )
    return View(
        (row(Grid((Line((plain(""), say("cards"))), *lines)), words),),
        lamp=sight.viewer == sight.leader,
        sound=art.SHUFFLE.again(sight.flips),
        speech=None if sight.flips else speech.READY_TO_COUNT,
    )


def card_view(sight: Sight, top: Top) -> View:
    if sight.accusers:
        body = (Big(say("Stop!")), Text(say("Accused by {who}", who=seat_names(sight.accusers))))
        return View(body, sound=art.OBJECTION.again(sight.flips), inverted=True)
    beside = [stacks(sight, top), on_the_pile(sight, top)]
    if sight.hint:
        count = call_in_words(sight.hint.numbers)
        # Translators: a hint, above the number that this card or the next counts as.
        what = say("this is") if sight.phase is Phase.CALL else say("next is")
        turn = seat_name(sight.hint.seat)
        beside[0] = column(note(turn), note(what), heading(count))
    lamp = sight.hint is not None and sight.hint.seat == sight.viewer
    # Large between calls too, so that the card stands still and less of the panel is redrawn.
    large_labels = sight.options.mode == "keys"
    sound, call = card_sound(sight, top), speech.latest_call(sight)
    return View((row(*beside),), lamp=lamp, sound=sound, speech=call, large_labels=large_labels)


def on_the_pile(sight: Sight, top: Top) -> Widget:
    if sight.taps:
        # Translators: above the number of taps so far.
        taps = column(note(say("tapped")), Big(plain(sight.taps)))
        return row(Picture(art.CARDS[top.card]), taps)
    if top.said and sight.echoing:
        return Big(call_in_words(top.said))
    # Each card leans the other way, so that two equal ones in a row do not look like one.
    return Picture(art.CARDS[top.card], lean=1 if sight.flips % 2 else -1)


def card_sound(sight: Sight, top: Top) -> Sound:
    if sight.taps:
        return art.TAP.again(sight.taps)
    if not top.said:
        name = SILENCE if top.card is Card.GUN else "phone" if top.card.has_phone else "card"
        return art.FLICK.heard_as(name).again(sight.flips)
    tone = art.NUMBER_CALLED if isinstance(top.said[0], int) else art.SOUND_CALLED
    if top.said[0] == COUGH:
        tone = tone.heard_as("two-coughs" if top.said[1:] else "cough")
    return tone.again(sight.flips)


def stacks(sight: Sight, top: Top) -> Grid:
    """Marks who laid the top card, which everyone at a card table would have seen."""
    lines = (
        # Translators: a seat, and how many cards it has left. No room for words.
        Line((say("{who}:{cards}", who=seat_number(seat), cards=cards),), marked=seat == top.seat)
        for seat, cards in sight.stacks.items()
    )
    return Grid(tuple(lines))


def word_view(sight: Sight, top: Top) -> View:
    title = note(say("{who}, pick a sound", who=seat_name(top.seat)))
    words = [(Action("word", at), call_in_words(call[:1])) for at, call in enumerate(sight.choices)]
    picks = sight.viewer in (top.seat, TABLE)
    if picks and sight.options.mode != "keys":
        return View((title,), menu=Menu("word", tuple(Item(word, pick) for pick, word in words)))
    keys = tuple(Binding(key, *word) for key, word in zip(Key, words, strict=True))
    body = (title, Picture(art.CARDS[top.card]))
    return View(body, keys if picks else (), large_labels=picks)


def bindings(sight: Sight) -> tuple[Binding, ...]:
    # Translators: what a key does now: turn up a card.
    hold_ms, flip = sight.options.hold_ms, say("flip")
    if sight.options.mode == "keys":
        labels = [call_in_words(call) for call in sight.choices] or [flip] * 3
        return tuple(Binding(key, Action("key", at), labels[at]) for at, key in enumerate(Key))
    if sight.options.mode == "taps":
        # Translators: what a key does now: tap out the number.
        tap = say("count") if sight.phase is Phase.CALL else flip
        return (
            Binding(Key.A, Action("tap"), tap),
            Binding(
                Key.A,
                Action("cough", sight.flips),
                call_in_words((sight.sound,)),
                Gesture.HOLD,
                hold_ms,
            ),
        )
    accuse = Action("accuse", sight.flips)
    return (
        Binding(Key.A, Action("flip"), flip, Gesture.TAP),
        Binding(Key.A, accuse, say("accuse"), Gesture.HOLD, hold_ms),
        Binding(Key.C, accuse, say("accuse")),
    )


# The evidence: the last cards, with the right count


def call_in_words(call: Call) -> Message:
    if not call:
        # Translators: the right call for a gun: silence.
        return say("nothing")
    return side_by_side(speech.spoken(call))


def counted_cards(cards: Sequence[Played], shown: int, *, mark_last: bool) -> Tiles:
    tiles = (
        Tile(
            plain(" ".join(map(str, played.numbers)) if place < shown else ""),
            SMALL_CARDS[played.card],
            marked=mark_last and place == len(cards) - 1 < shown,
        )
        for place, played in enumerate(cards)
    )
    return Tiles(tuple(tiles))


def review_view(sight: Sight, fault: Fault) -> View:
    last = fault.last_cards[-1]
    about_the_card = fault.why is not Why.OUT_OF_TURN and (
        fault.why is not Why.HESITATED or (last.seat in fault.seats and not last.said)
    )
    what_was_right = explanation(fault, tuple(sight.stacks))
    body = (
        heading(penalty(fault)),
        counted_cards(fault.last_cards, sight.reviewed, mark_last=about_the_card),
        note(what_was_right),
    )
    at_fault, sound = sight.viewer in fault.seats, BAD.again(sight.flips)
    words = speech.fault_found(fault, what_was_right, sight.flips)
    return View(body, lamp=at_fault, sound=sound, speech=words, own_sound=BAD if at_fault else None)


def penalty(fault: Fault) -> Message:
    who, cards = seat_names(fault.seats), fault.cards
    if len(fault.seats) > 1:
        return say("{who} share the pile", who=who)
    if cards == 1:
        return say("{who} takes 1 card", who=who)
    return say("{who} takes {cards} cards", who=who, cards=cards)


def recap_view(sight: Sight, recap: Recap) -> View:
    who = seat_name(recap.due)
    turn = say("{who} calls next", who=who) if recap.to_call else say("{who} flips next", who=who)
    cards = counted_cards(recap.cards, len(recap.cards) - recap.to_call, mark_last=False)
    # A tap, so that in `taps` its release is over before the count can begin.
    ready = tuple(Binding(key, Action("ready"), say("play on"), Gesture.TAP) for key in Key)
    keys = ready if sight.viewer in (recap.due, TABLE) else ()
    return View((heading(turn), cards), keys, lamp=sight.viewer == recap.due)


def explanation(fault: Fault, seats: tuple[Seat, ...]) -> Message:
    """Says what would have been right."""
    last = fault.last_cards[-1]
    right = call_in_words(last.right_call(fault.sound))
    if fault.why in (Why.OUT_OF_TURN, Why.HESITATED):
        return whose_move_it_was(fault, seats)
    if fault.why is Why.FALSE_ACCUSATION:
        return say("{who} was right: it was {right}", who=seat_name(last.seat), right=right)
    if last.card is Card.GUN:
        return say("The gun is silent!")
    if last.said is None or (len(last.said) > 1 and fault.why is Why.WRONG_SOUND):
        return say("It was {right}", right=right)
    said = call_in_words(last.said)
    if last.card.has_phone:
        return say('A phone means "{right}", not "{said}"', right=right, said=said)
    # Translators: what should have been called, and what was: numbers or noises.
    return say('The call was "{right}", not "{said}"', right=right, said=said)


def whose_move_it_was(fault: Fault, seats: tuple[Seat, ...]) -> Message:
    last, who, slow = fault.last_cards[-1], seat_name(fault.due), fault.why is Why.HESITATED
    if fault.call_was_due and slow:
        right = call_in_words(last.right_call(fault.sound))
        return say('{who} was slow to call "{right}"', who=who, right=right)
    if fault.call_was_due or (fault.due in fault.seats and not slow):
        return say("{who} had to finish before the next flip", who=seat_name(last.seat))
    if last.card.counts == 2:
        why = say("a double skipped {who}", who=seat_name(seat_after(seats, last.seat)))
    elif last.card is Card.GUN:
        why = say("a gun needs no call")
    else:
        why = say("{who} had just played", who=seat_name(last.seat))
    if slow:
        return say("{who} was slow to flip: {why}", who=who, why=why)
    return say("It was {who}'s turn: {why}", who=who, why=why)


def confirm_view(sight: Sight) -> View:
    accused = sight.disputed[-1]
    right = call_in_words(accused.right_call(sight.sound))
    evidence = counted_cards(sight.disputed, len(sight.disputed), mark_last=True)
    if sight.viewer not in (accused.seat, HOST, TABLE):
        return View((evidence, note(say("It was {right}", right=right))))
    who = seat_name(accused.seat)
    answers = (
        (say("Right call"), "right", say("{who} said {right}?", who=who, right=right)),
        (say("Wrong number"), Why.MISCOUNT, say("{who} miscounted?", who=who)),
        (say("Wrong sound"), Why.WRONG_SOUND, say("{who} made the wrong sound?", who=who)),
    )
    items = tuple(
        Item(label, Action("confirm", answer), preview=(evidence, note(question)))
        for label, answer, question in answers
    )
    return View(menu=Menu("confirm", items), lamp=sight.viewer == accused.seat)
