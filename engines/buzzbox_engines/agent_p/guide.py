"""Teaches Agent P: the river by a stacked game, and the companion by a dry run of one round."""

from buzzbox_engines.agent_p import art, companion, practice, river, rules, screens
from buzzbox_engines.agent_p.agent import DEADLY_DAMAGE, Kind, P
from buzzbox_engines.agent_p.options import Options
from buzzbox_engines.agent_p.sight import Sight
from buzzbox_engines.agent_p.state import Moment, State
from buzzbox_engines.agent_p.things import Thing
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Outcome
from buzzbox_engines.events import Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.widgets import Grid, Line, Picture, Row, Size, Text, Widget, note
from buzzbox_engines.words import Message, say

CHASING = say("P chases the map. Each step costs him 1\u00a0stamina")
MEETING = say("A meeting! The map goes down, and all roll for it")
# By round and moment. Two brief screens may share a tip, which stays up across both.
ON_THE_RIVER = {
    (1, Moment.CARD): CHASING,
    (1, Moment.CHASE): CHASING,
    (1, Moment.ALONE): say("Alone there, you take everything"),
    (1, Moment.RELIC): say("Whoever ends a round with the map wins a relic"),
    (1, Moment.SUM): say("A keystone scores in a slot of the same shape"),
    (2, Moment.CARD): MEETING,
    (2, Moment.SCRAMBLE): MEETING,
    (2, Moment.RANKED): say("The highest die picks first"),
    (2, Moment.PICKED): say("P picks the gadget: a gun that reaches any area"),
    (2, Moment.AIM): say("A hit costs 1 of 3 lives, and gives P the map"),
    (2, Moment.SHOT): say("A miss! His triangle must beat his other die"),
    (2, Moment.RELIC): say("The map is safe, so it wins another relic"),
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
    if sight.news.moment is Moment.OPENING:
        if len(world.players) > 1:
            return say("Outscore P, and each other, in 8\u00a0rounds")
        return say("Outscore P, the spy, in 8\u00a0rounds")
    if sight.news.moment is Moment.PICKED and P not in sight.news.cast:
        return ON_THE_RIVER[2, Moment.RANKED]
    if not waiting:
        return ON_THE_RIVER.get((world.round, sight.news.moment))
    seat = sight.viewer if sight.viewer in waiting else waiting[0]
    if sight.viewer in world.players and seat != sight.viewer:
        return say("Waiting for {who}", who=seat_name(seat))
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
            else say("P's best die is 4. Reroll for 1\u00a0stamina")
        )
    if action == river.STAND:
        return (
            say("A 6 is hard to beat. Keep your roll")
            if erred
            else say("Keep your roll, and save stamina")
        )
    if action.name == "pick":
        return say("Only the map wins a relic. Pick it") if erred else say("Pick the map!")
    area = action.value
    # The rules cannot see a cursor, so a correction must still be true once it has been obeyed.
    if erred:
        return say("For this practice, choose area\u00a0{area}", area=area)
    if sight.world.round > 1:
        return say("Choose area\u00a0{area}. The ? below it means P may come", area=area)
    return say("Choose area\u00a0{area}, to collect keystones", area=area)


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
        return say("A hit gives P the map. Three hits put you out")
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
    if news.moment is Moment.OPENING:
        return (legend(sight),)
    if news.icon and news.moment is Moment.SUM:
        return (Picture(news.icon), note(news.text))
    if news.icon:
        return (Picture(news.icon), screens.standings(sight))
    return (screens.river_tiles(sight),)


def legend(sight: Sight) -> Grid:
    """Names the icons of the standings, which head every panel of the real game."""
    pawn = screens.pawn(sight, sight.you or next(iter(sight.world.players)))
    stamina, lives = (
        art.counted(art.BOLT, river.FIRST_STAMINA),
        art.counted(art.HEART, DEADLY_DAMAGE),
    )
    lines = (
        Line((art.counted(pawn, 0), say("points"), art.MAP, say("map"))),
        Line((stamina, say("stamina"), lives, say("lives"))),
        Line((art.counted(art.HAT, "?"), say("maybe P"), art.THINGS[Thing.GADGET], say("gadget"))),
    )
    return Grid(lines, Size.SMALL)
