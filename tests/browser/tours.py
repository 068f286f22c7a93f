"""What the pages are told while bots play from phones' seats, in virtual time."""

from contextlib import ExitStack
from dataclasses import replace
from functools import cache

from buzzbox.i18n.languages import ENGLISH
from buzzbox.session.memory import Memory
from buzzbox_engines.bots import Bot
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST
from tests.boxes import three_key_box
from tests.rooms import Room

NAMES = ("Ana", "Ben", "Chiyo", "Dariush", "Eleni", "Wolfgang-Amadeus", "داریوش")
SEATS = {"kiri-ai": 2, "agent-p": 2}
LENGTH_MS = 40_000


class Tour(Room):
    """Bots think for the phones, and for the host. Each acts by the microsecond."""

    def __init__(self, parts, language):
        self.players = {}
        super().__init__(parts, three_key_box(1), memory=Memory(language=language))

    def turn(self, now_us):
        match = self.session.running
        for seat, bot in self.players.items() if match else ():
            self.players[seat] = bot = bot.watching(match.state)
            if bot.plan and (due_us := match.zero_us + bot.plan.at_us) <= now_us:
                self.virtual.pipeline.dispatcher.submit(bot.plan.action, seat, now_us)
                self.players[seat] = replace(bot, plan=None)
            elif bot.plan and due_us not in (entry[0] for entry in self._agenda):
                self.at(due_us, lambda: None)
        return super().turn(now_us)

    def _run(self, until_us, done):
        """As a `Box` does, without drawing every phone's view as a panel as well."""
        while True:
            wake_us = self.virtual.turn_and_draw(self.turn, self.clock.now_us)
            if done() or self.clock.now_us == until_us != wake_us:
                return done()
            self.clock.now_us = until_us if wake_us is None else min(wake_us, until_us)

    def gather(self, count, game, **options):
        phones = [self.phone(NAMES[at % len(NAMES)]) for at in range(count)]
        self.host()
        self.start(game, **options)
        return phones

    @property
    def pages(self):
        """The messages to the TV, to the first phone and to the host, from the lobby onwards."""
        return {"/": self.posts["tv"], "/seat": self.posts["phone:1"], "/host": self.posts["host"]}


@cache
def tour(game, language=ENGLISH, **options):
    with ExitStack() as parts:
        room = Tour(parts, language)
        phones = room.gather(SEATS.get(game, 4), game, **options)
        rules = room.session.match.setup.game
        players = [phone.seat for phone in phones] + [HOST] * (game == "quiz")
        room.players = {seat: Bot.seated(rules, seat, Level.NORMAL, seat) for seat in players}
        room.wait(LENGTH_MS)
        return room.pages


@cache
def crowd(language=ENGLISH):
    """Forty phones go for one question."""
    with ExitStack() as parts:
        room = Tour(parts, language)
        phones = room.gather(40, "quiz")
        room.host("do", id=room.host()["screen"]["keys"][0]["id"])
        for phone in phones:
            phone.push(after_ms=room.random.uniform(200, 900))
        room.wait(2000)
        return room.pages


def first(game, path, wanted, **options):
    return next(message for message in tour(game, **options)[path] if wanted(message["screen"]))


def unlike(messages):
    """One message for each arrangement of widgets."""
    return list({_shape(message["screen"]): message for message in messages}.values())


def _shape(screen):
    def of(widget):
        return (widget["kind"], *map(of, widget.get("widgets", ())))

    menu, lanes = screen["menu"], screen["finish"] and len(screen["finish"]["lanes"])
    flags = (
        screen["inverted"],
        screen["large_labels"],
        bool(screen["keys"]),
        bool(screen["badge"]),
    )
    return (*map(of, screen["body"]), menu and menu["inline"], lanes, *flags)
