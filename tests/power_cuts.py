"""A room whose power can be cut."""

from contextlib import ExitStack, closing
from dataclasses import replace

from buzzbox.app import Recalled, keeping_the_table, lobby_session
from buzzbox.classroom.lesson import ClassRecords
from buzzbox.modes.choices import Choices
from buzzbox.modes.night.mode import NightMode
from buzzbox.packs.records import PackRecords
from buzzbox.packs.store import PackStore
from buzzbox.session.memory import Memory
from buzzbox.storage.folder import open_memory
from buzzbox.storage.table_file import TableFile
from buzzbox.storage.writer import JournalWriter
from buzzbox_engines.events import SECOND
from buzzbox_engines.play import with_variants
from buzzbox_engines.registry import GAMES
from tests.boxes import three_key_box
from tests.rooms import Handset, Room

NAMES = ("Annika", "Bodhi", "Cyrus")


class Party(Room):
    """A room with a data folder, which is written as if there had been time before the cut."""

    def __init__(self, parts, folder, date_s=0):
        self.all_parts, self.folder, self.power = parts, folder, parts.enter_context(ExitStack())
        config, file = three_key_box(2), TableFile(folder, lambda: date_s)
        box = replace(config.capabilities, has_pages=True)
        archives = ClassRecords(GAMES), PackRecords(GAMES, PackStore(None))
        writer = self.power.enter_context(closing(JournalWriter(folder, 10**8, archives)))
        memory = open_memory(folder, writer, Memory(writer), GAMES, box, self.power, file)
        memory.learned |= {game.id for game in with_variants(GAMES)}
        session = lobby_session(Choices(box), GAMES, Recalled(memory, *archives), 1, 0)
        self.night = next(mode for mode in session.modes if isinstance(mode, NightMode))
        super().__init__(self.power, config, session=session)
        self.power.enter_context(keeping_the_table(self.virtual.pipeline, file, self.web))

    def _assert_new_screens_fit(self):
        if self.session.memory.table:  # the other screens have tests of their own
            super()._assert_new_screens_fit()

    def guests(self, names=NAMES):
        return [self.phone(name, delay_ms=(0, 0)) for name in names]

    def cut(self, date_s=60):
        self.power.close()
        return Party(self.all_parts, self.folder, date_s)

    def comes_back(self, *seats):
        for seat in seats:
            self.handsets[seat] = Handset(self, seat, (0, 0))
            self.handsets[seat].ping()
            self.wait(50)

    def skip(self, seconds):
        self.wait(10)
        self.clock.now_us += seconds * SECOND
        self.wait(2100)

    def name_on(self, phone):
        return self.posts[f"phone:{phone}"][-1]["me"]["name"]

    @property
    def people(self):
        return self.session.players.beside(None)

    @property
    def on_disk(self):
        return b"".join(each.read_bytes() for each in self.folder.iterdir() if each.is_file())
