"""Says the guided round's one sentence for each viewer, and what a panel keeps under it."""

from buzzbox_engines.poli.art import icons
from buzzbox_engines.poli.cards import ACTION_CARDS, NAMES
from buzzbox_engines.poli.screens import keys_for
from buzzbox_engines.poli.sight import Sight
from buzzbox_engines.poli.state import Lesson, Stage, Step, Task
from buzzbox_engines.seats import seat_name
from buzzbox_engines.widgets import Widget
from buzzbox_engines.words import Message, say

TO_READ = {
    Step.AIM: say("Collect spices. Ship 3 or more alike to score"),
    Step.WARNING: say("Poli are the police. A raid robs the slowest"),
    Step.LOSS: say("A raider takes cards from your hand or your ship"),
    Step.SILENCE: say("A raid may be just a small icon in your corner"),
    Step.LAST_CALL: say("When the deck runs out, all hands are shipped"),
    Step.WINNING: say("3 cards pay 3, but 6 pay 15. The most points wins!"),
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
            return say("Not that one. Get a card like your pair")
        case Task.SWAP:
            return say("Not your turn? Swap to get three alike")
        case Task.SHIP:
            return say("Your turn: ship your set. A rainbow is any spice")
        case Task.RAID:
            card = next(card for card in sight.hand if card in ACTION_CARDS)
            return say("Play your {card} card to raid the others", card=NAMES[card])
        case Task.ANSWER if again:
            return say("Wrong pair. Press the two lit buttons at once")
        case Task.ANSWER:
            return say("Raid! Press the two lit buttons at once")
    return say("Rob their ship, and they lose points")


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
        return say("{who} is about to raid. Get ready!", who=seat_name(raider))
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
    """Keeps the rows of the view that the tip is about."""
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
    return (body[0], icons(sight.hand)) if task is Task.SWAP else body[1:2]
