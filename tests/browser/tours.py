"""What the pages are told while bots play from phones' seats, in virtual time."""

import re
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from itertools import takewhile

from buzzbox.i18n.languages import ENGLISH
from buzzbox.modes.learn import Learn
from buzzbox.packs.records import paper_in, takes_a_pack
from buzzbox.session.commands import Join, Quit, Resume, StartMatch
from buzzbox.session.dispatcher import RETRY_US
from buzzbox.session.match import Stage
from buzzbox.session.memory import Memory
from buzzbox.session.setup import Content, Setup
from buzzbox_engines.bots import Bot
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, MS, SECOND, first_seats
from buzzbox_engines.play import with_variants
from buzzbox_engines.registry import GAMES
from buzzbox_engines.views import BACK
from tests.boxes import three_key_box
from tests.browser.questions import USUAL
from tests.packs import pack_mode, shelve
from tests.rooms import Room

FRIENDS = ("Ana", "Ben", "Chiyo", "Dariush", "Eleni", "Femi", "Greta", "Hugo")
AWKWARD = ("Wolfgang-Amadeus", "داریوش بزرگ", "🦊🎉 Zoë", "架空の一郎さんです", "<b>Ben</b>", "")
BY_ID = {game.id: game for game in with_variants(GAMES)}
LONGEST_US = 900 * SECOND
# A box that waits for a phone looks every millisecond, which would be most of a tour's work.
SLOWER_RETRY_US = 25 * MS


class Tour(Room):
    """Bots may think for the phones, and for the host. Each acts by the microsecond."""

    is_exact = False  # or else, while bots play, the pages may be told a little late

    def __init__(self, parts, language=ENGLISH, wired=1, seed=1):
        self.players = {}
        super().__init__(parts, three_key_box(wired), memory=Memory(language=language), seed=seed)

    def turn(self, now_us):
        match = self.session.running
        for seat, bot in self.players.items() if match else ():
            self.players[seat] = bot = bot.watching(match.state)
            if bot.plan and (due_us := match.zero_us + bot.plan.at_us) <= now_us:
                self.virtual.pipeline.dispatcher.submit(bot.plan.action, seat, now_us)
                self.players[seat] = replace(bot, plan=None)
            elif bot.plan and due_us not in (entry[0] for entry in self._agenda):
                self.at(due_us, lambda: None)
        wake_us = super().turn(now_us)
        if self.players and not self.is_exact and wake_us == now_us + RETRY_US:
            return min(now_us + SLOWER_RETRY_US, self._agenda[0][0])
        return wake_us

    def _run(self, until_us, done):
        """As a `Box` does, without drawing every phone's view as a panel as well."""
        while True:
            wake_us = self.virtual.turn_and_draw(self.turn, self.clock.now_us)
            if done() or self.clock.now_us == until_us != wake_us:
                return done()
            self.clock.now_us = until_us if wake_us is None else min(wake_us, until_us)

    def gather(self, count, names=FRIENDS, on_keys=0):
        for seat in first_seats(on_keys):
            self.send(Join(), seat)
        return [self.phone(names[at % len(names)], delay_ms=(0, 0)) for at in range(count)]

    def begin(self, game, bots=0, questions=USUAL, pupils=(), hosted=True, learn=False, **options):
        """Starts a game with its shortest preset. One that takes a pack asks these `questions`.

        With `learn`, its guided round comes first.
        """
        game, session = BY_ID[game] if isinstance(game, str) else game, self.session
        if takes_a_pack(game):
            files = {each.media: each.media for each in questions if each.media}
            shelve(self, *questions, name="A little of everything", files=files)
            options = {"shuffle": False, **options}
        if hosted:
            self.host()
        self.wait(2000)  # for the phones' clocks to be learnt
        options = {**game.presets[0].options, **options}
        people = session.players.joined
        setup = Setup.fitted(session.capabilities, game, options, people, bots, Level.NORMAL)
        if pupils:
            paper = paper_in(pack_mode(self).with_content(setup))
            setup = replace(
                setup, content=Content(7, replace(paper, pupils=dict(enumerate(pupils, 1))))
            )
        start = StartMatch(setup)
        self.send(Learn(setup, start, ask_first=False) if learn else start)
        assert session.match, self.events[-1]
        self.wait_until(lambda: session.running)

    def autoplay(self, *seats):
        game = self.session.match.setup.game
        self.players |= {seat: Bot.seated(game, seat, Level.NORMAL, seat) for seat in seats}

    @property
    def over(self):
        """A guided round leaves no match behind it."""
        return self.session.match is None or self.session.match.stage is Stage.DONE

    @property
    def pages(self):
        """The messages to the TV, to the first phone and to the host, from the lobby onwards."""
        return {"/": self.posts["tv"], "/seat": self.posts["phone:1"], "/host": self.posts["host"]}


