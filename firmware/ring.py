"""A ring of records that DMA fills from the sampler, whatever Python is doing meanwhile."""

from machine import mem32
from rp2 import DMA, StateMachine
from uctypes import addressof

RING_BITS = 15  # 32 KiB, the largest ring that DMA can wrap
RING_BYTES = 1 << RING_BITS
RECORD_BYTES = 8
SLOTS = RING_BYTES // RECORD_BYTES
CAPACITY = SLOTS - 8  # the transfer count lags behind writes that are under way

# Records are numbered by the transfer count, so a run of transfers is a whole number of laps.
# The RP2350's count has 28 bits.
WORDS_PER_RUN = 1 << 27
NUMBER_MASK = WORDS_PER_RUN // 2 - 1

WHEN_PIO0_SM0_HAS_DATA = 4  # DREQ_PIO0_RX0, on both chips


class Ring:
    """`take` leaves a record in `pins`, `count` and `after_loss`: a tuple would allocate."""

    def __init__(self, source: StateMachine) -> None:
        self.pins = 0
        self.count = 0
        self.after_loss = False
        self._next = 0

        # DMA wraps by masking the address, so the ring must start at a multiple of its size.
        self._memory = bytearray(2 * RING_BYTES)
        self._base = (addressof(self._memory) + RING_BYTES - 1) & -RING_BYTES

        # A channel stops when its count runs out, and cannot restart itself. So it starts a
        # second, which copies one idle word and starts the first again within a few cycles.
        self._drain = drain = DMA()
        self._rearm = rearm = DMA()
        self._idle_word = bytearray(4)
        # The stubs leave out the attributes of `DMA`.
        to_drain, to_rearm = drain.channel, rearm.channel  # type: ignore[attr-defined]
        rearm.config(
            read=self._idle_word,
            write=self._idle_word,
            count=1,
            ctrl=rearm.pack_ctrl(inc_read=False, inc_write=False, chain_to=to_drain),
        )
        drain.config(
            read=source,
            write=self._base,
            count=WORDS_PER_RUN,
            ctrl=drain.pack_ctrl(
                treq_sel=WHEN_PIO0_SM0_HAS_DATA,
                high_pri=True,
                inc_read=False,
                ring_sel=True,  # wrap the write address
                ring_size=RING_BITS,
                chain_to=to_rearm,
            ),
            trigger=True,
        )

    def waiting(self) -> int:
        """How many times `take` will succeed. An overrun leaves only the newest record."""
        unread = self._unread()
        return 1 if unread > CAPACITY else unread

    def take(self) -> bool:
        if not self._unread():
            return False
        self.after_loss = False
        self._read()
        while self._unread() > CAPACITY:  # asked after reading, since DMA does not wait for us
            self.after_loss = True
            self._next = (self._written() - 1) & NUMBER_MASK
            self._read()
        self._next = (self._next + 1) & NUMBER_MASK
        return True

    def skip(self) -> None:
        """Drops all that is waiting, and leaves the present level in `pins`."""
        self._next = (self._written() - 1) & NUMBER_MASK
        self.take()

    def close(self) -> None:
        channels = (self._drain, self._rearm)
        for channel in channels:  # or aborting one could start the other (erratum RP2350-E5)
            channel.ctrl = channel.pack_ctrl(enable=False)  # type: ignore[attr-defined]
        for channel in channels:
            channel.active(0)  # a channel left busy would ignore its next start
            channel.close()

    def _written(self) -> int:
        """The number of the record that DMA will finish next."""
        words_left: int = self._drain.count  # type: ignore[attr-defined]
        return ((WORDS_PER_RUN - words_left) >> 1) & NUMBER_MASK

    def _unread(self) -> int:
        return (self._written() - self._next) & NUMBER_MASK

    def _read(self) -> None:
        address = self._base + (self._next % SLOTS) * RECORD_BYTES
        self.pins = mem32[address]
        self.count = mem32[address + 4]
