"""Runs the kiosk, which attracts, gathers whoever presses, plays, and starts over."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from buzzbox.core.capabilities import SPEAKER
from buzzbox.core.display import Brightness, Hint, Levels
from buzzbox.core.menus import CHOOSE_HOLD_MS
from buzzbox.modes import scenes, screens
from buzzbox.modes.attract import first_playable, for_visitors, playable, slides
from buzzbox.modes.service import OpenService, Service
from buzzbox.modes.signing import SigningMode, sign_items
from buzzbox.modes.sound_check import SoundCheck
from buzzbox.modes.welcome import welcome_scene
from buzzbox.session import commands
from buzzbox.session.events import Event, GameBroke, PlayerJoined, SettingChanged
from buzzbox.session.match import Match, Stage
from buzzbox.session.session import Mode, Session, Views
from buzzbox.session.setup import Setup
from buzzbox_engines.emblems import GOOD
from buzzbox_engines.events import HOST, MS, SECOND, TABLE, Key, Seat
from buzzbox_engines.play import AnyGame
from buzzbox_engines.seats import seat_name
from buzzbox_engines.sounds import LOBBY_MUSIC
from buzzbox_engines.speech import HUSH
from buzzbox_engines.views import Binding, Gesture, Item, Speech, View, any_key
from buzzbox_engines.widgets import Big, Picture, Text, heading, note
from buzzbox_engines.words import say

GATHER_US = 6 * SECOND
RULE_CARD_US = 4 * SECOND
SPOKEN_WORD_US = 400 * MS
DESERTED_AFTER_US = 10 * SECOND
ASK_AFTER_US = 30 * SECOND
GIVE_UP_AFTER_US = 45 * SECOND
LOOK_AT_THE_CLOCK_US = 60 * SECOND
SERVICE_HOLD_MS = 2000  # shorter than a pause's hold, which would come first


class StillHere(commands.Command, frozen=True):
    """Answers "Still there?". From a newcomer, it starts a game of their own."""


class SkipRules(commands.PlayerCommand, frozen=True):
    """Starts the game without the rest of its rule cards."""


class AnotherGame(commands.PlayerCommand, frozen=True):
    """Gathers the same people for the next game on offer."""

    moves_on = True


class Phase(Enum):
    """Says what a kiosk is doing."""

    ATTRACTING = auto()
    GATHERING = auto()
    TEACHING = auto()
    PLAYING = auto()
    ASKING = auto()


PLAY = any_key(commands.Join(), say("press to play"))
STOP = Item(say("Stop playing"), commands.Quit())
HOSTS_VIEW = View(
    (), (Binding(Key.A, OpenService(), say("service"), Gesture.HOLD, SERVICE_HOLD_MS),)
)
STILL_THERE = View(
    (Big(say("Still there?")), Text(say("The game ends in 15 s"))),
    any_key(StillHere(), say("press to go on")),
    lamp=True,
    sound=screens.PIP,
    speech=HUSH,
)


class KioskMode(Mode):
    """Runs the box with nobody to look after it. Whatever happens, it finds its own way back."""

    def __init__(self, session: Session, games: Sequence[AnyGame], *, fixed: bool = False) -> None:
        self.phase = Phase.ATTRACTING
        self.all_games, self.fixed = games, fixed  # if fixed, the owner's choice is passed over
        self._session = session
        self._take_the_settings()
        self._cards: Sequence[View] = ()  # the rules that are still to be shown
        self._drift = 0
        self._skipping: set[Seat] = set()  # those who need no more of them
        self.signing = SigningMode(session)
        self._sound_check = SoundCheck(session)
        self._next_slide()

    def handle(self, command: commands.Command, seat: Seat) -> bool:
        session = self._session
        match command:
            case OpenService():
                self._start_afresh(Phase.ATTRACTING, (), 0)  # the next slide is due when it closes
                session.overlay = Service(session)
            case StillHere() if session.match and seat in session.people:
                self.phase = Phase.PLAYING
                session.send(commands.Resume())
            case commands.Join() | StillHere() if self._is_free():
                self._gather(self._game, (seat,))
            case AnotherGame() if self.phase is not Phase.ATTRACTING and not session.running:
                following = self._games[(self._games.index(self._game) + 1) % len(self._games)]
                self._gather(following, session.players.joined)
            case SkipRules() if self.phase is Phase.TEACHING:
                self._skip_the_rules(seat)
            case commands.Rematch():
                self._play()
            case commands.Quit():
                self._next_slide()
            case _:
                return False
        return True

    def on_event(self, event: Event) -> None:
        session = self._session
        if session.idle:
            self._sound_check.on_event(event)
        match event:
            case SettingChanged("kiosk") if session.idle:
                self._until_us = session.now_us
            case GameBroke():
                self._next_slide(with_bots=False)
            case PlayerJoined(seat) if session.match and seat not in session.people:
                session.hint = Hint.at(session.now_us, say("{who} plays next", who=seat_name(seat)))

    def poll(self) -> bool:
        return self._sound_check.poll()

    @property
    def due_us(self) -> int:
        session = self._session
        if self.phase is Phase.PLAYING:
            return max(session.pressed_us + ASK_AFTER_US, (self.signing.due_us or 0) + SECOND)
        if self.phase is Phase.ASKING:
            return session.pressed_us + GIVE_UP_AFTER_US
        bots_have_finished = session.match and session.match.stage is Stage.DONE
        return session.now_us if bots_have_finished else self._until_us

    def tick(self) -> None:
        session, match = self._session, self._session.match
        if self.phase is Phase.GATHERING and (setup := self._fit_the_game()):
            skip = any_key(SkipRules(), say("press to skip the rules"))
            self._cards = [
                scenes.rule_card(View(card.panel, skip, speech=Speech((card.words,))), setup, at)
                for at, card in enumerate(setup.rule_cards)
            ]
            self.phase, self._until_us = Phase.TEACHING, session.now_us + self._card_us()
        elif self.phase is Phase.TEACHING:
            self._cards = self._cards[1:]
            if self._cards:
                self._until_us = session.now_us + self._card_us()
            else:
                self._play()
        elif self.phase is Phase.PLAYING and match and not match.state.over:
            self.phase = Phase.ASKING
            session.send(commands.Interrupt())
        else:
            self._next_slide()

    def levels(self) -> Levels:
        if self._session.idle and not self._sound_check.setting:
            return Levels(Brightness.DARK if self._quiet else Brightness.DIM, 0, self._drift)
        return Levels(Brightness.FULL, self._session.memory.settings.volume)

    def views(self) -> Views:
        session = self._session
        if self.phase is Phase.ASKING:
            views = dict.fromkeys(session.capabilities.viewers, STILL_THERE)
        elif self.phase is Phase.PLAYING and session.match:
            views = screens.match_views(session, session.match, self._ways_on(session.match))
            for seat in {*session.players.joined} - {*session.people}:
                views[seat] = replace(views[seat], bindings=PLAY)  # the players may have gone
            views = self.signing.laid_over(views)
        elif self.phase is Phase.GATHERING:
            views = self._gathering()
        elif self.phase is Phase.TEACHING:
            views = self._at_the_seats(self._cards[0]) | {TABLE: self._cards[0]}
        else:
            game = self._slide.game
            icon = scenes.titled(View((Picture(game.icon),), PLAY), game)
            if self._slide.is_the_welcome:
                icon = self._attracting()
            views = dict.fromkeys(session.capabilities.keys, icon) | {TABLE: self._attracting()}
            views = self._sound_check.heard_in(views)
        paused = session.match is not None and session.match.paused_by == HOST
        if paused and session.capabilities.hosted and views[HOST].menu:
            return views  # the host's page has a Pause button, so it needs the way back too
        return views | {HOST: HOSTS_VIEW}

    def _skip_the_rules(self, seat: Seat) -> None:
        """The cards go on by themselves, so nobody waits long for the last to press."""
        session = self._session
        self._skipping.add(seat)
        if readers := sorted({*session.people} - self._skipping - session.capabilities.away):
            words = say("Waiting for {who}", who=seat_name(readers[0]))
            session.hint = Hint.at(session.now_us, words)._replace(also_for=(seat,))
        else:
            self._play()

    def _card_us(self) -> int:
        """With a speaker, a long card stays up until it has been read out."""
        speech = self._cards[0].speech
        if not speech or SPEAKER not in self._session.capabilities.outputs:
            return RULE_CARD_US
        words = sum(len(str(each).split()) + 1 for each in speech.sentences)
        return max(RULE_CARD_US, words * SPOKEN_WORD_US)

    def _attracting(self) -> View:
        match, slide = self._session.match, self._slide
        if slide.body is not None:
            view = View(slide.body, PLAY)
            if slide.is_the_welcome:
                return replace(view, scene=welcome_scene(self._games))
            if slide.rule_card:
                return scenes.rule_card(view, *slide.rule_card)
            return scenes.titled(view, slide.game) if slide.is_its_title else view
        if match is None or match.stage is Stage.COUNTDOWN:
            about = say("Bots show how")
            view = View((heading(slide.game.title), Text(about)), PLAY)
            return scenes.titled(view, slide.game, note=about)
        view = match.state.view(TABLE)
        return view if view.large_labels else replace(view, bindings=(), menu=None)

    def _gathering(self) -> Views:
        session, game = self._session, self._game
        seating = screens.seating(session.capabilities, session.people)
        body = (heading(game.title), note(game.pitch), seating)
        keys, change = any_key(commands.Join(), say("others: press to join")), tuple[Binding, ...]()
        if self._has_a_choice():
            change = (Binding(Key.A, AnotherGame(), say("change"), Gesture.HOLD, CHOOSE_HOLD_MS),)
            keys = (Binding(Key.A, commands.Join(), say("join"), Gesture.TAP), *change)
        sound = GOOD.heard_as("join").again(len(session.people))
        table = View(body, keys, sound=sound, speech=HUSH, music=LOBBY_MUSIC)
        joined = scenes.titled(View(body, change, lamp=True), game)
        return self._at_the_seats(joined) | {TABLE: scenes.titled(table, game)}

    def _at_the_seats(self, view: View) -> Views:
        seats, joined = self._session.capabilities.keys, self._session.players.joined
        return {seat: view if seat in joined else screens.join_view(seat) for seat in seats}

    def _ways_on(self, match: Match) -> tuple[Item, ...]:
        if match.stage is not Stage.DONE:
            return (*screens.somebody_left(match), screens.quit_item(STOP.label))
        another = (Item(say("Another game"), AnotherGame()),) if self._has_a_choice() else ()
        return (*sign_items(self._session), screens.AGAIN, *another, STOP)

    def _is_free(self) -> bool:
        """Whether a newcomer may have the box."""
        session = self._session
        if self.phase is Phase.PLAYING:
            is_in_use = session.running or self.signing.signers
            return not is_in_use and session.now_us > session.pressed_us + DESERTED_AFTER_US
        return session.overlay is None and self.phase in (Phase.ATTRACTING, Phase.ASKING)

    def _has_a_choice(self) -> bool:
        session = self._session
        return len(playable(self._games, session.capabilities, session.players.joined)) > 1

    def _start_afresh(self, phase: Phase, people: tuple[Seat, ...], for_us: int) -> None:
        session = self._session
        self.phase, self._until_us = phase, session.now_us + for_us
        session.send(commands.ClearTable())
        for seat in {*session.players.joined} ^ {*people}:
            session.send(commands.Join() if seat in people else commands.Leave(), seat)

    def _gather(self, game: AnyGame, people: tuple[Seat, ...]) -> None:
        self._start_afresh(Phase.GATHERING, people, GATHER_US)
        self._game, self._skipping = game, set()
        self._fit_the_game()

    def _play(self) -> None:
        if setup := self._fit_the_game():
            self.phase = Phase.PLAYING
            self._session.pressed(HOST)  # the wait for a press begins now
            self._session.send(commands.StartMatch(setup))
        else:
            self._next_slide()

    def _fit_the_game(self) -> Setup | None:
        capabilities, people = self._session.capabilities, self._session.players.joined
        setup = first_playable(self._games, self._game, capabilities, people)
        self._game = setup.game if setup else self._game
        return setup

    def _take_the_settings(self) -> None:
        """Starts the slides again, with what the owner has chosen."""
        session = self._session
        self.settings = session.memory.kiosk
        self._games = self.all_games if self.fixed else self.settings.chosen_from(self.all_games)
        self._slides = slides(self._games, session.capabilities, session.memory)

    def _next_slide(self, *, with_bots: bool = True) -> None:
        session = self._session
        if self.settings is not session.memory.kiosk:
            self._take_the_settings()
        self._quiet = session.memory.is_quiet
        self._slide, self._drift = next(self._slides), self._drift + 1
        if self._slide.body is None and (self._quiet or not with_bots):
            self._slide = next(self._slides)
        self._game = self._slide.game
        for_us = LOOK_AT_THE_CLOCK_US if self._quiet else self._slide.length_us
        self._start_afresh(Phase.ATTRACTING, (), for_us)
        if self._slide.body is None:
            session.send(commands.StartMatch(for_visitors(self._game, session.capabilities, ())))
            session.hint = Hint.at(session.now_us, say("Demo: press to play"), for_us)
