from buzzbox_engines.kiri_ai.duel import Card
from buzzbox_engines.kiri_ai.rules import choices
from tests.playing import Play


class Duel(Play):
    """A play is a card's name, or a name and its steps."""

    def __init__(self, seed=1, field=None, starter=1, specials=None, **options):
        super().__init__("kiri-ai", 2, seed, **options)
        self.rig(field=self.field._replace(**(field or {})), starter=starter - 1)
        for seat, card in enumerate(specials or (), 1):
            self.give(seat, card, -1)

    @property
    def field(self):
        return self.state.inner.field

    def samurai(self, seat):
        return self.state.inner.samurai[seat - 1]

    def give(self, seat, card, place):
        hand, both = list(self.samurai(seat).hand), list(self.state.inner.samurai)
        hand[place] = Card(card)
        both[seat - 1] = both[seat - 1]._replace(hand=tuple(hand))
        self.rig(samurai=tuple(both))

    def on_offer(self, seat):
        offers = choices(self.samurai(seat), in_classic=self.state.inner.classic)
        return {play: action for action, (_, play) in offers.items()}

    def picks(self, seat, *plays):
        for play in plays:
            play = (play, 0) if isinstance(play, str) else play
            if self.state.inner.classic:
                self.give(seat, play[0], 0)
            self.act(seat, *self.on_offer(seat)[play])

    def turn(self, left, right):
        """Returns the first reveal. With `stances`, give each seat a list of two."""
        before = len(self.told("reveal"))
        for seat, plays in ((1, left), (2, right), (1, left)):
            if not self.samurai(seat).chosen and len(self.told("reveal")) == before:
                self.picks(seat, *(plays if isinstance(plays, list) else [plays]))
        self.wait(10_000)
        return self.told("reveal")[before]
