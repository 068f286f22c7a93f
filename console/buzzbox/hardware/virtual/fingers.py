"""Bots with fingers: they read the screen, and play by bouncing the mock pins."""

from dataclasses import replace

from buzzbox.core.display import Screen
from buzzbox.core.edges import Switch
from buzzbox.core.gestures import CHORD_US
from buzzbox.core.lane import earliest
from buzzbox.core.menus import CHOOSE, GRACE_US, NEXT, PREVIOUS, Page
from buzzbox.hardware.virtual.box import VirtualBox
from buzzbox_engines.bots import Bot
from buzzbox_engines.chance import Dice
from buzzbox_engines.events import HOST, MS, Act, Action, Seat
from buzzbox_engines.views import Binding

TAP_US = 60 * MS
LIFT_US = 50 * MS


class Fingers:
    """To the table they are people. They play the match that is on, and then stop."""

    def __init__(self, virtual: VirtualBox, seed: int) -> None:
        self._virtual, self._dice = virtual, Dice(seed)
        self._table = virtual.pipeline.table
        self._bots: dict[Seat, Bot] = {}
        self._busy_until_us: dict[Seat, int] = {}
        if match := self._table.evening.match:
            setup = match.setup
            seats = (HOST, *setup.people) if virtual.config.capabilities.host_key else setup.people
            self._bots = {seat: Bot.seated(setup.game, seat, setup.level, seed) for seat in seats}

    def turn(self, now_us: int) -> int | None:
        wake_us = self._virtual.turn(now_us)
        match = self._table.evening.running
        if match is None:
            return wake_us
        for seat, bot in self._bots.items():
            self._bots[seat] = bot = bot.watching(match.state)
            if bot.plan:
                due_us = max(match.zero_us + bot.plan.at_us, self._busy_until_us.get(seat, 0))
                if due_us <= now_us and self._work_towards(seat, bot.plan.action, now_us):
                    self._bots[seat] = replace(bot, plan=None)
                wake_us = earliest(wake_us, max(due_us, now_us))
        return wake_us

    def _work_towards(self, seat: Seat, action: Action, now_us: int) -> bool:
        """Makes one gesture. Returns whether that was all it takes."""
        screens = self._virtual.pipeline.display.screens
        screen = screens[seat]
        in_the_pause_menu = (item.action for item in screens[HOST].view.pause_items)
        if action in (*screen.view.spoken, *in_the_pause_menu):
            self._table.tell(Act(now_us, seat, action))
            return True
        if binding := _quickest(screen, action):
            self._push(seat, binding, now_us)
            return True
        if screen.page is None or action not in screen.view.actions:
            return True
        move = _next_move(screen.page, action)
        keys = {key.action.name: key for key in screen.keys}
        self._push(seat, keys.get(move, keys[NEXT]), now_us)
        self._busy_until_us[seat] += GRACE_US if move == CHOOSE else 0
        return False  # a choice may be ignored, so the plan stands until the bot sees it done

    def _push(self, seat: Seat, binding: Binding, now_us: int) -> None:
        for_us = binding.hold_ms * MS + TAP_US
        self._virtual.push(Switch(seat, binding.key), now_us, for_us, self._dice)
        if binding.partner:
            at_us = now_us + self._dice.between(0, CHORD_US // 4)
            self._virtual.push(Switch(seat, binding.partner), at_us, for_us, self._dice)
        self._busy_until_us[seat] = now_us + for_us + LIFT_US


def _next_move(page: Page, action: Action) -> str:
    """Towards the entry that has the action in it, or else towards Back, which is the last."""
    count = len(page.items)
    goal = next((at for at, item in enumerate(page.items) if action in item.actions), count - 1)
    ahead = (goal - page.selected) % count
    return CHOOSE if ahead == 0 else NEXT if ahead <= count // 2 else PREVIOUS


def _quickest(screen: Screen, action: Action) -> Binding | None:
    ways = (binding for binding in screen.keys if binding.action == action)
    return min(ways, key=lambda binding: binding.hold_ms, default=None)
