"""What the pages are told through a short night that bots play, in virtual time."""

from contextlib import ExitStack
from functools import cache

from buzzbox.i18n.languages import ENGLISH
from buzzbox.modes.night import commands as asks
from buzzbox.modes.night.screens import Phase
from buzzbox.session.commands import SetTeam, Show
from tests.browser.tours import FRIENDS, Tour
from tests.evenings import after_a_game, night_of


@cache
def night_tour(language=ENGLISH, phones=4, names=FRIENDS, on_keys=0, teams=0, played=True):
    """The list, a race, standings, a vote, a duel if so few can wait for one, and the finale.

    Unless it is `played`, the games are only called, and the points are made up.
    """
    with ExitStack() as parts:
        room = Tour(parts, language, max(on_keys, 1))
        night = night_of(room.session)

        def until(*phases):
            room.wait_until(lambda: night.phase in phases)
            room.wait(100)

        def play_a_match():
            room.wait_until(lambda: room.session.running)
            room.autoplay(*room.session.people)
            until(Phase.RESULT)
            room.players.clear()
            until(Phase.CALL, Phase.STANDINGS)

        room.host("do", id=asks.StartNight(30).id)
        room.hear(type="watchers", host=0, box=0)
        room.gather(phones, names, on_keys)
        people = room.session.players.joined
        for seat in people if teams else ():
            room.send(SetTeam(seat, seat % teams + 1))
        room.wait(2000)  # for the phones' clocks to be learnt
        room.send(asks.ToggleGame("fiesen7/nasty"))
        room.wait(100)
        room.host("do", id=asks.PlayNext("slowest/party").id)
        if not played:
            after_a_game(night, {seat: 120 // seat for seat in people}, dict.fromkeys(people, 8))
            room.send(Show("the standings"))
        while night.phase is Phase.CALL:
            play_a_match()
        until(Phase.VOTE)
        ballot = room.posts["tv"][-1]["screen"]["scene"]["data"]["candidates"]
        for at, handset in room.handsets.items():
            handset.send(type="do", id=ballot[at % 3 > 0]["vote"])
            room.wait(100)
        if len(people) <= 4:
            room.send(asks.PlayNext(next(key for key in night.night.rotation if "kiri-ai" in key)))
            play_a_match() if played else room.wait(100)
        room.send(asks.EndNight())
        room.wait(40_000)
        return {path: _one_of_each(messages) for path, messages in room.pages.items()}


def _one_of_each(messages):
    """Keeps the last message of each moment between the games."""
    kept = {}
    for message in messages:
        name, data = scene_of(message).values()
        if name.startswith("night-") or name == "results":
            moment = [data.get(field) for field in ("moment", "editing", "turn", "heats", "cover")]
            kept[name, str(moment), data.get("may_steer"), not message["players"]] = message
    return [*kept.values()]


def scene_of(message):
    return message["screen"]["scene"] or {"name": "panel", "data": None}


def last_of(messages, name, **wanted):
    """The last message with this scene, whose data has these values."""
    return next(
        message
        for message in reversed(messages)
        if (scene := scene_of(message))["name"] == name and wanted.items() <= scene["data"].items()
    )
