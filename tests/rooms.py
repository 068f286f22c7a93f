"""A box with phones and pages round it, in virtual time. The web process is played by `Room`."""

import json
import random
from collections import defaultdict
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count
from types import SimpleNamespace

import msgspec

from buzzbox.app import bridge_to
from buzzbox.core.capabilities import Invitation
from buzzbox.core.lane import earliest
from buzzbox.session.commands import StartMatch
from buzzbox.web.protocol import FromBox, Page, Post, ToBox, as_line
from buzzbox.web.server.rudeness import is_rude
from buzzbox.web.web import Web
from buzzbox_engines.events import MS, SECOND
from buzzbox_engines.registry import game_named
from tests.boxes import Box, three_key_box

INVITATION = Invitation("192.168.100.200:8080", "KXWZ", "482913")
TO_BOX, FROM_BOX, PAGE = map(msgspec.json.Decoder, (ToBox, FromBox, Page))


class Handset:
    """Its clock is its own, and each message takes its own time, but they stay in order."""

    def __init__(self, room, number, delay_ms):
        self.room, self.number, self.delay_ms, self.awake = room, number, delay_ms, True
        self.offset_us = room.random.randrange(-(10**10), 10**10)
        self._arrivals_us = {"up": 0, "down": 0}

    @property
    def seat(self):
        return self.room.web.phones.by_number[self.number].seat

    @property
    def screen(self):
        return self.room.posts[f"phone:{self.number}"][-1]["screen"]

    @property
    def offered(self):
        return [item["label"] for item in (self.screen["menu"] or {"items": ()})["items"]]

    def pick(self, *labels):
        self.ask_for(*labels)
        self.room.wait_for_the_others()

    def ask_for(self, *labels):
        for label in labels:
            item = next(i for i in self.screen["menu"]["items"] if i["label"].startswith(label))
            self.send(type="pick", id=item["id"])
            self.room.wait(max(self.delay_ms) + 50)

    def type(self, text, done=False):
        self.send(type="typed", text=text, done=done, rude=is_rude(text))
        self.room.wait(max(self.delay_ms) + 50)

    def push(self, key="A", after_ms=0, for_ms=60, lie_ms=0):
        def edge(down):
            self.send(type="key", key=key, down=down, phone_ms=self.now_ms() + lie_ms)

        at_us = self.room.clock.now_us + round(after_ms * MS)
        self.room.at(at_us, lambda: edge(True))
        self.room.at(at_us + for_ms * MS, lambda: edge(False))

    def ping(self):
        sent_us = self.room.clock.now_us
        self._carry("down", lambda: self.send(type="pong", sent_us=sent_us, phone_ms=self.now_ms()))

    def send(self, **note):
        room = self.room
        self._carry("up", lambda: room.hear(phone=self.number, heard_us=room.clock.now_us, **note))

    def now_ms(self):
        return (self.room.clock.now_us + self.offset_us) / MS

    def _carry(self, way, arrive):
        if self.awake:
            delay_us = round(self.room.random.uniform(*self.delay_ms) * MS)
            self._arrivals_us[way] = max(self._arrivals_us[way], self.room.clock.now_us + delay_us)
            self.room.at(self._arrivals_us[way], arrive)


class Room(Box):
    def __init__(self, parts, config=None, **options):
        self.random, self.handsets, self.posts = random.Random(1), {}, defaultdict(list)
        self.posted_us = defaultdict(list)
        self._agenda, self._order, self.bridge, self.dropped = [], count(), None, []
        super().__init__(parts, config or three_key_box(2), **options)
        self.web = Web(
            SimpleNamespace(send=self._from_the_box),
            INVITATION,
            list(self.virtual.config.capabilities.keys),
        )
        if table := self.session.memory.table:
            self.web.phones.restore(table.phones, self.clock.now_us)
        self.bridge = bridge_to(self.web, self.virtual.pipeline, tv_is_the_screen=False)
        self._ping_all()
        self.wait(0)

    def phone(self, name="", delay_ms=(2, 8)):
        handset = self._joining(name, delay_ms)
        self.wait(1)
        return handset

    def crowd(self, count, name=""):
        """So many join at once. Their line has no delay, which saves a turn for each message."""
        handsets = [self._joining(name, (0, 0)) for _ in range(count)]
        self.wait(1)
        return handsets

    def _joining(self, name, delay_ms):
        handset = Handset(self, max([0, *self.handsets, *self.web.phones.by_number]) + 1, delay_ms)
        self.handsets[handset.number] = handset
        self.hear(type="join", phone=handset.number, name=name, rude=is_rude(name))
        for turn in range(6):
            self.at(self.clock.now_us + turn * 2 * max(delay_ms) * MS, handset.ping)
        return handset

    def host(self, kind=None, **fields):
        self.hear(type="watchers", host=1, box=0)
        if kind:
            self.hear(type="host", command={"type": kind, **fields})
        self.wait(100)
        return self.posts["host"][-1]

    def start(self, game, **options):
        self.wait(2000)  # for the phones' clocks to be learnt
        setup = self.mode.choices.setup(game_named(game))
        self.send(StartMatch(replace(setup, options=setup.options | options)))
        self.wait_until(lambda: self.session.running)

    def publish(self):
        """Has the box look at everything again and tell the pages, with no time passing."""
        pipeline = self.virtual.pipeline
        pipeline.dispatcher._refresh()
        pipeline.display = pipeline.dispatcher.display
        self.bridge.after_turn(self.clock.now_us)
        self.web.writer.flush()

    def hear(self, **note):
        self.bridge.hear(TO_BOX.decode(json.dumps(note)), self.clock.now_us)

    def _from_the_box(self, messages):
        for line in map(as_line, messages):
            if isinstance(message := FROM_BOX.decode(line), Post):
                PAGE.decode(message.message)  # msgspec checks types only as it decodes
            note = msgspec.json.decode(line)
            if note["type"] == "post":
                self.posts[note["to"]].append(note["message"])
                self.posted_us[note["to"]].append(self.clock.now_us)
            elif note["type"] == "drop":
                self.dropped.append((note["phone"], note["why"]))
            elif note["type"] == "ask":
                for number in note["phones"]:
                    self.handsets[number].ping()

    def at(self, at_us, action):
        heappush(self._agenda, (at_us, next(self._order), action))

    def turn(self, now_us):
        if self.bridge is None:
            return self.virtual.turn(now_us)
        while self._agenda and self._agenda[0][0] <= now_us:
            heappop(self._agenda)[-1]()
        wake_us = self.virtual.turn(now_us)
        self.web.writer.flush()
        return earliest(wake_us, self._agenda[0][0])

    def _ping_all(self):
        for handset in self.handsets.values():
            handset.ping()
        self.at(self.clock.now_us + SECOND, self._ping_all)
