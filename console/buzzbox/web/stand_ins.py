"""A bot takes the turns of a phone that has gone, in a game that would otherwise wait for ever."""

from collections.abc import Mapping
from dataclasses import replace

from buzzbox.table.table import Table
from buzzbox.timing.lane import earliest
from buzzbox_engines.bots import Bot
from buzzbox_engines.contract import Level
from buzzbox_engines.events import SECOND, Act, Seat

STAND_IN_AFTER_US = 20 * SECOND


class StandIns:
    """Never in a race, which the absent must lose, nor in a drill, whose answers are a child's."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._bots: dict[Seat, Bot] = {}

    def turn(self, last_heard_us: Mapping[Seat, int], now_us: int) -> int | None:
        match, bots, self._bots, wake_us = self._table.evening.running, self._bots, {}, None
        if match is None or match.setup.game.takes_a_class or match.state.deadline_us is not None:
            return None
        for seat, heard_us in last_heard_us.items():
            gone = now_us >= heard_us + STAND_IN_AFTER_US and seat in match.setup.people
            if gone and seat not in match.state.inner.racing:
                bot = bots.get(seat) or Bot.seated(match.setup.game, seat, Level.EASY, match.steps)
                self._bots[seat] = bot = bot.watching(match.state)
                if bot.plan and (due_us := match.zero_us + bot.plan.at_us) > now_us:
                    wake_us = earliest(wake_us, due_us)
                elif bot.plan:
                    self._table.tell(Act(now_us, seat, bot.plan.action))
                    self._bots[seat], wake_us = replace(bot, plan=None), now_us
        return wake_us
