"""Picks the games of a night: those that suit the players and the box, and fit the time left."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from buzzbox.modes.choices import Choice
from buzzbox.modes.lobby import LobbyMode
from buzzbox.modes.night.state import Night, in_heats
from buzzbox.session.setup import Setup
from buzzbox_engines.bots import BOTS_FOR_ONE_PERSON
from buzzbox_engines.contract import ShortGame
from buzzbox_engines.events import SECOND, Seat
from buzzbox_engines.options import SetupError
from buzzbox_engines.play import AnyGame

AROUND_A_MATCH_US = 12 * SECOND  # its countdown, applause and result
BETWEEN_ROUNDS_US = 18 * SECOND
LONGEST_WAIT_US = 240 * SECOND  # for someone who sits out the other heats
NEAR_ENOUGH_US = 50 * SECOND  # to the end of the night, which no game is begun for
ON_A_BALLOT = 3


class Entry(NamedTuple):
    """Holds one of the games that a night can have."""

    game: AnyGame
    short: ShortGame

    @property
    def key(self) -> str:
        return f"{self.game.id}/{self.short.preset.id}"

    @property
    def most(self) -> int:
        return self.game.seats[-1]

    def matches(self, people: int) -> int:
        return people - 1 if self.most == 2 < people else -(-people // self.most)

    def match_us(self, people: int) -> int:
        seats = max(min(-(-people // self.matches(people)), self.most), self.game.seats[0])
        return (self.short.base_s + self.short.each_s * seats) * SECOND + AROUND_A_MATCH_US

    def length_us(self, people: int) -> int:
        return self.matches(people) * self.match_us(people) + BETWEEN_ROUNDS_US


class Planner:
    """Knows the games that a night can have, and sets them up as the lobby would."""

    def __init__(self, lobby: LobbyMode) -> None:
        self._lobby = lobby
        # Plug-ins follow the opening game, or a short night would never come to them.
        games = (*lobby.games[:1], *sorted(lobby.games[1:], key=lambda game: not game.plugin_file))
        by_game = [[Entry(game, short) for short in game.for_a_night] for game in games]
        # Every game comes once before any comes again in another form.
        self.entries = {each.key: each for turn in zip_longest(*by_game) for each in turn if each}

    def setup(self, entry: Entry, heat: Sequence[Seat]) -> Setup:
        choices, game = self._lobby.choices, entry.game
        bots = BOTS_FOR_ONE_PERSON if len(heat) == 1 and not game.brings_an_opponent else 0
        choices = replace(choices, people=tuple(sorted(heat)), bots=bots, bots_unasked=False)
        setup = choices.choosing(game, Choice(entry.short.preset)).setup(game)
        return replace(self._lobby.with_content(setup), closed=True)

    def suitable(self, night: Night) -> list[Entry]:
        """Lists, in their turn, those that everyone can play with no long wait."""
        people, box = self._lobby.choices.people, self._lobby.choices.capabilities

        def suits(entry: Entry) -> bool:
            if (entry.matches(len(people)) - 1) * entry.match_us(len(people)) > LONGEST_WAIT_US:
                return False
            try:
                for heat in in_heats(people, entry.most):
                    self.setup(entry, heat).check(box)
            except SetupError:
                return False
            return True

        known = (self.entries[key] for key in night.rotation if key in self.entries)
        return [entry for entry in known if people and suits(entry)]

    def ballot(self, night: Night) -> list[Entry]:
        """Lists those that could come next, the likeliest first. With none, the night is over."""
        people = len(self._lobby.choices.people)
        suitable = self.suitable(night)
        if chosen := [entry for entry in suitable if entry.key == night.chosen]:
            return chosen
        listed = [entry for entry in suitable if entry.key not in night.left_out]
        if not listed or (night.rounds and night.left_us < NEAR_ENOUGH_US):
            return []
        fitting = [e for e in listed if e.length_us(people) <= night.left_us + NEAR_ENOUGH_US]
        fitting = fitting or [min(listed, key=lambda entry: entry.length_us(people))]
        if not (night.votes and night.rounds):
            return fitting[:1]
        latest = self.entries.get(night.rotation[-1])
        others = [e for e in fitting if latest is None or e.game is not latest.game] or fitting
        first_of_each = {entry.game.id: entry for entry in reversed(others)}.values()
        return [entry for entry in others if entry in first_of_each][:ON_A_BALLOT]
