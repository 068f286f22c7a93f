"""Teaches Agent P: the river by a stacked game, and the companion by a dry run of one round."""

from buzzbox_engines.agent_p import companion, practice, river, rules, screens
from buzzbox_engines.agent_p.agent import Kind, P
from buzzbox_engines.agent_p.sight import Sight
from buzzbox_engines.agent_p.state import Moment, Options, State
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Guide, Outcome
from buzzbox_engines.events import Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.widgets import Picture, Row, Text, Widget, note
from buzzbox_engines.words import Message, say

CHASING = say("P chases the map. Each step costs him 1\u00a0stamina")
ARMED = say("P found a gadget, and his gadgets are guns!")
MEETING = say("When you meet P, you roll for the first pick")
# By round and moment. Two brief screens share a tip, which stays up across both.
ON_THE_RIVER = {
    (0, Moment.OPENING): say("P is a spy on your river. He wants the map!"),
    (1, Moment.CARD): CHASING,
    (1, Moment.CHASE): CHASING,
    (1, Moment.LOOT): ARMED,
    (1, Moment.AIM): ARMED,
    (1, Moment.SHOT): say("His triangle die is higher, so he hits"),
    (1, Moment.WOUND): say("A hit gives P the map. Three hits put you out"),
    (1, Moment.ALONE): say("Alone in an area, you take all that is there"),
    (1, Moment.RELIC): say("Each round, the map wins a relic: 3\u00a0points"),
    (2, Moment.CARD): MEETING,
    (2, Moment.SCRAMBLE): MEETING,
    (2, Moment.RANKED): say("The highest roll picks first"),
    (2, Moment.PICKED): say("Take turns to pick, until nothing is left"),
    (2, Moment.RELIC): say("A relic! Each stone that fits it is 2 more points"),
    (2, Moment.OPENING): say("To win, have the most points after 8\u00a0rounds"),
}


def start(options: Options, seats: tuple[Seat, ...], seed: int) -> Outcome[State]:
    if options.river:
        return rules.begin(practice.opening(options, seats), secret=0)
    return rules.begin(companion.opening(options, seats, Dice(seed).word()), secret=0)


def is_done(state: State) -> bool:
    return not state.options.river and state.screen.world.round > 1


def tip(sight: Sight) -> Message | None:
    world, waiting = sight.world, sight.waiting_for
    if not world.options.river:
        return beside_a_real_copy(sight)
    if not waiting:
        return ON_THE_RIVER.get((world.round, sight.news.moment))
    seat = sight.viewer if sight.viewer in waiting else waiting[0]
    words = what_to_do(sight, seat)
    if seat == sight.you:
        return words
    return say("{who}: {value}", who=seat_name(seat), value=words)


def what_to_do(sight: Sight, seat: Seat) -> Message:
    action, erred = practice.asked_of(sight.world, sight.news, seat), seat in sight.erred
    if action == river.REROLL:
        return (
            say("P's 4 beats a 2. Roll again")
            if erred
            else say("Spend 1\u00a0stamina to roll again")
        )
    if action == river.STAND:
        return (
            say("A 6 is hard to beat. Keep your 5")
            if erred
            else say("Keep your roll, and save stamina")
        )
    if action.name == "pick":
        return say("Only the map wins a relic. Pick it") if erred else say("Pick the map!")
    area = action.value
    if erred:
        return say("Not there. Choose area\u00a0{area}", area=area)
    if sight.world.holder == P:
        return say("Go after the map! Choose area\u00a0{area}", area=area)
    return say("Choose area\u00a0{area}, to take its stones", area=area)


def beside_a_real_copy(sight: Sight) -> Message:
    news, asked = sight.news, sight.choices[0].name if sight.choices else None
    if news.moment is Moment.OPENING:
        return say("The box plays P. Read each step, then go on")
    if asked == "went":
        return say("Say where you paddled. Any area will do")
    if asked == Kind.GADGET:
        return say("Say what P finds there. Try 1\u00a0gadget")
    if asked:
        return say("This is a dry run, so make up an answer")
    if news.moment in (Moment.CARD, Moment.CHASE):
        return say("P chases the map. You move his pawn for him")
    if news.moment is Moment.SHOT:
        return say("His gadgets are guns. The box rolls his dice")
    if news.moment is Moment.WOUND:
        return ON_THE_RIVER[1, Moment.WOUND]
    return say("Go on. After a mistake, Undo goes back a step")


def under_the_tip(sight: Sight, body: tuple[Widget, ...]) -> tuple[Widget, ...]:
    """Drops the news in words, and the standings too where there is no room for them."""
    news = sight.news
    if not sight.world.options.river:
        *_, words, answers = body
        if isinstance(words, Row):
            words = words.widgets[-1]
        return (note(words.message) if isinstance(words, Text) else words, answers)
    if sight.choices and news.moment is not Moment.KAYAK:
        dice = [screens.dice_tiles(sight, news.throw, captions=False)] if news.throw else []
        return (*dice, body[-1])
    if news.throw:
        return (screens.dice_tiles(sight, news.throw),)
    if news.icon:
        return (Picture(news.icon), screens.standings(sight))
    return (screens.river_tiles(sight),)


GUIDE = Guide(start, tip, under_the_tip, is_done)
