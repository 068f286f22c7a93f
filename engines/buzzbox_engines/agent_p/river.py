"""Plays the river: a small base game of our own for P to play in, not the published one."""

from collections.abc import Sequence
from itertools import cycle

from buzzbox_engines.agent_p import agent, art, encounters
from buzzbox_engines.agent_p.agent import Health, P, Who
from buzzbox_engines.agent_p.encounters import NO, ask_one
from buzzbox_engines.agent_p.options import Options
from buzzbox_engines.agent_p.runner import Runner
from buzzbox_engines.agent_p.state import (
    ROUNDS,
    SLOTS_EACH,
    Moment,
    News,
    Player,
    Relic,
    Throw,
    World,
)
from buzzbox_engines.agent_p.things import KEYSTONES, Beast, Thing
from buzzbox_engines.agent_p.words import BEASTS, in_words
from buzzbox_engines.chance import Dice
from buzzbox_engines.emblems import GOOD
from buzzbox_engines.events import Action, Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.widgets import Icon
from buzzbox_engines.words import Message, plain, say

FIRST_STAMINA = 3
STOCK = (*KEYSTONES, Thing.STAMINA, Thing.STAMINA, Thing.GADGET)
NEW_THINGS, MOST_THINGS = 2, 3
THE_AIM = News(
    say("The map wins one relic a round. Beat P's score in 8\u00a0rounds"),
    icon=art.AGENT,
    moment=Moment.OPENING,
)


def opening(options: Options, seats: Sequence[Seat], seed: int) -> World:
    dice = Dice(seed)
    relics = [
        Relic(beast, tuple(dice.pick(KEYSTONES) for _ in range(SLOTS_EACH)))
        for beast in (*Beast, *Beast)
    ]
    deck, holder = dice.shuffled(relics), dice.pick(seats)
    players = dict.fromkeys(seats, Player(Health(FIRST_STAMINA)))
    areas = dict.fromkeys(options.area_numbers, ())
    return World(options, dice.seed, players, holder, areas=areas, relic_deck=deck)


def play_round(runner: Runner) -> None:
    if runner.world.round == 0:
        runner.add_fact("map", holder=runner.world.holder)
        runner.show(THE_AIM)
    encounters.begin_round(runner)
    stock(runner)
    play_the_cards(runner)
    offer_fake_maps(runner)
    award_the_relic(runner)
    if runner.world.round == ROUNDS:
        finish(runner)
    return_cards(runner)


def play_the_cards(runner: Runner) -> None:
    card = encounters.play_cards(runner, choose_kayaks(runner))
    text = say("P played card\u00a0{card}", card=card)
    runner.show(News(text, areas=(card,), sound=art.SPLASH, moment=Moment.CARD))
    chase(runner, card)
    for area in runner.world.options.area_numbers:
        resolve(runner, area)


def stock(runner: Runner) -> None:
    def topped_up(things: tuple[Thing, ...]) -> tuple[Thing, ...]:
        return (*things, *(runner.dice.pick(STOCK) for _ in range(NEW_THINGS)))[:MOST_THINGS]

    runner.change(areas={area: topped_up(things) for area, things in runner.world.areas.items()})


def choose_kayaks(runner: Runner) -> dict[Seat, int]:
    """Asks for the cards. They stay out of the world, and off screens, until all have chosen."""
    cards: dict[Seat, int] = {}
    text = say("Round\u00a0{round} of {rounds}: where to?", round=runner.world.round, rounds=ROUNDS)
    while waiting := [seat for seat in runner.world.still_in if seat not in cards]:
        choices = {seat: kayak_choices(runner.world, seat) for seat in waiting}
        seat, action = runner.ask(News(text, moment=Moment.KAYAK), choices)
        if action.name == "paddle":
            cards[seat] = int(action.value)
        else:
            encounters.heal(runner, seat, Beast(action.name))
    for seat, card in cards.items():
        runner.change_player(seat, played=(*runner.world.players[seat].played, card))
    return cards


