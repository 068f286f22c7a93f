"""Tells the pages of Agent "P" what to draw, and where everyone finished."""

from typing import NamedTuple

from buzzbox_engines.agent_p import agent
from buzzbox_engines.agent_p.agent import Chase, Kind, P, Roll, Who
from buzzbox_engines.agent_p.river import REROLL, counting_rolls
from buzzbox_engines.agent_p.rules import ONWARD, UNDO
from buzzbox_engines.agent_p.sight import Sight
from buzzbox_engines.agent_p.state import (
    KEYSTONE_POINTS,
    RELIC_POINTS,
    ROUNDS,
    SLOTS_EACH,
    Moment,
    Player,
    State,
    World,
)
from buzzbox_engines.agent_p.things import KEYSTONES, Beast, Thing
from buzzbox_engines.agent_p.words import addressed, in_words
from buzzbox_engines.common import placed
from buzzbox_engines.contract import Placing
from buzzbox_engines.events import Action, Seat
from buzzbox_engines.words import Message, say


class Slot(NamedTuple):
    """Holds one slot of a relic. Any keystone fits one of P's, so his have no shape."""

    shape: Thing | Kind
    filled: bool


class Score(NamedTuple):
    """Holds someone's points, and how many come from each source."""

    total: int
    relics: int
    keystones: int
    gems: int


class Party(NamedTuple):
    """Says how a player or P stands. What the companion cannot know is None, or empty."""

    who: Who
    place: int | None
    score: Score | None
    leads: bool
    stamina: int | None
    relics: tuple[tuple[Slot, ...], ...]
    spare: tuple[Thing | Kind, ...]  # keystones that wait for a slot
    gems: int
    cap: int | None = None  # the most stamina allowed, once wounds have lowered it
    lives: int | None = None
    fake_maps: int = 0
    powers: tuple[Beast, ...] = ()
    cards_out: tuple[int, ...] = ()


class Area(NamedTuple):
    """Holds what lies in an area, and while cards are chosen, what going there would mean."""

    number: int
    things: tuple[Thing, ...]
    in_words: Message | None
    marked: bool
    p_may_start: bool
    points: int  # that the viewer would score at once, if alone there
    meeting_percent: int | None  # the chance that P ends up there too, if it can be known


class Choice(NamedTuple):
    """Holds one answer that the viewer may give."""

    action: Action
    name: str
    value: int | str
    points: int  # that it scores at once
    needs: int | None  # the least reroll that would lead, if any would


class Data(NamedTuple):
    """Holds all that the scene draws."""

    river: bool
    hard: bool
    guided: bool
    steps: int
    round: int
    rounds: int  # 0 beside a real copy
    moment: Moment
    text: Message
    to_move: Message | None
    cast: tuple[Who, ...]
    things: tuple[Thing | Kind, ...]
    beast: Beast | None
    chase: Chase | None
    his_dice: Roll | None
    rolls: dict[Seat, int]
    hit: bool
    areas: tuple[Area, ...]
    parties: tuple[Party, ...]  # P is last
    holder: Who
    waiting_for: tuple[Seat, ...]
    choices: tuple[Choice, ...]
    own_card: int | None
    onward: Action | None
    undo: Action | None


def describe(sight: Sight) -> Data:
    world, news, throw = sight.world, sight.news, sight.news.throw
    playing = sight.viewer in world.players
    you = sight.you if playing else None  # the TV names everyone
    his_dice, going = throw.his if throw else None, playing and sight.winners is None
    is_a_shot = news.moment is Moment.SHOT
    return Data(
        river=world.options.river,
        hard=world.options.hard,
        guided=world.guided,
        steps=sight.steps,
        round=world.round,
        rounds=ROUNDS if world.options.river else 0,
        moment=news.moment,
        text=addressed(news.text, you),
        to_move=news.to_move and addressed(news.to_move, you) if not world.options.river else None,
        cast=news.cast,
        things=news.things,
        beast=news.beast,
        chase=news.chase,
        his_dice=his_dice,
        rolls=dict(throw.rolls) if throw else {},
        hit=bool(is_a_shot and his_dice and agent.hits(his_dice, hard=world.options.hard)),
        areas=tuple(area(sight, number) for number in world.options.area_numbers),
        parties=(*(player_party(world, seat) for seat in world.players), p_party(world)),
        holder=world.holder,
        waiting_for=sight.waiting_for,
        choices=tuple(choice(sight, action) for action in sight.choices if playing),
        own_card=sight.own_card,
        onward=ONWARD if going and sight.can_go_on else None,
        undo=UNDO if going and sight.can_undo else None,
    )


def area(sight: Sight, number: int) -> Area:
    world = sight.world
    things, choosing = world.areas.get(number, ()), sight.news.moment is Moment.KAYAK
    advised = choosing and world.options.river and sight.viewer in world.players
    return Area(
        number=number,
        things=things,
        in_words=in_words([thing.kind for thing in things]) if things else None,
        marked=number in sight.news.areas,
        p_may_start=choosing and number in world.agent.deck,
        points=points_for(world, sight.viewer, things) if advised else 0,
        meeting_percent=meeting_percent(world, sight.viewer, number) if advised else None,
    )


