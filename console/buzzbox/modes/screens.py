"""Draws the screens and menu entries that the modes share: pauses, results, scores and rules."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from buzzbox.core.capabilities import Capabilities
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.modes import scenes
from buzzbox.session.commands import (
    Command,
    Join,
    Quit,
    Rematch,
    ReplaceWithBot,
    Resume,
    SetLanguage,
    Show,
    ShowOnTheBox,
    ShowToPlayers,
)
from buzzbox.session.match import Match, Stage
from buzzbox.session.memory import PLACES, HighScores, Score
from buzzbox.session.mode import Views
from buzzbox.session.players import Standing
from buzzbox.session.session import Session
from buzzbox.session.setup import Setup
from buzzbox_engines.events import HOST, MOST_SEATS, TABLE, Seat
from buzzbox_engines.play import AnyGame
from buzzbox_engines.seats import big_seat, seat_label, seat_name, seat_names, seat_tag
from buzzbox_engines.sounds import LOBBY_MUSIC
from buzzbox_engines.speech import HUSH
from buzzbox_engines.views import Item, Menu, Sound, Speech, View, any_key, asked_first
from buzzbox_engines.widgets import (
    Big,
    Grid,
    Line,
    Shape,
    Text,
    Tile,
    Tiles,
    Widget,
    heading,
    note,
    row,
)
from buzzbox_engines.words import Message, exact_milliseconds, plain, say

Body = tuple[Widget, ...]

MOST_DISCS = 8
SURE_PLACES = 2  # whichever game comes next, it takes at least so many
MOST_SCORES = 6  # on a panel, above a result's menu
PIP = Sound(((880, 60),), name="pip")
TONIGHT = say("Tonight")
RESUME = Item(say("Resume"), Resume())
AGAIN = Item(say("Again"), Rematch())
# Each language is named in itself, so that a stranger can find the way back.
LANGUAGE = Item(
    say("Language"),
    ShowOnTheBox("languages"),
    (heading(say("Language")), *(Text(plain(each.name)) for each in LANGUAGES.values())),
    tuple(
        Item(plain(each.name), SetLanguage(code), closes=True) for code, each in LANGUAGES.items()
    ),
)


def match_views(
    session: Session,
    match: Match,
    ways_on: tuple[Item, ...],
    waits: Callable[[Seat], Message | None] = lambda _: None,
) -> Views:
    """Draws a match at any stage. `ways_on` are the mode's entries for a pause or a result.

    `waits` says when someone who is not in it will play, if the mode knows better than the line.
    """
    capabilities, game = session.capabilities, match.setup.game
    shared, insiders = None, match.setup.people
    if match.stage is Stage.COUNTDOWN:
        body = (heading(game.title), Big(plain(match.countdown)), note(game.pitch))
        view = View(body, sound=PIP.again(match.countdown), speech=HUSH)
        shared = scenes.titled(view, game, countdown=match.countdown)
    elif match.stage is Stage.PAUSED:
        items = (RESUME, *match.pause_items, how_to_play_item(match.setup), *ways_on)
        menu = Menu("pause", items)
        scene = scenes.pause(match, host_has_gone=match.setup.host in capabilities.away)
        shared = View((heading(say("Paused")),), menu=menu, scene=scene, speech=HUSH)
    elif match.stage is Stage.DONE:
        result = _result(match)
        scene = scenes.results(match, result)
        shared = View(_with_the_scores(result, match), scene=scene, music=LOBBY_MUSIC)
        shared = replace(shared, menu=Menu("result", ways_on)) if ways_on else shared
    if match.stage in (Stage.PAUSED, Stage.DONE):  # for those who wait too: the players may be gone
        insiders = session.members
    inside = {TABLE, HOST, *insiders}
    line = [seat for seat in session.players.in_line if seat not in inside]
    told = {seat: waits(seat) for seat in line}
    for ahead, seat in enumerate([seat for seat in line if told[seat] is None]):
        told[seat] = _place_in_line(session, match, seat, ahead)
    views = {
        viewer: shared or match.state.view(viewer)
        if viewer in inside
        else _onlookers_view(match, viewer, told.get(viewer))
        for viewer in capabilities.viewers
    }
    if match.setup.is_a_lesson and match.stage is Stage.DONE:  # tablets keep their pupils' stars
        return views | {seat: match.state.view(seat) for seat in capabilities.guests & inside}
    if (
        shared
        and shared.scene
        and match.stage is Stage.DONE
        and len(match.state.seats) > MOST_SEATS
    ):
        for seat in capabilities.guests & inside:
            views[seat] = replace(shared, scene=scenes.own_results(shared.scene, seat))
    return views


def _result(match: Match) -> Message:
    game, winners = match.setup.game, match.winners
    if game.is_practice:
        return say("Well done, everyone!")
    if len(match.state.seats) == 1 and not game.brings_an_opponent:
        return game.title
    if not winners:
        return say("No winner")
    if {*winners} <= {*match.setup.bots}:  # whose seats may not be on this box at all
        return say("Won by a bot")
    return say("Won by {who}", who=seat_names(winners))


def _with_the_scores(result: Message, match: Match) -> Body:
    if not (scores := match.scores):
        return (heading(result),)
    faces = {who: plain(who) if isinstance(who, str) else seat_label(who) for who in scores}
    tiles = [Tile(faces[who], plain(score)) for who, score in scores.items()]
    room = MOST_SCORES if max(scores.values()) < 1000 else MOST_SCORES // 2
    return (note(result), Tiles(tuple(tiles[:room]), Shape.DISC))


def _onlookers_view(match: Match, seat: Seat, when: Message | None) -> View:
    """A bot's seat shows its lamp and none of its secrets, and a person may claim it."""
    game, taken = match.setup.game, seat in match.setup.bots
    lamp = taken and match.stage in (Stage.RUNNING, Stage.APPLAUSE) and match.state.view(seat).lamp
    if when is None:  # they have not joined
        about = (Text(say("A bot plays here")),) if taken else ()
        return View((heading(game.title), *about), any_key(Join(), say("press to join")), lamp=lamp)
    return scenes.titled(View((heading(game.title), Text(when)), lamp=lamp), game, note=when)


