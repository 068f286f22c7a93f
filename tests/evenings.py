"""A session with no box round it, at which bots play for the people. It draws nothing."""

from dataclasses import replace

from buzzbox.core.lane import earliest
from buzzbox.hardware.virtual.box import virtual_config
from buzzbox.modes.night.mode import NightMode
from buzzbox.modes.night.state import Night
from buzzbox.session.commands import Join, Move
from buzzbox.session.events import GameStarted
from buzzbox_engines.awards import Award, Feat
from buzzbox_engines.bots import Bot
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, Shown, first_seats
from tests.boxes import session_of


def night_of(session):
    return next(mode for mode in session.modes if isinstance(mode, NightMode))


def after_a_game(mode, points, gained=None):
    """Puts the night where a game would have left it, which takes far less time than playing."""
    feats = [Feat(Award.QUICKEST_HAND, seat, 200_000 + 50_000 * seat) for seat in points]
    first = min(points)
    feats += [Feat(Award.CLOSEST_CALL, first, 12_000), Feat(Award.LONGEST_COUNT, first, 14)]
    rotation = mode.night.rotation
    mode.night = Night(30, rotation, rounds=1, points=points, gained=gained or points).noting(feats)
    mode._call_a_heat()


class Evening:
    def __init__(self, seats, seed=1, config=None, joined=None, **options):
        config = config or virtual_config(seats, seat_panels=True)
        self.session = session_of(config.capabilities, seed=seed, **options)
        self.mode = night_of(self.session)
        self.events, self.matches, self._bots, self._seed = [], [], [], seed
        self.session.listeners.append(self._on_event)
        for seat in first_seats(seats if joined is None else joined):
            self.send(Join(), seat)

    def send(self, command, seat=HOST):
        assert self.session.send(command, seat) is None

    def heard(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def play_until(self, done):
        while not done():
            self._step()

    def _on_event(self, event):
        self.events.append(event)
        if isinstance(event, GameStarted):
            game, self._seed = self.session.match.setup.game, self._seed + 1
            self.matches.append((self.session.now_us, game.id, event.people))
            self._bots = [Bot.seated(game, seat, Level.NORMAL, self._seed) for seat in event.people]

    def _step(self):
        session, match = self.session, self.session.running
        if match and match.cues:
            return session.report(Shown(session.now_us, match.cues[0].id))
        if match:
            here = (bot for bot in self._bots if bot.seat in (HOST, *match.setup.people))
            self._bots = [bot.watching(match.state) for bot in here]
        plans = [(bot.plan.at_us, at) for at, bot in enumerate(self._bots) if match and bot.plan]
        press_us, due_us = plans and match.zero_us + min(plans)[0], session.due_us
        assert press_us or due_us is not None, "nothing more will happen"
        session.now_us = max(session.now_us, earliest(press_us or None, due_us))
        if due_us is not None and due_us <= session.now_us:
            return session.tick()
        bot = self._bots[at := min(plans)[1]]
        self._bots[at] = replace(bot, plan=None)
        session.pressed(bot.seat)
        return self.send(Move(bot.plan.action), bot.seat)
