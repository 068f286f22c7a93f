"""Checks that screens fit, as `buzzbox.testing` does, in the languages that this run draws."""

from buzzbox.i18n.languages import ENGLISH
from buzzbox.testing import screens
from buzzbox.testing.screens import pages_of, screens_of

__all__ = ["pages_of", "screens_of"]

LANGUAGES_DRAWN = [ENGLISH]  # or those that `pytest --languages` names


def assert_view_fits(view):
    for screen in screens_of(view):
        assert_fits(screen, in_the_terminal=True)


def assert_fits(screen, *, in_the_terminal=False):
    screens.assert_fits(screen, LANGUAGES_DRAWN, in_the_terminal=in_the_terminal)


def assert_terminal_fits(shot):
    screens.assert_terminal_fits(shot, LANGUAGES_DRAWN)
