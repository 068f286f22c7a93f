"""Puts the players into what the room hears: their own buzzers, and their names for their seats."""

from dataclasses import replace
from functools import cache

from buzzbox.i18n.naming import Naming
from buzzbox.i18n.speech import can_be_read
from buzzbox.session.players import TEAM_NAMES, Player
from buzzbox.session.session import Session
from buzzbox_engines.events import Seat
from buzzbox_engines.views import View
from buzzbox_engines.words import Message


def with_the_players_in(view: View, session: Session) -> View:
    if view.sound and (seat := view.sound.buzz_of):
        view = replace(view, sound=replace(view.sound, name=_player(session, seat).buzzer))
    if view.speech:

        @cache
        def name(seat: int) -> Message:
            player, language = _player(session, Seat(seat)), session.language
            in_a_lesson = session.match and session.match.setup.supervised
            is_sayable = not in_a_lesson and can_be_read(player.shown_name, language)
            return player.shown_name if is_sayable else player.look.name

        def team(number: int) -> Message:
            given = session.players.shown_team_names[number - 1]
            return given if can_be_read(given, session.language) else TEAM_NAMES[number - 1]

        sentences = tuple(map(Naming(name, team), view.speech.sentences))
        view = replace(view, speech=replace(view.speech, sentences=sentences))
    return view


def _player(session: Session, seat: Seat) -> Player:
    is_a_bots = session.match and seat in session.match.setup.bots
    return session.players.beside(session.match)[seat] if is_a_bots else session.players[seat]