@cache
def tour(
    game, language=ENGLISH, seats=None, names=FRIENDS, on_keys=0, seed=1, arrivals=False, **options
):
    """A whole game, between four if it takes so many. `on_keys` of them have no phone.

    It starts from the full lobby, unless it has the `arrivals`, as `visit` does.
    """
    allowed = BY_ID[game].seats
    with ExitStack() as parts:
        room = Tour(parts, language, max(on_keys, 1), seed)
        room.gather((seats or min(4, allowed[-1])) - on_keys, names, on_keys)
        room.begin(game, **options)
        room.autoplay(*room.session.people, HOST)
        room._run(room.clock.now_us + LONGEST_US, lambda: room.over)
        room.wait(100)
        if arrivals:
            return room.pages
        return {path: _from_the_full_lobby(each) for path, each in room.pages.items()}


def _from_the_full_lobby(messages):
    in_the_lobby = takewhile(lambda message: not message["game"], messages)
    return messages[max(len([*in_the_lobby]) - 1, 0) :]


@cache
def visit(language=ENGLISH, phones=3, names=FRIENDS, on_keys=0):
    """All that is round the games: the lobby's lists, a pause, a latecomer and the scores."""
    with ExitStack() as parts:
        room = Tour(parts, language, max(on_keys, 1))
        first_phone, *_ = room.gather(phones, names, on_keys)

        def pick(*ids):
            for each in ids:
                first_phone.send(type="pick", id=each)
                room.wait(400)

        back = BACK.action.id
        pick("ShowToPlayers:poli", "ShowToPlayers:options", back, "ShowToPlayers:bots", back, back)
        pick("ShowToPlayers:kiri-ai", "Show:how", back, back, "Show:scores", back)
        pick("ShowToPlayers:pack-quiz", "ShowToPlayers:packs", back)
        pick("ShowToPlayers:rounds", "ChooseRound:1", back, back)
        for _ in range(len(room.screen().page.items) if on_keys else 0):
            room.tap(1, "B")
        room.begin("quiz", target=1)
        room.phone("Late")
        room.host("pause")
        for _ in range(3 * on_keys):
            room.tap(1, "B")
        room.send(Resume())
        room.autoplay(*room.session.people, HOST)
        room.wait_until(lambda: room.over)
        pick("Show:scores", back)
        room.send(Quit())
        room.wait(100)
        return room.pages


def first(game, path, wanted, **options):
    """The first message whose scene is the game's own, and whose data is `wanted`."""
    return next(
        message
        for message in tour(game, **options)[path]
        if (scene := message["screen"]["scene"]) and scene["name"] == f"games/{game}"
        if wanted(scene["data"])
    )


def unlike(messages):
    """Each message that has something in it which none before had, after the one before it."""
    seen, pairs = set(), []
    for before, message in zip([messages[0], *messages], messages, strict=False):
        screen = message["screen"]
        scene = screen["scene"] or {"name": "panel", "data": screen["body"]}
        if not scene["name"].startswith("games/"):  # these draw the menu and the players too
            menu = screen["menu"] or {"path": (), "items": ()}
            place = [*menu["path"], *(item["id"] for item in menu["items"] if item["selected"])]
            players = [player | {"shape": ""} for player in message["players"]]  # all are one size
            scene = {"name": f"{scene['name']} {place}", "data": [scene["data"], players]}
        features = set(_features(scene["data"], scene["name"]))
        features.add(screen["practice"] and re.sub(r"\d", "", screen["practice"]["tip"]))
        if not features <= seen:
            seen |= features
            pairs.append((before, message))
    return pairs


def _features(value, place):
    if isinstance(value, dict):
        for name, part in value.items():
            yield from _features(part, f"{place}.{name.strip('0123456789')}")
    elif isinstance(value, list):
        yield place, len(value).bit_length()
        for part in value:
            yield from _features(part, place)
    elif isinstance(value, str):
        yield place, value if re.fullmatch("[a-zA-C_]{1,20}", value) else len(value) // 12
    else:
        yield place, value if value is None or isinstance(value, bool) else "number"