def kayak_choices(world: World, seat: Seat) -> tuple[Action, ...]:
    hand = (area for area in world.areas if area not in world.players[seat].played)
    return (*(Action("paddle", area) for area in hand), *encounters.healing_actions(world, seat))


def chase(runner: Runner, card: int) -> None:
    if not (run := encounters.give_chase(runner, card)):
        return
    steps, whom = run.stamina - run.left, seat_name(runner.world.holder)
    if run.reached == run.target:
        text = say("P spent {steps}\u00a0stamina and caught {whom}", steps=steps, whom=whom)
    elif steps:
        text = say("P spent his {steps}\u00a0stamina, short of {whom}", steps=steps, whom=whom)
    else:
        text = say("P has no stamina to chase {whom}", whom=whom)
    way = range(min(card, run.reached), max(card, run.reached) + 1)
    sound = art.OARS if steps else None
    runner.show(News(text, areas=tuple(way), sound=sound, moment=Moment.CHASE, chase=run))
    p_clears(runner, agent.looted(run, runner.world.places.values()), Moment.LOOT)


def offer_fake_maps(runner: Runner) -> None:
    declined: list[Seat] = []
    while able := [
        seat
        for seat in runner.world.still_in
        if runner.world.players[seat].fake_maps and seat not in (runner.world.holder, *declined)
    ]:
        seat = able[0]
        if runner.world.holder == P:
            text = say("Try a fake map on P? An even roll fools him")
        else:
            text = say("Swap a fake map for the real one?")
        question = News(text, moment=Moment.FAKING, cast=(seat, runner.world.holder))
        if ask_one(runner, seat, question, Action("fake", seat), NO) == NO:
            declined.append(seat)
        else:
            runner.change_player(seat, fake_maps=runner.world.players[seat].fake_maps - 1)
            encounters.play_fake_map(runner, seat)
            declined.clear()


def award_the_relic(runner: Runner) -> None:
    holder, (relic, *rest) = runner.world.holder, runner.world.relic_deck
    runner.change(relic_deck=tuple(rest))
    encounters.end_round(runner)
    if holder != P:
        player = runner.world.players[holder]
        powers, slots = (*player.powers, relic.beast), player.slots + relic.slots
        runner.change_player(holder, powers=powers, slots=slots)
    text = say(
        "The map led {whom} to a {beast} relic", whom=seat_name(holder), beast=BEASTS[relic.beast]
    )
    shown = () if holder == P else relic.slots
    news = News(
        text, icon=art.relic_icon(relic.beast, shown), sound=art.CLICK if holder == P else GOOD
    )
    runner.show(news._replace(moment=Moment.RELIC, cast=(holder,), things=shown, beast=relic.beast))


def return_cards(runner: Runner) -> None:
    world = runner.world
    for seat, player in world.players.items():
        played = player.played
        if seat != world.holder or len(played) == len(world.areas):
            played = ()
        if played[1:] and agent.takes_a_card_back(len(world.players), player.rounds_held):
            # Translators: above the played cards, one of which returns to the hand.
            question = News(say("Map kept: take back"), moment=Moment.TAKE_BACK, cast=(seat,))
            cards = (Action("take-back", card) for card in agent.may_come_back(played))
            back = ask_one(runner, seat, question, *cards).value
            runner.add_fact("take_back", seat=seat, card=back)
            played = tuple(card for card in played if card != back)
        runner.change_player(seat, played=played)


def finish(runner: Runner) -> None:
    scores = encounters.scores(runner.world)
    best = max(scores[seat] for seat in runner.world.still_in)
    leaders = tuple(seat for seat in runner.world.still_in if scores[seat] == best)
    if scores[P] >= best:
        text = say("P wins ties!") if scores[P] == best else say("P wins!")
        runner.end(News(text, icon=art.AGENT), (P,), scores)
    # Translators: the two players, as {who} in "{who} won!".
    who = seat_name(leaders[0]) if len(leaders) == 1 else say("You both")
    runner.end(News(say("{who} won!", who=who)), leaders, scores)


# In one area: a lone visitor takes everything, and two or more scramble


