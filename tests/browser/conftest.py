import pytest

from buzzbox.i18n.languages import ENGLISH
from tests.browser.party import Party, chromium


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def language():
    return ENGLISH


@pytest.fixture
def party(parts, browser, tmp_path, language):
    party = Party(parts, browser, tmp_path, language)
    yield party
    assert party.complaints == []
