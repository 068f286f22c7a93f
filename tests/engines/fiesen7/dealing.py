from buzzbox_engines.fiesen7.cards import Card
from tests.playing import Play

SINGLE, DOUBLE, PHONE, DOUBLE_PHONE, GUN = Card
SPARE = (SINGLE,) * 3


class Deal(Play):
    """Seat 1 leads. Each stack gets spare cards underneath, unless `exactly` is asked for."""

    def __init__(self, *stacks, exactly=False, **options):
        super().__init__("fiesen7", len(stacks), **options)
        self.mode = options.get("mode", "keys")
        spare = () if exactly else SPARE
        self.rig(stacks={seat: (*cards, *spare) for seat, cards in enumerate(stacks, 1)}, due=1)

    def flips(self, seat):
        self.wait(100)
        self.act(seat, {"keys": "key", "taps": "tap", "aloud": "flip"}[self.mode])
        self.wait(1)
        return self

    def says(self, *call):
        top = self.state.inner.top
        if call not in self.state.inner.choices:  # a wrong call that was not drawn this time
            self.rig(choices=(call, *self.state.inner.choices[1:]))
        self.act(top.seat, "key", self.state.inner.choices.index(call))

    def taps(self, count):
        for _ in range(count):
            self.wait(150)
            self.act(self.state.inner.top.seat, "tap")
        return self

    def coughs(self):
        seat = self.state.inner.top.seat
        self.taps(1).wait(400)
        self.act(seat, "cough", self.state.inner.flips)

    def accuses(self, seat):
        self.act(seat, "accuse", self.state.inner.flips)

    @property
    def faults(self):
        return [tuple(fault.values()) for fault in self.told("fault")]

    @property
    def calls(self):
        return [call["said"] for call in self.told("call")]

    def next_leader(self):
        self.wait(3000)
        return self.state.look(1).leader

    def cards_of(self, seat):
        return self.state.inner.stacks[seat]
