"""A room with a pack of one question, for more phones than any other game takes."""

from dataclasses import replace

from buzzbox.session.commands import StartMatch
from buzzbox.session.match import Stage
from buzzbox_engines.events import TABLE
from buzzbox_engines.pack_quiz.answering import choosing
from buzzbox_engines.pack_quiz.state import Phase
from buzzbox_engines.registry import game_named
from tests.packs import PLANET, shelve
from tests.rooms import Room
from tests.screens import assert_fits


class Hall(Room):
    def __init__(self, parts, **options):
        super().__init__(parts, **options)
        shelve(self, PLANET)

    @property
    def quiz(self):
        return self.session.match.state.inner

    @property
    def over(self):
        return self.session.match.stage is Stage.DONE

    def open_a_question(self, **options):
        """Starts the quiz, and waits until its question takes answers or buzzes."""
        setup = self.mode.choices.setup(game_named("quiz").with_a_pack)
        self.send(StartMatch(replace(setup, options=setup.options | options)))
        self.wait_until(lambda: self.quiz.phase is Phase.OPEN or self.quiz.takes_buzzes)

    def answer(self, phone, choice, ago_ms=0):
        action = choosing(1, self.quiz.question.choices.index(choice))
        phone.send(type="answer", id=action.id, phone_ms=phone.now_ms() - ago_ms)

    def _run(self, until_us, done):
        """As a `Box` does, but only the table's view is drawn as a panel."""
        while True:
            wake_us = self.virtual.turn_and_draw(self.turn, self.clock.now_us)
            assert_fits(self.screen(TABLE), in_the_terminal=True)
            if done() or self.clock.now_us == until_us != wake_us:
                return done()
            self.clock.now_us = until_us if wake_us is None else min(wake_us, until_us)
