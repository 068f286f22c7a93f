from contextlib import ExitStack
from functools import cache

import pytest

from buzzbox.i18n.languages import ENGLISH
from tests.browser.party import Party, RunningBox, chromium


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def shared_box(tmp_path_factory):
    with ExitStack() as parts:
        yield cache(lambda language: RunningBox(parts, tmp_path_factory.mktemp("box"), language))


@pytest.fixture
def language():
    return ENGLISH


@pytest.fixture
def party(parts, browser, tmp_path, language, shared_box):
    party = Party(parts, browser, tmp_path, language, shared_box(language))
    yield party
    assert party.complaints == []
