"""Builds the lobby's entries about people: their teams, their names, and who plays or waits."""

from functools import lru_cache

from buzzbox.core.display import Hint
from buzzbox.modes.choices import Choices, ToggleWhoPlays
from buzzbox.modes.screens import page
from buzzbox.modes.signing import GROUPS, INITIALS, problem_with
from buzzbox.session import commands
from buzzbox.session.commands import JoinTeam, Show, ShowOnTheBox, ShowToPlayers, ShuffleTeams
from buzzbox.session.players import Players
from buzzbox.session.session import Session
from buzzbox_engines.events import Seat
from buzzbox_engines.play import AnyGame
from buzzbox_engines.seats import seat_name, seat_numbers
from buzzbox_engines.teams import MOST_TEAMS, team_name
from buzzbox_engines.views import Item
from buzzbox_engines.widgets import Text, heading
from buzzbox_engines.words import Message, plain, say

TEAMS_ENTRY = Show("teams")
MOST_NAMED = 6


class SpellName(commands.WiredCommand, frozen=True):
    """Adds a letter to the sender's name, or with none, rubs the name out."""

    stages = (None,)
    letter: str = ""


def _letters(group: str) -> Item:
    # Three letters are mostly from three groups, so each leads back to the list of them.
    items = (Item(plain(each), SpellName(each), closes=True, verb=say("write")) for each in group)
    return Item(plain(" ".join(group)), ShowOnTheBox(group), items=tuple(items))


YOUR_NAME = Item(
    say("Your name"),
    ShowOnTheBox("name"),
    items=(*map(_letters, GROUPS), Item(say("Rub out"), SpellName())),
)


def spell_name(session: Session, seat: Seat, letter: str) -> None:
    """Adds a letter to a player's name, from a menu.

    A name that is full starts again. Nobody waits meanwhile, as they would for an overlay.
    """
    so_far = str(session.players[seat].name or "").split(" ")[0]  # a namesake's has a number
    is_unfinished = len(so_far) < INITIALS and not problem_with(so_far)
    name = so_far + letter if letter and is_unfinished else letter
    if problem_with(name):
        name = ""
    session.demand(commands.RenamePlayer(seat, name))
    words = say("{label}: {value}", label=YOUR_NAME.label, value=name.ljust(INITIALS, "_"))
    session.hint = Hint.at(session.now_us, words)


def teams_items(players: Players) -> tuple[Item, ...]:
    """Offers the teams that there are and one more, and at first, two."""
    teams, people = players.teams, len(players.joined)
    if people < 2:
        return ()
    empty = [team for team in range(1, MOST_TEAMS + 1) if team not in teams]
    on_offer = sorted([*teams, *empty[: 1 if teams else 2]])
    shuffles = tuple(
        Item(say("{count} teams", count=count), ShuffleTeams(count), closes=True, then=JoinTeam(1))
        for count in range(2, min(max(people // 2, 2), MOST_TEAMS) + 1)
    )
    items = [Item(say("Shuffle"), ShowToPlayers("shuffle"), items=shuffles)]
    items += [_team_item(team, teams.get(team, [])) for team in on_offer]
    if teams:
        items.append(Item(say("Play alone"), JoinTeam(0)))
        items.append(Item(say("No teams"), ShuffleTeams(0), closes=True))
    about = say("Join a team. It lasts all night")
    return (page(say("Teams"), TEAMS_ENTRY, about, items=tuple(items)),)


def _team_item(team: int, members: list[Seat]) -> Item:
    who = seat_numbers(members) if members else say("Nobody yet")
    if len(members) > MOST_NAMED:
        who = say("{count} seats", count=len(members))
    preview = (heading(team_name(team)), Text(who))
    return Item(team_name(team), JoinTeam(team), preview, verb=say("join"))


def who_plays_items(choices: Choices, game: AnyGame) -> tuple[Item, ...]:
    """Makes the menu entry for choosing who sits out, unless the game takes everyone."""
    playing = choices.who_plays(game)
    if playing == choices.people:
        return ()
    items = tuple(
        _place_item(game.id, seat, seat in playing, seat in choices.sitting_out)
        for seat in choices.people
    )
    return (Item(say("Who plays"), ShowToPlayers("who-plays"), items=items),)


@lru_cache(maxsize=2048)  # a crowd's lists are made again at every arrival
def _place_item(game: str, seat: Seat, plays: bool, sits_out: bool) -> Item:
    place: Message = say("plays") if plays else say("sits out") if sits_out else say("waits")
    return Item(say("{who}: {value}", who=seat_name(seat), value=place), ToggleWhoPlays(game, seat))
