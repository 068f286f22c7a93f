"""Bots play a game or a night through the mock pins, and the panels' frames can be watched."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PIL.Image import Image

from buzzbox.core.display import Screen
from buzzbox.core.edges import Switch
from buzzbox.core.gestures import CHORD_US
from buzzbox.core.lane import earliest
from buzzbox.core.menus import CHOOSE, GRACE_US, NEXT, PREVIOUS, Page
from buzzbox.hardware.virtual.box import VirtualBox, VirtualClock
from buzzbox.session.commands import SwitchOff
from buzzbox.session.events import Event, GameStarted, NightEnded
from buzzbox.session.match import Stage
from buzzbox_engines.bots import Bot
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import GameError
from buzzbox_engines.events import HOST, MS, SECOND, Action, Seat
from buzzbox_engines.views import Binding

TAP_US = 60 * MS
LIFT_US = 50 * MS
PODIUM_US = 8 * SECOND


class BotsOnKeys:
    """Bots that read the screens and bounce the mock pins. To the session they are people."""

    def __init__(self, virtual: VirtualBox, seed: int) -> None:
        self._virtual, self._seed, self._dice = virtual, seed, Dice(seed)
        self._session = virtual.pipeline.session
        self._bots: dict[Seat, Bot] = {}
        self._busy_until_us: dict[Seat, int] = {}
        self._session.listeners.append(self._on_event)
        self._sit_down()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, GameStarted):
            self._seed += 1
            self._sit_down()

    def _sit_down(self) -> None:
        if match := self._session.match:
            setup, has_a_host = match.setup, self._virtual.config.capabilities.host_key
            seats = (HOST, *setup.people) if has_a_host else setup.people
            self._bots = {s: Bot.seated(setup.game, s, setup.level, self._seed) for s in seats}

    def turn(self, now_us: int) -> int | None:
        wake_us = self._virtual.turn(now_us)
        match = self._session.running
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
        in_the_pause_menu = (a for item in screens[HOST].view.pause_items for a in item.actions)
        if action in (*screen.view.spoken, *in_the_pause_menu):
            self._virtual.pipeline.dispatcher.submit(action, seat, now_us)
            return True
        if binding := _quickest(screen, action):
            self._push(seat, binding, now_us)
            return True
        if screen.page is None or action not in screen.view.actions:
            return True
        move = _next_move(screen.page, action)
        keys = {key.action.name: key for key in screen.keys if isinstance(key.action, Action)}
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


class Demo:
    """Has bots play the match or night that is on, and switches off after the applause."""

    def __init__(self, virtual: VirtualBox, seed: int) -> None:
        self._virtual, self._bots_on_keys = virtual, BotsOnKeys(virtual, seed)
        self._session = virtual.pipeline.session
        self._is_a_night = self._session.match is None
        self._until_us: int | None = None
        self._session.listeners.append(self._on_event)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, NightEnded):
            self._until_us = self._session.now_us + PODIUM_US

    def turn(self, now_us: int) -> int | None:
        wake_us, match = self._bots_on_keys.turn(now_us), self._session.match
        if not self._is_a_night and (match is None or match.stage is Stage.DONE):
            self._until_us = now_us
        if self._until_us is not None and now_us >= self._until_us:
            self._session.send(SwitchOff())
        return earliest(wake_us, self._until_us)

    def run_in_virtual_time(
        self, clock: VirtualClock, on_frame: Callable[[Seat, Image], None] | None = None
    ) -> None:
        """`on_frame` is given each new picture, read back from its panel's memory."""
        touched: set[Seat] = set()
        for viewer, panel in self._virtual.panels.items():
            panel.on_change = partial(touched.add, viewer)
        while True:
            wake_us = self._virtual.turn_and_draw(self.turn, clock.now_us)
            if self._session.switched_off:
                return
            if wake_us is None:
                raise GameError("the demo has stalled: no deadline, and no bot will act.")
            while on_frame and touched:
                viewer = touched.pop()
                on_frame(viewer, self._virtual.panels[viewer].picture)
            clock.now_us = wake_us
