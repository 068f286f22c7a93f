import asyncio
import inspect

import pytest

from buzzbox.web.server import limits, server
from tests.console.web.server.fake_box import FakeBox

STUCK_S = 20


@pytest.fixture(scope="session")
def plain_pages(tmp_path_factory):
    """Pages that show just what the server gives them."""
    folder = tmp_path_factory.mktemp("pages")
    (folder / "templates").mkdir()
    for name in ("tv", "seat", "host", "box"):
        (folder / "templates" / f"{name}.html").write_text(name + " {{ unlocked }}")
    (folder / "templates/unlock.html").write_text("unlock {{ next }} {{ problem }} {{ wait_s }}")
    (folder / "static").mkdir()
    (folder / "static/page.js").write_text("export {};")
    return folder


@pytest.fixture
def box(tmp_path, monkeypatch, plain_pages):
    """For an `async def` test, during which it runs."""
    box = FakeBox(tmp_path / "data")

    class Seen(server.Server):
        async def run(self):
            box.server = self
            await super().run()

    monkeypatch.setattr(server, "Server", Seen)
    monkeypatch.setattr(server, "HERE", plain_pages)
    monkeypatch.setattr(limits, "TICK_MS", 10**9)  # `box.waits` ticks instead
    return box


@pytest.hookimpl(tryfirst=True)
def pytest_pyfunc_call(pyfuncitem):
    test, given = pyfuncitem.obj, pyfuncitem.funcargs
    if not inspect.iscoroutinefunction(test):
        return None

    async def run():
        async with asyncio.timeout(STUCK_S), given["box"].running():
            await test(**{name: given[name] for name in inspect.signature(test).parameters})

    asyncio.run(run())
    return True
