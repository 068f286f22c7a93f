from contextlib import ExitStack
from functools import cache

import pytest

from buzzbox.i18n.languages import ENGLISH
from tests.browser.party import Party, RunningBox, chromium

THRIFTY = (
    "--force-gpu-mem-available-mb=1",  # pages are laid out but hardly painted
    "--in-process-gpu",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-site-isolation-trials",  # or each context starts a spare process
    "--js-flags=--no-opt --no-maglev",  # no page lives long enough to gain by them
)


@pytest.fixture(scope="session")
def browser():
    with chromium(*THRIFTY) as launched:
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