RATIONS = 2
REROLL, STAND = Action("reroll"), Action("stand")


def resolve(runner: Runner, area: int) -> None:
    world = runner.world
    players, he_is_here = world.players_at(area), world.his_place == area
    if len(players) + he_is_here > 1:
        scramble(runner, area, players)
    elif players and world.areas[area]:
        take(runner, players[0], area, world.areas[area], Moment.ALONE)
    elif he_is_here:
        p_clears(runner, (area,), Moment.ALONE)


def set_area(runner: Runner, area: int, things: Sequence[Thing]) -> None:
    runner.change(areas={**runner.world.areas, area: tuple(things)})


def remove(runner: Runner, area: int, things: Sequence[Thing]) -> None:
    left = list(runner.world.areas[area])
    for thing in things:
        left.remove(thing)
    set_area(runner, area, left)


def p_clears(runner: Runner, areas: tuple[int, ...], moment: Moment) -> None:
    things = tuple(thing for area in areas for thing in runner.world.areas[area])
    if kinds := [thing.kind for thing in things]:
        for area in areas:
            set_area(runner, area, ())
        text = say("P took {things}", things=in_words(kinds))
        news = News(text, areas=areas, moment=moment, cast=(P,), things=things)
        encounters.p_takes(runner, kinds, news)


def take(runner: Runner, seat: Seat, area: int, things: tuple[Thing, ...], moment: Moment) -> None:
    def found(text: Message, icon: Icon, what: Moment) -> None:
        runner.show(News(text, icon=icon, moment=what, cast=(seat,)))

    remove(runner, area, things)
    runner.add_fact("take", seat=seat, area=area, things=things)
    if Thing.MAP in things:
        encounters.pass_map(runner, seat)
    # Translators: who may be "You". things is a list, such as "the map, 2 gadgets".
    text = say(
        "{who} took {things}", who=seat_name(seat), things=in_words([t.kind for t in things])
    )
    spare = gain_stamina(runner, seat, things.count(Thing.STAMINA))
    keystones = (*runner.world.players[seat].keystones, *(t for t in things if t in KEYSTONES))
    runner.change_player(seat, keystones=keystones)
    runner.show(
        News(text, areas=(area,), sound=art.CLINK, moment=moment, cast=(seat,), things=things)
    )
    for _ in range(things.count(Thing.GADGET)):
        if runner.dice.one_in(2):
            runner.change_player(seat, fake_maps=runner.world.players[seat].fake_maps + 1)
            found(say("The gadget is a fake map"), art.BIG_MAP, Moment.FOUND_FAKE)
        else:
            spare += gain_stamina(runner, seat, RATIONS)
            found(say("The gadget is rations: 2\u00a0stamina"), art.RATIONS, Moment.FOUND_RATIONS)
    if spare:
        runner.change_player(seat, gems=runner.world.players[seat].gems + 1)
        found(say("No room for stamina: a gem instead"), art.BIG_GEM, Moment.FOUND_GEM)


def gain_stamina(runner: Runner, seat: Seat, count: int) -> int:
    """Gives a player stamina, and returns how much of it found no room."""
    before = runner.world.players[seat].health
    after = agent.gain(before, count, soft=runner.world.options.soft_damage)
    runner.change_player(seat, health=after)
    return before.stamina + count - after.stamina


