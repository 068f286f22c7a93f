"""Wraps a plug-in's game, so that it may leave things out, and its faults cost only itself.

A fault in play raises `GameError`, and the pipeline closes the match. The lobby asks about every
game, so a fault in one of those answers is logged, and a plain answer is given in its place.
"""

import json
import logging
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from buzzbox.core.menus import DO, MOVES, PICK
from buzzbox.plugins.problems import in_words, require
from buzzbox.plugins.scenes import static_folder
from buzzbox.session.match import STAND_IN, TAKE_OVER
from buzzbox_engines.chance import Dice
from buzzbox_engines.contract import (
    MOST_RULE_CARDS,
    BotSettings,
    Cue,
    Game,
    GameError,
    Needs,
    Outcome,
    Placing,
    Preset,
    RuleCard,
    Scene,
    ShortGame,
    Thought,
    no_bot,
)
from buzzbox_engines.events import (
    HOST,
    JOIN,
    LEAVE,
    MOST_SEATS,
    MS,
    TABLE,
    UNSEAT,
    Act,
    Event,
    Seat,
    Shown,
    Tick,
    fact,
)
from buzzbox_engines.options import SetupError, options_of
from buzzbox_engines.play import AnyGame
from buzzbox_engines.teams import TEAMS
from buzzbox_engines.views import View
from buzzbox_engines.widgets import Icon, Text
from buzzbox_engines.words import Message, say

T = TypeVar("T")

log = logging.getLogger("buzzbox")

USUAL_GAME_S = 60  # how long a night takes a game to last, unless it says
MOST_LOGGED = 20  # of one game's faults
RETURNS: dict[str, Any] = {
    "draw": View,
    "needs": Needs,
    "how_to_play": Sequence[RuleCard],
    "think": Thought,
    "placings": Sequence[Placing],
}
OF_A_STATE: dict[str, Any] = {
    "deadline_us": int | None,
    "cues": tuple[Cue, ...],
    "racing": tuple[Seat, ...],
    "winners": tuple[Seat | str, ...] | None,
}
OF_A_GAME: dict[str, Any] = {
    "title": Message,
    "pitch": Message,
    "icon": Icon,
    "seats": range,
    "presets": tuple[Preset, ...],
    "scene": Scene | None,
    "for_a_night": tuple[ShortGame, ...],
    "for_visitors": Mapping | None,
    "version": int,
    **dict.fromkeys(("start", "step", "look", "draw", "needs", "how_to_play"), Callable),
    **dict.fromkeys(("new_bot", "think"), Callable),
}
ASKED_BY_THE_LOBBY = ("needs", "how_to_play", "defaults_for", "host_seat")
COMINGS_AND_GOINGS = (JOIN.name, LEAVE.name, UNSEAT.name, STAND_IN, TAKE_OVER)


class HostsSight(NamedTuple):
    """Holds the table's sight, as the host has it. A plug-in knows of no host, who only watches."""

    tables: object


def guarded(
    game: AnyGame, file: Path, report: Callable[[GameError], None] | None = None
) -> AnyGame:
    """Raises if the game is badly declared. `report` hears of the faults that are passed over."""
    _check_the_declaration(game)
    return _Guard(game, report).wrap(file)


def _check_the_declaration(game: AnyGame) -> None:
    for name, kind in OF_A_GAME.items():
        require(getattr(game, name), kind, f"Game.{name}")
    if not (
        game.seats and game.seats.step == 1 and 1 <= game.seats[0] <= game.seats[-1] <= MOST_SEATS
    ):
        raise GameError(f"Game.seats must be a range within 1 to {MOST_SEATS}, such as range(2, 9)")
    if not game.presets:
        raise GameError("Game.presets is empty. Leave it out instead")
    if not (isinstance(game.options, type) and is_dataclass(game.options)):
        raise GameError("Game.options must be a dataclass: the class, and not an instance")
    for field in fields(game.options):
        if (option := field.metadata.get("option")) is None:
            raise GameError(f"the option {field.name} must be declared with option(...)")
        if field.name == TEAMS and not option.per_seat:
            raise GameError(f"no option can be called {TEAMS!r}, which the lobby fills in")
    for name, option in options_of(game.options).items():
        require((option.label, *option.words.values()), tuple[Message, ...], f"{name}'s label")
        for value in (option.default, *option.steps):
            option.read(name, value)
    presets = (*game.presets, *(short.preset for short in game.for_a_night))
    for options in (game.for_visitors or {}, *(preset.options for preset in presets)):
        replace(game, options=_never_refusing(game.options)).read_options(options)
    if game.scene and game.scene.module not in sys.modules:
        raise GameError("Game.scene must be given its module's name: Scene(__name__)")


