"""Offers all that a plug-in game may import. docs/reference.md lists what is public of each."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from string import Formatter

from buzzbox_engines import options
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import (
    BotSettings,
    Cue,
    Game,
    Level,
    Needs,
    Outcome,
    Placing,
    Preset,
    RuleCard,
    Scene,
    ShortGame,
    Thought,
)
from buzzbox_engines.emblems import BAD, GO, GOOD
from buzzbox_engines.events import (
    MS,
    SECOND,
    TABLE,
    Act,
    Action,
    Event,
    Key,
    Seat,
    Shown,
    Tick,
    Void,
    fact,
)
from buzzbox_engines.highlights import Decision, Highlights
from buzzbox_engines.options import SetupError, V
from buzzbox_engines.seats import seat_label, seat_name
from buzzbox_engines.views import Binding, Item, Menu, Sound, Speech, View, any_key
from buzzbox_engines.widgets import (
    Big,
    Grid,
    Icon,
    Line,
    Picture,
    Shape,
    Text,
    Tile,
    Tiles,
    heading,
    note,
)
from buzzbox_engines.words import Message, Translation, plain, say

__all__ = [  # noqa: RUF022 (by subject)
    "Game", "Needs", "Preset", "RuleCard", "Scene", "ShortGame", "SetupError", "option",
    "State", "Outcome", "Cue", "Dice", "fact", "ranked", "Seat", "TABLE", "MS", "SECOND",
    "Event", "Act", "Action", "Tick", "Shown", "Void",
    "View", "Binding", "Key", "any_key", "Menu", "Item",
    "Text", "heading", "note", "Big", "Picture", "Icon", "Tiles", "Tile", "Shape", "Grid", "Line",
    "Sound", "GO", "GOOD", "BAD", "Speech",
    "Message", "say", "translator", "plain", "seat_name", "seat_label",
    "BotSettings", "Level", "Thought",
    "Highlights", "Decision",
]  # fmt: skip

MOST_STEPS = 10  # of a number that the lobby steps through unasked


@dataclass(frozen=True, kw_only=True)
class State:
    """Holds what the console reads of a game's state. A game's own state extends it."""

    deadline_us: int | None = None  # when the rules next need a `Tick`
    cues: tuple[Cue, ...] = ()  # signals to give, each of which is answered with a `Shown`
    racing: tuple[Seat, ...] = ()  # the seats whose timing matters now
    winners: tuple[Seat, ...] | None = None  # None until the game is over


def option(
    default: V,
    label: Message,
    about: str = "",
    *,
    steps: Sequence[int] = (),
    limits: tuple[int, int] | None = None,
    words: Mapping[str, Message] | None = None,
) -> V:
    """Declares a field of a game's options: a switch, a number, or one of some `words`.

    The lobby offers a number's `steps`, and `--set` takes any within its `limits`. Either will do.
    """
    details: dict[str, object] = {}
    if isinstance(default, str):
        if default not in (words or {}):
            raise ValueError(f"the option {label} needs `words`, with {default!r} among them")
        details = {"words": words}
    elif not isinstance(default, bool):
        if not isinstance(default, int) or not (steps or limits):
            raise ValueError(f"the option {label} must be a bool, a word, or an int with `steps`")
        numbers: list[int] = [default, *steps]
        low, high = limits or (min(numbers), max(numbers))
        spread = {numbers[0], high, *range(low, high, (high - low) // MOST_STEPS + 1)}
        details = {"steps": tuple(steps or sorted(spread)), "limits": (low, high)}
    return options.option(default, label, about or f"{label}.", **details)


def ranked(scores: Mapping[Seat, int]) -> tuple[Placing, ...]:
    """Places the seats by their scores, the highest first. Equal scores share a place."""
    return tuple(
        Placing(seat, 1 + sum(other > score for other in scores.values()), plain(score), score)
        for seat, score in sorted(scores.items(), key=lambda each: (-each[1], each[0]))
    )


def translator(words: Mapping[str, Mapping[str, str | tuple[str, str]]]) -> Callable[..., Message]:
    """Returns a `say` that knows these translations, given by language and then by their English.

    A pair holds what is written, and what the box's voice is given in its place.
    """
    known: dict[str, tuple[Translation, ...]] = {}
    for language, sentences in words.items():
        for english, text in sentences.items():
            written, spoken = (text, text) if isinstance(text, str) else text
            if strange := (_blanks(written) | _blanks(spoken)) - _blanks(english):
                raise ValueError(f"the {language} for {english!r} has a stray {{{min(strange)}}}")
            if written:
                known[english] = (*known.get(english, ()), Translation(language, written, spoken))

    def own_say(template: str, /, **args: int | str | Message) -> Message:
        return Message(template, tuple(args.items()), None, known.get(template, ()))

    return own_say


def _blanks(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}
