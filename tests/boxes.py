"""A whole box on mock hardware, in virtual time, worked by its keys and read from its screens."""

from buzzbox.app import Recalled, kiosk_session, lobby_session
from buzzbox.classroom.lesson import ClassRecords
from buzzbox.config.schema import BoxConfig, Oled, SeatConfig, TableConfig
from buzzbox.core.edges import Bound, Switch
from buzzbox.hardware.virtual.box import VirtualBox, VirtualClock
from buzzbox.modes.choices import Choices
from buzzbox.modes.manners import MannersMode
from buzzbox.modes.signing import GROUPS
from buzzbox.session.commands import StartMatch
from buzzbox.session.memory import Memory
from buzzbox.session.setup import Setup
from buzzbox_engines import registry
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, MS, SECOND, TABLE, Key, first_seats
from buzzbox_engines.options import SetupError
from buzzbox_engines.play import with_variants
from tests.playing import Told, words_in
from tests.screens import assert_fits

A_KEYS, B_KEYS, C_KEYS = (17, 27, 22, 23), (5, 6, 16, 26), (9, 10, 11, 12)


def one_key_box(seats=3, **table):
    places = tuple(SeatConfig((pin,)) for pin in A_KEYS[:seats])
    return BoxConfig(places, TableConfig(**{"oled": Oled(), **table}))


def three_key_box(seats=3):
    places = tuple(
        SeatConfig((A_KEYS[at], B_KEYS[at], C_KEYS[at]), lamp=30 + at, oled=Oled(23 + at))
        for at in range(seats)
    )
    return BoxConfig(places, TableConfig(Oled(22, driver="sh1106"), 7, 18, 4, 14))


def session_of(
    capabilities,
    game=None,
    bots=0,
    seed=1,
    on_fact=lambda fact: None,
    memory=None,
    classes=(),
    games=None,
    new_here=False,
    **options,
):
    """A lobby's session. With a game, it has begun, with a person at every seat.

    The table knows every game, and is offered no guided round, unless it is `new_here`.
    """
    memory, games = memory or Memory(), games or registry.GAMES
    memory.learned |= {game.id for game in with_variants(games) if not new_here}
    records = getattr(memory.journal, "archives", [ClassRecords(games)])[0]
    records.classes = classes or records.classes
    session = lobby_session(Choices(capabilities), games, Recalled(memory, records), seed, 0)
    session.recorders.append(lambda record: [*map(on_fact, getattr(record, "facts", ()))])
    if game:
        game = registry.game_named(game) if isinstance(game, str) else game
        people = first_seats(len(capabilities.keys))
        setup = Setup.fitted(capabilities, game, options, people, bots, Level.NORMAL)
        if reason := session.send(StartMatch(setup)):
            raise SetupError(reason)
    return session


def kiosk_of(capabilities, games, memory=None, seed=1):
    games = [registry.game_named(each) if isinstance(each, str) else each for each in games]
    return kiosk_session(capabilities, games, memory or Memory(), seed, 0, {})


class Box(Told):
    has_a_quick_disk = True  # it stores a class's marks in no time

    def __init__(self, parts, config, game=None, bound=None, session=None, **options):
        self.clock, self.facts, self.events, self.dice = VirtualClock(), [], [], Dice(7)
        self.session = session or session_of(
            config.capabilities, game, on_fact=self.facts.append, **options
        )
        self.session.listeners.append(self.events.append)
        self._fitted = {}
        self.mode = self.session.modes[-1]  # the lobby, or the kiosk
        self.virtual = VirtualBox(config, self.session, bound or Bound(50), self.clock, parts)
        self.wait(0)
        if game:
            self.wait_until(lambda: self.session.running)

    @property
    def bots(self):
        return self.virtual.pipeline.display.bots

    def send(self, command, seat=HOST):
        self.virtual.pipeline.dispatcher.submit(command, seat, self.clock.now_us)
        self.wait(0.001)

    def turn(self, now_us):
        return self.virtual.turn(now_us)

    def wait(self, ms):
        self._run(self.clock.now_us + round(ms * MS), lambda: False)

    def wait_until(self, done):
        assert self._run(self.clock.now_us + 600 * SECOND, done), f"stuck at: {self.reads()}"

    def wait_for(self, fact):
        count = len(self.told(fact))
        self.wait_until(lambda: len(self.told(fact)) > count)
        return self.last(fact)

    def _run(self, until_us, done):
        while True:
            wake_us = self.virtual.turn_and_draw(self.turn, self.clock.now_us)
            if self.has_a_quick_disk and self.session.memory.journal.saving_marks is not None:
                self.session.memory.journal.flush()
                continue
            self._assert_new_screens_fit()
            if done():
                return True
            if self.clock.now_us == until_us and wake_us != until_us:
                return False
            self.clock.now_us = until_us if wake_us is None else min(wake_us, until_us)

    def _assert_new_screens_fit(self):
        for viewer, screen in self.virtual.pipeline.display.screens.items():
            last, self._fitted[viewer] = self._fitted.get(viewer), screen
            if not (last and last.view is screen.view and last == screen):
                assert_fits(screen, in_the_terminal=viewer == TABLE)

    def push(self, seat, key="A", after_ms=0, for_ms=60):
        at_us = self.clock.now_us + round(after_ms * MS)
        self.virtual.push(Switch(seat, Key(key)), at_us, for_ms * MS, self.dice)

    def tap(self, seat, key="A"):
        self.hold(seat, 60, key)

    def hold(self, seat, ms=700, key="A"):
        self.push(seat, key, for_ms=ms)
        self.wait(ms + 60)

    def screen(self, viewer=TABLE):
        return self.virtual.pipeline.display.screens[viewer]

    def reads(self, viewer=TABLE):
        screen = self.screen(viewer)
        if screen.body is not None:
            return words_in(screen.body)
        above = screen.page.title or words_in(screen.view.body)
        return f"{above} > {screen.page.item.label} {words_in(screen.page.item.preview)}".strip()

    def lit(self, viewer):
        return bool(self.virtual.pins.pin(self.virtual.config.lamp_pins[viewer]).state)

    def select(self, seat, label):
        for item in self.screen(seat).page.items:  # on one key, some games share an entry
            inside = item.items if item.action.id == "ShowToPlayers:questions" else ()
            if any(str(each.label).startswith(label) for each in inside):
                self._go_to(seat, str(item.label)), self._choose_it(seat)
        self._go_to(seat, label)

    def _go_to(self, seat, label):
        for _ in self.screen(seat).page.items:
            if str(self.screen(seat).page.item.label).startswith(label):
                return
            self.tap(seat, "B" if self._has_three_keys(seat) else "A")
        raise AssertionError(
            f"no {label!r} in {[str(i.label) for i in self.screen(seat).page.items]}"
        )

    def choose(self, seat, *labels):
        for label in labels:
            self.select(seat, label)
            self._choose_it(seat)

    def _choose_it(self, seat):
        self.wait(300)
        self.tap(seat, "C") if self._has_three_keys(seat) else self.hold(seat)
        self.wait_for_the_others()

    def wait_for_the_others(self):
        """Lets a choice that is being held back for someone go through."""
        manners = next(mode for mode in self.session.modes if isinstance(mode, MannersMode))
        if manners.due_us is not None:
            self.wait_until(lambda: manners.due_us is None)

    def sign(self, seat, letters):
        for letter in letters:
            self.choose(seat, next(group[0] for group in GROUPS if letter in group), letter)

    def _has_three_keys(self, seat):
        return seat != HOST and self.virtual.config.capabilities.keys[seat] == 3
