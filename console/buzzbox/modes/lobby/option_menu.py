"""A game's options, as entries that step to their next value."""

from buzzbox.session.setup import Setup
from buzzbox_engines.events import Action
from buzzbox_engines.options import Option, Value, of_seat, options_of
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Item
from buzzbox_engines.words import Message, plain, say


def option_items(setup: Setup) -> tuple[Item, ...]:
    options, values = options_of(setup.game.options), setup.game.read_options(setup.options)
    items = {
        name: _option_item(setup, name, option, getattr(values, name))
        for name, option in options.items()
    }
    rare = tuple(item for name, item in items.items() if options[name].rare)
    common = tuple(item for name, item in items.items() if not options[name].rare)
    return (*common, Item(say("More"), Action("more"), items=rare)) if rare else common


def _option_item(setup: Setup, name: str, option: Option, value: Value) -> Item:
    path = f"{setup.game.id}/{name}"
    if not isinstance(value, tuple):
        label = say("{label}: {value}", label=option.label, value=_worded(name, option, value))
        return Item(label, Action("option", path))
    each = {s: _worded(name, option, of_seat(value, s)) for s in sorted(setup.people + setup.bots)}
    seats = tuple(
        Item(
            say("{who}: {value}", who=seat_name(seat), value=words),
            Action("option", f"{path}/{seat}"),
        )
        for seat, words in each.items()
    )
    return Item(option.label, Action("seats", path), items=seats)


def _worded(name: str, option: Option, value: int | str) -> Message:
    if isinstance(value, bool):
        return say("on") if value else say("off")
    if isinstance(value, str):
        return option.words[value]
    if value == 0 and option.zero:
        return option.zero
    if name.endswith("_ms"):
        return _span(value)
    return _span(value * 1000) if name.endswith("_s") else plain(value)


def _span(ms: int) -> Message:
    seconds, rest = divmod(ms, 1000)
    if seconds and not rest:
        return say("{seconds} s", seconds=seconds)
    return say("{time} ms", time=ms)