def points_for(world: World, seat: Seat, things: tuple[Thing, ...]) -> int:
    """Counts what these are sure to score: keystones that fit, and a gem for spare stamina."""
    player, stamina = world.players[seat], things.count(Thing.STAMINA)
    stones = player.keystones + tuple(thing for thing in things if thing in KEYSTONES)
    fitting = player._replace(keystones=stones).matched - player.matched
    health = agent.gain(player.health, stamina, soft=world.options.soft_damage)
    return KEYSTONE_POINTS * fitting + (health.stamina < player.health.stamina + stamina)


def meeting_percent(world: World, seat: Seat, number: int) -> int | None:
    """Tries each card left in P's deck. If he chases the other player, it hangs on their secret."""
    if world.holder not in (seat, P):
        return None

    def ends_in(card: int) -> int:
        run = agent.chase(card, world.agent.stamina, world.holder, {seat: number})
        return run.reached if run else card

    ends = [ends_in(card) for card in world.agent.deck]
    return round(100 * ends.count(number) / len(ends))


def choice(sight: Sight, action: Action) -> Choice:
    points, needs = 0, None
    if action.name == "pick":
        points = points_for(sight.world, sight.viewer, (Thing(str(action.value)),))
    if action == REROLL and sight.news.throw:
        best = max(counting_rolls(sight.news.throw).values())
        needs = best + 1 if best < 6 else None
    return Choice(action, action.name, action.value, points, needs)


def player_party(world: World, seat: Seat) -> Party:
    player, river = world.players[seat], world.options.river
    health = player.health
    return Party(
        who=seat,
        place=None if health.out else world.places.get(seat),
        score=score(world, seat),
        leads=seat in leaders(world),
        stamina=health.stamina if river else None,
        relics=filled_relics(player) if river else ((),) * player.relics,
        spare=tuple(stone for stone in KEYSTONES for _ in range(-player.room_for(stone))),
        gems=player.gems,
        cap=agent.cap(health.damage, soft=world.options.soft_damage) if health.damage else None,
        lives=agent.DEADLY_DAMAGE - health.damage,
        fake_maps=player.fake_maps,
        powers=player.powers,
        cards_out=player.played,
    )


def filled_relics(player: Player) -> tuple[tuple[Slot, ...], ...]:
    """Puts each keystone in the earliest slot of its shape."""
    slots = [
        Slot(shape, player.slots[:at].count(shape) < player.keystones.count(shape))
        for at, shape in enumerate(player.slots)
    ]
    return in_relics(slots)


def in_relics(slots: list[Slot]) -> tuple[tuple[Slot, ...], ...]:
    return tuple(tuple(slots[at : at + SLOTS_EACH]) for at in range(0, len(slots), SLOTS_EACH))


def p_party(world: World) -> Party:
    him, river = world.agent, world.options.river
    slots = [Slot(Kind.KEYSTONE, at < him.matched) for at in range(him.relics * SLOTS_EACH)]
    return Party(
        who=P,
        place=world.his_place,
        score=score(world, P),
        leads=P in leaders(world),
        stamina=him.stamina,
        relics=in_relics(slots) if river else ((),) * him.relics,
        spare=(Kind.KEYSTONE,) * him.keystones if river else (),
        gems=him.gems,
    )


def score(world: World, who: Who) -> Score | None:
    if not world.options.river:
        return None
    owner = world.agent if who == P else world.players[who]
    relics, keystones = RELIC_POINTS * owner.relics, KEYSTONE_POINTS * owner.matched
    return Score(world.score(who), relics, keystones, owner.gems)


def leaders(world: World) -> tuple[Who, ...]:
    """Returns who would win if the game ended now, once anyone has scored."""
    everyone: tuple[Who, ...] = (*world.still_in, P)
    best = max(map(world.score, everyone))
    if not world.options.river or not best:
        return ()
    ahead = tuple(who for who in everyone if world.score(who) == best)
    return (P,) if P in ahead else ahead


def placings(state: State) -> list[Placing]:
    """A player who is out comes last. The companion knows who won, but no scores."""
    world = state.screen.world
    everyone: tuple[Who, ...] = (*world.players, P)

    def is_out(who: Who) -> bool:
        return who != P and who not in world.still_in

    def figure(who: Who) -> int:
        owner = world.agent if who == P else world.players[who]
        return world.score(who) if world.options.river else owner.relics

    def worded(who: Who) -> Message:
        if is_out(who):
            return say("Out after three hits")
        if world.options.river:
            return say("Points: {points}", points=figure(who))
        return say("Relics: {count}", count=figure(who))

    def rank(who: Who) -> int:
        if is_out(who):
            return -1
        return world.score(who) if world.options.river else 0

    ranks, figures = ({who: each(who) for who in everyone} for each in (rank, figure))
    return placed(ranks, state.winners or (), worded, figures)
