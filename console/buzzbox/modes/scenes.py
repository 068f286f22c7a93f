"""Says what the pages draw round the games: the lobby, a game's title, a pause and a result.

Each is drawn by the script of its name in `web/server/static/scenes/`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from buzzbox.modes.choices import Choices, StartGame
from buzzbox.session.commands import JoinTeam, Leave, Show, ShowToPlayers
from buzzbox.session.match import Match
from buzzbox.session.setup import Setup
from buzzbox_engines.contract import Level, Placing, RuleCard
from buzzbox_engines.events import HOST, Seat
from buzzbox_engines.options import of_seat
from buzzbox_engines.play import AnyGame
from buzzbox_engines.teams import MOST_TEAMS, TEAMS, takes_the_players_teams
from buzzbox_engines.views import BACK, SceneData, View
from buzzbox_engines.widgets import Icon
from buzzbox_engines.words import Message, say

HOW_TO_PLAY = Show("how")
JOIN_TEAMS = tuple(JoinTeam(team).id for team in range(1, MOST_TEAMS + 1))
NOTHING_COUNTS = say("Practice round. Nothing counts")
LEADERS = 5  # whom each phone is told of, when a crowd has played


class Cover(NamedTuple):
    """Introduces a game. One with no scene has no picture but its panel's `icon`."""

    id: str
    title: Message
    pitch: Message
    fewest: int
    most: int
    icon: Icon | None


class Rule(NamedTuple):
    """Holds a rule card. Its `picture` is one of the `rulePictures` of the game's scene."""

    picture: str
    words: Message


class Offer(NamedTuple):
    """Holds a game in the lobby, with the ids of its entry in the menu and of its Start."""

    cover: Cover
    entry: str
    start: str
    needs: Message | None  # what the box lacks for it
    bots: int
    cards: tuple[Rule, ...]


class NightOffer(NamedTuple):
    """Holds the ids of the night's entries in the lobby's menu."""

    entry: str
    lengths: tuple[tuple[int, str], ...]  # the minutes, and what starts a night of that length
    resume: str | None  # if one was cut off


class Lobby(NamedTuple):
    """Holds the games on offer. The screen's menu says which of them is open."""

    games: tuple[Offer, ...]
    night: NightOffer | None
    rules: str = HOW_TO_PLAY.id  # the entries that a phone has in its own menu
    leave: str = Leave().id
    back: str = BACK.action.id
    teams: tuple[str, ...] = JOIN_TEAMS


class Title(NamedTuple):
    """Announces a game, to those who are about to play it or must wait for it to end."""

    cover: Cover
    countdown: int | None = None
    note: Message | None = None


class Welcome(NamedTuple):
    """Holds the games that a kiosk shows under its owner's name."""

    covers: tuple[Cover, ...]


class Pause(NamedTuple):
    """Says which game is paused, and which player asked."""

    cover: Cover
    by: Seat | None
    host_has_gone: bool
    cards: tuple[Rule, ...]
    rules: str = HOW_TO_PLAY.id
    is_a_lesson: bool = False


class Answer(NamedTuple):
    """Says whether a player knows a game, or with None, that they have yet to say."""

    seat: Seat
    knows: bool | None


class Question(NamedTuple):
    """Asks who is new to a game. Only those who may still answer have the ids to do so."""

    cover: Cover
    seconds: int | None
    answers: tuple[Answer, ...]
    own: bool | None  # whether this viewer has said that they know it
    learn: str | None
    skip: str | None


class Teaching(NamedTuple):
    """Holds a game's rule cards, and which of them a kiosk is showing."""

    cover: Cover
    cards: tuple[Rule, ...]
    at: int


class Results(NamedTuple):
    """Holds how a game ended. Practice has no placings."""

    cover: Cover
    headline: Message
    placings: tuple[Placing, ...]
    winners: tuple[Seat | str, ...]
    unlisted: int = 0  # how many more finished, whom this viewer is not sent
    teams: Mapping[Seat, int] = {}  # of those who played as a team
    points: Mapping[Seat, int] | None = None  # that it earned them, in a night


class Signature(NamedTuple):
    """Holds a high score that is being signed. Only its signer is told the last two."""

    seat: Seat
    contest: Message | None
    score: Message
    place: int | None  # on today's board
    initials: str
    suggestion: str = ""
    problem: Message | None = None


def cover(game: AnyGame) -> Cover:
    icon = None if game.scene else game.icon
    return Cover(game.id, game.title, game.pitch, game.seats[0], game.seats[-1], icon)


def rules_of(setup: Setup) -> tuple[Rule, ...]:
    return tuple(Rule(card.picture, card.words) for card in setup.rule_cards)


def rule_card(view: View, game: AnyGame, cards: Sequence[RuleCard], at: int) -> View:
    rules = tuple(Rule(card.picture, card.words) for card in cards)
    scene = SceneData("teaching", lambda: Teaching(cover(game), rules, at))
    return replace(view, scene=scene)


def lobby(games: Sequence[AnyGame], choices: Choices, night: NightOffer | None) -> SceneData:
    def offer(game: AnyGame) -> Offer:
        ids = ShowToPlayers(game.id).id, StartGame(game.id).id
        if not choices.people:
            return Offer(cover(game), *ids, None, 0, rules_of(Setup(game, {}, (), (), Level.EASY)))
        setup = choices.setup(game)
        missing = setup.missing(choices.capabilities)
        return Offer(cover(game), *ids, missing, len(setup.bots), rules_of(setup))

    return SceneData("lobby", lambda: Lobby(tuple(map(offer, games)), night))


def titled(
    view: View, game: AnyGame, *, countdown: int | None = None, note: Message | None = None
) -> View:
    return replace(view, scene=SceneData("title", lambda: Title(cover(game), countdown, note)))


def pause(match: Match, *, host_has_gone: bool) -> SceneData:
    by = None if match.paused_by == HOST else match.paused_by
    setup = match.setup
    return SceneData(
        "pause",
        lambda: Pause(
            cover(setup.game), by, host_has_gone, rules_of(setup), is_a_lesson=setup.is_a_lesson
        ),
    )


def results(match: Match, headline: Message) -> SceneData:
    def make() -> Results:
        if (game := match.setup.game).is_practice:
            return Results(cover(game), headline, (), ())
        teams: dict[Seat, int] = {}
        if takes_the_players_teams(game):
            chosen = getattr(game.read_options(game.kept(match.state.inner)), TEAMS)
            teams = {seat: team for seat in match.state.seats if (team := of_seat(chosen, seat))}
        return Results(cover(game), headline, match.placings, match.winners, teams=teams)

    return SceneData("results", make)


def own_results(everyones: SceneData, seat: Seat) -> SceneData:
    """Cuts a crowd's results down to the leaders and this seat."""

    def make() -> Results:
        whole = everyones.data
        assert isinstance(whole, Results)
        kept = [each for at, each in enumerate(whole.placings) if at < LEADERS or each.who == seat]
        named = {each.who for each in kept}
        teams = {each: team for each, team in whole.teams.items() if each in named}
        unlisted = len(whole.placings) - len(kept)
        return whole._replace(placings=tuple(kept), unlisted=unlisted, teams=teams)

    return SceneData(everyones.name, make)
