"""Takes a kiosk through a visit: it attracts, gathers, teaches, plays, and starts over."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from buzzbox.core.capabilities import SPEAKER
from buzzbox.core.display import Brightness, Hint, Levels
from buzzbox.core.menus import CHOOSE_HOLD_MS
from buzzbox.i18n.languages import LANGUAGES, Language
from buzzbox.modes import scenes, screens
from buzzbox.modes.kiosk import language
from buzzbox.modes.kiosk.attract import slides, title_card, without_phones_and_keys
from buzzbox.modes.kiosk.language import UseLanguage
from buzzbox.modes.kiosk.offer import Offer, Questions, for_visitors
from buzzbox.modes.kiosk.report_cards import ReportCardMode
from buzzbox.modes.service import OpenService, Service
from buzzbox.modes.signing import SigningMode, sign_items
from buzzbox.modes.sound_check import SoundCheck
from buzzbox.modes.welcome import welcome_scene
from buzzbox.session import commands
from buzzbox.session.events import Event, GameBroke, PlayerJoined, SettingChanged
from buzzbox.session.match import Match, Stage
from buzzbox.session.mode import Mode, Views
from buzzbox.session.session import Session
from buzzbox.session.setup import Setup
from buzzbox_engines.emblems import GOOD
from buzzbox_engines.events import HOST, MS, SECOND, TABLE, Seat
from buzzbox_engines.play import AnyGame
from buzzbox_engines.seats import seat_name
from buzzbox_engines.sounds import LOBBY_MUSIC
from buzzbox_engines.speech import HUSH
from buzzbox_engines.views import Binding, Item, Speech, View, any_key, hold, tap
from buzzbox_engines.widgets import Big, Picture, Text, heading, note
from buzzbox_engines.words import say

LANGUAGE_US = 4 * SECOND
DOUBLE_PRESS_US = 500 * MS
CHOOSE_US = 20 * SECOND
GATHER_US = 6 * SECOND
RULE_CARD_US = 4 * SECOND
SPOKEN_WORD_US = 400 * MS
DESERTED_AFTER_US = 10 * SECOND
ASK_AFTER_US = 30 * SECOND
GIVE_UP_AFTER_US = 45 * SECOND
THINKING_US = 30 * SECOND  # more, where there is a question to read and answer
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
    LANGUAGE = auto()
    CHOOSING = auto()  # a game and how many play it, on a touch screen
    GATHERING = auto()
    TEACHING = auto()
    PLAYING = auto()
    ASKING = auto()


PLAY = any_key(commands.Join(), say("press to play"))
STOP = Item(say("Stop playing"), commands.Quit())
HOSTS_VIEW = View((), (hold(OpenService(), say("service"), SERVICE_HOLD_MS),))
STILL_THERE = View(
    (Big(say("Still there?")), Text(say("The game ends in 15 s"))),
    any_key(StillHere(), say("press to go on")),
    lamp=True,
    sound=screens.PIP,
    speech=HUSH,
)


class KioskMode(Mode):
    """Runs the box with nobody to look after it. Whatever happens, it finds its own way back."""

    def __init__(
        self,
        session: Session,
        games: Sequence[AnyGame],
        questions: Questions,
        *,
        fixed: bool = False,
    ) -> None:
        self.phase = Phase.ATTRACTING
        self.all_games, self.fixed = games, fixed  # if fixed, the owner's choice is passed over
        self.fixed_pack = questions.fixed_name
        self.picked: AnyGame | None = None  # on a touch screen
        self._session, self._questions = session, questions
        self._take_the_settings()
        self._cards: Sequence[View] = ()  # the rules that are still to be shown
        self._drift = 0
        self._game: AnyGame = games[0]
        self._skipping: set[Seat] = set()  # those who need no more of them
        self._chooser = HOST  # of the visit's language
        self._began_us = 0  # this phase
        self.signing, self.report_cards = SigningMode(session), ReportCardMode(session)
        self._sound_check = SoundCheck(session)
        self._next_slide()

    @property
    def offer(self) -> Offer:
        games = [self._questions.titled(game) for game in self._chosen]
        return Offer(games, self._session.capabilities, self._questions)

    @property
    def languages(self) -> list[Language]:
        return language.on_offer(self.settings, self._session.memory.language)

    @property
    def on_show(self) -> str | None:
        """The id of the game that the slide is about."""
        return None if self._slide.is_the_welcome else self._slide.game.id

    def choose(self, game: AnyGame | None, pad: Seat, code: str | None = None) -> None:
        """Has a touch screen ask how many will play this game, or with none, which game."""
        session = self._session
        if code or pad not in session.people:
            session.visitors_language = LANGUAGES[code] if code else self.languages[0]
        self._start_afresh(Phase.CHOOSING, (pad,), CHOOSE_US)
        if game is None and len(only := self.offer.playable((pad,))) == 1:
            game = only[0].game
        self.picked, self._game = game, game or self._game

    def begin(self, pads: tuple[Seat, ...]) -> None:
        """Starts the game that a touch screen has picked. Whoever has pressed a key is in too."""
        session = self._session
        others = {*session.players.joined} - {*session.capabilities.touch}
        self._gather(self._game, (*sorted(others), *pads), for_us=0)

    def end_the_visit(self) -> None:
        self._next_slide()

    def handle(self, command: commands.Command, seat: Seat) -> bool:
        session = self._session
        match command:
            case OpenService():
                session.visitors_language = None
                self._start_afresh(Phase.ATTRACTING, (), 0)  # the next slide is due when it closes
                session.overlay = Service(session)
            case StillHere() if session.match and seat in session.people:
                self.phase = Phase.PLAYING
                session.send(commands.Resume())
            case commands.Join() | StillHere() if self._is_free():
                self._greet(seat)
            case UseLanguage(code, settled) if self.phase is Phase.LANGUAGE:
                if session.now_us >= self._began_us + DOUBLE_PRESS_US:
                    session.visitors_language = LANGUAGES[code]
                    self._until_us = session.now_us + (0 if settled else LANGUAGE_US)
            case AnotherGame() if self.phase is not Phase.ATTRACTING and not session.running:
                self._gather(self.offer.after(self._game), session.players.joined)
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
                if not (session.running and self._game.variant_of):  # a quiz takes them at once
                    words = say("{who} plays next", who=seat_name(seat))
                    session.hint = Hint.at(session.now_us, words)

    def poll(self) -> bool:
        return self._sound_check.poll()

    @property
    def due_us(self) -> int:
        session = self._session
        last_us = session.pressed_us + (THINKING_US if self._game.asks_questions else 0)
        if self.phase is Phase.PLAYING:
            return max(last_us + ASK_AFTER_US, (self.signing.due_us or 0) + SECOND)
        if self.phase is Phase.ASKING:
            return last_us + GIVE_UP_AFTER_US
        bots_have_finished = session.match and session.match.stage is Stage.DONE
        return session.now_us if bots_have_finished else self._until_us

    def tick(self) -> None:
        session, match = self._session, self._session.match
        if self.phase is Phase.LANGUAGE:
            self._gather(self._game, session.players.joined)
        elif self.phase is Phase.GATHERING and (setup := self._fit_the_game()):
            self._cards = self._rule_cards(setup)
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
            return Levels(Brightness.DARK if self.is_quiet else Brightness.DIM, 0, self._drift)
        return Levels(Brightness.FULL, self._session.memory.settings.volume)

    def views(self) -> Views:
        session = self._session
        if self.phase is Phase.ASKING:
            views = dict.fromkeys(session.capabilities.viewers, STILL_THERE)
        elif self.phase is Phase.PLAYING and session.match:
            views = screens.match_views(session, session.match, self._ways_on(session.match))
            for seat in {*session.players.joined} - {*session.people}:
                views[seat] = replace(views[seat], bindings=PLAY)  # the players may have gone
            views = self.signing.laid_over(self.report_cards.laid_over(views))
        elif self.phase is Phase.LANGUAGE:
            keys = session.capabilities.keys.get(self._chooser, 1)
            asking = language.choosing(self.languages, session.language, keys)
            views = self._at_the_seats(asking) | {TABLE: asking}
        elif self.phase is Phase.CHOOSING:
            view = View(title_card(self._game), speech=HUSH, music=LOBBY_MUSIC)
            view = scenes.titled(view, self._game)
            views = self._at_the_seats(view) | {TABLE: view}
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

    def _rule_cards(self, setup: Setup) -> list[View]:
        skip, cards = any_key(SkipRules(), say("press to skip the rules")), setup.rule_cards
        if {*setup.people} <= {*self._session.capabilities.touch}:
            cards = without_phones_and_keys(cards)
        return [
            scenes.rule_card(
                View(card.panel, skip, speech=Speech((card.words,))), setup.game, cards, at
            )
            for at, card in enumerate(cards)
        ]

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
                return scenes.rule_card(view, slide.game, *slide.rule_card)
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
            change = (hold(AnotherGame(), say("change"), CHOOSE_HOLD_MS),)
            keys = (tap(commands.Join(), say("join")), *change)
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
        return len(self.offer.playable(session.players.joined)) > 1

    def _start_afresh(self, phase: Phase, people: tuple[Seat, ...], for_us: int) -> None:
        session = self._session
        self.phase, self._began_us, self._until_us = phase, session.now_us, session.now_us + for_us
        session.send(commands.ClearTable())
        for seat in {*session.players.joined} ^ {*people}:
            session.send(commands.Join() if seat in people else commands.Leave(), seat)

    def _greet(self, seat: Seat) -> None:
        """Begins a visit. Where there is one language, nobody is asked."""
        self._session.visitors_language, self._chooser = self.languages[0], seat
        if len(self.languages) > 1:
            self._start_afresh(Phase.LANGUAGE, (seat,), LANGUAGE_US)
        else:
            self._gather(self._game, (seat,))

    def _gather(self, game: AnyGame, people: tuple[Seat, ...], for_us: int = GATHER_US) -> None:
        self._start_afresh(Phase.GATHERING, people, for_us)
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
        setup = self.offer.first_playable(self._game, self._session.players.joined)
        self._game = setup.game if setup else self._game
        return setup

    def _take_the_settings(self) -> None:
        """Starts the slides again, with what the owner has chosen."""
        session = self._session
        self.settings = session.memory.kiosk
        self._chosen = self.all_games if self.fixed else self.settings.chosen_from(self.all_games)
        self._games = self.offer.games
        self._slides = slides(self._games, session.capabilities, session.memory)

    def _next_slide(self, *, with_bots: bool = True) -> None:
        session = self._session
        session.visitors_language = None
        if self.settings is not session.memory.kiosk or self._games != self.offer.games:
            self._take_the_settings()
        self.is_quiet = session.memory.is_quiet
        self._slide, self._drift = next(self._slides), self._drift + 1
        if self._slide.body is None and (self.is_quiet or not with_bots):
            self._slide = next(self._slides)
        self._game = self._slide.game
        for_us = LOOK_AT_THE_CLOCK_US if self.is_quiet else self._slide.length_us
        self._start_afresh(Phase.ATTRACTING, (), for_us)
        if self._slide.body is None:
            session.send(commands.StartMatch(for_visitors(self._game, session.capabilities, ())))
            session.hint = Hint.at(session.now_us, say("Demo: press to play"), for_us)