def scramble(runner: Runner, area: int, players: tuple[Seat, ...]) -> None:
    if runner.world.map_place == area:
        set_area(runner, area, (Thing.MAP, *runner.world.areas[area]))
    text = say("Scramble in area\u00a0{area}!", area=area)
    runner.show(News(text, areas=(area,), sound=art.RATTLE, moment=Moment.SCRAMBLE))
    his = agent.roll(runner.dice) if runner.world.his_place == area else None
    throw = offer_rerolls(
        runner, area, Throw(his, {seat: agent.d6(runner.dice) for seat in players})
    )
    # A shuffle, kept among equal rolls, is as fair as a roll-off.
    ranked = sorted(runner.dice.shuffled(players), key=lambda seat: -throw.rolls[seat])
    order: tuple[Who, ...] = tuple(ranked)
    if throw.his:
        order = agent.ranking(throw.his, throw.rolls, ranked)
        runner.add_fact(
            "scramble", area=area, **throw.his._asdict(), rolls=throw.rolls, order=order
        )
    *_, second, best = sorted(counting_rolls(throw).values())
    if best > second:
        text = say("{who} won: first pick", who=seat_name(order[0]))
    elif order[0] == P:
        text = say("P wins ties: first pick")
    else:
        text = say("{who} won the roll-off", who=seat_name(order[0]))
    runner.show(News(text, areas=(area,), throw=throw, moment=Moment.RANKED, cast=order))
    for who in cycle(order):
        if not runner.world.areas[area]:
            return
        if who == P:
            p_picks(runner, area)
        elif who in runner.world.still_in:
            take(runner, who, area, (ask_for_pick(runner, who, area),), Moment.PICKED)


def counting_rolls(throw: Throw) -> dict[Who, int]:
    counting: dict[Who, int] = {P: throw.his.higher} if throw.his else {}
    counting.update(throw.rolls.items())
    return counting


def offer_rerolls(runner: Runner, area: int, throw: Throw) -> Throw:
    """Asks whoever is not clearly ahead, and asks again after anyone's reroll."""
    standing: list[Seat] = []
    prize = tuple(thing.kind for thing in runner.world.areas[area])
    while able := [
        s for s in throw.rolls if s not in standing and reroll_actions(runner.world, s, throw)
    ]:
        seat = able[0]
        news = News(plain(""), throw=throw, sound=art.RATTLE, prize=prize)  # the tiles ask it
        news = news._replace(areas=(area,), moment=Moment.ROLL, cast=(seat,))
        action = ask_one(runner, seat, news, *reroll_actions(runner.world, seat, throw), STAND)
        standing = [*standing, seat] if action == STAND else []
        if action == REROLL:
            gain_stamina(runner, seat, -1)
            throw = throw._replace(rolls={**throw.rolls, seat: agent.d6(runner.dice)})
        elif action != STAND:
            encounters.spend(runner, seat, Beast.MONKEY)
            his = throw.his and agent.after_a_monkey(throw.his, runner.dice)
            throw = Throw(his, {each: agent.d6(runner.dice) for each in throw.rolls})
    return throw


def reroll_actions(world: World, seat: Seat, throw: Throw) -> tuple[Action, ...]:
    """Returns a seat's ways to get ahead, without any reroll that could not change the order."""
    others = {who: rolled for who, rolled in counting_rolls(throw).items() if who != seat}
    if throw.rolls[seat] > max(others.values()):
        return ()
    # A six of P's cannot be beaten, but a player's can be tied and rolled off.
    in_reach = [rolled for who, rolled in others.items() if who != P or rolled < 6]
    may_pay = world.players[seat].health.stamina and throw.rolls[seat] < 6
    paid = [REROLL] if may_pay and throw.rolls[seat] <= max(in_reach, default=0) else []
    monkey = [Action(Beast.MONKEY, seat)] if world.can_use(seat, Beast.MONKEY) else []
    return (*paid, *monkey)


def ask_for_pick(runner: Runner, seat: Seat, area: int) -> Thing:
    things = tuple(dict.fromkeys(runner.world.areas[area]))
    if len(things) == 1:
        return things[0]
    question = News(say("Pick one thing"), areas=(area,), moment=Moment.PICKING, cast=(seat,))
    return Thing(str(ask_one(runner, seat, question, *(Action("pick", t) for t in things)).value))


def p_picks(runner: Runner, area: int) -> None:
    things = runner.world.areas[area]
    offered = tuple(thing.kind for thing in things)
    took = agent.pick(offered)
    runner.add_fact("pick", offered=offered, took=took)
    taken = tuple(thing for thing in things if thing.kind in took)
    remove(runner, area, taken)
    text = say("P took {things}", things=in_words(took))
    news = News(text, areas=(area,), moment=Moment.PICKED, cast=(P,), things=taken)
    encounters.p_takes(runner, took, news)