class _Guard:
    """Stands between one game and the console."""

    def __init__(self, game: AnyGame, report: Callable[[GameError], None] | None) -> None:
        self._game, self._report = game, report or self._log
        self._logged: set[str] = set()

    def wrap(self, file: Path) -> AnyGame:
        game = self._game
        if game.scene and not (script := static_folder(game.scene) / "scene.js").is_file():
            self._report(GameError(f"The plug-in {game.id} has no {script}, so it has no scene."))
            game = replace(game, scene=None)
        self._inner: AnyGame = self._with_every_function_watched(game)
        if game.think is no_bot:
            self._inner = replace(self._inner, new_bot=BotSettings, think=self._any_move)
        forgiving: dict[str, Any] = {name: self._forgiving(name) for name in ASKED_BY_THE_LOBBY}
        cards = forgiving.pop("how_to_play")
        wrapped: AnyGame = replace(
            self._inner,
            **forgiving,
            options=_never_refusing(game.options),
            how_to_play=lambda options: self._completed(cards(options)),
            check=None,
            start=self._start,
            step=self._step,
            look=self._look,
            draw=self._draw,
            think=self._think,
            for_a_night=game.for_a_night or (ShortGame(game.presets[0], USUAL_GAME_S),),
            plugin_file=str(file),
        )
        return wrapped

    def _with_every_function_watched(self, part: Any) -> Any:
        changes = {}
        for field in fields(part):
            value = getattr(part, field.name)
            if callable(value) and field.name != "options":
                changes[field.name] = self._watched(field.name, value)
            elif is_dataclass(value) and not isinstance(value, type | Game | Icon):
                changes[field.name] = self._with_every_function_watched(value)  # a scene, say
        return replace(part, **changes)

    def _watched(self, name: str, function: Callable[..., T]) -> Callable[..., T]:
        def watched(*args: Any) -> T:
            args = tuple(each.tables if isinstance(each, HostsSight) else each for each in args)
            try:
                with redirect_stdout(sys.stderr):  # what it prints must not spoil our JSON
                    result = function(*args)
                _check_the_result(name, result, args)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                if name == "start" and isinstance(error, SetupError):
                    require(error.why, Message, f"in {self._game.id}, a SetupError's why")
                    raise
                where = f"{name}, on {args[1]}" if name == "step" else name
                what = in_words(error, function)
                raise GameError(f"The plug-in {self._game.id} failed in {where}: {what}") from error
            return result

        return watched

    def _forgiving(self, name: str) -> Callable[..., Any]:
        def answer(*args: Any) -> Any:
            try:
                return getattr(self._inner, name)(*args)
            except GameError as error:
                self._report(error)
                return getattr(Game, name)(*args)  # the default

        return answer

    def _log(self, error: GameError) -> None:
        if str(error) not in self._logged and len(self._logged) < MOST_LOGGED:
            self._logged.add(str(error))
            log.warning("%s", error)

    def _completed(self, cards: Sequence[RuleCard]) -> tuple[RuleCard, ...]:
        cards = cards[:MOST_RULE_CARDS] or [RuleCard("", self._game.pitch)]
        return tuple(card._replace(panel=card.panel or (Text(card.words),)) for card in cards)

    def _start(self, options: Any, seats: tuple[Seat, ...], seed: int) -> Outcome[Any]:
        """The lobby starts each game to see whether it can, so a fault here is a refusal."""
        values = {field.name: getattr(options, field.name) for field in fields(options)}

        def own_options() -> Any:
            return self._game.options(**values)

        try:
            state, facts = self._inner.start(self._watched("start", own_options)(), seats, seed)
        except GameError as error:
            self._report(error)
            problem = f"{self._game.id} cannot start."
            raise SetupError(problem, say("The game broke. Sorry!")) from error
        if not any(each.name == "start" for each in facts):
            facts = (fact("start"), *facts)
        return Outcome(state, facts)

    def _step(self, state: Any, event: Event) -> Outcome[Any]:
        if isinstance(event, Act) and (
            event.seat == HOST or event.action.name in COMINGS_AND_GOINGS
        ):
            return Outcome(state)
        state, facts = self._inner.step(state, event)
        if state.winners is not None and not any(each.name == "end" for each in facts):
            facts = (*facts, fact("end", winners=state.winners))
        return Outcome(state, facts)

    def _look(self, state: Any, viewer: Seat) -> object:
        if viewer == HOST:
            return HostsSight(self._inner.look(state, TABLE))
        return self._inner.look(state, viewer)

    def _draw(self, sight: Any) -> View:
        view = self._inner.draw(sight)
        return replace(view, bindings=(), menu=None) if isinstance(sight, HostsSight) else view

    def _think(self, memory: Any, sight: Any) -> Thought[Any]:
        """A bot that took no time could move for ever at one instant."""
        if isinstance(sight, HostsSight):
            return Thought(memory)
        thought = self._inner.think(memory, sight)
        return thought._replace(delay_us=max(thought.delay_us, MS))

    def _any_move(self, memory: BotSettings, sight: Any) -> Thought[BotSettings]:
        """Plays for a game that has no bot: any move that its view offers, after a moment."""
        if not (actions := self._inner.draw(sight).actions):
            return Thought(memory)
        dice = Dice(memory.seed)
        action, delay_us = dice.pick(actions), dice.between(300 * MS, 2000 * MS)
        return Thought(memory._replace(seed=dice.word()), action, delay_us)