def _place_in_line(session: Session, match: Match, seat: Seat, ahead: int) -> Message:
    setup, seats = match.setup, match.state.seats
    is_open = setup.is_open_to(seat, session.capabilities) and not (
        match.state.over or seat in seats
    )
    if is_open and len(seats) + ahead < setup.game.seats[-1]:
        with_them = replace(setup, people=(*setup.people, seat))
        if not with_them.missing(session.capabilities):
            return say("You are in the next round")
    if ahead < SURE_PLACES:
        return say("You are in the next game")
    if ahead >= MOST_SEATS:  # or a crowd's phones would all be told of every step
        return say("This game is full")
    return say("You are number {place} in line", place=ahead + 1)


def is_next(session: Session, seat: Seat) -> bool:
    return seat in session.players.in_line[:SURE_PLACES]


def somebody_left(match: Match) -> tuple[Item, ...]:
    seats = tuple(
        Item(
            say("{who}: a bot plays", who=seat_name(seat)),
            ReplaceWithBot(seat),
            closes=True,
            then=RESUME.action,
        )
        for seat in match.may_leave
    )
    return (Item(say("Somebody left"), ShowToPlayers("who-left"), items=seats),) if seats else ()


def join_view(seat: Seat) -> View:
    return View(big_seat(seat), any_key(Join(), say("press to join")))


def seating(capabilities: Capabilities, joined: Sequence[Seat]) -> Widget:
    seats = [seat for seat in capabilities.keys if seat not in capabilities.touch]
    if len(seats) > MOST_DISCS:
        return note(say("{joined} of {all} joined", joined=len(joined), all=len(seats)))
    return Tiles(tuple(Tile(seat_label(s), marked=s in joined) for s in seats), Shape.DISC)


