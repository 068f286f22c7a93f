"""Chooses which page of a screen a panel of 32 rows shows, and turns the pages."""

from buzzbox.core.display import Screen
from buzzbox.render.bitmaps import Bitmap
from buzzbox.render.short import short_frames
from buzzbox_engines.events import MS

GLANCE_US = 1200 * MS  # for each page the first time round, as a verdict is soon gone
READING_US = 3000 * MS
LOOK_EVERY_US = 300 * MS  # how often `turned` should be asked


class Pager:
    """Keeps one panel's place among the pages of its screen."""

    def __init__(self) -> None:
        self._screen: Screen | None = None
        self._pages: tuple[Bitmap, ...] = ()
        self._turns = 0  # since the first page of this screen
        self._turn_us = 0

    def page_of(self, screen: Screen, now_us: int, *, is_a_cue: bool = False) -> Bitmap:
        """Takes a new screen. A small change, such as a clock's, does not lose the place."""
        before, old_pages, pages = self._screen, self._pages, short_frames(screen)
        self._screen, self._pages = screen, pages
        is_a_cue &= not screen.view.badge  # which is on every page, and must not call attention
        if is_a_cue or screen.bar or (before and _answers_a_key(before, screen)):
            self._turns, self._turn_us = 2 * len(pages) - 1, now_us + READING_US
        elif (
            not before or len(pages) != len(old_pages) or _is_new(before, screen, old_pages, pages)
        ):
            self._turns, self._turn_us = 0, now_us + GLANCE_US
        return pages[self._turns % len(pages)]

    def turned(self, now_us: int) -> Bitmap | None:
        """Returns the next page, if it is time for one."""
        if len(self._pages) < 2 or now_us < self._turn_us or (self._screen and self._screen.bar):
            return None
        self._turns += 1
        self._turn_us = now_us + (GLANCE_US if self._turns < len(self._pages) else READING_US)
        return self._pages[self._turns % len(self._pages)]


def _answers_a_key(before: Screen, screen: Screen) -> bool:
    """Whether a cursor has moved or a hint has come. Both are on the last page."""
    if screen.hint and not before.hint:
        return True
    if not (before.page and screen.page) or screen.page.item.preview:
        return False
    return before.page.selected != screen.page.selected and before.view.body == screen.view.body


def _is_new(
    before: Screen, screen: Screen, old_pages: tuple[Bitmap, ...], pages: tuple[Bitmap, ...]
) -> bool:
    says_the_same = (before.view.body, before.page) == (screen.view.body, screen.page)
    return not says_the_same and all(a != b for a, b in zip(old_pages, pages, strict=True))
