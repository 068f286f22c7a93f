"""A kiosk on mock hardware, and the month that it might have in a shop."""

import logging
import random
from collections import Counter
from datetime import datetime, timedelta

from buzzbox.config.schema import BoxConfig, Oled, SeatConfig, TableConfig
from buzzbox.core.edges import Bound, Switch
from buzzbox.hardware.virtual.box import VirtualBox, VirtualClock
from buzzbox.modes.kiosk import Phase
from buzzbox.modes.kiosk.attract import BOT_GAME_US
from buzzbox.session.events import Step
from buzzbox.session.match import Stage
from buzzbox.session.memory import LocalTime
from buzzbox_engines.chance import Dice
from buzzbox_engines.events import HOST, MS, SECOND, TABLE, Key
from buzzbox_engines.play import with_variants
from buzzbox_engines.registry import GAMES
from tests.boxes import A_KEYS, B_KEYS, C_KEYS, kiosk_of
from tests.remembering import memory_in

HOUR_US = 3600 * SECOND
MOST_TURNS_AT_ONE_TIME = 100
SEATS = (1, 2, 3)
SHOP = BoxConfig(
    tuple(
        SeatConfig((A_KEYS[at], B_KEYS[at], C_KEYS[at]), oled=Oled(23) if at == 0 else None)
        for at in range(len(SEATS))
    ),
    TableConfig(Oled(22), cue_lamp=7, piezo=18, host_key=4),
)


class JumpingCalendar:
    is_set = True

    def __init__(self, clock):
        self._clock, self._zero = clock, datetime(2027, 1, 1, 9)

    def now(self):
        return LocalTime(*(self._zero + timedelta(microseconds=self._clock())).timetuple()[:5])

    def set(self, time):
        self._zero = datetime(*time) - timedelta(microseconds=self._clock())


class Soak(logging.Handler):
    def __init__(self, parts, folder, cap_bytes, seed=1):
        super().__init__()
        self.clock, self.random, self.bounce = VirtualClock(), random.Random(seed), Dice(seed)
        self.memory = memory_in(folder, parts, None, cap_bytes, JumpingCalendar(self.clock))
        games = [game for game in with_variants(GAMES) if game.for_visitors is not None]
        self.session = kiosk_of(SHOP.capabilities, games, self.memory, seed)
        write = self.memory.journal.write  # a kiosk keeps no replays, and would never reach the cap
        self.session.recorders.append(lambda record: isinstance(record, Step) and write(record))
        self.kiosk = self.session.modes[-1]
        self.virtual = VirtualBox(SHOP, self.session, Bound(50), self.clock, parts)
        self.folder, self.largest_bytes, self.happened = folder, 0, Counter()
        self.logged, self._finished = [], None
        logging.getLogger("buzzbox").addHandler(self)
        parts.callback(logging.getLogger("buzzbox").removeHandler, self)

    def emit(self, record):
        self.logged.append(self.format(record))

    def run(self, hours, gap_s):
        """After each mishap it must find its own way back, and then still take a visitor."""
        until_us = self.clock.now_us + hours * HOUR_US
        mishaps = (self.mash, self.mash, self.walk_off, self.stick, self.drop_out, self.jump)
        while self.clock.now_us < until_us:
            mishap, has_written = self.random.choice(mishaps), self.happened.get("finished")
            self.happened[mishap.__name__] += 1
            mishap()
            self.wait(125)  # the service menu is the last to give up
            assert self.session.idle, f"stuck in {self.kiosk.phase} after {mishap.__name__}"
            assert self.memory.journal.flush()
            if has_written:  # the first write leaves the making of every table in the log
                size = sum(path.stat().st_size for path in self.folder.iterdir())
                self.largest_bytes = max(self.largest_bytes, size)
            self.wait(self.random.uniform(0, 2 * gap_s))
        self.wait(BOT_GAME_US / SECOND)
        assert self.logged == []

    def walk_off(self):
        self.push(seat := self.random.choice(SEATS))
        self.wait(7)
        self.push(seat)  # past the rules
        self.wait(1)
        assert self.kiosk.phase is Phase.PLAYING, "a press started no game"
        assert (
            self.virtual.panels[TABLE].picture.getbbox()
            or not self.virtual.panels[TABLE].plugged_in
        )

    def mash(self):
        self.walk_off()
        for _ in range(self.random.randrange(400)):
            seat = HOST if self.random.random() < 0.01 else self.random.choice(SEATS)
            self.push(
                seat, self.random.choice((40, 40, 40, 90, 700, 1500 if seat == HOST else 3500))
            )
            self.wait(self.random.choice((0.002, 0.03, 0.2, 1)))
        self.wait(4)

    def stick(self):
        seconds = self.random.randrange(11, 600)
        self.push(self.random.choice((HOST, *SEATS)), seconds * 1000)
        self.wait(seconds + 2)

    def drop_out(self):
        panel = self.random.choice(list(self.virtual.panels.values()))
        panel.plugged_in = False
        self.random.choice((self.mash, self.walk_off))()
        panel.lose_power()
        panel.plugged_in = True

    def jump(self):
        self.walk_off()
        now, pick = self.memory.calendar.now(), self.random.randint
        self.memory.calendar.set(LocalTime(pick(1970, 2099), pick(1, 12), 28, now.hour, now.minute))

    def push(self, seat, for_ms=60):
        key = Key.A if seat == HOST else self.random.choice(list(Key))
        self.virtual.push(Switch(seat, key), self.clock.now_us, for_ms * MS, self.bounce)

    def wait(self, seconds):
        clock, virtual, turns = self.clock, self.virtual, 0
        until_us = clock.now_us + round(seconds * SECOND)
        while clock.now_us < until_us:
            wake_us = virtual.turn_and_draw(virtual.turn, clock.now_us)
            assert wake_us is not None, "nothing is due, so it would stand still for ever"
            turns = turns + 1 if wake_us <= clock.now_us else 0
            assert turns < MOST_TURNS_AT_ONE_TIME, "time has stopped"
            clock.now_us = min(max(wake_us, clock.now_us), until_us)
            match = self.session.match
            if match and match.setup.people and match.stage is Stage.DONE:
                self.happened["finished"] += match.play is not self._finished
                self._finished = match.play
