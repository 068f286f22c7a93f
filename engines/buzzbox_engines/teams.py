"""Holds what the quiz knows of teams, with a pack or without."""

from collections.abc import Mapping

from buzzbox_engines.events import Seat, first_seats
from buzzbox_engines.play import AnyGame
from buzzbox_engines.words import Message, TeamName, say

MOST_TEAMS = 8
TEAMS = "teams"  # in a contest, the option of this name follows the players' own teams
OWN_TEAM = "own-team"  # the action by which a latecomer brings their team, as its value

Teams = Mapping[Seat, int]
"""Each seat's team. 0 is no team."""


def team_name(team: int) -> Message:
    """Use only this, since the console puts the team's own name in its place."""
    return say("Team {team}", team=team).that_means(TeamName(team))


def takes_the_players_teams(game: AnyGame) -> bool:
    return not game.is_practice and hasattr(game.options, TEAMS)


def side_of(teams: Teams, seat: Seat) -> tuple[Seat, ...]:
    """Lists the seat's whole team, or the seat by itself if it has none."""
    team = teams[seat]
    return tuple(mate for mate in teams if teams[mate] == team) if team else (seat,)


def with_next_team(teams: Teams, seat: Seat) -> Teams:
    """Moves a seat on through no team, each team that others are in, and then one new team."""
    in_use = max((team for other, team in teams.items() if other != seat), default=0)
    team = teams[seat] + 1
    return {**teams, seat: team if team <= min(in_use + 1, MOST_TEAMS) else 0}


def as_an_option(teams: Teams) -> tuple[int, ...]:
    """Lists the teams in the order of the seats, as the option `teams` takes them."""
    return tuple(teams.get(seat, 0) for seat in first_seats(max(teams)))
