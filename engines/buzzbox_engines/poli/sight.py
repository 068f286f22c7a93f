"""Tells a viewer their own hand, all that lies face up, and a raid once it has begun."""

from collections.abc import Mapping
from typing import NamedTuple

from buzzbox_engines.events import Seat
from buzzbox_engines.poli.cards import Card, Cards
from buzzbox_engines.poli.options import Options
from buzzbox_engines.poli.state import LastCall, Lesson, Move, News, Stage, State
from buzzbox_engines.race import Verdict
from buzzbox_engines.words import Message


class RaidSight(NamedTuple):
    """Holds what one viewer may know of a raid."""

    number: int
    user: Seat
    card: Card
    loud: bool
    stage: Stage
    awaited: bool  # this viewer has yet to answer it
    shown: bool  # on this viewer's screen, or to everyone
    verdict: Verdict | None
    victim: Seat | None
    victims_cards: int
    void_reason: Message | None
    wasted: bool  # this viewer laid a card while it was on


class Sight(NamedTuple):
    """Holds all that one viewer may know. Screens and bots get this, never the state."""

    viewer: Seat
    options: Options
    hand: Cards
    offer: Card | None
    peek: tuple[Seat, Cards] | None
    locked: bool
    fumbled: Card | None  # the raid that they answered wrongly, if that is why they are locked
    beaten: bool  # to the sandbox card that they last tried for
    sandbox: Cards
    deck: int
    hand_sizes: Mapping[Seat, int]
    shipments: Mapping[Seat, tuple[Cards, ...]]
    turn: Seat
    turns: int
    turn_is_done: bool
    raid: RaidSight | None
    news: News | None
    moves: tuple[Move, ...]
    last_calls: Mapping[Seat, LastCall]
    winners: tuple[Seat, ...] | None
    lesson: Lesson | None


def look(state: State, viewer: Seat) -> Sight:
    news = state.news
    if news and news.detail:
        words = news.detail if viewer in news.insiders else news.words
        news = News(news.number, news.turn, news.kind, words)
    return Sight(
        viewer=viewer,
        options=state.options,
        hand=state.hands.get(viewer, ()),
        offer=state.offers.get(viewer),
        peek=state.peeks.get(viewer),
        locked=viewer in state.locked_until_us,
        fumbled=state.fumbled.get(viewer) if viewer in state.locked_until_us else None,
        beaten=viewer in state.beaten,
        sandbox=state.sandbox,
        deck=len(state.deck),
        hand_sizes=hand_sizes(state),
        shipments=state.shipments,
        turn=state.turn,
        turns=state.turns,
        turn_is_done=state.turn_is_done,
        raid=raid_sight(state, viewer),
        news=news,
        moves=tuple(move_sight(move, viewer) for move in state.moves),
        last_calls=state.last_calls,
        winners=state.winners,
        lesson=state.lesson,
    )


def hand_sizes(state: State) -> dict[Seat, int]:
    """Counts a laid card as held until its raid is judged, or the count would give it away."""
    raid = state.raid
    laid = (raid.user, *raid.wasted) if raid and not raid.victim else ()
    return {seat: len(hand) + laid.count(seat) for seat, hand in state.hands.items()}


def move_sight(move: Move, viewer: Seat) -> Move:
    if move.kind == "rob_hand" and viewer not in (move.seat, move.other):
        return move._replace(cards=(None,) * len(move.cards))
    return move


def raid_sight(state: State, viewer: Seat) -> RaidSight | None:
    raid = state.raid
    if raid is None or (raid.stage is Stage.LAID and viewer != raid.user):
        return None
    if raid.stage is Stage.RACING and not raid.loud and viewer not in state.hands:
        return None  # the table must not give a silent card away
    return RaidSight(
        number=raid.number,
        user=raid.user,
        card=raid.card,
        loud=raid.loud,
        stage=raid.stage,
        awaited=raid.stage is Stage.RACING and raid.race.waits_for(viewer),
        shown=viewer in raid.shown_us,
        verdict=raid.verdict if raid.victim else None,
        victim=raid.victim,
        victims_cards=len(state.hands[raid.victim]) if raid.victim else 0,
        void_reason=raid.void_reason,
        wasted=viewer in raid.wasted,
    )
