"""Plays P beside a real copy of the board game, asking only what it needs in order to play him."""

from collections.abc import Iterable, Sequence

from buzzbox_engines.agent_p import agent, art, encounters
from buzzbox_engines.agent_p.agent import Kind, P, Roll, Who
from buzzbox_engines.agent_p.encounters import NO, ask_one
from buzzbox_engines.agent_p.options import Options
from buzzbox_engines.agent_p.runner import Runner
from buzzbox_engines.agent_p.state import Moment, News, Player, Throw, World
from buzzbox_engines.agent_p.things import Beast
from buzzbox_engines.events import Action, Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.words import Message, say

END = Action("end")
NOTHING = Action("left", "nothing")
MOST_OF_A_KIND = 9
HANDED_OVER = {Kind.MAP: say("Give him the map"), Kind.KEYSTONE: say("Give him every keystone")}
COUNTED = {Kind.GADGET: say("How many gadgets?"), Kind.STAMINA: say("How much stamina?")}


def opening(options: Options, seats: Sequence[Seat], seed: int) -> World:
    return World(options, seed, dict.fromkeys(seats, Player()), seats[0])


def play_round(runner: Runner) -> None:
    if runner.world.round == 0:
        set_up(runner)
    encounters.begin_round(runner)
    places: dict[Seat, int] = {}
    for seat in runner.world.still_in:
        places[seat] = ask_where(runner, seat, may_end=runner.world.round > 1 and not places)
    p_moves(runner, encounters.play_cards(runner, places))
    fake_maps(runner)
    end_round(runner)


def ask(runner: Runner, news: News, actions: Iterable[Action]) -> Action:
    """Asks a question. A relic may heal at any of them, since the published game decides when."""
    actions = tuple(actions)
    while True:
        seats = runner.world.still_in
        healers = [way for seat in seats for way in encounters.healing_actions(runner.world, seat)]
        action = ask_one(runner, seats[0], news, *actions, *healers)
        if action in actions:
            return action
        encounters.heal(runner, Seat(int(action.value)), Beast(action.name))


def ask_which_seat(runner: Runner, question: Message, seats: Sequence[Seat]) -> Seat:
    if len(seats) == 1:
        return seats[0]
    return Seat(int(ask(runner, News(question), (Action("seat", seat) for seat in seats)).value))


def count(runner: Runner, kind: Kind, about: News, least: int) -> tuple[Kind, ...]:
    counts = (Action(kind, number) for number in range(least, MOST_OF_A_KIND + 1))
    return (kind,) * int(ask(runner, about._replace(to_move=COUNTED[kind]), counts).value)


def set_up(runner: Runner) -> None:
    runner.show(News(say("Set your game up as usual"), say("Find P a pawn"), moment=Moment.OPENING))
    text = say("The box keeps P's cards and stamina")
    runner.show(News(text, say("Stamina that he takes goes to the supply"), moment=Moment.OPENING))
    runner.change(
        holder=ask_which_seat(runner, say("Who starts with the map?"), runner.world.still_in)
    )
    runner.add_fact("map", holder=runner.world.holder)


def ask_where(runner: Runner, seat: Seat, *, may_end: bool) -> int:
    areas = [Action("went", area) for area in runner.world.options.area_numbers]
    whom, number = seat_name(seat), runner.world.round
    question = say("Round\u00a0{number}: where did {whom} paddle?", number=number, whom=whom)
    news = News(question, moment=Moment.KAYAK, cast=(seat,))
    action = ask(runner, news, [*areas, END] if may_end else areas)
    if action == END:
        finish(runner)
    return int(action.value)


def p_moves(runner: Runner, card: int) -> None:
    run = encounters.give_chase(runner, card)
    area = run.reached if run else card
    if run and area != card:
        whom, steps = seat_name(runner.world.holder), run.stamina - run.left
        text = say(
            "P played {card}, and spent {steps}\u00a0stamina chasing {whom}",
            card=card,
            steps=steps,
            whom=whom,
        )
    else:
        text = say("P played card\u00a0{card}", card=card)
    news = News(text, say("Put P in area\u00a0{area}", area=area), (area,), sound=art.SPLASH)
    runner.show(news._replace(moment=Moment.CHASE if run else Moment.CARD, chase=run))
    looted = agent.looted(run, runner.world.places.values()) if run else ()
    if looted:
        p_clears(runner, looted, Moment.LOOT)
    for each in runner.world.options.area_numbers:
        players = runner.world.players_at(each)
        if each == area and players:
            scramble(runner, area, players)
        elif each == area and area not in looted:
            p_clears(runner, (area,), Moment.ALONE)
        elif runner.world.holder in players:
            question = say("Settle area\u00a0{area}. Who got the map?", area=each)
            encounters.pass_map(runner, ask_which_seat(runner, question, players))


def p_clears(runner: Runner, areas: tuple[int, ...], moment: Moment) -> None:
    """Asks what P takes. He keeps his keystones on the table, so they need no counting."""
    if len(areas) == 1:
        about = say("P takes all in area\u00a0{area}", area=areas[0])
    else:
        about = say(
            "P takes all that lies in areas\u00a0{one} and {other}",
            one=min(areas),
            other=max(areas),
        )
    news = News(about, areas=areas, moment=moment, cast=(P,))
    things = count(runner, Kind.GADGET, news, 0) + count(runner, Kind.STAMINA, news, 0)
    encounters.p_takes(runner, things, None)


