"""For each game, a way to change everything that a viewer may not know, and nothing else."""

from dataclasses import replace

from buzzbox_engines.agent_p.state import Progress
from buzzbox_engines.counting import Grade
from buzzbox_engines.events import Key, seat_after
from buzzbox_engines.fiesen7.cards import Card
from buzzbox_engines.kiri_ai.duel import Card as DuelCard
from buzzbox_engines.kiri_ai.duel import Play
from buzzbox_engines.poli.cards import Card as PoliCard
from buzzbox_engines.words import plain


def slowest(state, viewer):
    state = replace(state, seed=state.seed + 1, cue_at_us=state.cue_at_us + 1, until_us=0)
    if state.key and state.phase.name not in ("GO", "VERDICT", "TIMES"):
        return replace(state, key=Key.A if state.key != Key.A else Key.B)
    return state


def quiz(state, viewer):
    if state.phase.name == "ARMED" and state.race.stamps_us and not state.passing_on:
        # Who is ahead, before the tie band has passed.
        first_us, stamps_us = state.first_us - 1, dict(reversed(state.race.stamps_us.items()))
        state = replace(state, first_us=first_us, race=replace(state.race, stamps_us=stamps_us))
    return replace(state, seed=state.seed + 1)


def fiesen7(state, viewer):
    stacks = {seat: (Card.GUN,) * len(stack) for seat, stack in state.stacks.items()}
    state = replace(state, seed=state.seed + 1, stacks=stacks)
    if state.options.hints or state.phase.name in ("LEAD", "CONFIRM", "RECAP"):
        return state
    pile = tuple(played._replace(position=played.position + 5) for played in state.pile)
    return replace(state, pile=pile, due=seat_after(state.seats, state.due))


def poli(state, viewer):
    """Other seats' cards, and what they have made of them. How many they hold is no secret."""
    hands = {
        seat: hand if seat == viewer else (PoliCard.BOSS,) * len(hand)
        for seat, hand in state.hands.items()
    }
    own = {
        name: {seat: value for seat, value in getattr(state, name).items() if seat == viewer}
        for name in ("offers", "peeks", "locked_until_us")
    }
    state = replace(state, hands=hands, deck=state.deck[::-1], discards=(), **own)
    if (raid := state.raid) and viewer != raid.user:
        silent = raid.stage.name == "RACING" and not raid.loud and viewer not in state.seats
        if silent or raid.stage.name == "LAID":
            for seat in raid.user, *raid.wasted:
                state = replace(state.with_hand(seat, gains=(PoliCard.BOSS,)), raid=None)
    moves = tuple(
        move._replace(cards=(PoliCard.BOSS,) * len(move.cards))
        if move.kind == "rob_hand" and viewer not in (move.seat, move.other)
        else move
        for move in state.moves
    )
    state = replace(state, moves=moves)
    if state.news and state.news.detail and viewer not in state.news.insiders:
        state = replace(state, news=state.news._replace(detail=plain("other cards")))
    return replace(state, seed=state.seed + 1)


def kiri_ai(state, viewer):
    def disguised(seat, samurai):
        if seat == viewer:
            return samurai._replace(deck=samurai.deck[::-1])
        announced = (DuelCard.LIGHTNING, DuelCard.DODGE)
        chosen = tuple(p if p.card in announced else Play(DuelCard.LOW) for p in samurai.chosen)
        start = samurai.start and ("earth", 3)
        hand = (DuelCard.HIGH, DuelCard.BALANCED, DuelCard.KESA, DuelCard.COUNTER)
        return samurai._replace(hand=hand, deck=(), chosen=chosen, start=start, cursor=0)

    samurai = tuple(map(disguised, state.seats, state.samurai))
    return replace(state, samurai=samurai, seed=state.seed + 1)


def agent_p(state, viewer):
    """The decks' order, all that is still to be shown, and the other player's kayak card."""
    world = state.screen.world
    him = world.agent._replace(deck=world.agent.deck[::-1])
    world = world._replace(seed=world.seed + 1, agent=him, relic_deck=world.relic_deck[::-1])
    screens = (state.screen._replace(world=world, facts=()),)
    own = tuple(answer for answer in state.progress.answers if answer.seat == viewer)
    return replace(state, progress=Progress(opening=None, answers=own, screens=screens))


def drill(state, viewer):
    """What each pupil finds hard, how the others are doing, and in `spot`, a slip that the box
    has yet to make and whether those who have pressed were right.
    """
    desks = {seat: desk._replace(record={}) for seat, desk in state.desks.items()}
    for seat in desks.keys() - {viewer}:
        right = desks[seat].right if state.options.ranking else 0
        desks[seat] = desks[seat]._replace(missed=(), right=right)
    turns, stars = {}, state.stars
    for owner, turn in state.turns.items():
        grades = dict(turn.grades)
        for seat in grades.keys() - {viewer} if turn.unanswered else ():
            stars, grades[seat] = stars - grades[seat].right, Grade.WRONG
        slip = turn.slip + (turn.beat < len(turn.question.shown))
        turns[owner] = turn._replace(slip=slip, grades=tuple(grades.items()))
    return replace(state, seed=state.seed + 1, desks=desks, turns=turns, stars=stars)


WITH_OTHER_SECRETS = {
    "slowest": slowest,
    "quiz": quiz,
    "fiesen7": fiesen7,
    "poli": poli,
    "kiri-ai": kiri_ai,
    "agent-p": agent_p,
    "drill": drill,
}
