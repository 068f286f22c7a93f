"""Keeps track of the people and bots at the table. No name goes to the journal."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count, cycle

from buzzbox.core.capabilities import Capabilities
from buzzbox.i18n.text import as_a_name
from buzzbox.session import commands, events
from buzzbox.session.buzzers import BUZZERS, usual_buzzer
from buzzbox.session.commands import Command, CommandError
from buzzbox.session.events import Event
from buzzbox.session.looks import Look, free_look
from buzzbox.session.match import Match
from buzzbox_engines.chance import Dice
from buzzbox_engines.events import HIGHEST_SEAT, Seat
from buzzbox_engines.teams import MOST_TEAMS
from buzzbox_engines.words import Message, plain, say

# Translators: this and the seven that follow are the teams' names, until the host gives others.
TEAM_NAMES = (
    *(say("Team Fox"), say("Team Whale"), say("Team Bee"), say("Team Frog")),
    *(say("Team Owl"), say("Team Cat"), say("Team Rabbit"), say("Team Turtle")),
)
# Translators: this and the six that follow are the bots' names.
BOT_NAMES = (
    *(say("Bolt"), say("Pixel"), say("Gizmo"), say("Chip")),
    *(say("Dynamo"), say("Sprocket"), say("Turbo")),
)

Standing = tuple[Seat, int, int]  # a seat, its player's wins, and their games


@dataclass(frozen=True)
class Player:
    """Describes a person or a bot. All of this goes with them when they change seats."""

    look: Look
    name: Message | None = None
    is_bot: bool = False
    team: int = 0
    joined: bool = False  # for the next game
    wins: int = 0
    games: int = 0
    name_is_hidden: bool = False  # from everyone but the host
    buzzer: str = usual_buzzer(Seat(1))
    ticket: int = 0  # in the line for a game, the lowest goes first. It is 0 until they join
    has_just_played: bool = False

    @property
    def shown_name(self) -> Message:
        """What the pages call them. Someone with no name to show is called after their look."""
        return self.name if self.name and not self.name_is_hidden else self.look.name


class Players:
    """Tracks who sits at which seat. It carries out the commands that are about people."""

    def __init__(self, capabilities: Capabilities, seed: int = 0) -> None:
        self._capabilities, self._dice = capabilities, Dice(seed)
        self._at: dict[Seat, Player] = {}
        self.joined: tuple[Seat, ...] = ()
        self.team_names: dict[int, str] = {}  # those that the host has given

    def __getitem__(self, seat: Seat) -> Player:
        return self._at.get(seat) or self._newcomer(seat)

    def beside(self, match: Match | None) -> dict[Seat, Player]:
        """Everyone by their seat, with a match's bots in the seats that they have taken."""
        seats = {*self._at, *(match.setup.people if match else ())}
        players = {seat: self[seat] for seat in seats}
        for number, seat in enumerate(bot.seat for bot in (match.play.bots if match else ())):
            name = BOT_NAMES[number] if number < len(BOT_NAMES) else None
            look = free_look(seat, {each.look for at, each in players.items() if at != seat})
            bot = Player(look, name, buzzer=usual_buzzer(seat))
            stands_in = match is not None and seat in match.stand_ins
            players[seat] = replace(self[seat] if stands_in else bot, is_bot=True)
        return players

    @property
    def shown_team_names(self) -> tuple[Message, ...]:
        """What each team is called, from team 1 on."""
        given = self.team_names
        return tuple(
            plain(given[n]) if n in given else name for n, name in enumerate(TEAM_NAMES, 1)
        )

    @property
    def teams(self) -> dict[int, list[Seat]]:
        """The members of each team that someone who has joined is in."""
        teams: dict[int, list[Seat]] = {}
        for seat in self.joined:
            teams.setdefault(self[seat].team, []).append(seat)
        return {team: teams[team] for team in sorted(teams) if team}

    @property
    def in_line(self) -> tuple[Seat, ...]:
        """Those who have joined, with whoever has waited longest for a game first."""
        return tuple(sorted(self.joined, key=lambda s: (self[s].has_just_played, self[s].ticket)))

    def send_to_the_back(self, playing: Collection[Seat]) -> None:
        """Puts these players last in line for the next game, even behind any who join later."""
        tickets, line = count(self._next_ticket()), self.in_line
        self._at = {seat: replace(each, has_just_played=False) for seat, each in self._at.items()}
        for seat in filter({*playing}.__contains__, line):
            self._at[seat] = replace(self[seat], ticket=next(tickets), has_just_played=True)

    @property
    def standings(self) -> list[Standing]:
        """Those who have finished a game, with the most wins first."""
        played = [(seat, each.wins, each.games) for seat, each in self._at.items() if each.games]
        return sorted(played, key=lambda standing: (-standing[1], standing[2], standing[0]))

    def restore(self, standings: Iterable[Standing]) -> None:
        for seat, wins, games in standings:
            self._put(seat, replace(self[seat], wins=wins, games=games))

    def seat_again(self, seat: Seat, player: Player) -> None:
        """Gives a seat the player whom it had when the box stopped."""
        self._put(seat, player)

    def count(self, seats: Iterable[Seat], winners: Sequence[Seat | str]) -> None:
        for seat in seats:
            player = self[seat]
            wins = player.wins + (seat in winners)
            self._put(seat, replace(player, wins=wins, games=player.games + 1))

    def refit(self, capabilities: Capabilities) -> None:
        """Joins the phones that are new, and forgets those whose seats have gone."""
        newcomers = capabilities.guests - self._capabilities.guests
        self._capabilities = capabilities
        self._at = {seat: each for seat, each in self._at.items() if seat in capabilities.keys}
        for seat in sorted(newcomers):  # one by one, or two might take the same look
            waits = seat in capabilities.away or seat in capabilities.touch
            self._at[seat] = replace(self[seat], joined=not waits)
        self._list_the_joined()

    def handle(self, command: Command, sender: Seat) -> Event | None:
        """Returns what happened, or None if the command is not about people."""
        match command:
            case commands.Arrive(name, rude):
                self._at.pop(self._real(sender), None)
                named = replace(self[sender], name=self._name(sender, name), name_is_hidden=rude)
                self._put(sender, self._joining(named))
                return events.PlayerArrived(sender)
            case commands.Join():
                self._put(self._real(sender), self._joining(self[sender]))
                return events.PlayerJoined(sender)
            case commands.Leave():
                self._put(self._real(sender), replace(self[sender], joined=False))
                return events.PlayerLeft(sender)
            case commands.RenamePlayer(seat, name):
                renamed = replace(self[seat], name=self._name(seat, name), name_is_hidden=False)
                self._put(self._real(seat), renamed)
                return events.PlayerChanged(seat)
            case commands.HideName(seat, hidden):
                self._put(self._real(seat), replace(self[seat], name_is_hidden=hidden))
                return events.PlayerChanged(seat)
            case commands.SetTeam(seat, team):
                self._put(self._real(seat), replace(self[seat], team=team and _real_team(team)))
                return events.PlayerChanged(seat)
            case commands.JoinTeam(team):
                return self.handle(commands.SetTeam(sender, team), sender)
            case commands.ShuffleTeams(teams):
                self._shuffle(teams)
                return events.TeamsChanged()
            case commands.PutFirstInLine(seat):
                first = min((0, *(each.ticket for each in self._at.values()))) - 1
                self._put(
                    self._real(seat), replace(self[seat], ticket=first, has_just_played=False)
                )
                return events.PlayerChanged(seat)
            case commands.RenameTeam(team, name):
                self.team_names.pop(_real_team(team), None)
                if name := as_a_name(name):
                    self.team_names[team] = name
                return events.TeamsChanged()
            case commands.ChooseBuzzer(name):
                if name not in BUZZERS:
                    raise CommandError(f"There is no buzzer {name!r}.")
                self._put(self._real(sender), replace(self[sender], buzzer=name))
                return events.PlayerChanged(sender)
            case commands.RemovePlayer(seat):
                self._at.pop(self._real(seat), None)
                self._list_the_joined()
                return events.PlayerRemoved(seat)
            case commands.SwapSeats(seat, other):
                self._swap(seat, other)
                return events.SeatsSwapped(seat, other)
        return None

    def _real(self, seat: Seat) -> Seat:
        if seat not in self._capabilities.keys:
            raise CommandError(f"There is no seat {seat}.")
        return seat

    def _put(self, seat: Seat, player: Player) -> None:
        self._at[seat] = player
        self._list_the_joined()

    def _list_the_joined(self) -> None:
        seats = sorted(self._capabilities.keys.keys() & self._at.keys())
        self.joined = tuple(seat for seat in seats if self._at[seat].joined)

    def _joining(self, player: Player) -> Player:
        """A latecomer goes into the smallest team. One team alone is still being made by hand."""
        sizes = Counter(each.team for each in self._at.values() if each.joined and each.team)
        if len(sizes) > 1 and not (player.team or player.joined):
            player = replace(player, team=min(sorted(sizes), key=sizes.__getitem__))
        return replace(player, joined=True, ticket=player.ticket or self._next_ticket())

    def _next_ticket(self) -> int:
        return max((0, *(each.ticket for each in self._at.values()))) + 1

    def _shuffle(self, teams: int) -> None:
        if teams and not 2 <= teams <= min(len(self.joined), MOST_TEAMS):
            raise CommandError(f"{len(self.joined)} players cannot make {teams} teams.")
        dealt = dict(zip(self._dice.shuffled(self.joined), cycle(range(1, teams + 1))))
        self._at = {seat: replace(each, team=dealt.get(seat, 0)) for seat, each in self._at.items()}

    def _newcomer(self, seat: Seat) -> Player:
        look = free_look(seat, {player.look for player in self._at.values()})
        return Player(look, buzzer=usual_buzzer(seat))

    def _name(self, seat: Seat, typed: str) -> Message | None:
        """The second of two namesakes gets a 2 after it, and the third a 3."""
        if not (name := as_a_name(typed)):
            return None
        taken = {each.name for at, each in self._at.items() if at != seat}
        numbered = (plain(f"{name} {number}" if number > 1 else name) for number in count(1))
        return next(each for each in numbered if each not in taken)

    def _swap(self, seat: Seat, other: Seat) -> None:
        guests = self._capabilities.guests
        last_wired = max(self._capabilities.keys.keys() - guests)
        if seat not in guests or not last_wired < other <= HIGHEST_SEAT:
            raise CommandError("Only a phone can move, and not to a wired seat.")
        moves = {seat: other, other: seat}
        self._at = {moves.get(at, at): player for at, player in self._at.items()}
        self._list_the_joined()


def _real_team(team: int) -> int:
    if not 1 <= team <= MOST_TEAMS:
        raise CommandError(f"There is no team {team}.")
    return team
