"""Draws what a night shows between its games: the list, standings, a vote, a call, the podium."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from buzzbox.core.menus import CHOOSE_HOLD_MS
from buzzbox.modes import screens
from buzzbox.modes.night import commands as asks
from buzzbox.modes.night.planning import Entry
from buzzbox.modes.night.state import Night, Side
from buzzbox.modes.screens import Body, page
from buzzbox.session.commands import Quit, Show, ShowToPlayers
from buzzbox.session.match import Match, Stage
from buzzbox.session.session import Session, Views
from buzzbox_engines.awards import Award, Feat
from buzzbox_engines.emblems import CUP, FANFARE
from buzzbox_engines.events import HOST, SECOND, TABLE, Key, Seat
from buzzbox_engines.seats import seat_name, seat_names
from buzzbox_engines.sounds import LOBBY_MUSIC
from buzzbox_engines.teams import team_name
from buzzbox_engines.views import Binding, Gesture, Item, Menu, Speech, View, asked_first
from buzzbox_engines.widgets import Big, Grid, Line, Picture, Size, Text, heading, note, row
from buzzbox_engines.words import Message, milliseconds, plain, say

LINES = 5  # of a list, under its title
AWARDS = {
    Award.QUICKEST_HAND: say("Quickest hand"),
    Award.CLOSEST_CALL: say("Closest call"),
    Award.LONGEST_COUNT: say("Longest count"),
}
PLAY_A_NIGHT = ShowToPlayers("night")
END = Item(
    say("End the night"),
    ShowToPlayers("end"),
    items=asked_first(say("Yes, end it"), asks.EndNight()),
)
EDIT = Binding(Key.A, asks.EditNight(), say("change"), Gesture.HOLD, CHOOSE_HOLD_MS)


class Phase(Enum):
    """Says what a night is doing."""

    LIST = auto()  # before the first game
    CALL = auto()  # it says what comes now, and who plays
    PLAY = auto()
    RESULT = auto()  # of one match
    STANDINGS = auto()
    VOTE = auto()
    PODIUM = auto()


class Interval(NamedTuple):
    """Holds what there is to show while no match is on."""

    phase: Phase
    night: Night
    listed: Sequence[Entry]  # all that suit the players, even if the host has left them out
    ballot: Sequence[Entry]
    votes: Mapping[Seat, str]
    called: Entry | None
    editing: bool
    may_steer: Callable[[Seat], bool]


def lobby_items() -> tuple[Item, ...]:
    lengths = tuple(
        Item(say("{minutes} minutes", minutes=minutes), asks.StartNight(minutes))
        for minutes in asks.LENGTHS
    )
    about = say("Short games, points and a winner")
    return (page(say("Play a night"), PLAY_A_NIGHT, about, items=lengths),)


def ways_on(match: Match) -> tuple[Item, ...]:
    if match.stage is not Stage.PAUSED:
        return ()
    skip = asked_first(say("Yes, skip it"), Quit())
    skipping = Item(say("Skip this game"), ShowToPlayers("skip"), items=skip)
    return (*screens.somebody_left(match), skipping, END)


def sides_of(session: Session, night: Night) -> list[Side]:
    return night.standings({seat: session.players[seat].team for seat in night.points})


def interval_views(session: Session, interval: Interval) -> Views:
    capabilities, joined = session.capabilities, session.players.joined
    shown = replace(_shown(session, interval), music=LOBBY_MUSIC)
    hosts = (Item(say("Go on now"), asks.GoOn()), Item(say("Change the games"), asks.EditNight()))

    def view_of(viewer: Seat) -> View:
        if viewer not in (TABLE, HOST, *joined):
            return screens.join_view(viewer)
        may_steer = viewer == TABLE or interval.may_steer(viewer)
        if interval.editing and not may_steer:
            return View((Text(say("The list is being changed")),))
        if shown.menu:
            return shown
        if viewer == HOST:
            return replace(shown, menu=Menu("night-host", (*hosts, END)))
        keys = capabilities.keys.get(viewer) or capabilities.fewest_keys(joined)
        votes = _ways_to_vote(interval.ballot, keys) if interval.phase is Phase.VOTE else ()
        return replace(shown, bindings=(*votes, EDIT) if may_steer else votes)

    return {viewer: view_of(viewer) for viewer in capabilities.viewers}


def _shown(session: Session, interval: Interval) -> View:
    night = interval.night
    if interval.editing:
        return View((heading(say("Tonight's games")),), menu=_list_menu(interval))
    if interval.phase is Phase.PODIUM:
        return _podium(sides_of(session, night), night.awards(session.band_us))
    if not session.players.joined:
        return View((Text(say("Press a key to join")),))
    if interval.phase is Phase.LIST:
        titles = {e.game.title: None for e in interval.listed if e.key not in night.left_out}
        title = say("{minutes} minutes", minutes=night.minutes)
        return View((heading(title), *map(note, [*titles][:LINES])))
    if interval.phase is Phase.VOTE:
        return _ballot(interval)
    if interval.called:
        return _call(night, interval.called)
    left = say("Minutes left: {minutes}", minutes=max(-(-night.left_us // (60 * SECOND)), 1))
    return View((note(left), _table_of(sides_of(session, night))))


def _call(night: Night, entry: Entry) -> View:
    assert night.round is not None
    heat = tuple(sorted(night.round.heats[0]))
    above = (
        say("Last game!") if night.round.is_the_last else say("Game {number}", number=night.rounds)
    )
    everyone = len(heat) == len(night.round.entrants)
    who = entry.short.preset.label if everyone else say("Now: {who}", who=seat_names(heat))
    speech = Speech((entry.game.title,), night.rounds)
    return View((note(above), heading(entry.game.title), Text(who)), speech=speech)


def _ballot(interval: Interval) -> View:
    counts = Counter(interval.votes.values())
    most = max(interval.ballot, key=lambda entry: counts[entry.key])
    lines = (Line((e.game.title, plain(counts[e.key])), e is most) for e in interval.ballot)
    return View((heading(say("What next?")), Grid(tuple(lines), Size.NORMAL)))


def _ways_to_vote(ballot: Sequence[Entry], keys: int) -> tuple[Binding, ...]:
    if keys == 1:
        return (Binding(Key.A, asks.Vote(), say("vote"), Gesture.TAP),)
    return tuple(
        Binding(key, asks.Vote(entry.key), plain(number), Gesture.TAP)
        for number, (key, entry) in enumerate(zip(Key, ballot, strict=False), 1)
    )


def _list_menu(interval: Interval) -> Menu:
    def switched(label: Message, *, on: bool) -> Message:
        return say("{label}: {value}", label=label, value=say("on") if on else say("off"))

    def item(entry: Entry) -> Item:
        on, game = entry.key not in interval.night.left_out, entry.game
        items = (
            Item(say("Play it next"), asks.PlayNext(entry.key)),
            Item(switched(say("On the list"), on=on), asks.ToggleGame(entry.key), closes=True),
        )
        about = switched(entry.short.preset.label, on=on)
        return page(game.title, ShowToPlayers(entry.key), about, items=items)

    votes = Item(switched(say("Voting"), on=interval.night.votes), asks.ToggleVotes())
    go_on = Item(say("Go on now"), asks.GoOn())
    return Menu("night-list", (go_on, *map(item, interval.listed), votes, END))


def side_name(side: Side) -> Message:
    return team_name(side.team) if side.team else seat_name(side.seats[0])


def _table_of(sides: Sequence[Side]) -> Grid:
    lines = (
        Line((side_name(side), plain(f"+{side.gained}"), plain(side.points)), side.place == 1)
        for side in sides[:LINES]
    )
    return Grid(tuple(lines))


def _podium(sides: Sequence[Side], feats: Sequence[Feat]) -> View:
    first = [side for side in sides if side.place == 1]
    winners = seat_names([seat for side in first for seat in side.seats])
    who = side_name(first[0]) if len(first) == 1 else winners
    won = say("The night is won by {who}", who=who)
    boards: list[tuple[Message, Body]] = [(won, (row(Picture(CUP), Text(won)),))]
    for start in range(0, min(len(sides), 4 * LINES), LINES):
        boards.append((say("Standings"), (note(say("Standings")), _table_of(sides[start:]))))
    for award, title in AWARDS.items():
        if holders := [feat for feat in feats if feat.award is award]:
            names = heading(seat_names([feat.seat for feat in holders]))
            boards.append((title, (note(title), names, Big(in_words(holders[0])))))
    pages = (Item(label, Show(f"night-{at}"), body) for at, (label, body) in enumerate(boards))
    menu = Menu("night-podium", (*pages, Item(say("Lobby"), asks.EndNight())))
    return View(menu=menu, sound=FANFARE, speech=Speech((won,), after_ms=1500))


def in_words(feat: Feat) -> Message:
    if feat.award.is_a_time:
        return say("{time} ms", time=milliseconds(feat.value))
    return plain(feat.value)
