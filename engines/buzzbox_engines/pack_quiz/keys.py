"""Binds the keys of a wired seat, and words the same for the legend on the table's screen."""

from collections.abc import Mapping

from buzzbox_engines.events import Action, Key, Seat
from buzzbox_engines.pack_quiz import moves, paging
from buzzbox_engines.pack_quiz.answering import choosing
from buzzbox_engines.pack_quiz.paging import LETTERS
from buzzbox_engines.pack_quiz.reading import TRIED
from buzzbox_engines.pack_quiz.sight import Asked, Sight
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Binding, Item, Menu, any_key, hold, tap
from buzzbox_engines.widgets import Name, note
from buzzbox_engines.words import Secret, plain, say

LABEL_PX = 110


BUZZING = any_key(moves.BUZZ, say("buzz"))
# A hold, or someone who is still hammering their buzzer would see the answer and claim it.
SHOWING = (hold(moves.SHOW, say("see the answer")),)


def marking(seat: Seat) -> tuple[Binding, ...]:
    return tap(Action("right", seat), say("correct")), hold(Action("wrong", seat), say("wrong"))


def not_me(seat: Seat) -> tuple[Binding, ...]:
    return (hold(Action("unname", seat), say("not me")),)


def choice_keys(sight: Sight, asked: Asked, keys: int) -> tuple[Binding, ...]:
    """A pad's keys get nothing, which leaves its coloured buttons free to give the answers."""
    places = range(len(asked.choices))
    if moves.steps(keys, len(places)):
        letters = [LETTERS[at] for at in places if at not in asked.tried]
        if len(letters) < 2:
            return any_key(moves.STEP, plain("".join(letters)))
        # Translators: how many taps choose which letter, such as A and B.
        label = say("1 tap for {first}, 2 for {second}…", first=letters[0], second=letters[1])
        return any_key(moves.STEP, label)
    if keys > len(Key):
        return ()
    return tuple(
        Binding(key, choosing(sight.number, at), plain(TRIED if at in asked.tried else LETTERS[at]))
        for key, at in zip(Key, places, strict=False)
    )


def pupil_menu(seat: Seat, names: Mapping[int, str]) -> Menu:
    """The table's screen shows the same menu, and so the same cursor, to a seat with no screen."""
    prompt = note(say("{who}, who are you?", who=seat_name(seat)))
    items = (
        Item(
            plain(Secret(paging.lines_of(name, LABEL_PX)[0].rstrip(), "unlocked pages")),
            Action("name", pupil),
            (prompt, Name(name)),
            verb=say("me"),
        )
        for pupil, name in names.items()
    )
    return Menu(f"pupil-{seat}", tuple(items))
