"""Draws the views of Last one loses."""

from dataclasses import replace

from buzzbox_engines.common import race_times, void_view, winners_view
from buzzbox_engines.emblems import BAD, CUP, GO, GOOD, HEART
from buzzbox_engines.events import HOST, TABLE, Action, Key, Seat
from buzzbox_engines.race import Verdict
from buzzbox_engines.seats import seat_name, seat_names, seat_number
from buzzbox_engines.slowest import speech
from buzzbox_engines.slowest.art import DUCK, KNELL, QUACK, SNAIL
from buzzbox_engines.slowest.sight import Sight
from buzzbox_engines.slowest.state import Phase
from buzzbox_engines.speech import HUSH
from buzzbox_engines.views import Binding, Gesture, Sound, View
from buzzbox_engines.widgets import (
    Big,
    Face,
    Grid,
    Line,
    Picture,
    Shape,
    Text,
    Tile,
    Tiles,
    Widget,
    heading,
    note,
    row,
)
from buzzbox_engines.words import Message, exact_milliseconds, milliseconds, plain, say

MEANS_SHOWN = 3


def draw(sight: Sight) -> View:
    if sight.void_reason:
        return void_view(sight.void_reason)
    if sight.phase is Phase.OVER:
        return final_view(sight)
    if sight.phase is Phase.RESTING:
        keys = tuple(Binding(key, Action("go-on"), say("play on"), Gesture.TAP) for key in Key)
        return View((Big(say("Still there?")), standings(sight)), keys)
    if sight.verdict:
        return replace(
            after_the_race(sight, sight.verdict),
            sound=verdict_sound(sight, sight.verdict).again(sight.attempt),
            speech=speech.round_lost(sight, sight.verdict),
            own_sound=BAD if sight.viewer in sight.losers else None,
        )
    return table_view(sight) if sight.viewer in (TABLE, HOST) else seat_view(sight)


def table_view(sight: Sight) -> View:
    if sight.phase is Phase.GO:
        word = plain(sight.key) if sight.key else say("GO!")
        return View((Big(word),), lamp=True, sound=GO.again(sight.attempt), inverted=True)
    if sight.phase is Phase.DECOY:
        return View((Picture(DUCK),), sound=QUACK.again(sight.attempt))
    if sight.early:
        above = say("{who}: too early", who=seat_names(sight.early))
    elif sight.rounds:
        above = say("Round {round} of {rounds}", round=sight.played + 1, rounds=sight.rounds)
    else:
        above = say("Wait for GO!")
    # Translators: get ready: the signal is about to come.
    return View((note(above), Big(say("Ready")), standings(sight)), speech=HUSH)


def seat_view(sight: Sight) -> View:
    """Draws a seat's panel. It never shows the cue: drawn one by one, panels would favour one."""
    name = seat_name(sight.viewer)
    if not sight.in_race:
        # Translators: on a seat's own screen: it has no lives left.
        return View((note(name), Big(say("Out")), standings(sight)))
    if sight.viewer in sight.early:
        why = say("Wrong key") if sight.viewer in sight.wrong_key else say("Too early")
        return View((note(name), Big(why)))
    if not sight.may_press:
        # Translators: the box has taken this press.
        return View((note(name), Big(say("Got it"))), lamp=True)
    keys = tuple(
        # Translators: what a key does now: a verb.
        Binding(key, Action("press", key), plain(key) if sight.options.choice else say("press"))
        for key in Key
    )
    score = standing(sight, sight.viewer, room=9)
    shown = Text(score) if isinstance(score, Message) else Picture(score)
    return View((heading(name), shown, note(say("Watch the shared screen"))), keys)


def standing(sight: Sight, seat: Seat, room: int) -> Face:
    """Draws one seat's standing. `room` is how many hearts fit."""
    lost = sight.losses[seat]
    if sight.rounds:
        return plain(-lost) if room < 9 else say("Rounds lost: {lost}", lost=lost)
    lives = sight.options.lives - lost
    if lives == 0:
        return plain("-")
    return HEART.times(lives) if sight.options.lives <= room else plain(lives)


