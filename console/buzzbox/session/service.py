"""The service menu, for whoever looks after the box."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from buzzbox.core.capabilities import Capabilities, Invitation
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.modes.lobby.language import LANGUAGE
from buzzbox.modes.lobby.parts import asked_first
from buzzbox.session.chronicle import seat_switches
from buzzbox.session.dates import LocalTime
from buzzbox.session.memory import LOUDEST, Memory
from buzzbox.session.records import RubbedOut, ScoresCleared
from buzzbox.session.service_items import (
    changed,
    date_item,
    faults_item,
    pin_item,
    scores_items,
    settings_items,
)
from buzzbox.session.service_tests import KeyTest, LampTest, PanelTest, PartTest, PinPage
from buzzbox_engines.emblems import GOOD
from buzzbox_engines.events import HOST, SECOND, Act, Action, Seat
from buzzbox_engines.views import Item, Menu, View
from buzzbox_engines.widgets import heading
from buzzbox_engines.words import Message, say

PATIENCE_US = 120 * SECOND
TESTS: dict[str, Callable[[Capabilities, int], PartTest]] = {
    "keys": KeyTest,
    "lamps": LampTest,
    "panels": PanelTest,
}


class Service:
    def __init__(
        self,
        memory: Memory,
        capabilities: Capabilities,
        invitation: Callable[[], Invitation | None],
        lost_parts: Callable[[], Sequence[Message]],
        switch_off: Callable[[], None],
    ) -> None:
        self.open = True
        self._memory, self._capabilities, self._invitation = memory, capabilities, invitation
        self._lost_parts, self._switch_off = lost_parts, switch_off
        self._test: PartTest | None = None
        self._back_at: tuple[Action, ...] = ()
        self._date_changes: dict[str, int] = {}
        self._beeps = 0

    def view(self, viewer: Seat) -> View:
        if self._test:
            return self._test.view(viewer)
        memory = self._memory
        faults = [*self._lost_parts(), *memory.wear.complaints(seat_switches(self._capabilities))]
        off = asked_first(say("Yes, shut down"), Action("off"))
        items = (
            faults_item(faults),
            *pin_item(self._invitation()),
            Item(say("Test the keys"), Action("test", "keys")),
            Item(say("Test the lamps"), Action("test", "lamps")),
            Item(say("Test the panels"), Action("test", "panels")),
            *settings_items(memory.settings),
            replace(LANGUAGE, preview=()),
            date_item(memory.calendar.now(), self._date_changes),
            *scores_items(memory.high_scores),
            Item(say("Shut down"), Action("ask-off"), items=off),
            Item(say("Back to the games"), Action("resume")),
        )
        sound = GOOD.again(self._beeps) if self._beeps else None
        return View(
            (heading(say("Service")),), menu=Menu("service", items, self._back_at), sound=sound
        )

    def act(self, act: Act) -> None:
        memory, (name, value) = self._memory, act.action
        if self._test:
            self._test = self._test if self._test.goes_on_after(act) else None
        elif name == "test":
            self._test, self._beeps = TESTS[str(value)](self._capabilities, act.at_us), 0
            self._back_at = (act.action,)
        elif name == "pin" and (invitation := self._invitation()):
            self._test, self._beeps = (
                PinPage(invitation.pin if act.seat == HOST else None, act.at_us),
                0,
            )
            self._back_at = (act.action,)
        elif name == "volume":
            memory.change_setting(name, (memory.settings.volume - 1) % (LOUDEST + 1))
            self._beeps += 1
        elif name == "language":
            memory.choose_language(LANGUAGES[str(value)])
        elif name in ("quiet_from", "quiet_until"):
            memory.change_setting(name, int(value))
        elif name in LocalTime._fields:
            self._date_changes[name] = int(value)
        elif name == "set-date":
            memory.calendar.set(changed(memory.calendar.now(), self._date_changes))
            self._date_changes = {}
        elif name == "rub-out":
            memory.high_scores.rub_out(str(value))
            memory.journal.write(RubbedOut(str(value)))
        elif name == "clear":
            memory.high_scores.clear()
            memory.journal.write(ScoresCleared())
        elif name == "off":
            self._switch_off()
        elif name == "resume":
            self.open = False

    def due_us(self, pressed_us: int) -> int:
        return self._test.due_us if self._test else pressed_us + PATIENCE_US

    def tick(self, at_us: int) -> None:
        if self._test is None:
            self.open = False
        elif not self._test.goes_on_at(at_us):
            self._test = None
