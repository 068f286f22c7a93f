"""Plays a game on its rules alone, in words that a player would use."""

from dataclasses import replace

from buzzbox.i18n.languages import ENGLISH
from buzzbox_engines.events import MS, TABLE, Act, Action, Shown, Tick, Void, first_seats
from buzzbox_engines.play import GameState
from buzzbox_engines.registry import game_named
from buzzbox_engines.widgets import (
    Big,
    Column,
    Grid,
    Icon,
    Name,
    NumberLine,
    Picture,
    Row,
    Text,
    Tiles,
    Track,
)
from buzzbox_engines.words import say
from tests.screens import LANGUAGES_DRAWN, assert_fits, screens_of


def words_in(widgets):
    """Every word that these widgets show, as one string."""

    def of(widget):
        match widget:
            case Text(message) | Big(message):
                return [message]
            case Name(text):
                return [text]
            case NumberLine(numbers, _, to):
                return [f"[{number}]" if number == to else number for number in numbers]
            case Picture(icon):
                return [icon]
            case Tiles(tiles):
                return [face for tile in tiles for face in (tile.face, tile.caption) if face]
            case Track(spaces):
                return [piece for space in spaces for piece in space.pieces]
            case Grid(lines):
                return [cell for line in lines for cell in line.cells]
            case Row(children) | Column(children):
                return [face for child in children for face in of(child)]

    faces = [face for widget in widgets for face in of(widget)]
    words = " ".join(str(face.text if isinstance(face, Icon) else face) for face in faces)
    return words.replace("\N{NO-BREAK SPACE}", " ")


class Told:
    facts: list

    def told(self, name):
        return [dict(fact.fields) for fact in self.facts if fact.name == name]

    def last(self, name):
        return self.told(name)[-1]


class Play(Told):
    def __init__(self, game, seats, seed=1, pupils=(), paper=None, **options):
        seats, game = first_seats(seats), game_named(game)
        game = game.with_a_pack if paper else game
        self.state, facts = GameState.start(game, options, seats, seed, paper or pupils)
        self.facts = list(facts)
        # A rule's own test reaches words that bots seldom do. A pack's screens are tested apart.
        self.draws = LANGUAGES_DRAWN != [ENGLISH] and not paper
        self.shows_cues = True
        self.band_us = 100

    @property
    def now_us(self):
        return self.state.at_us

    def rig(self, **changes):
        self.state = replace(self.state, inner=replace(self.state.inner, **changes))

    def send(self, event):
        self.state, facts = self.state.step(event)
        self.facts += facts
        if self.draws:
            for viewer in TABLE, *self.state.seats[:2]:
                for screen in screens_of(self.state.view(viewer)):
                    assert_fits(screen)
        if self.shows_cues and self.state.cues:
            self.show_cue()

    def show_cue(self):
        self.send(Shown(self.now_us, self.state.cues[0].id))

    def act(self, seat, name, value=0):
        self.send(Act(self.now_us, seat, Action(name, value), self.band_us))

    def void(self):
        self.send(Void(self.now_us, say("a loose wire")))

    def wait(self, ms=0, us=0):
        until_us = self.now_us + ms * MS + us
        while (due_us := self.state.deadline_us) is not None and due_us < until_us:
            self.send(Tick(max(due_us, self.now_us)))
        self.send(Tick(until_us))

    def wait_for(self, fact):
        count = len(self.told(fact))
        while len(self.told(fact)) == count:
            self.send(Tick(max(self.state.deadline_us, self.now_us)))
        return self.last(fact)

    def screen(self, viewer=TABLE):
        return words_in(self.state.view(viewer).body)
