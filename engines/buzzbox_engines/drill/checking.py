"""Refuses a drill that cannot be played."""

from buzzbox_engines.counting import Pupil
from buzzbox_engines.drill.focus import fitted
from buzzbox_engines.drill.options import Kind, Options, bounce_span
from buzzbox_engines.events import Seat
from buzzbox_engines.options import SetupError, check_per_seat
from buzzbox_engines.words import say


def check(options: Options, seats: tuple[Seat, ...], pupils: tuple[Pupil, ...] | None) -> None:
    options, pupils = fitted(options), pupils or ()
    check_per_seat("teams", options.teams, seats)
    if options.kind == Kind.BOUNCE and len(bounce_span(options)) < 3:
        raise SetupError(
            "a bounce needs its limit two steps or more on from its start.",
            say('"Up to" must be two steps or more on from "Start at"'),
        )
    if len({pupil.id for pupil in pupils}) < len(pupils):
        raise SetupError("two pupils have the same id.")
