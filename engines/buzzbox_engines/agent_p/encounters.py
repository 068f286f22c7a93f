"""Applies P's rules to the world and shows each result. Both modes use these."""

from collections.abc import Mapping, Sequence

from buzzbox_engines.agent_p import agent, art
from buzzbox_engines.agent_p.agent import Kind, P, Who
from buzzbox_engines.agent_p.runner import Runner
from buzzbox_engines.agent_p.state import SLOTS_EACH, Moment, News, Throw, World
from buzzbox_engines.agent_p.things import Beast
from buzzbox_engines.emblems import BAD, GOOD
from buzzbox_engines.events import Action, Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.words import Message, say

NO = Action("no")


def ask_one(runner: Runner, seat: Seat, news: News, *actions: Action) -> Action:
    """Asks one seat a question. Beside a real copy, anyone may answer for the others."""
    seats = (seat,) if runner.world.options.river else runner.world.players
    return runner.ask(news, dict.fromkeys(seats, actions)).action


def begin_round(runner: Runner) -> None:
    world = runner.world
    him = agent.shuffle_if_due(
        world.agent, world.round + 1, len(world.options.area_numbers), runner.dice
    )
    runner.change(round=world.round + 1, agent=him, places={}, his_place=None)


def play_cards(runner: Runner, places: Mapping[Seat, int]) -> int:
    him, card = agent.play_card(runner.world.agent)
    runner.change(agent=him, places=dict(sorted(places.items())), his_place=card)
    runner.add_fact("kayak", round=runner.world.round, p=card, players=runner.world.places)
    return card


def give_chase(runner: Runner, card: int) -> agent.Chase | None:
    world = runner.world
    if run := agent.chase(card, world.agent.stamina, world.holder, world.places):
        runner.change(agent=world.agent._replace(stamina=run.left), his_place=run.reached)
        runner.add_fact("chase", **run._asdict())
    return run


def pass_map(runner: Runner, who: Who) -> None:
    if who != runner.world.holder:
        runner.change(holder=who)
        runner.add_fact("map", holder=who)


def p_takes(runner: Runner, things: Sequence[Kind], news: News | None) -> None:
    before = runner.world.agent
    after = agent.after_taking(before, things)
    if Kind.MAP in things:
        pass_map(runner, P)
    runner.change(agent=after._replace(gadgets=0))
    if news:
        runner.show(news)
    for shot in range(after.gadgets):
        fire(runner, bought=shot >= things.count(Kind.GADGET))


def fire(runner: Runner, *, bought: bool) -> None:
    world = runner.world
    targets = agent.targets(world.holder, world.still_in)
    # Translators: the two players, as {whom} in the news.
    whom = seat_name(targets[0]) if len(targets) == 1 else say("you both")
    if bought:
        text = say("5\u00a0stamina! P pays 3 for a gem and a shot at {whom}", whom=whom)
        to_move = say("Give P a blue gem")
    else:
        text, to_move = say("His gadget is a machine gun, aimed at {whom}", whom=whom), None
    if to_move or world.options.river:
        moment = Moment.TRADE if bought else Moment.AIM
        runner.show(News(text, to_move, icon=art.GUN, sound=art.CLICK, moment=moment, cast=targets))
    shot = agent.roll(runner.dice)
    hit = agent.hits(shot, hard=world.options.hard)
    runner.add_fact("gun", targets=targets, **shot._asdict(), hit=hit)
    text = say("P hit {whom}!", whom=whom) if hit else say("P shot at {whom} and missed", whom=whom)
    to_move = None if bought else say("Discard that gadget")
    throw = Throw(shot, gun=True)
    runner.show(News(text, to_move, throw=throw, sound=art.BURST, moment=Moment.SHOT, cast=targets))
    for seat in targets if hit else ():
        if not dodges(runner, seat):
            wound(runner, seat)
    if not runner.world.still_in:
        runner.end(News(say("P wins!"), icon=art.AGENT), (P,), scores(runner.world))


def dodges(runner: Runner, seat: Seat) -> bool:
    if not runner.world.can_use(seat, Beast.BIRD):
        return False
    text = say("Use a Bird to save {whom}?", whom=seat_name(seat))
    question = News(text, moment=Moment.DODGING, cast=(seat,), beast=Beast.BIRD)
    answers = [Action(Beast.BIRD, seat), NO]
    if not runner.world.options.river:
        answers.reverse()  # the companion cannot know that they have one
    if ask_one(runner, seat, question, *answers) == NO:
        return False
    spend(runner, seat, Beast.BIRD)
    text = say("The Bird saved {whom}", whom=seat_name(seat))
    news = News(text, icon=art.BEASTS[Beast.BIRD], sound=GOOD)
    runner.show(news._replace(moment=Moment.DODGED, cast=(seat,), beast=Beast.BIRD))
    return True


