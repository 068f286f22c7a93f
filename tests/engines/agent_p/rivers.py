"""Sets a river up by hand, with loaded dice, and plays it."""

from buzzbox_engines.agent_p import agent, river, rules
from buzzbox_engines.agent_p.agent import Agent, Health
from buzzbox_engines.agent_p.runner import run_rounds
from buzzbox_engines.agent_p.state import Player
from buzzbox_engines.agent_p.things import Thing
from buzzbox_engines.events import Tick
from tests.playing import Play


class River(Play):
    """Round 2 is about to be chosen. `rolls` are the dice as they will fall: P's d6, d4, ..."""

    def __init__(self, monkeypatch, p_plays, areas=None, rolls=(), players=None, **changes):
        players = players or [player()]
        options = changes.pop("options", {})
        super().__init__("agent-p", len(players), **options)
        thrown = {}

        def between(dice, low, high):  # each run of the round has dice of its own
            count = thrown[dice] = thrown.get(dice, -1) + 1
            return rolls[count] if count < len(rolls) else high

        monkeypatch.setattr(agent.Dice, "between", between)
        monkeypatch.setattr(river, "NEW_THINGS", 0)
        things = {a: tuple(map(Thing, (areas or {}).get(a, "").split())) for a in range(1, 6)}
        him = Agent((p_plays, 5, 4), changes.pop("p_stamina", 1))
        changes = {"round": 1, "holder": 1, "agent": him, "areas": things, **changes}
        world = self.world._replace(players=dict(enumerate(players, 1)), **changes)
        self.rig(progress=run_rounds(river.play_round, world, ()), deadline_us=None)
        self.facts, self.seen = [], []

    @property
    def world(self):
        return self.state.inner.screen.world

    def does(self, seat, name, value=0):
        """And watches until the next question."""
        assert (name, value) in self.offered(seat)
        self.act(seat, name, value)
        while self.state.deadline_us is not None:
            self.seen.append(self.screen(seat))
            self.send(Tick(self.state.deadline_us))

    def offered(self, seat=1):
        return [a for a in self.state.view(seat).actions if a.name != "bag" and a != rules.ONWARD]

    def health(self, seat=1):
        return self.world.players[seat].health[:2]


def player(stamina=3, damage=0, **more):
    return Player(Health(stamina, damage), **more)
