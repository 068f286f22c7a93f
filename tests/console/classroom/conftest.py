import pytest

from buzzbox.storage.database import opened


@pytest.fixture
def db(tmp_path):
    with opened(tmp_path / "data") as connection:
        yield connection
