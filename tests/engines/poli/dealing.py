from buzzbox_engines.poli.cards import Card, in_order
from buzzbox_engines.poli.rules import ship_action, take_action
from tests.playing import Play

CHILI, SANSHO, CITRUS, SESAME, POPPY, NORI, GINGER, RAINBOW, POLI, DOG, BOSS = Card
SEVEN = (CHILI, SANSHO, CITRUS, SESAME, POPPY, NORI, GINGER)
SANDBOX = (CHILI, SANSHO, CITRUS, NORI, RAINBOW)


class Deal(Play):
    """It is seat 1's turn, which has just begun. The deck is all poppies unless one is given."""

    def __init__(self, *hands, deck=(POPPY,) * 40, shipped=None, seed=1, **options):
        super().__init__("poli", len(hands), seed, **options)
        shipments = {seat: (shipped or {}).get(seat, ()) for seat in self.state.seats}
        hands = {seat: in_order(hand) for seat, hand in enumerate(hands, 1)}
        self.rig(hands=hands, sandbox=SANDBOX, deck=deck, turn=1, shipments=shipments)

    def hand(self, seat):
        return self.state.inner.hands[seat]

    def shipments(self, seat):
        return self.state.inner.shipments[seat]

    def ships(self, seat, *cards):
        self.act(seat, *ship_action(cards))

    def takes(self, seat, card):
        self.act(seat, *take_action(SANDBOX.index(card), card))

    def raids(self, seat, card, how="announce"):
        self.act(seat, how, card)
        self.wait_for("raid")

    def gestures(self, card, *seats, apart_ms=100):
        for seat in seats:
            self.wait(apart_ms)
            self.act(seat, "gesture", card)
        return self.last("gesture")["counted"]

    def catches(self, victim):
        """Seat 1 raids, and is left choosing what to seize from the victim."""
        self.raids(1, POLI)
        self.gestures(POLI, *(seat for seat in self.state.seats if seat not in (1, victim)), victim)
        self.wait(2600)
        return self

    def seizes(self, *how):
        self.act(1, *how)
        return self.last("seize")["cards"]