def wound(runner: Runner, seat: Seat) -> None:
    world, who = runner.world, seat_name(seat)
    health = agent.hurt(world.players[seat].health, soft=world.options.soft_damage)
    pass_map(runner, P)
    most = set_health(runner, seat, health)
    if health.out:
        text = say("Three hits put {whom} out of the game", whom=who)
        to_move = None if world.holder == P else say("Give P the map")
    elif world.holder == P:
        text, to_move = (
            say("{who} can now hold {most}\u00a0stamina", who=who, most=most),
            cube_message(health),
        )
    else:
        text = say("{who} lost the map, and can hold {most}\u00a0stamina", who=who, most=most)
        # Translators: cube is a whole sentence, such as "Damage cube on 3".
        to_move = say("Give P the map. {cube}", cube=cube_message(health))
    news = News(text, to_move, icon=art.BROKEN_HEART, sound=BAD, struck=(seat,))
    runner.show(news._replace(moment=Moment.WOUND, cast=(seat,)))


def heal(runner: Runner, seat: Seat, beast: Beast) -> None:
    player, snake = runner.world.players[seat], beast is Beast.SNAKE
    health = agent.healed(player.health, snake=snake)
    spend(runner, seat, beast)
    runner.change_player(seat, gems=max(player.gems - (not snake), 0))
    set_health(runner, seat, health)
    if health.uncapped:
        text = say("{who} healed: no stamina cap this round", who=seat_name(seat))
    else:
        text = say("{who} healed one hit", who=seat_name(seat))
    # Translators: cube is a whole sentence, such as "Remove the cube".
    to_move = say("{cube}. Take 1\u00a0stamina", cube=cube_message(health))
    # Translators: rest is more sentences.
    to_move = to_move if snake else say("Pay a gem. {rest}", rest=to_move)
    news = News(text, to_move, icon=art.BEASTS[beast], sound=GOOD)
    runner.show(news._replace(moment=Moment.HEAL, cast=(seat,), beast=beast))


def healing_actions(world: World, seat: Seat) -> tuple[Action, ...]:
    healers = (Beast.SNAKE, Beast.CHAMELEON)
    return tuple(Action(beast, seat) for beast in healers if world.can_use(seat, beast))


def cube_message(health: agent.Health) -> Message:
    if not health.damage:
        return say("Remove the cube")
    return say("Damage cube on {space}", space=agent.CUBE_SPACES[health.damage - 1])


def set_health(runner: Runner, seat: Seat, health: agent.Health) -> int:
    most = agent.cap(health.damage, soft=runner.world.options.soft_damage)
    runner.change_player(seat, health=health)
    runner.add_fact("damage", seat=seat, level=health.damage, cap=most)
    return most


def spend(runner: Runner, seat: Seat, beast: Beast) -> None:
    powers = list(runner.world.players[seat].powers)
    if beast in powers:
        powers.remove(beast)
    runner.change_player(seat, powers=tuple(powers))
    runner.add_fact("power", seat=seat, beast=beast)


def play_fake_map(runner: Runner, seat: Seat) -> None:
    holder, who = runner.world.holder, seat_name(seat)
    rolled = agent.d6(runner.dice) if holder == P else None
    works = rolled is None or agent.falls_for_a_fake_map(rolled)
    runner.add_fact("fake_map", seat=seat, holder=holder, d6=rolled, works=works)
    if works:
        pass_map(runner, seat)
    if rolled is None:
        text = say("{who} fooled {whom} with a fake map", who=who, whom=seat_name(holder))
    else:
        # Translators: the die shows an even number.
        # Translators: the die shows an odd number.
        text = say("Even! {who} fooled P", who=who) if works else say("Odd. P is not fooled")
    to_move = say("Take the map. Discard the fake") if works else say("Discard the fake map")
    throw = None if rolled is None else Throw(None, {seat: rolled})
    news = News(text, to_move, throw=throw, icon=art.BIG_MAP, sound=GOOD if works else BAD)
    runner.show(news._replace(moment=Moment.FAKED, cast=(seat, holder)))


def end_round(runner: Runner) -> None:
    """Ends the round. The map's holder gains a relic, whoever that is."""
    world = runner.world
    him = agent.end_of_round(world.agent, has_map=world.holder == P, slots_each=SLOTS_EACH)
    runner.change(agent=him)
    for seat, player in world.players.items():
        held = seat == world.holder
        runner.change_player(
            seat,
            health=agent.after_the_round(player.health, soft=world.options.soft_damage),
            relics=player.relics + held,
            rounds_held=player.rounds_held + 1 if held else 0,
        )
    runner.add_fact("relic", round=world.round, holder=world.holder)


def scores(world: World) -> dict[Who, int]:
    """Returns the scores on the river. The box cannot score the published game."""
    everyone: tuple[Who, ...] = (*world.players, P)
    return {who: world.score(who) for who in everyone if world.options.river}
