"""Makes every live event, from the session's events and from what the table is shown.

It never reads a fact, and gives a game's own code nothing but the table's sight.
"""

import logging
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from msgspec import convert
from msgspec.structs import astuple

from buzzbox.live import events as live
from buzzbox.session import events
from buzzbox.session.match import Match, Stage
from buzzbox.session.players import TEAM_NAMES, Player
from buzzbox.session.session import Session
from buzzbox_engines.events import TABLE, Act, Seat, Shown
from buzzbox_engines.highlights import Decision, Highlights

log = logging.getLogger("buzzbox")

NO_SEATS_COLOUR = "#f1eeff"


class News(NamedTuple):
    """Holds a live event's class and its own fields. The feed adds those that all events have."""

    kind: Callable[..., live.LiveEvent]
    fields: tuple[object, ...] = ()


class Commentator:
    """Follows one match, and says what is new each time that it is shown the match again."""

    def __init__(self, session: Session, match: Match) -> None:
        self.match, self.shown = match, Highlights()
        self.winners: tuple[Seat | str, ...] | None = None  # until its end has been told
        self._session = session
        self._players: dict[Seat, Player] = {}
        self._has_failed = False

    @property
    def title(self) -> str:
        return self._session.memory.language.spell(self.match.setup.game.title)

    def opening(self) -> Iterator[News]:
        now = self._highlights(self.match)
        self.shown = Highlights(unit=now.unit, teams=now.teams)
        playing = [seat for seat in self.match.state.seats if seat != self.match.setup.host]
        yield News(live.GameStarted, (self.title, self._all(playing), now.unit))
        yield from self._changes(Highlights(scores=now.scores, unit=now.unit, teams=now.teams))
        self.shown = now  # a game that is brought back does not have its last buzz again

    def step(self, match: Match) -> Iterator[News]:
        if match.setup is not self.match.setup:
            self._players = {}
        now, self.match = self._highlights(match), match
        yield from self._changes(now)

    def hear(self, event: events.Event) -> Iterator[News]:
        self._players = {}  # it may have been a new name
        match event:
            case events.GamePaused():
                yield News(live.GamePaused)
            case events.GameResumed():
                yield News(live.GameResumed)
            case events.GameEnded(ending=ending, winners=winners, scores=scores):
                if scores and not self.shown.scores:
                    yield from self._changes(self.shown._replace(scores=scores))
                yield from self.end(ending, winners or ())

    def end(self, ending: live.Ending, winners: tuple[Seat | str, ...] = ()) -> Iterator[News]:
        if self.winners is None:
            self.winners = winners
            yield News(live.GameEnded, (ending, self._all(winners)))

    def player(self, who: Seat | str) -> live.Player:
        if isinstance(who, str):
            return live.Player(None, who, NO_SEATS_COLOUR, "ring", None, bot=True)
        players, spell = self._session.players, self._session.memory.language.spell
        if who not in self._players:
            self._players = players.beside(self.match)
        player, team = self._players.get(who) or players[who], self.shown.teams.get(who)
        name, team_names = player.shown_name, players.shown_team_names if team else ()
        if self.match.setup.supervised:  # a tablet or a team may have been named after a pupil
            name, team_names = player.look.name, TEAM_NAMES
        team_name = spell(team_names[team - 1]) if team and team <= len(team_names) else None
        colour, shape, _ = player.look
        return live.Player(who, spell(name), colour, shape, team_name, player.is_bot)

    def _all(self, everyone: Iterable[Seat | str]) -> list[live.Player]:
        return [self.player(who) for who in everyone]

    def _changes(self, now: Highlights) -> Iterator[News]:
        """The cue is last, since one mark can end a turn and open the next."""
        before, self.shown = self.shown, now
        had_buzzed = {*before.buzzes}
        for seat in now.buzzes:
            if seat not in had_buzzed:
                yield News(live.Buzz, astuple(self.player(seat)))
        if (decision := now.decision) and decision != before.decision:
            yield News(live.Verdict, (self._all(decision.winners), self._all(decision.losers)))
        for who, score in now.scores.items():
            if score != before.scores.get(who):
                change = score - before.scores.get(who, score)
                yield News(live.Score, (*astuple(self.player(who)), score, change))
        if now.cue is not None and now.cue != before.cue:
            yield News(live.Cue)

    def _highlights(self, match: Match) -> Highlights:
        if self._has_failed:
            return self.shown
        try:
            if read := match.setup.game.highlights:
                now = convert(tuple(read(match.state.look(TABLE))), Highlights)  # checks its types
            else:
                now = self._without_the_games_help(match)
        except Exception:  # the game itself may be sound, so it goes on
            self._has_failed = True
            log.exception("The live events of %s failed.", match.setup.game.name)
            return self.shown
        # No listener may have a cue before the players do.
        is_too_soon = match.stage is Stage.COUNTDOWN or _awaits_a_cue(match)
        return now._replace(cue=None) if is_too_soon else now

    def _without_the_games_help(self, match: Match) -> Highlights:
        """Goes by the cue that everyone is shown, the presses that show, and the result."""
        before, last, state = self.match, match.last, match.state
        now = Highlights()
        if isinstance(last, Shown) and _awaits_a_cue(before):
            now = Highlights(cue=last.cue)
        elif isinstance(last, Act) and last.seat in before.racing and _shows(before, match, last):
            now = Highlights(buzzes=(last.seat,))
            self.shown = self.shown._replace(buzzes=())  # each press is news, even a second one
        if (winners := state.inner.winners) is None:
            return now
        won = tuple(seat for seat in state.seats if seat in winners)
        lost = tuple(seat for seat in state.seats if seat not in winners)
        return now._replace(decision=Decision(None, won, lost))


def _shows(before: Match, after: Match, press: Act) -> bool:
    """Tells whether the room can see a press: it lights its lamp, or changes the table's screen."""
    was_lit, is_lit = (match.state.view(press.seat).lamp for match in (before, after))
    old, new = (match.state.view(TABLE).body for match in (before, after))
    return (is_lit and not was_lit) or new != old


def _awaits_a_cue(match: Match) -> bool:
    """Tells whether a signal for everyone is still on its way to them."""
    return any(cue.seat is None for cue in match.state.cues)
