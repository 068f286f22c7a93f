"""A box whose people are in a game's guided round, and the tips that they are given."""

from itertools import pairwise

from buzzbox.modes.learn import Learn
from buzzbox.packs.mode import ChoosePack
from buzzbox.session.commands import Join, StartMatch
from buzzbox.session.mode import Mode
from buzzbox.session.setup import Setup
from buzzbox_engines import registry
from buzzbox_engines.contract import Level
from buzzbox_engines.events import MS, SECOND, TABLE, first_seats
from tests.boxes import Box

READING_MS_A_LETTER, NOTICING_MS = 60, 700


class _Witness(Mode):
    """Keeps the guided round as it is when it is cleared away, which may be the moment it ends."""

    def __init__(self, box):
        self._box = box

    def handle(self, command, seat):
        self._box.note_the_round()
        return False


class Learners(Box):
    """Seats `people`, or one at every seat, with bots to make up the numbers.

    Every screen is checked to fit a panel, as on any `Box`. For example:

        box = Learners(parts, one_key_box(2), "slowest")
        while box.is_learning:
            if "press" in box.read_the_tip(1):
                box.tap(1)
        assert 40 < box.took_s < 90
    """

    def __init__(self, parts, config, game, people=None, seed=1, pack=None, **options):
        self._tips, self._round = {}, None
        super().__init__(parts, config, new_here=True, seed=seed)
        self.session.modes.insert(0, _Witness(self))
        if pack:
            self.send(ChoosePack(pack))
        game = registry.game_named(game) if isinstance(game, str) else game
        self.people = first_seats(people or len(config.capabilities.keys))
        for seat in self.people:
            self.send(Join(), seat)
        bots = max(game.seats[0] - len(self.people), 0)
        setup = Setup.fitted(config.capabilities, game, options, self.people, bots, Level.EASY)
        setup = self.mode.with_content(setup)
        self.send(Learn(setup, StartMatch(setup), ask_first=False))
        assert self.is_learning, self.events[-1]
        self.wait_until(lambda: self.session.running)

    @property
    def is_learning(self):
        return bool(self.session.match and self.session.match.setup.guided)

    @property
    def state(self):
        """The guided round's own state, as it is or as it ended."""
        return self._round.state.inner

    @property
    def took_s(self):
        return self._round.state.at_us / SECOND

    def tip(self, viewer=TABLE):
        tip = self.screen(viewer).view.tip
        return str(tip).replace("\N{NO-BREAK SPACE}", " ") if tip else ""

    def read_the_tip(self, viewer=TABLE):
        """Takes as long over the tip as a newcomer would, and returns it if it is still there."""
        tip = self.tip(viewer)
        until_us = self.clock.now_us + (NOTICING_MS + READING_MS_A_LETTER * len(tip)) * MS
        return "" if self._run(until_us, lambda: self.tip(viewer) != tip) else tip

    def wait_for_tip(self, words, viewer=TABLE):
        self.wait_until(lambda: words in self.tip(viewer) or not self.is_learning)
        assert self.is_learning, f"no {words!r} in {self.tips(viewer)}"

    def tips(self, viewer=TABLE):
        """Every tip so far, in order."""
        return [tip for tip, _ in self._tips[viewer] if tip]

    def stays_s(self, viewer=TABLE):
        """Each tip that has gone, with how long it was there."""
        spans = pairwise(self._tips[viewer])
        return [(tip, (to_us - from_us) / SECOND) for (tip, from_us), (_, to_us) in spans if tip]

    def told(self, name):
        """The session tells nobody of a guided round's facts, so they are read from its match."""
        return [dict(fact.fields) for fact in self._round.facts if fact.name == name]

    def note_the_round(self):
        self._round = self.session.match if self.is_learning else self._round

    def _assert_new_screens_fit(self):
        super()._assert_new_screens_fit()
        self.note_the_round()
        for viewer in self.virtual.pipeline.display.screens:
            tips = self._tips.setdefault(viewer, [("", 0)])
            if self.tip(viewer) != tips[-1][0]:
                tips.append((self.tip(viewer), self.clock.now_us))
