"""`pytest --languages`: draws the screens in other languages, and can insist on every message."""

import re

import pytest

from buzzbox.i18n.languages import ENGLISH, LANGUAGES, Language
from buzzbox_engines.words import Message
from tests.screens import LANGUAGES_DRAWN
from tools.catalogues import TRANSLATED, in_the_source

DRAWING_TESTS = (
    "tests/engines/",
    "tests/console/i18n/test_rare_screens.py",
    "tests/console/modes/",
    "tests/console/session/",
    "tests/console/storage/test_lessons.py",
)
# Among them, these are slow and reach no screen that the others miss.
NO_NEW_SCREENS = re.compile(
    "test_contract.py::(?!test_no_screen_overflows)|test_games|test_balance|test_stand_ins|soak|"
    "fairness|test_humming_keys|test_voids|test_the_choices_do_not_give|test_three_choices_always|"
    "test_bots_make_every_kind|test_any_move_at_any_moment|killing_the_real_command"
)
TEMPLATES_DRAWN = set()
# Their words are for the pages: pictures' names, a report's headings, what phones are told,
# players' names, scenes, and what is only said aloud.
NOT_ON_PANELS = (
    *("art.py", "badges.py", "emblems.py", "counting.py", "session/screens.py"),
    *(
        "players.py",
        "looks.py",
        "scene.py",
        "scenes.py",
        "speech.py",
        "sound_check.py",
        "overview.py",
    ),
)


class Watched(Language):
    def __hash__(self):
        """Differs from the language's own, whose words a cache may hold unwatched."""
        return hash(("watched", *self))

    def spell(self, message):
        TEMPLATES_DRAWN.update(templates_in(message))
        return super().spell(message)


def templates_in(message):
    yield message.template
    for _, value in message.args:
        if isinstance(value, Message):
            yield from templates_in(value)


def never_drawn():
    for entry in in_the_source("box"):
        places = [place for place, _ in entry.locations if not place.endswith(NOT_ON_PANELS)]
        if places and entry.id not in TEMPLATES_DRAWN:
            yield f"{places[0]}: {entry.id!r}"


def pytest_addoption(parser):
    parser.addoption(
        "--languages", metavar="CODE,CODE", help="draw screens in these, or in `others`"
    )
    parser.addoption(
        "--every-message", action="store_true", help="fail if no test draws some message"
    )


def pytest_configure(config):
    if codes := config.getoption("languages"):
        chosen = TRANSLATED if codes == "others" else [LANGUAGES[c] for c in codes.split(",")]
        LANGUAGES_DRAWN[:] = [Watched(*language) for language in chosen]


def pytest_itemcollected(item):
    if item.nodeid.startswith(DRAWING_TESTS) and not NO_NEW_SCREENS.search(item.nodeid):
        item.add_marker("drawing")


def pytest_runtest_setup(item):
    """A sweep is drawn in English too, so that CI need not run it a second time for that."""
    if others := [language for language in LANGUAGES_DRAWN if language != ENGLISH]:
        LANGUAGES_DRAWN[:] = [*others, ENGLISH] if item.get_closest_marker("sweep") else others


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    TEMPLATES_DRAWN.update(getattr(node, "workeroutput", {}).get("drawn", ()))


def pytest_sessionfinish(session):
    config = session.config
    if hasattr(config, "workeroutput"):
        config.workeroutput["drawn"] = list(TEMPLATES_DRAWN)
    elif config.getoption("every_message") and (missed := list(never_drawn())):
        print("\nNo test draws these, so they may overflow:", *missed, sep="\n  ")
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