def _never_refusing(options: type) -> type:
    """The lobby must be able to show any mix of values. `start` checks them again, and refuses."""
    if not (check := getattr(options, "__post_init__", None)):
        return options

    def try_to_check(values: object) -> None:
        with suppress(Exception, SystemExit), redirect_stdout(sys.stderr):
            check(values)

    return type(options.__name__, (options,), {"__post_init__": try_to_check})


def _check_the_result(name: str, result: Any, args: tuple[Any, ...]) -> None:
    if name in RETURNS:
        require(result, RETURNS[name], "result")
        for action in result.actions if name == "draw" else ():
            if action.name in (*COMINGS_AND_GOINGS, *MOVES, PICK, DO):
                raise GameError(f"the box has an action called {action.name!r}. Use another name")
    elif name in ("start", "step") and args:
        require(result, Outcome, "result")
        state = result.state
        for field, kind in OF_A_STATE.items():
            if not hasattr(state, field):
                raise GameError(f"its state has no {field}. Let the state's class extend State")
            require(getattr(state, field), kind, f"the state's {field}")
        if any(isinstance(each, int) and each < 1 for each in state.winners or ()):
            raise GameError(f"the state's winners are {state.winners}, but seats count from 1")
        for each in result.facts:
            try:
                json.dumps(dict(each.fields))
            except (TypeError, ValueError) as error:
                raise GameError(f"the fact {each.name} cannot be stored: {error}") from None
        if name == "step" and state.winners is None:
            _check_that_it_moves_on(state, args[1])


def _check_that_it_moves_on(state: Any, event: Event) -> None:
    """Either of these would have the same event sent for ever."""
    match event:
        case Tick(at_us) if state.deadline_us is not None and state.deadline_us <= at_us:
            raise GameError("after a Tick, deadline_us must be later than the Tick, or None")
        case Shown(cue=shown) if any(cue.id == shown for cue in state.cues):
            raise GameError("after a Shown, that cue must be gone from cues")