def standings(sight: Sight) -> Tiles:
    room = 15 // len(sight.losses) if len(sight.losses) > 1 else 0
    lives = sight.options.lives
    tiles = (
        Tile(
            seat_number(seat), standing(sight, seat, room), marked=sight.rounds > 0 or lost < lives
        )
        for seat, lost in sight.losses.items()
    )
    return Tiles(tuple(tiles), shape=Shape.DISC)


def verdict_sound(sight: Sight, verdict: Verdict) -> Sound:
    """A clean round is heard as the buzzer of whoever was quickest."""
    if sight.knocked_out:
        return KNELL
    if sight.losers and not verdict.early and len(verdict.first) == 1:
        return replace(BAD, buzz_of=verdict.first[0])
    return BAD if sight.losers else GOOD


def after_the_race(sight: Sight, verdict: Verdict) -> View:
    lamp = sight.viewer in sight.losers
    if sight.phase is Phase.TIMES:
        return View((race_times(verdict, sight.losers),), finish=(verdict, sight.losers), lamp=lamp)
    if len(sight.losses) == 1 and verdict.order:
        time_ms = milliseconds(verdict.times_us[verdict.order[0]])
        return View((Big(plain(time_ms)), Text(say("milliseconds"))))
    if verdict.early and sight.key and {*verdict.early} <= {*sight.wrong_key}:
        why, icon = say("It was {key}", key=sight.key), DUCK
    elif verdict.early and {*verdict.early} <= {*sight.fooled}:
        why, icon = say("Not for the duck!"), DUCK
    elif verdict.early:
        why, icon = say("False start"), DUCK
    elif verdict.absent:
        why, icon = say("No press"), SNAIL
    else:
        why, icon = (say("Slowest") if len(verdict.last) == 1 else say("Dead heat")), SNAIL
    body = (row(Picture(icon), heading(why)), *who_lost(sight))
    return View(body, lamp=lamp, inverted=bool(sight.knocked_out))


def who_lost(sight: Sight) -> tuple[Widget, ...]:
    out = sight.knocked_out
    if not out:
        # Translators: nobody lost, so the round is played again.
        return (Big(seat_names(sight.losers) if sight.losers else say("Again!")),)
    who = seat_names(out)
    words = say("{who} is out!", who=who) if len(out) == 1 else say("{who} are out!", who=who)
    if others := [seat for seat in sight.losers if seat not in out]:
        # Translators: they lost the round too, but still have lives.
        return (heading(words), note(say("Also lost: {who}", who=seat_names(others))))
    return (heading(words),)


def final_view(sight: Sight) -> View:
    view = winners_view(sight.winners, sight.viewer)
    if sight.solo_times_us:
        return replace(
            view, body=solo_result(sight), speech=speech.best_time(min(sight.solo_times_us))
        )
    return replace(view, body=tie_break(sight)) if sight.tie_break_us else view


def tie_break(sight: Sight) -> tuple[Widget, ...]:
    lines = tuple(
        Line((seat_name(seat), plain(exact_milliseconds(mean_us))), seat in sight.winners)
        for seat, mean_us in sight.tie_break_us.items()
    )
    return (
        row(Picture(CUP), heading(seat_names(sight.winners))),
        note(say("Won on mean time, in ms")),
        Grid(lines[:MEANS_SHOWN]),
    )


def solo_result(sight: Sight) -> tuple[Widget, ...]:
    times_us = sight.solo_times_us
    mean = milliseconds(sum(times_us) // len(times_us))
    return (
        note(say("Your best, in ms")),
        Big(plain(milliseconds(min(times_us)))),
        note(say("Mean of {count}: {mean} ms", count=len(times_us), mean=mean)),
    )
