import pytest

from buzzbox.store.database import opened


@pytest.fixture
def db(tmp_path):
    with opened(tmp_path / "data") as connection:
        yield connection
