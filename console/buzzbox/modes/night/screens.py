"""Draws what a night shows round its games: the list, a call, a result, standings and a vote.

Each drawing is the table's view, and a function that gives one seat's. A phone's is made from as
little as it needs, so that a crowd is not sent a page whenever anyone joins or votes.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from buzzbox.core.menus import CHOOSE_HOLD_MS
from buzzbox.modes import scenes, screens
from buzzbox.modes.night import commands as asks
from buzzbox.modes.night import scene, speech
from buzzbox.modes.night.planning import Entry
from buzzbox.modes.night.scene import Clock, side_name
from buzzbox.modes.night.state import Heat, Night, Side
from buzzbox.modes.screens import Body, page
from buzzbox.session.commands import Command, ShowToPlayers
from buzzbox.session.match import Match, Stage
from buzzbox.session.mode import Views
from buzzbox.session.session import Session
from buzzbox_engines.emblems import DING, GOOD
from buzzbox_engines.events import HOST, TABLE, Key, Seat
from buzzbox_engines.seats import seat_names, seat_numbers, seat_tag
from buzzbox_engines.sounds import LOBBY_MUSIC, THINKING_MUSIC
from buzzbox_engines.views import (
    Binding,
    Gesture,
    Item,
    Menu,
    SceneData,
    Sound,
    View,
    asked_first,
    hold,
    tap,
)
from buzzbox_engines.widgets import Grid, Line, Size, Text, heading, note, row
from buzzbox_engines.words import Message, plain, say

LINES = 4  # of a list, between its title and the keys' labels
MOST_CALLED = 8  # by their numbers. A larger heat has everyone in it
COLUMNS = 3  # of standings that are too long for one
PLAY_A_NIGHT = ShowToPlayers("night")
END = Item(
    say("End the night"),
    ShowToPlayers("end"),
    items=asked_first(say("Yes, end it"), asks.EndNight()),
)
EDIT = hold(asks.EditNight(), say("change"), CHOOSE_HOLD_MS)
GO_ON = tap(asks.GoOn(), say("go on"))
YOUR_TURN = Sound((), name="your-turn")

Drawing = tuple[View, Callable[[Seat], View]]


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
    clock: Clock


def lobby_items() -> tuple[Item, ...]:
    lengths = tuple(
        Item(say("{minutes} minutes", minutes=minutes), asks.StartNight(minutes))
        for minutes in asks.LENGTHS
    )
    about = say("Short games, points and a winner")
    return (page(say("Play a night"), PLAY_A_NIGHT, about, items=lengths),)


def match_views(session: Session, match: Match, night: Night, most: int) -> Views:
    """Tells those who sit a match out when they play, and adds the points to its result."""
    joined, is_over = session.players.joined, match.state.over
    heats = night.heats_to_come(joined, most, first_has_begun=not is_over) if night.round else ()
    heats = ((), *heats) if is_over else heats  # its own was struck off as it was scored
    waits = partial(_when_they_play, night, heats)
    views = screens.match_views(session, match, _ways_on(match), waits)
    if match.stage is Stage.DONE:
        return {viewer: _with_points(view, night) for viewer, view in views.items()}
    return views


def _ways_on(match: Match) -> tuple[Item, ...]:
    if match.stage is not Stage.PAUSED:
        return ()
    skip = asked_first(say("Yes, skip it"), asks.SkipGame())
    skipping = Item(say("Skip this game"), ShowToPlayers("skip"), items=skip)
    return (*screens.somebody_left(match), skipping, END)


def _with_points(view: View, night: Night) -> View:
    if (shown := view.scene) is None or shown.name != "results":
        return view

    def make() -> scenes.Results:
        results = shown.data
        assert isinstance(results, scenes.Results)
        seats = (each.who for each in results.placings if not isinstance(each.who, str))
        return results._replace(points={s: night.gained[s] for s in seats if s in night.gained})

    return replace(view, scene=SceneData(shown.name, make))


def _when_they_play(night: Night, heats: Sequence[Heat], seat: Seat) -> Message:
    """The first of the heats is the one that is called, or being played."""
    now, waits = night.round, [at for at, heat in enumerate(heats) if seat in heat]
    if waits == [0]:
        return say("You are on!")
    if waits == [1]:
        return say("You are in the next heat")
    if waits:
        return say("Matches before yours: {count}", count=waits[0])
    if now and now.heats and seat in now.through:
        return say("You play later in this round")
    if now and now.is_the_last:
        return say("This is the last game of the night")
    return say("You are in the next game")


def sides_of(session: Session, night: Night) -> list[Side]:
    return night.standings({seat: session.players[seat].team for seat in night.points})


def steering(listed: Sequence[Entry]) -> tuple[Command, ...]:
    """Lists what a page that may steer the night can ask for by name."""
    games = (kind(entry.key) for entry in listed for kind in (asks.ToggleGame, asks.PlayNext))
    return (asks.EditNight(), asks.GoOn(), asks.ToggleVotes(), *games)


def interval_views(session: Session, interval: Interval) -> Views:
    shown, own_view = _drawing(session, interval)
    joined, phones = {*session.players.joined}, session.capabilities.guests

    def with_the_way_to_edit(view: View) -> View:
        """Its label would take the place of those that say which key votes for which game."""
        if view.menu:
            return view
        if len(view.bindings) > 1:
            return replace(view, unlisted=(EDIT,))
        return replace(view, bindings=(*view.bindings, EDIT))

    def view_of(viewer: Seat) -> View:
        if viewer == TABLE:
            view = with_the_way_to_edit(shown) if joined - phones else shown
            return replace(view, music=shown.music or LOBBY_MUSIC)
        if viewer == HOST:
            hosts = View((heading(_title(interval)),), (GO_ON, EDIT), scene=shown.scene)
            return shown if shown.menu else hosts
        if viewer not in joined:
            return screens.join_view(viewer)
        return own_view(viewer) if viewer in phones else with_the_way_to_edit(own_view(viewer))

    return {viewer: view_of(viewer) for viewer in session.capabilities.viewers}


def _drawing(session: Session, interval: Interval) -> Drawing:
    if interval.editing or interval.phase is Phase.LIST or not session.players.joined:
        return _list(session, interval)
    if interval.phase is Phase.VOTE:
        return _ballot(session, interval)
    if interval.called:
        return _call(session, interval.night, interval.called)
    return _standings(session, interval.night)


def _title(interval: Interval) -> Message:
    if interval.called:
        return interval.called.game.title
    titles = {Phase.VOTE: say("What next?"), Phase.STANDINGS: say("Standings")}
    return titles.get(interval.phase, say("Tonight's games"))


def _list(session: Session, interval: Interval) -> Drawing:
    night, editing = interval.night, interval.editing
    programme = scene.programme(night, interval.listed, editing=editing)
    timed = programme
    if editing:
        shown = View((heading(say("Tonight's games")),), menu=_list_menu(interval))
    elif session.players.joined:
        titles = [*{each.cover.title: None for each in programme.games if each.is_on}]
        title = heading(say("{minutes} minutes", minutes=night.minutes))
        shown = View((title, *map(note, titles[:LINES])), speech=speech.WELCOME)
        timed = programme._replace(clock=interval.clock)
    else:
        shown = View((heading(say("Play a night")), Text(say("Press a key to join"))))
    shown = replace(shown, scene=SceneData("night-list", lambda: timed))
    steered = SceneData("night-list", lambda: programme._replace(may_steer=True))
    steerers = View(touches=steering(interval.listed), scene=steered)
    onlookers = View(scene=SceneData("night-list", lambda: programme))

    def own_view(seat: Seat) -> View:
        if seat not in session.capabilities.guests:
            return shown
        return steerers if interval.may_steer(seat) else onlookers

    return shown, own_view


def _list_menu(interval: Interval) -> Menu:
    def switched(label: Message, *, on: bool) -> Message:
        return say("{label}: {value}", label=label, value=say("on") if on else say("off"))

    def item(entry: Entry) -> Item:
        on, game = entry.key not in interval.night.left_out, entry.game
        listed = switched(say("On the list"), on=on)
        items = (
            Item(say("Play it next"), asks.PlayNext(entry.key)),
            Item(listed, asks.ToggleGame(entry.key), closes=True),
        )
        form, state = entry.short.preset.label, note(listed)
        return page(game.title, ShowToPlayers(entry.key), form, state, items=items)

    votes = Item(switched(say("Voting"), on=interval.night.votes), asks.ToggleVotes())
    go_on = Item(say("Go on now"), asks.GoOn())
    return Menu("night-list", (go_on, *map(item, interval.listed), votes, END))


def _call(session: Session, night: Night, entry: Entry) -> Drawing:
    now, game, form = night.round, entry.game, entry.short.preset.label
    assert now is not None
    heats = night.heats_to_come(session.players.joined, entry.most, first_has_begun=False)
    heat = tuple(sorted(heats[0]))
    everyone = len(heat) == len(session.players.joined)
    ordinal = say("Last game!") if now.is_the_last else say("Game {number}", number=night.rounds)
    call = scene.Call(scenes.cover(game), ordinal, form)
    title, who = (note(ordinal), heading(game.title)), say("Now: {who}", who=_seats(heat))
    take = night.rounds * 100 + len(now.heats) + 10 * len(now.stages)
    whole = call._replace(heats=heats[:2], everyone_plays=everyone, bracket=scene.bracket(now))
    shown = View(
        (*title, Text(form if everyone else who)),
        sound=GOOD.heard_as("jingle").again(take),
        speech=speech.calling(game.title, () if everyone else heat, take, last=now.is_the_last),
        scene=SceneData("night-call", lambda: whole),
    )

    def own_view(seat: Seat) -> View:
        turn, is_up = _when_they_play(night, heats, seat), seat in heat
        own = SceneData("night-call", lambda: call._replace(turn=turn, is_up=is_up))
        sound = YOUR_TURN.again(take) if is_up and not everyone else None
        return View((*title, Text(turn)), lamp=is_up, own_sound=sound, scene=own)

    return shown, own_view


def _seats(heat: Heat) -> Message:
    """Everyone must be able to find their own number."""
    return seat_names(heat) if len(heat) == 1 else seat_numbers(heat[:MOST_CALLED])


def _standings(session: Session, night: Night) -> Drawing:
    sides = sides_of(session, night)
    left = note(say("Minutes left: {minutes}", minutes=night.minutes_left))

    def standings(phone: Seat | None) -> scene.Standings:
        table = scene.table(sides, phone)
        return scene.Standings(table, night.rounds, night.minutes, night.minutes_left)

    def own_view(seat: Seat) -> View:
        if seat in session.capabilities.guests:
            return View(scene=SceneData("night-standings", partial(standings, seat)))
        own = [side for side in sides[LINES:] if seat in side.seats]
        return View((left, table_of([*sides[: LINES - len(own)], *own]))) if own else leaders

    leaders = View((left, table_of(sides[:LINES]) if sides else Text(say("No points yet"))))
    is_long = len(sides) > LINES and not any(side.team for side in sides)
    shown = View(
        (left, *_in_columns(sides)) if is_long else leaders.body,
        sound=DING.heard_as("coins").again(night.rounds) if night.gained else None,
        speech=speech.leading(sides, night.rounds),
        scene=SceneData("night-standings", partial(standings, None)),
    )
    return shown, own_view


def table_of(sides: Sequence[Side], *, gains: bool = True) -> Grid:
    def line(side: Side) -> Line:
        gain = (plain(f"+{side.gained}"),) if gains else ()
        cells = (plain(side.place), side_name(side), *gain, plain(side.points))
        return Line(cells, side.place == 1)

    return Grid(tuple(map(line, sides)))


def _in_columns(sides: Sequence[Side]) -> Body:
    lines = [
        Line((seat_tag(side.seats[0]), plain(side.points)), side.place == 1)
        for side in sides[: COLUMNS * LINES]
    ]
    columns = (tuple(lines[at : at + LINES]) for at in range(0, len(lines), LINES))
    return (row(*(Grid(column, Size.SMALL) for column in columns)),)


def _ballot(session: Session, interval: Interval) -> Drawing:
    capabilities, votes = session.capabilities, dict(interval.votes)
    wired = [seat for seat in session.players.joined if seat not in capabilities.guests]
    fewest_keys = min((capabilities.keys[seat] for seat in wired), default=0)
    ballot = [*zip(Key, interval.ballot, strict=False)]

    def candidates(votes: Mapping[Seat, str], keys: int = 0) -> scene.Ballot:
        listed = tuple(
            scene.Candidate(
                scenes.cover(entry.game),
                entry.short.preset.label,
                asks.Vote(entry.key).id,
                key,
                tuple(seat for seat, game in votes.items() if game == entry.key),
            )
            for key, entry in ballot
        )
        return scene.Ballot(listed, interval.clock, keys)

    def on_a_panel(keys: int, marked: str | None) -> View:
        lines, bindings = [], []
        for number, (key, entry) in enumerate(ballot, 1):
            voters = [seat for seat, game in votes.items() if game == entry.key]
            numbered = (plain(number), entry.game.title, plain(f"({len(voters)})"))
            # On one key a tap moves a vote on, so its owner must see where it has got to.
            cells = (entry.game.title, _voters(voters)) if keys == 1 else numbered
            lines.append(Line(cells, entry.key == marked))
            bindings.append(Binding(key, asks.Vote(entry.key), plain(number), Gesture.TAP))
        if keys == 1:
            bindings = [tap(asks.Vote(), say("vote"))]
        return View((note(say("What next?")), Grid(tuple(lines), Size.NORMAL)), tuple(bindings))

    def own_view(seat: Seat) -> View:
        if seat not in capabilities.guests:
            return on_a_panel(capabilities.keys[seat], votes.get(seat))
        own = partial(candidates, {seat: votes[seat]} if seat in votes else {})
        touches = tuple(asks.Vote(entry.key) for _, entry in ballot)
        return View(touches=touches, scene=SceneData("night-vote", own))

    cast = [*votes.values()]
    leader = max((entry.key for _, entry in ballot), key=cast.count, default=None)
    shown = replace(
        on_a_panel(fewest_keys, leader),
        sound=Sound((), len(cast), "tap" if cast else "ask"),
        speech=speech.VOTE,
        music=THINKING_MUSIC,
        scene=SceneData("night-vote", partial(candidates, votes, fewest_keys)),
    )
    return shown, own_view


def _voters(seats: Sequence[Seat]) -> Message:
    if len(seats) > 2:
        return plain(f"({len(seats)})")
    return plain(" ".join(f"#{seat}" for seat in sorted(seats)))