def page(
    label: Message, command: Command, about: Message, *more: Widget, items: tuple[Item, ...] = ()
) -> Item:
    """Makes an entry that fills the panel with its label and a sentence about it."""
    return Item(label, command, (heading(label), Text(about), *more), items)


def pages(key: str, bodies: Sequence[tuple[Message, Body]]) -> tuple[Item, ...]:
    """Makes a list of pages that are only there to be read."""
    return tuple(
        Item(label, Show(f"{key}-{number}"), body, closes=True, verb=say("done"))
        for number, (label, body) in enumerate(bodies)
    )


def quit_item(label: Message) -> Item:
    """Makes a pause's entry for giving the game up, which asks first."""
    return Item(label, ShowToPlayers("quit"), items=asked_first(say("Yes, end it"), Quit()))


def how_to_play_item(setup: Setup) -> Item:
    cards = setup.rule_cards
    numbered = [(say("Page {number}", number=at), card.panel) for at, card in enumerate(cards, 1)]
    items = (
        replace(each, speech=Speech((card.words,)))
        for each, card in zip(pages("rules", numbered), cards, strict=True)
    )
    return Item(say("How to play"), scenes.HOW_TO_PLAY, items=tuple(items))


def how_to_pause(setup: Setup, capabilities: Capabilities) -> Message:
    if capabilities.pause_key:
        return say("Press the pause key")
    if capabilities.host_key or setup.host != HOST:
        return say("The host holds their key for 3 s")
    if len(setup.people) == 1:
        return say("Hold your first key for 3 s")
    return say("Two players hold their first keys for 3 s")


def in_words(score: Score) -> Message:
    if score.rank > 0:
        return say("{time} ms", time=exact_milliseconds(score.rank))
    return plain(-score.rank)


def score_boards(game: AnyGame, scores: HighScores, today: str) -> dict[Message, Body]:
    """Draws today's high scores and then the best ever, but no board that is empty."""
    if game.contest is None:
        return {}
    boards = {
        say("{contest} today", contest=game.contest.label): scores.best(game.id, today),
        say("{contest} ever", contest=game.contest.label): scores.best(game.id),
    }
    return {title: _board(title, best) for title, best in boards.items() if best}


def _board(title: Message, scores: Sequence[Score]) -> Body:
    lines = (
        Line((plain(place), plain(score.initials), in_words(score)))
        for place, score in enumerate(scores, 1)
    )
    return (note(title), Grid(tuple(lines)))


def tally_board(everyone: Sequence[Standing], title: Message = TONIGHT) -> Body:
    if not (standings := everyone[: 2 * PLACES]):
        return (heading(title), Text(say("No game has ended since the box came on")))
    most = standings[0][1]
    if len(standings) <= PLACES:
        lines = [
            Line((seat_name(seat), plain(won), plain(played)), marked=0 < won == most)
            for seat, won, played in standings
        ]
        return (Grid((Line((title, say("won"), say("of"))), *lines)),)
    lines = [Line((seat_tag(seat), plain(won)), 0 < won == most) for seat, won, _ in standings]
    half = (len(lines) + 1) // 2
    return (note(say("Wins tonight")), row(Grid((*lines[:half],)), Grid((*lines[half:],))))


def scores_preview(session: Session) -> Body:
    """Draws the lobby's entry. A panel shows only this, so it has to carry the entry's name."""
    if not session.standings:
        return (heading(say("Scores")), Text(say("Tonight's wins, and the high scores")))
    return tally_board(session.standings, say("Scores"))


def scores_item(session: Session, games: Sequence[AnyGame]) -> Item:
    boards = {TONIGHT: tally_board(session.standings)}
    for game in games:
        boards |= score_boards(game, session.memory.high_scores, session.memory.today)
    return Item(say("Scores"), Show("scores"), items=pages("board", [*boards.items()]))
