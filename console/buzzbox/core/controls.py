"""Turns the strokes of the seats' keys into actions, and says what each key would do."""

from collections.abc import Mapping
from dataclasses import replace

from buzzbox.core.capabilities import Capabilities
from buzzbox.core.display import Names, Screen
from buzzbox.core.edges import ColourPress, Stroke
from buzzbox.core.gestures import Gestures
from buzzbox.core.menus import DO, MOVES, PICK, UP, Cursors, menu_bindings
from buzzbox.i18n.languages import ENGLISH
from buzzbox_engines.events import HOST, SECOND, TABLE, Action, Intent, Key, Seat
from buzzbox_engines.views import Gesture, View

KEEPS_THE_TV_US = 8 * SECOND  # after their last choice


class SeatControls:
    """Reads strokes by each seat's view, through its gestures and its menu."""

    def __init__(self) -> None:
        self.gestures = Gestures()
        self._cursors = Cursors()
        self._views: Mapping[Seat, View] = {}
        self._keys: dict[Seat, int] = {}
        self._screens: dict[Seat, Screen] | None = None  # until a view or a cursor changes
        self._phones: frozenset[Seat] = frozenset()
        self.language = ENGLISH
        self.names: Names | None = None
        self.chooser: Seat | None = None  # whose menu the TV follows
        self._chosen_us = 0

    def show(
        self,
        views: Mapping[Seat, View],
        capabilities: Capabilities,
        people: tuple[Seat, ...],
        at_us: int,
    ) -> None:
        self._views, self._phones = views, capabilities.guests
        self._keys = {HOST: 1, TABLE: capabilities.fewest_keys(people), **capabilities.keys}
        self._screens = None
        menus = {view.menu.name: view.menu for view in views.values() if view.menu}
        self._cursors.show(menus.values(), at_us)

    def stroke(self, stroke: Stroke) -> Intent | None:
        if not stroke.down:
            return self.gestures.up(stroke.switch)
        seat = stroke.switch.seat
        keys = self._screen(seat).keys
        if any(self._share_a_menu(seat, other) for other in self.gestures.holding - {seat}):
            keys = self._views[seat].bindings  # or a hold would choose what its seat never saw
        keys += self._views[seat].unlisted if any(k.key == stroke.switch.key for k in keys) else ()
        return self.gestures.down(stroke.switch, stroke.at_us, keys)

    def answer(self, press: ColourPress) -> Action | None:
        """Coloured buttons give a view's answers, but only while they have no job as keys."""
        screen = self._screen(press.seat)
        answers = () if screen.keys else screen.view.answers
        return answers[press.place] if press.place < len(answers) else None

    def way_up(self) -> Action | None:
        """The move that closes the list which the host has open, if there is one."""
        screen = self._screen(HOST)
        inside = screen.page is not None and screen.page.title is not None
        return Action(UP, screen.view.menu.name) if screen.view.menu and inside else None

    def through_the_menu(self, seat: Seat, intent: Intent, at_us: int) -> Intent | None:
        """Returns what was chosen, or None if only a cursor has moved."""
        self._screens = None
        if not isinstance(intent, Action):
            return intent
        if intent.name == DO:
            return next((a for a in self._views[seat].untimed if a.id == intent.value), None)
        if intent.name in (PICK, *MOVES):
            self._follow(seat, at_us)
        if intent.name == PICK:
            menu = self._views[seat].menu
            return self._cursors.pick(seat, menu, str(intent.value), at_us) if menu else None
        return self._cursors.move(seat, intent, at_us) if intent.name in MOVES else intent

    def open_lists(self, seat: Seat) -> tuple[Intent, ...]:
        """The entries that this seat has opened, to get where it is in its menu."""
        menu = self._views.get(seat, View()).menu
        return self._cursors.page(menu).path if menu else ()

    def quick_to_press(self) -> frozenset[Seat]:
        """The seats at which a key acts at its first edge, outside any menu."""
        views = self._views.items()
        return frozenset(s for s, v in views if any(b.gesture is Gesture.PRESS for b in v.bindings))

    def screens(self, now_us: int) -> dict[Seat, Screen]:
        self._screens = self._screens or {viewer: self._screen(viewer) for viewer in self._views}
        screens = dict(self._screens)
        for seat, filled in self.gestures.bars(now_us).items():
            for viewer in {seat, TABLE} & screens.keys():
                screens[viewer] = replace(screens[viewer], bar=max(filled, screens[viewer].bar))
        return screens

    def _follow(self, seat: Seat, at_us: int) -> None:
        """A phone has its own screen, so it does not take the TV from someone who is using it."""
        is_in_use = self.chooser is not None and at_us < self._chosen_us + KEEPS_THE_TV_US
        if self.chooser in self._phones:
            is_in_use = is_in_use and bool(self.chooser and self.open_lists(self.chooser))
        if seat == self.chooser or seat not in self._phones or not is_in_use:
            self.chooser, self._chosen_us = seat, at_us

    def _share_a_menu(self, *seats: Seat) -> bool:
        one, other = (self._views.get(seat, View()).menu for seat in seats)
        return bool(one and other and one.name == other.name)

    def _screen(self, viewer: Seat) -> Screen:
        view, keys = self._views[viewer], self._keys[viewer]
        if view.menu:
            page = self._cursors.page(view.menu)
            # A phone taps its menu and shows no cursor, so half a chord must not choose anything.
            moves = () if viewer in self._phones else menu_bindings(view.menu, page, keys)
            return Screen(
                view, moves + view.bindings, page, language=self.language, names=self.names
            )
        fitted = tuple(each for each in view.bindings if keys == 3 or each.key == Key.A)
        return Screen(view, fitted, language=self.language, names=self.names)
