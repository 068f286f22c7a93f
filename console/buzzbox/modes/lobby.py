"""Runs the lobby, where the players join and choose a game from one tree of menus."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from buzzbox.core.capabilities import Invitation
from buzzbox.core.display import Hint
from buzzbox.modes import scenes, screens
from buzzbox.modes.choices import (
    AddBots,
    Choice,
    Choices,
    ChoosePreset,
    NextLevel,
    StartGame,
    StepOption,
    ToggleWhoPlays,
)
from buzzbox.modes.game_menu import for_one_key, game_item
from buzzbox.modes.learn import Learn, LearnGame, start_or_learn
from buzzbox.modes.people import YOUR_NAME, SpellName, spell_name, teams_items
from buzzbox.modes.screens import page
from buzzbox.modes.service import OpenService, Service
from buzzbox.modes.signing import SigningMode, sign_items
from buzzbox.modes.sound_check import SoundCheck
from buzzbox.session import commands
from buzzbox.session.attendance import IDLE_AFTER_US
from buzzbox.session.buzzers import BUZZERS
from buzzbox.session.events import (
    Event,
    GameEnded,
    PlayerArrived,
    PlayerJoined,
    PlayerRemoved,
    SeatsSwapped,
)
from buzzbox.session.match import Match, Stage
from buzzbox.session.mode import Mode, Views
from buzzbox.session.session import Session
from buzzbox.session.setup import Setup
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HIGHEST_SEAT, HOST, MS, SECOND, TABLE, Seat
from buzzbox_engines.options import of_seat, options_of
from buzzbox_engines.play import AnyGame
from buzzbox_engines.seats import seat_name
from buzzbox_engines.sounds import LOBBY_MUSIC
from buzzbox_engines.speech import HUSH
from buzzbox_engines.teams import TEAMS, takes_the_players_teams
from buzzbox_engines.views import Item, Menu, Sound, View, asked_first
from buzzbox_engines.widgets import Big, Name, Text, Widget, note
from buzzbox_engines.words import Message, Secret, milliseconds, plain, say

NEXT_BAND_US = {None: 1 * MS, 1 * MS: 100}
JOINED = Sound((), name="join")
LOBBY = Item(say("Lobby"), commands.Quit())
PHONES, ASK_TO_SWITCH_OFF = commands.ShowOnTheBox("phones"), commands.ShowOnTheBox("off")
SERVICE = page(say("Service"), OpenService(), say("Test the parts. Set the volume and date"))
YOUR_SEAT = commands.ShowOnTheBox("seat")
BUZZER = Item(
    say("Your buzzer"),
    commands.ShowOnTheBox("buzzers"),
    items=tuple(
        Item(label, commands.ChooseBuzzer(name), closes=True, sound=Sound((), name=name))
        for name, label in BUZZERS.items()
    ),
)


class NextTieBand(commands.WiredCommand, frozen=True):
    """Narrows the tie band a step, or from the narrowest, gives it back to the sources."""


class LobbyEntries:
    """Lists what another mode adds to the lobby. It overrides what it needs."""

    def entries(self) -> tuple[tuple[Item, ...], tuple[Item, ...]]:
        """Returns those that go before the games, and those that go after."""
        return (), ()

    def night_offer(self) -> scenes.NightOffer | None:
        """Returns those of its entries that the pages draw as a banner, over the games."""
        return None

    def ways_to_start(self, game: AnyGame) -> tuple[Item, ...]:
        """Returns the entries that follow Start in a game's own list."""
        return ()

    def with_content(self, setup: Setup) -> Setup:
        """Gives a game that is about to start whatever it takes besides its options."""
        return setup


