import gc
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["tests.drawing"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure():
    gc.set_threshold(50_000, 20, 20)  # games make many short-lived states, and few cycles


def pytest_collection_finish():
    gc.freeze()  # modules and tests stay to the end, so no collection need look at them


@pytest.fixture(autouse=True, scope="session")
def away_from_the_users_data(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        patch.setenv("BUZZBOX_SPEAKER", "off")
        for name in ("BUZZBOX_DATA", "BUZZBOX_POWER", "NOTIFY_SOCKET"):
            patch.delenv(name, raising=False)
        yield


@pytest.fixture
def parts():
    with ExitStack() as stack:
        yield stack
