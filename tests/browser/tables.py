"""Real pages round a box that runs in virtual time, so that a whole game takes seconds."""

from buzzbox_engines.events import HOST, MS
from tests.browser.party import DOUBLE_TAP_MS, PHONE, SMALL_TV, call
from tests.browser.tours import FRIENDS, Tour

_SHOW = """async (news, restMs) => {
  for (const [afterMs, message] of news) { jump(afterMs); await show(message); }
  jump(restMs);
}"""


class Table:
    """A game that has begun, or with none, the lobby. The first `in_hand` phones have pages.

    Bots work the other phones, and the host's page.
    """

    def __init__(self, party, game, phones=2, in_hand=1, size=PHONE, seed=1, **options):
        self.room = room = Tour(party.parts, party.language, seed=seed)
        room.is_exact = True
        self.handsets = room.gather(phones, FRIENDS)
        self.seats = [handset.seat for handset in self.handsets]
        if game:
            room.begin(game, **options)
            room.autoplay(*self.seats[in_hand:], HOST)
        still = {"reduced_motion": "reduce"}
        self.tv = party.puppet("/", SMALL_TV, **still).page
        self.phones = [
            party.puppet("/seat", size, has_touch=True, **still).page for _ in range(in_hand)
        ]
        self.audiences = {self.tv: "tv"} | {p: f"phone:{n}" for n, p in enumerate(self.phones, 1)}
        self._shown = {page: len(room.posts[to]) - 1 for page, to in self.audiences.items()}
        self._shown_us, self._party, self.host = room.clock.now_us, party, None
        self.wait(DOUBLE_TAP_MS)

    def open_the_hosts_page(self, size=PHONE):
        self.room.players.pop(HOST, None)
        self.host = self._party.puppet("/host", size, has_touch=True, reduced_motion="reduce").page
        self.audiences[self.host] = "host"
        self._shown[self.host] = len(self.room.posts["host"]) - 1
        self.show()
        return self.host

    @property
    def state(self):
        """The game's own state, secrets and all."""
        return self.room.session.match.state.inner

    @property
    def over(self):
        return self.room.over

    def data(self, page):
        """What a page's scene was last given."""
        return self.room.posts[self.audiences[page]][-1]["screen"]["scene"]["data"]

    def tap(self, locator, then_ms=DOUBLE_TAP_MS):
        locator.tap()
        self.wait(then_ms)

    def wait(self, ms):
        self._hear()
        self.room.wait(ms)
        self.show()

    def wait_until(self, done):
        """`done` may look at `state`, `over` or `data`, but not at a page."""
        self._hear()
        self.room.wait_until(done)
        self.show()

    def reload(self, page):
        page.reload()
        call(page, "show", self.room.posts[self.audiences[page]][-1])

    def _hear(self):
        for page, handset in zip(self.phones, self.handsets, strict=False):
            for message in page.evaluate("sent.splice(0)"):
                if message["type"] in ("key", "answer"):  # now, on the handset's own clock
                    del message["t"]
                    message["phone_ms"] = handset.now_ms()
                handset.send(**message)
        for message in self.host.evaluate("sent.splice(0)") if self.host else ():
            self.room.hear(type="host", command=message)

    def show(self):
        """Brings the pages up to date."""
        now_us = self.room.clock.now_us
        for page, to in self.audiences.items():
            news, last_us, start = [], self._shown_us, self._shown[page]
            for at_us, message in zip(
                self.room.posted_us[to][start:], self.room.posts[to][start:], strict=True
            ):
                news.append((max(at_us - last_us, 0) / MS, message))
                last_us = max(at_us, last_us)
            call(page, _SHOW, news, (now_us - last_us) / MS)
            self._shown[page] = len(self.room.posts[to])
        self._shown_us = now_us