class LobbyMode(Mode):
    """Shows the lobby between matches, and the ways on from a pause or a result."""

    def __init__(self, session: Session, games: Sequence[AnyGame], choices: Choices) -> None:
        self.extras: list[LobbyEntries] = []
        self._session, self.games, self._choices = session, games, choices
        self.signing = SigningMode(session)
        self._game_items: list[Item] = []
        self._for_one_key: list[Item] = []
        self._made_from: object = None
        self._joined_us: int | None = None
        self._sound_check = SoundCheck(session)

    @property
    def choices(self) -> Choices:
        players, capabilities = self._session.players, self._session.capabilities
        teams = {seat: players[seat].team for seat in players.joined}
        choices = replace(self._choices, people=players.joined, in_line=players.in_line)
        return replace(choices, capabilities=capabilities, teams=teams)

    def game_called(self, game_id: str) -> AnyGame:
        if game := next((each for each in self.games if each.id == game_id), None):
            return game
        raise commands.CommandError(f"There is no game {game_id!r}.")

    def with_content(self, setup: Setup) -> Setup:
        return reduce(lambda so_far, extra: extra.with_content(so_far), self.extras, setup)

    def handle(self, command: commands.Command, seat: Seat) -> bool:
        session, match = self._session, self._session.match
        match command:
            case StartGame(game_id) if session.people:
                setup = self.choices.setup(self.game_called(game_id))
                start_or_learn(session, self.with_content(setup), command)
            case LearnGame(game_id) if session.people and self.game_called(game_id).guide:
                setup = self.with_content(self.choices.setup(self.game_called(game_id)))
                session.demand(Learn(setup, StartGame(game_id), ask_first=False))
            case ChoosePreset(game_id, preset):
                game = self.game_called(game_id)
                self._choices = self.choices.choosing(game, Choice(game.preset(preset)))
            case StepOption(game_id, name, whose) if session.players.joined:
                self._step_option(self.game_called(game_id), name, whose)
            case AddBots(game_id, count):
                self._choices = self.choices.with_more_bots(self.game_called(game_id), count)
            case ToggleWhoPlays(game_id, whose):
                self._toggle_who_plays(self.game_called(game_id), whose)
            case SpellName(letter):
                spell_name(session, seat, letter)
                return True  # and its hint stays
            case NextLevel():
                level = Level((self._choices.level + 1) % len(Level))
                self._choices = replace(self._choices, level=level)
            case NextTieBand():
                session.send(commands.SetTieBand(NEXT_BAND_US.get(session.widest_band_us)))
            case commands.ChooseBuzzer(name) if name in BUZZERS and self._is_on_keys(seat):
                words = say("{label}: {value}", label=seat_name(seat), value=BUZZERS[name])
                session.hint = Hint.at(session.now_us, words)
                return False  # the players' own handler does the rest
            case commands.Rematch() if match:
                self._rematch(match)
            case commands.Quit():
                self._choices = replace(self._choices, sitting_out=frozenset())
                session.send(commands.ClearTable())
            case OpenService() if match is None:
                session.overlay = Service(session)
            case _:
                return False
        if session.match is None:
            session.hint = None  # the menu is in use, and needs its keys' labels
        return True

    def on_event(self, event: Event) -> None:
        session, match = self._session, self._session.match
        self._sound_check.on_event(event)
        match event:
            case GameEnded(ending="finished") if match:
                self._keep_the_teams(match)
            case PlayerArrived(seat) | PlayerRemoved(seat) | SeatsSwapped(seat) if (
                self._choices.sitting_out
            ):
                gone = {seat, event.other} if isinstance(event, SeatsSwapped) else {seat}
                self._choices = replace(self._choices, sitting_out=self._choices.sitting_out - gone)
            case PlayerJoined() if match is None:
                self._joined_us = session.now_us
                words = say("others: press to join")
                room = session.capabilities.keys.keys() - session.people
                session.hint = Hint.at(session.now_us, words) if room else None
            case PlayerJoined(seat) if seat not in session.people and screens.is_next(
                session, seat
            ):
                session.hint = Hint.at(session.now_us, say("{who} plays next", who=seat_name(seat)))

    def poll(self) -> bool:
        return self._sound_check.poll()

    def hints(self) -> list[Hint]:
        """Tells players who have long waited for someone how to pause. A guided round has Skip."""
        session = self._session
        if not session.running or session.running.setup.guided or len(session.people) < 2:
            return []
        words = say("Stuck? Hold to pause")
        if session.capabilities.pause_key:
            words = say("Stuck? Pause the game")
        return [Hint.at(session.pressed_us + IDLE_AFTER_US, words, 10 * SECOND)]

    def views(self) -> Views:
        session = self._session
        if session.match:
            views = screens.match_views(
                session, session.match, self._ways_on(session.match), self._waits
            )
            return self.signing.laid_over(views)
        shared = View(menu=self._menu()) if session.people else self._welcome()
        night = next(filter(None, (extra.night_offer() for extra in self.extras)), None)
        shared = replace(shared, scene=scenes.lobby(self.games, self.choices, night))
        inside = {TABLE, HOST, *session.people}
        viewers = session.capabilities.viewers
        views = {each: shared if each in inside else screens.join_view(each) for each in viewers}
        if shared.menu and any(map(self._is_on_keys, session.people)):
            on_keys = replace(shared, menu=self._with_your_seat(shared.menu))
            views |= dict.fromkeys(inside - session.capabilities.guests, on_keys)
            views |= self._with_one_key(on_keys, inside - session.capabilities.guests)
        # The hush ends the reading of a rule card, as the cursor leaves it.
        heard = replace(views[TABLE], sound=self._join_sound(), speech=HUSH, music=LOBBY_MUSIC)
        return self._sound_check.heard_in(views | {TABLE: heard})

    def _waits(self, seat: Seat) -> Message | None:
        return say("You are sitting out") if seat in self._choices.sitting_out else None

    def _join_sound(self) -> Sound | None:
        """It soon lapses, or it would be heard again on coming back from a game."""
        if self._joined_us is None or self._session.now_us > self._joined_us + SECOND:
            return None
        return JOINED.again(len(self._session.people))

    def _is_on_keys(self, seat: Seat) -> bool:
        return seat in self._session.people and seat not in self._session.capabilities.guests

    def _with_one_key(self, view: View, viewers: set[Seat]) -> Views:
        """Keys share a cursor, so the fewest decide. The host's page shows every game at once."""
        capabilities, wired = self._session.capabilities, viewers - {TABLE, HOST}
        if view.menu is None or capabilities.fewest_keys((*wired,)) > 1:
            return {}
        items, first = view.menu.items, view.menu.items.index(self._game_items[0])
        items = (*items[:first], *self._for_one_key, *items[first + len(self._game_items) :])
        views = dict.fromkeys(viewers, replace(view, menu=replace(view.menu, items=items)))
        if capabilities.hosted:
            views[HOST] = replace(view, menu=replace(view.menu, name="lobby-host"))
        return views

    def _with_your_seat(self, menu: Menu) -> Menu:
        """Leave shares one entry with a name and a buzzer, so one key has no further to go."""
        own = (YOUR_NAME, BUZZER) if self._session.capabilities.plays_recordings else (YOUR_NAME,)
        about = say("Make it your own, or leave")
        items = tuple(
            page(say("Your seat"), YOUR_SEAT, about, items=(*own, replace(item, closes=True)))
            if item.action == commands.Leave()
            else item
            for item in menu.items
        )
        return replace(menu, items=items)

    def _step_option(self, game: AnyGame, name: str, seat: Seat) -> None:
        if name not in options_of(game.options) or not 1 <= seat <= HIGHEST_SEAT:
            raise commands.CommandError(f"{game.id} has no option {name!r} for seat {seat}.")
        self._choices = self.choices.changing(game, name, self.choices.next_value(game, name, seat))

    def _toggle_who_plays(self, game: AnyGame, seat: Seat) -> None:
        playing, out = self.choices.who_plays(game), self._choices.sitting_out
        if playing == (seat,):
            raise commands.CommandError("Somebody must play.")
        if seat not in playing:
            self._session.demand(commands.PutFirstInLine(seat))
        self._choices = replace(
            self._choices, sitting_out=out | {seat} if seat in playing else out - {seat}
        )

    def _keep_the_teams(self, match: Match) -> None:
        """The host may have formed them during the game. One that had none dissolves none."""
        game = match.setup.game
        if takes_the_players_teams(game):
            options = game.read_options({**match.setup.options, **game.kept(match.state.inner)})
            at_first = getattr(game.read_options(match.setup.options), TEAMS)
            for seat in match.setup.players:
                if (team := of_seat(getattr(options, TEAMS), seat)) or of_seat(at_first, seat):
                    self._session.send(commands.SetTeam(seat, team))

    def _rematch(self, match: Match) -> None:
        options = {**match.setup.options, **match.setup.game.kept(match.state.inner)}
        rematches = self.choices.rematches(replace(match.setup, options=options))
        for setup in map(self.with_content, rematches):
            if (refusal := self._session.send(commands.StartMatch(setup))) is None:
                return
        raise commands.CommandError(refusal)

    def _ways_on(self, match: Match) -> tuple[Item, ...]:
        if match.stage is Stage.PAUSED:
            return (*screens.somebody_left(match), screens.quit_item(say("Quit to the lobby")))
        if match.stage is not Stage.DONE:
            return ()
        if match.setup.game.is_practice:
            return (screens.AGAIN, LOBBY)
        scores = screens.scores_item(self._session, self.games)
        return (Item(say("Rematch"), commands.Rematch()), *sign_items(self._session), scores, LOBBY)

    def _welcome(self) -> View:
        capabilities = self._session.capabilities
        if capabilities.invitation:
            return View((note(say("Press a key, or go to")), *_way_in(capabilities.invitation)))
        seating = screens.seating(capabilities, ())
        return View((Big(say("BUZZBOX")), Text(say("Press a key to join")), seating))

    def _menu(self) -> Menu:
        first, later, choices = list[Item](), list[Item](), self.choices
        for before, after in (extra.entries() for extra in self.extras):
            first += before
            later += after
        ways = [sum((each.ways_to_start(game) for each in self.extras), ()) for game in self.games]
        if (choices, ways) != self._made_from:  # each game is checked, and its menu made
            self._made_from = (choices, ways)
            self._game_items = [
                game_item(choices, self.with_content(choices.setup(game)), more)
                for game, more in zip(self.games, ways, strict=True)
            ]
            self._for_one_key = for_one_key(self.games, choices, self._game_items)
        return Menu("lobby", (*first, *self._game_items, *later, *self._about_the_box()))

    def _about_the_box(self) -> list[Item]:
        session, items = self._session, [*teams_items(self._session.players)]
        if invitation := session.capabilities.invitation:
            preview = (note(say("Phones: go to")), *_way_in(invitation))
            items.append(Item(say("Phones"), PHONES, preview))
        seating = screens.seating(session.capabilities, session.people)
        items += [
            replace(
                screens.scores_item(session, self.games), preview=screens.scores_preview(session)
            ),
            screens.LANGUAGE,
            SERVICE,
            page(say("Leave"), commands.Leave(), say("Give up your seat"), seating),
        ]
        if session.band_us > MS or session.widest_band_us:
            band = milliseconds(session.band_us)
            about = say("Presses within {band} ms tie. Choose to change", band=band)
            items.append(page(say("Tie band"), NextTieBand(), about))
        confirm = asked_first(say("Yes, switch off"), commands.SwitchOff())
        about = say("Blank the screens and stop")
        return [*items, page(say("Switch off"), ASK_TO_SWITCH_OFF, about, items=confirm)]


def _way_in(invitation: Invitation) -> tuple[Widget, ...]:
    code = say("Code {code}", code=Secret(invitation.code, seen_on="unlocked pages"))
    address = f"{invitation.address}/seat"
    return (note(plain(address)) if len(address) <= 25 else Name(address), Big(code))