def scramble(runner: Runner, area: int, players: tuple[Seat, ...]) -> None:
    his, rolls = final_rolls(runner, area, players)
    order = agent.ranking(his, rolls, sorted(players, key=lambda seat: -rolls[seat]))
    runner.add_fact("scramble", area=area, **his._asdict(), rolls=rolls, order=order)
    kinds = [kind for kind in Kind if kind is not Kind.MAP or runner.world.map_place == area]
    before_him = [seat for seat in players if order.index(seat) < order.index(P)]
    while kinds:
        took = his_pick(runner, area, kinds, before_him)
        if Kind.MAP in kinds and Kind.MAP not in took:
            encounters.pass_map(
                runner, ask_which_seat(runner, say("Who took the map?"), before_him)
            )
        if not took:
            return
        runner.add_fact("pick", offered=took, took=took)
        to_move = HANDED_OVER.get(took[0])
        text = say("P's pick in area\u00a0{area}", area=area)
        news = News(text, to_move, (area,), moment=Moment.PICKED, cast=(P,), things=took)
        encounters.p_takes(runner, took, news if to_move else None)
        kinds = kinds[kinds.index(took[0]) + 1 :]  # he would have taken anything better
        before_him = [seat for seat in players if seat in runner.world.still_in]


def final_rolls(
    runner: Runner, area: int, players: tuple[Seat, ...]
) -> tuple[Roll, dict[Seat, int]]:
    his, rolls = agent.roll(runner.dice), dict[Seat, int]()
    while waiting := [seat for seat in players if seat not in rolls]:
        question = say("What did {whom} roll?", whom=seat_name(waiting[0]))
        news = News(say("Scramble, with rerolls"), question, throw=Throw(his), sound=art.RATTLE)
        news = news._replace(areas=(area,), moment=Moment.ROLL, cast=(waiting[0],))
        monkeys = [
            Action(Beast.MONKEY, s) for s in players if runner.world.can_use(s, Beast.MONKEY)
        ]
        action = ask(runner, news, [*(Action("rolled", pips) for pips in range(1, 7)), *monkeys])
        if action in monkeys:
            encounters.spend(runner, Seat(int(action.value)), Beast.MONKEY)
            his, rolls = agent.after_a_monkey(his, runner.dice), {}
        else:
            rolls[waiting[0]] = int(action.value)
    return his, rolls


def his_pick(
    runner: Runner, area: int, kinds: Sequence[Kind], before_him: Sequence[Seat]
) -> tuple[Kind, ...]:
    """Asks for the best thing that the players left. Their own picks do not matter to P."""
    if Kind.MAP in kinds and not before_him:
        return (Kind.MAP,)
    if len(before_him) == 1:
        text = say("{who} may pick one thing", who=seat_name(before_him[0]))
    else:
        text = say("Pick one thing each") if before_him else say("It is P's pick")
    question = say("Which is the first of these still there?")
    news = News(text, question, (area,), moment=Moment.PICKING)
    action = ask(runner, news, [*(Action("left", kind) for kind in kinds), NOTHING])
    if action == NOTHING:
        return ()
    kind = Kind(str(action.value))
    news = News(say("P takes all of them"), areas=(area,), moment=Moment.PICKED, cast=(P,))
    return count(runner, kind, news, 1) if kind in COUNTED else (kind,)


def fake_maps(runner: Runner) -> None:
    while able := [seat for seat in runner.world.still_in if seat != runner.world.holder]:
        news = News(say("Settle the other areas"), say("Is a fake map played?"))
        action = ask(runner, news, [NO, *(Action("fake", seat) for seat in able)])
        if action == NO:
            return
        encounters.play_fake_map(runner, Seat(int(action.value)))


def end_round(runner: Runner) -> None:
    encounters.end_round(runner)
    world, holder = runner.world, runner.world.holder
    if holder == P:
        text = say("P has the map: give him a relic, face up")
    else:
        text = say("{who} kept the map: end the round as usual", who=seat_name(holder))
    to_move = say("Put P's keystones on his relics") if world.agent.relics else None
    runner.show(News(text, to_move, moment=Moment.RELIC, cast=(holder,)))
    if holder != P and agent.takes_a_card_back(
        len(world.players), world.players[holder].rounds_held
    ):
        to_move = say("Take back one kayak card, but not the {card}", card=world.places[holder])
        runner.show(
            News(
                say("{count}\u00a0rounds with the map", count=world.players[holder].rounds_held),
                to_move,
            )
        )


def finish(runner: Runner) -> None:
    everyone: tuple[Who, ...] = (*runner.world.still_in, P)
    news = News(say("Score as usual. P's keystones all match"), say("Who won?"))
    action = ask_one(runner, runner.world.still_in[0], news, *(Action("seat", w) for w in everyone))
    winner = next(who for who in everyone if who == action.value)
    text, icon = say("{who} won!", who=seat_name(winner)), art.AGENT if winner == P else None
    runner.show(News(say("Is that right?"), text))  # the last chance to undo
    runner.end(News(text, icon=icon), (winner,), {})
