"""Lists every limit of the web server, with the token bucket that holds a client to a rate."""

import math
from collections.abc import Callable
from typing import NamedTuple

from buzzbox_engines.events import MOST_PLAYERS, SECOND


class Rate(NamedTuple):
    """Says how often something may happen."""

    burst: int  # at once, after a rest
    per_s: float  # from then on


# Wrong guesses. One address refills more slowly than all, so it cannot shut the others out.
PIN_GUESSES_EACH, PIN_GUESSES_ALL = Rate(5, 1 / 30), Rate(30, 1 / 5)
CODE_GUESSES_EACH, CODE_GUESSES_ALL = Rate(60, 1 / 3), Rate(200, 1)  # a hall may share an address

# What browsers are given to keep.
COOKIE_S = 400 * 24 * 60 * 60  # the longest that Chrome allows. Each page view renews it
MOST_TOKENS = MOST_PLAYERS + 100  # the box takes back those that it has no seat for
JOINS = Rate(MOST_TOKENS, 2)
RETURNS_EACH = Rate(30, 1)  # new sockets on one token

# What browsers send.
MESSAGE_BYTES = 2048
HOST_MESSAGE_BYTES = 20_480  # a follow-up lesson may list every pupil of the largest class
MESSAGES = Rate(400, 100)  # 25 taps and 20 pongs are 70 a second, and Wi-Fi delivers in bursts
WATCHER_FRAMES = Rate(40, 8)  # a TV sends only pongs, and news of its sound and its voice
REQUESTS = Rate(200, 50)  # on one connection
MOST_HEADERS, HEADER_BYTES = 40, 4096
READ_AHEAD_BYTES = 16_384  # of a body that nothing is reading yet
FORM_BYTES = 1024
UPLOAD_BYTES = 5_000_000  # of a class list. A pack's limits are in packs/checking.py
EDITED_PACK_MB = 50  # as JSON, which is wordier than the file that it was read from

# Connections. Each kind has room of its own, so no kind can crowd out another.
MOST_SOCKETS = {"public": 500, "tv": 32, "host": 32, "box": 32, "events": 32, "overlay": 32}
# Plain HTTP, and seats that have yet to say hello. A browser loads a page over six connections.
MOST_PENDING = 7 * MOST_PLAYERS
OPEN_FILES = 4096
SEND_BUFFER_BYTES = 32_768  # the kernel's own would hide megabytes of stale views
FILE_BUFFER_BYTES = 131_072  # with the smaller one, each piece would wait for a delayed ACK
PIECE_BYTES = 65_536  # of a file, read and sent at a time

# Patience.
REQUEST_S = 20  # to send a request and take its answer, and to lie idle afterwards
HELLO_S = 5
GOODBYE_S = 2
BEHIND_S = 10
PHONE_SILENT_S = 10
HEARTBEAT_S = 5  # to all but phones, which have pings of their own
SILENT_S = 20

# Pings.
FIRST_PINGS = 6
PING_MS = 900  # with a tick's delay, at least one a second
MOST_OPEN_PINGS = 64
TICK_MS = 100
WATCHERS_PER_TURN = 4  # written to between two looks at the phones

# Jobs on classes and packs.
MOST_JOBS = 4  # one runs, and the others wait
JOB_S = 120
BACKUP_S = 1800  # to make or unpack one, which may be gigabytes on an SD card
BACKUP_WAITS_S = 600  # to be fetched or agreed to

# Sounds, and the box's voice for browsers that have none.
LOOKS_AT_THE_SOUNDS = Rate(1, 1)  # for replacements. Pages that ask meanwhile share the answer
SENTENCE_BYTES = 8192
NEW_SENTENCES = Rate(200, 20)  # from all pages together. One that was said lately is free
MOST_UNSPOKEN = 80  # two for each tablet of a class
RECENT_SENTENCES = 100

# Other programs.
COMMANDS = Rate(60, 20)
COMMAND_S = 5  # for the box to answer
EVENTS_BACKLOG_BYTES = 1_000_000  # for each listener

# The link to the box.
LINK_LINE_BYTES = 4_000_000
LINK_BACKLOG_BYTES = 1_000_000
LOG_LINES = Rate(10, 1 / 10)


Clock = Callable[[], int]  # microseconds, on the monotonic clock


class TokenBucket:
    """Holds something to a `Rate`. It keeps only the time at which it will be full again."""

    def __init__(self, rate: Rate) -> None:
        self._cost_us = round(SECOND / rate.per_s)
        self._credit_us = (rate.burst - 1) * self._cost_us
        self.full_at_us = 0

    def wait_s(self, now_us: int) -> int:
        return max(0, math.ceil((self.full_at_us - self._credit_us - now_us) / SECOND))

    def take(self, now_us: int) -> bool:
        if self.full_at_us - self._credit_us > now_us:
            return False
        self.full_at_us = max(self.full_at_us, now_us) + self._cost_us
        return True
