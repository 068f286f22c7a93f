"""Says the guided round's one sentence for each viewer, and what a panel keeps under it."""

from buzzbox_engines.poli.cards import ACTION_CARDS, NAMES
from buzzbox_engines.poli.guide import collected
from buzzbox_engines.poli.screens import keys_for
from buzzbox_engines.poli.sight import Sight
from buzzbox_engines.poli.state import Lesson, Stage, Step, Task
from buzzbox_engines.seats import seat_name
from buzzbox_engines.widgets import Widget
from buzzbox_engines.words import Message, say

TO_READ = {
    Step.AIM: say("Collect one spice, and ship it to score"),
    Step.WARNING: say("In a raid, the slowest to react is robbed"),
    Step.LOSS: say("A raider takes cards from your hand or your ship"),
    Step.SILENCE: say("A raid may be just a small icon in your corner"),
    Step.LAST_CALL: say("When the deck runs out, all hands are shipped"),
    Step.WINNING: say("Big sets pay more. The most points wins!"),
}


def tip(sight: Sight) -> Message | None:
    lesson = sight.lesson
    if lesson is None:
        return None
    task = lesson.tasks.get(sight.viewer)
    if task:
        return what_to_do(sight, task, again=sight.viewer in lesson.slipped)
    return TO_READ.get(lesson.step) or what_is_going_on(sight, lesson)


def what_to_do(sight: Sight, task: Task, *, again: bool) -> Message:
    match task:
        case Task.SWAP if again:
            return say("Not that one. Swap to get {card}", card=NAMES[collected(sight.hand)])
        case Task.SWAP:
            return say(
                "Not your turn? Swap to get a third {card}", card=NAMES[collected(sight.hand)]
            )
        case Task.SHIP:
            return say(
                "Your turn: you drew two. Ship your {card}", card=NAMES[collected(sight.hand)]
            )
        case Task.RAID:
            card = next(card for card in sight.hand if card in ACTION_CARDS)
            return say("Play your {card} card to raid the others", card=NAMES[card])
        case Task.ANSWER if again:
            return say("Wrong pair. Press the two lit buttons at once")
        case Task.ANSWER:
            return say("Raid! Press the two lit buttons at once")
    return say("You raided, so choose what to take")


def what_is_going_on(sight: Sight, lesson: Lesson) -> Message:
    raid, seats = sight.raid, tuple(sight.shipments)
    if raid and raid.victim:
        if raid.victim == sight.viewer:
            return say("You were slowest, so you are robbed")
        return say("{who} was slowest, and is robbed", who=seat_name(raid.victim))
    if raid and raid.stage in (Stage.LAID, Stage.RACING):
        if sight.viewer in seats:
            return say("Who will be the slowest?")
        return say("Raid! Press the two lit buttons at once")
    if lesson.step is not Step.TURNS:
        raider = seats[-1] if lesson.step is Step.RAID else seats[0]
        return say("{who} has a raid card. Get ready!", who=seat_name(raider))
    if sight.turns == 1 and len(lesson.swapped) < len(seats) - 1:
        if sight.viewer in seats:
            return say("Wait while the others swap")
        return say("All but {who}: swap to get three alike", who=seat_name(sight.turn))
    if sight.turn == sight.viewer:
        if sight.turn_is_done:
            return say("That scored, and your turn is over")
        return say("Wait while the others swap")
    return say("{who} draws two, and ships a set", who=seat_name(sight.turn))


def under_the_tip(sight: Sight, body: tuple[Widget, ...]) -> tuple[Widget, ...]:
    """Keeps the one row of the view that the tip is about."""
    raid, task = sight.raid, sight.lesson.tasks.get(sight.viewer) if sight.lesson else None
    seated = sight.viewer in sight.shipments
    if raid and (raid.void_reason or (raid.victim and raid.user == sight.viewer and task)):
        return ()
    if raid and raid.stage is Stage.TIMES:
        return body[1:]
    if raid and raid.stage is Stage.RACING and (raid.awaited or not seated):
        return (keys_for(raid.card),)
    if not seated:
        return body[:2]
    return body[:1] if task is Task.SWAP else body[1:2]
