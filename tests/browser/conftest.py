import pytest

from tests.browser.party import Party, chromium


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def party(parts, browser, tmp_path):
    party = Party(parts, browser, tmp_path)
    yield party
    assert party.complaints == []
