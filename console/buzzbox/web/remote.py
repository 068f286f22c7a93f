"""Carries out the host's commands that come by name over HTTP, as from a Stream Deck."""

from fnmatch import fnmatchcase

from buzzbox.modes.choices import ChoosePreset
from buzzbox.modes.lobby import LobbyMode
from buzzbox.modes.night.mode import NightMode
from buzzbox.packs.mode import ChoosePack, PackMode
from buzzbox.session import commands, events
from buzzbox.session.commands import Command, CommandError, HostCommand
from buzzbox.session.match import Match, Stage
from buzzbox.session.mode import Mode
from buzzbox.session.session import Session
from buzzbox.web import protocol
from buzzbox.web.web import Web
from buzzbox_engines.events import HOST, Action, Seat
from buzzbox_engines.options import SetupError
from buzzbox_engines.words import listed, near_miss

# The ids of the host's moves that each name stands for, and why none may be on offer.
MOVES = {
    "open": (("arm:*", "next:*.round", "next:*.reading"), "No question is waiting to be opened."),
    "right": (("right:*",), "No answer is waiting for a mark."),
    "wrong": (("wrong:*",), "No answer is waiting for a mark."),
    "next": (("next:*", "pass:*"), "There is nothing to skip now."),
    "undo": (("undo:*",), "There is nothing to undo."),
}


class Remote(HostCommand, frozen=True):
    """Carries a request to the session. What it does depends on the match at that moment."""

    request: protocol.Control


class RemoteMode(Mode):
    """Turns each request into the host's own command, and answers whether that was carried out."""

    def __init__(self, session: Session, web: Web) -> None:
        self.is_hosting = False  # a game that it starts has a host, though no host's page is open
        self._session, self._web = session, web
        self._lobby = next((m for m in session.modes if isinstance(m, LobbyMode)), None)
        self._packs = next((m for m in session.modes if isinstance(m, PackMode)), None)
        self._night = next((m for m in session.modes if isinstance(m, NightMode)), None)

    def expect(self, request: protocol.Control) -> Remote:
        """Makes a request into a command. One that starts a game makes the remote its host.

        The box must count it as a host before the game is set up, or a player would host.
        """
        self.is_hosting |= request.name == "start" and not self._is_in_a_game
        return Remote(request)

    def handle(self, command: Command, seat: Seat) -> bool:
        if not isinstance(command, Remote):
            return False
        reason = None
        try:
            self._carry_out(command.request)
        except (CommandError, SetupError) as error:
            reason = str(error)
        self.is_hosting &= self._is_in_a_game
        self._web.send_soon(protocol.Controlled(command.request.number, reason))
        return True

    def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.GameEnded):
            self.is_hosting = False

    @property
    def _is_in_a_game(self) -> bool:
        match = self._session.match
        return match is not None and not match.state.over

    def _carry_out(self, request: protocol.Control) -> None:
        session, match = self._session, self._session.match
        if request.name == "start":
            self._start(request)
        elif match is None:
            raise CommandError("No game is on.")
        elif request.name == "end":
            self._end(match)
        elif match.state.over:
            raise CommandError("The game is over.")
        elif match.stage is Stage.COUNTDOWN:
            raise CommandError("The game is still counting down.")
        elif request.name == "resume":
            if match.stage is not Stage.PAUSED:
                raise CommandError("The game is not paused.")
            session.demand(commands.Resume())
        elif request.name == "points":
            move = f"{'add' if request.by > 0 else 'deduct'}:{request.seat}"
            why_not = f"Seat {request.seat} has no points to change."
            if request.seat not in match.state.seats:  # the first phone is seldom seat 1
                why_not += f" The seats in this game are {listed(match.state.seats)}."
            self._move(match, (move,), why_not)
        elif match.stage is Stage.PAUSED and request.name != "undo":
            raise CommandError("The game is paused.")
        elif request.name == "pause":
            session.demand(commands.Pause())
        else:
            self._move(match, *MOVES[request.name])

    def _move(self, match: Match, patterns: tuple[str, ...], why_not: str) -> None:
        for action in match.state.view(HOST).actions:
            if any(fnmatchcase(action.id, pattern) for pattern in patterns):
                return self._session.demand(commands.Move(action))
        raise CommandError(why_not)

    def _end(self, match: Match) -> None:
        """A game that its host can end has a result. Any other is given up."""
        session, end = self._session, Action("end")
        if match.stage is Stage.APPLAUSE:
            raise CommandError("The result is still being shown.")
        if match.stage is Stage.COUNTDOWN:
            raise CommandError("The game is still counting down.")
        if end in match.state.view(HOST).actions and not match.state.over:
            return session.demand(commands.Move(end))
        if match.stage is Stage.RUNNING:
            session.demand(commands.Interrupt())
        return session.demand(commands.Quit())

    def _start(self, request: protocol.Control) -> None:
        """Starts it as the lobby has it set up, but with no offer of a guided round."""
        session, lobby = self._session, self._lobby
        if lobby is None:
            raise CommandError("A kiosk's visitors start their own games.")
        if self._is_in_a_game or (self._night and self._night.phase):
            raise CommandError("A game or a night is on. End it first.")
        if session.overlay:
            raise CommandError("The service menu is open.")
        if not session.players.joined:
            raise CommandError("Nobody has joined yet.")
        games = {game.id: game for game in lobby.games if not game.variant_of}
        usual = next((game.id for game in games.values() if game.with_a_pack), "")
        name = (request.game or usual).lower()
        if (game := games.get(name)) is None:
            raise CommandError(f"There is no game {name!r}. {near_miss(name, games)}")
        if request.pack:
            if not (game.with_a_pack and self._packs):
                raise CommandError(f"{name} takes no pack.")
            packs = {pack.name.casefold(): pack.name for pack in self._packs.packs}
            session.demand(ChoosePack(packs.get(request.pack.casefold(), request.pack)))
            game = game.with_a_pack
        if request.preset:
            session.demand(ChoosePreset(game.id, request.preset))
        session.demand(commands.StartMatch(lobby.with_content(lobby.choices.setup(game))))
