"""The service menu's lists: faults, settings and the date."""

from calendar import monthrange
from collections.abc import Mapping, Sequence

from buzzbox.core.capabilities import Invitation
from buzzbox.modes.lobby.parts import asked_first
from buzzbox.session.dates import LocalTime
from buzzbox.session.memory import Settings
from buzzbox.session.scores import HighScores
from buzzbox_engines.events import Action
from buzzbox_engines.views import Item
from buzzbox_engines.widgets import Text
from buzzbox_engines.words import Message, plain, say

VOLUMES = (say("off"), say("soft"), say("medium"), say("full"))
YEARS, HOURS = range(2026, 2050), range(24)


def faults_item(faults: Sequence[Message]) -> Item:
    pages = tuple(
        Item(say("Faults"), Action("fault", number), (Text(fault),), closes=True, verb=say("done"))
        for number, fault in enumerate(faults or [say("No fault, and no long-unused key")])
    )
    return Item(say("Faults: {count}", count=len(faults)), Action("faults"), items=pages)


def pin_item(invitation: Invitation | None) -> tuple[Item, ...]:
    return (Item(say("The host's PIN"), Action("pin")),) if invitation else ()


def settings_items(settings: Settings) -> tuple[Item, ...]:
    start, end = settings.quiet_from, settings.quiet_until
    hours = say("never") if start == end else say("{start}:00-{end}:00", start=start, end=end)
    quiet = (
        _number(say("From"), "quiet_from", start, HOURS),
        _number(say("Until"), "quiet_until", end, HOURS),
        Item(say("Never"), Action("quiet_until", start), closes=True),
    )
    return (
        Item(say("Volume: {volume}", volume=VOLUMES[settings.volume]), Action("volume")),
        Item(say("Quiet: {hours}", hours=hours), Action("quiet"), items=quiet),
    )


def scores_items(scores: HighScores) -> tuple[Item, ...]:
    if not scores:
        return (Item(say("No high scores"), Action("ask-clear")),)
    names = tuple(Item(plain(each), Action("rub-out", each), closes=True) for each in scores.names)
    clear = asked_first(say("Yes, clear them"), Action("clear"))
    return (
        Item(
            say("Rub out a name") if names else say("No names to rub out"),
            Action("names"),
            items=names,
        ),
        Item(say("Clear high scores"), Action("ask-clear"), items=clear),
    )


def date_item(now: LocalTime, changes: Mapping[str, int]) -> Item:
    draft = changed(now, changes)
    items = (
        _number(say("Year"), "year", draft.year, YEARS),
        _number(say("Month"), "month", draft.month, range(1, 13)),
        _number(say("Day"), "day", draft.day, range(1, _days_in(draft) + 1)),
        _number(say("Hour"), "hour", draft.hour, HOURS),
        _number(say("Minute"), "minute", draft.minute, range(0, 60, 5)),
        Item(say("Set this date"), Action("set-date"), closes=True),
    )
    return Item(plain(str(now)), Action("date"), items=items)


def changed(now: LocalTime, changes: Mapping[str, int]) -> LocalTime:
    """What has not been changed runs on meanwhile."""
    time = now._replace(**changes)
    return time._replace(day=min(time.day, _days_in(time)))


def _days_in(time: LocalTime) -> int:
    return monthrange(time.year, time.month)[1]


def _number(label: Message, name: str, value: int, values: range) -> Item:
    """Its list starts at the present value, since the right one is mostly a little later."""
    in_turn = sorted(values, key=lambda each: each < value)
    items = tuple(Item(plain(each), Action(name, each), closes=True) for each in in_turn)
    return Item(say("{label}: {value}", label=label, value=value), Action("ask", name), items=items)
