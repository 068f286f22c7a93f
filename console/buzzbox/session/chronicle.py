"""Follows the matches at the table, and tells the memory what they come to."""

from dataclasses import replace

from buzzbox.core.capabilities import Capabilities
from buzzbox.core.edges import Switch
from buzzbox.session.match import Match, Stage
from buzzbox.session.memory import Memory, Unfinished
from buzzbox.session.records import (
    Answered,
    Begun,
    Ended,
    Ending,
    Kept,
    Resumed,
    Scored,
    StandIns,
    Step,
)
from buzzbox.session.scores import Score
from buzzbox_engines.events import Fact, Key, Seat


class Chronicle:
    """A match between bots alone is only for show, and is passed over."""

    def __init__(self, memory: Memory, capabilities: Capabilities) -> None:
        self.unsigned: list[Score] = []  # of the match that has just ended
        self._memory, self._write = memory, memory.journal.write
        self._switches = seat_switches(capabilities)
        self._match: Match | None = None
        self._initials: dict[Seat, str] = {}
        self.all_bots = False  # in a demo, bots work the people's keys

    def begin(self, match: Match, seed: int) -> None:
        self.close("abandoned")
        if not match.setup.people:
            return
        memory, self._match = self._memory, match
        if self.all_bots:
            setup = replace(match.setup, people=(), bots=match.state.seats)
            self._write(Begun(setup, seed, memory.calendar.now()))
            self._write(Step(0, None, match.told))
            return
        memory.unfinished, memory.lesson_was_last = None, match.setup.game.takes_a_class
        memory.last_lesson = match.setup if memory.lesson_was_last else memory.last_lesson
        memory.wear.game_begun(self._switches)
        self._write(Begun(match.setup, seed, memory.calendar.now()))
        self._write(Step(0, None, match.told))
        self._write(Kept("tally", memory.tally.standings))

    def take_up(self, match: Match, unfinished: Unfinished) -> None:
        self._match, self._memory.tally, self._memory.unfinished = match, unfinished.tally, None
        self._write(Resumed(unfinished.game_id))

    def follow(self, match: Match, facts: tuple[Fact, ...]) -> None:
        if (before := self._match) is None:
            return
        if match.last is not before.last:
            self._write(Step(match.steps, match.last, facts))
        if match.stand_ins != before.stand_ins:
            self._write(StandIns(match.stand_ins))
        self._match = match
        if (school_class := match.setup.school_class) and facts:
            self._write(Answered(school_class.id, facts, last=match.stage is Stage.PAUSED))
        if match.state.over:
            self._write(Ended("finished", match.state.at_us, match.state.inner.winners))
            if not self.all_bots:
                self._count(match)
            self._let_go(match)

    def close(self, ending: Ending) -> None:
        self.unsigned = []
        if (match := self._match) is not None:
            self._let_go(match)
            self._write(Ended(ending, match.state.at_us))

    def break_off(self) -> None:
        if self._match:
            self._let_go(self._match)

    def last_initials(self, seat: Seat) -> str | None:
        return self._initials.get(seat)

    def sign(self, score: Score, initials: str) -> None:
        self._initials[score.seat] = initials
        self.unsigned.remove(score)
        self._write(Scored(self._memory.high_scores.sign(score, initials)))

    def _let_go(self, match: Match) -> None:
        self._match = None
        if school_class := match.setup.school_class:
            self._write(Answered(school_class.id, (), last=True))
        unused = self._memory.wear.games_unused
        self._write(Kept("unused_keys", [(*switch, games) for switch, games in unused.items()]))

    def _count(self, match: Match) -> None:
        """A win goes to whoever has the seat at the end, and a high score only to its own work."""
        memory, game = self._memory, match.setup.game
        people = [seat for seat in match.setup.people if seat not in match.helped]
        if not game.takes_a_class:  # a drill is no contest
            memory.tally.count(match.setup.players, match.state.inner.winners or ())
        if game.contest:
            sign, today = 1 if game.contest.is_a_time else -1, memory.today
            values = game.contest.scores(match.told)
            scores = [Score(game.id, sign * values[s], today, s) for s in people if values.get(s)]
            self.unsigned = memory.high_scores.enter(scores, today)
            for score in self.unsigned:
                self._write(Scored(score))


def seat_switches(capabilities: Capabilities) -> list[Switch]:
    wired = (
        (seat, count)
        for seat, count in capabilities.keys.items()
        if seat not in capabilities.guests
    )
    return [Switch(seat, key) for seat, count in wired for key in [*Key][:count]]
