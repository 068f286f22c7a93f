"""What a page says in place of a panel's words: players' names for seats, and dots for secrets."""

from collections.abc import Mapping
from typing import Any

from buzzbox.i18n.languages import Language, isolated
from buzzbox_engines.events import Seat, first_seats
from buzzbox_engines.seats import SEAT_WORD, seat_name, seat_names, seat_number, seat_tag
from buzzbox_engines.words import Message, plain

HIDDEN = "\u2022" * 4
_ONE_SEAT = {name(Seat(1)).template for name in (seat_name, seat_number, seat_tag)}
_SEVERAL = seat_names(first_seats(2)).template


def for_a_page(
    message: Message, names: Mapping[Seat, str], hidden: tuple[str, ...], language: Language
) -> Message:
    arguments: dict[str, Any] = dict(message.args)
    name = names.get(arguments.get("seat", 0))
    if name and message.template in _ONE_SEAT:
        return plain(isolated(name, language))
    if name and message.template == SEAT_WORD.template:
        return plain("")
    for key, value in message.args:
        if key in hidden:
            arguments[key] = HIDDEN
        elif isinstance(value, Message):
            arguments[key] = for_a_page(value, names, hidden, language)
    if message.template == _SEVERAL and arguments != dict(message.args):
        return Message("{seats}", tuple(arguments.items()))
    return Message(message.template, tuple(arguments.items()))
