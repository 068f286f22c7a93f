"""Boxes with a data folder. Their writer has no thread, so a test says when the disk is written."""

from contextlib import ExitStack, closing

from buzzbox.classroom.lesson import ClassRecords
from buzzbox.session.match import Stage
from buzzbox.session.memory import Memory, StoppedCalendar
from buzzbox.storage.database import opened_to_read
from buzzbox.storage.folder import open_memory
from buzzbox.storage.history import latest_games
from buzzbox.storage.writer import JournalWriter
from buzzbox_engines import registry
from buzzbox_engines.events import TABLE
from tests.boxes import Box, kiosk_of


def memory_in(folder, parts, capabilities=None, cap_bytes=100_000_000, calendar=None):
    writer = parts.enter_context(
        closing(JournalWriter(folder, cap_bytes, [ClassRecords(registry.GAMES)]))
    )
    return open_memory(
        folder,
        writer,
        Memory(writer, calendar or StoppedCalendar()),
        registry.GAMES,
        capabilities,
        parts,
    )


def games_in(folder):
    with opened_to_read(folder) as db:
        return latest_games(db, None)[::-1]


class RememberingBox(Box):
    def __init__(self, parts, folder, config, game=None, kiosk=(), **options):
        self.parts = parts.enter_context(ExitStack())
        self.memory = memory_in(folder, self.parts, None if kiosk else config.capabilities)
        self.writer = self.memory.journal
        session = kiosk_of(config.capabilities, kiosk, self.memory) if kiosk else None
        super().__init__(self.parts, config, game, session=session, memory=self.memory, **options)

    def unplug(self):
        self.parts.close()

    def race(self, *after_ms):
        """Seats press so long after the next cue."""
        self.wait_until(lambda: self.screen().view.lamp)
        for seat, ms in enumerate(after_ms, 1):
            self.push(seat, after_ms=ms)
        self.wait(max(after_ms) + 200)

    def to_the_result(self):
        self.wait_until(lambda: self.session.match.stage is Stage.DONE)
        self.wait(400)

    def notices(self):
        seen = set()
        for _ in range(8):
            self.wait(1000)
            seen.add(str(self.screen(TABLE).notice))
        return seen - {"None"}
