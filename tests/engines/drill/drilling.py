"""Plays a drill as pupils would, on its rules alone."""

from buzzbox_engines.counting import Pupil
from buzzbox_engines.events import HOST, Tick
from buzzbox_engines.registry import game_named
from tests.playing import Play


def class_of(count, **details):
    return tuple(Pupil(100 + number, f"Pupil {number}", **details) for number in range(count))


def rightly(pupil, ask):
    return ask["answer"]


def wrongly(pupil, ask):
    return next(choice for choice in ask["choices"] if choice != ask["answer"])


class Drill(Play):
    def __init__(self, seats=1, seed=1, pupils=(), preset=None, **options):
        usual = game_named("drill").preset(preset).options if preset else {}
        super().__init__("drill", seats, seed, pupils, **{**usual, **options})
        self.wait()

    def ask(self, seat=None):
        """The newest question, or a seat's newest."""
        asks = (fact.fields for fact in reversed(self.facts) if fact.name == "ask")
        return next(ask for ask in asks if seat in (None, ask["seat"]))

    def called(self, seat):
        calls = (fact.fields for fact in reversed(self.facts) if fact.name == "call")
        return next((call["pupil"] for call in calls if call["seat"] == seat), None)

    def says(self, said, seat=None):
        """By its key if it is one of the choices, and otherwise on a number pad."""
        ask = self.ask(seat)
        if self.state.inner.roster:  # a lesson takes no answer that comes sooner
            self.wait(500)
        if said in ask["choices"]:
            self.act(ask["seat"], "choose", ask["choices"].index(said))
        else:
            self.act(ask["seat"], "say", said)
        return self.facts[-1].fields

    def arrives(self, seat):
        """The pupil who is called there comes, and says that they are here."""
        self.wait(1500)
        self.act(seat, "here", self.called(seat))

    def move_on(self):
        self.send(Tick(self.state.deadline_us))

    def play_out(self, reply=rightly, absent=()):
        """To the end, with three keys. `reply(pupil id, ask)` is what that pupil says."""
        while not self.state.over:
            if racing := self.state.inner.racing:
                self.says(reply(self.called(racing[0]), self.ask(racing[0])), racing[0])
            elif self.state.deadline_us is not None:
                self.move_on()
            else:
                seat = next(seat for seat in self.state.seats if self.state.view(seat).bindings)
                if self.called(seat) in absent:
                    self.act(HOST, "away", self.called(seat))
                else:
                    self.arrives(seat)
        return self

    def new_items(self):
        return [ask for ask in self.told("ask") if not ask["again"]]
