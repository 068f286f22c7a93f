"""Holds what every game promises, ours and plug-ins alike. Each check raises `AssertionError`."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from buzzbox.config.schema import BoxConfig, Oled, SeatConfig, TableConfig
from buzzbox.i18n.languages import ENGLISH, Language
from buzzbox.modes.choices import Choices
from buzzbox.modes.game_menu import game_item
from buzzbox.modes.screens import how_to_play_item
from buzzbox.session.setup import Setup
from buzzbox.testing.playing import MOST_STEPS, Options, Seats, bot_game, mashed_game, viewers
from buzzbox.testing.screens import assert_fits, screens_of
from buzzbox.web.renderer import PageRenderer
from buzzbox_engines.bots import GameWithBots, self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import HOST, TABLE, Act, Seat
from buzzbox_engines.play import AnyGame, GameState, possible_winners
from buzzbox_engines.sounds import EFFECTS, MUSIC, SILENCE
from buzzbox_engines.views import Menu, View

OtherSecrets = Callable[[Any, Seat], Any]

FIELDS_OF_EVERY_FACT = {"game", "at_us", "fact"}
NEVER_ENDS = f"it had not ended after {MOST_STEPS} steps. Set the state's winners to end it."


def bots_play_it_to_the_end(game: AnyGame, options: Options, seats: Seats, level: Level) -> None:
    steps = bot_game(game, options, seats, level, level)
    _expect(steps[-1].state.over, NEVER_ENDS)
    facts = [fact for step in steps for fact in step.facts]
    names = [fact.name for fact in facts]
    _expect(
        (names[0], names[-1], names.count("start"), names.count("end")) == ("start", "end", 1, 1),
        "its first fact must be its only `start`, and its last its only `end`.",
    )
    winners = json.loads(json.dumps(facts[-1].fields.get("winners")))
    _expect(
        winners == list(steps[-1].state.inner.winners or ()),
        f"its `end` fact gives the winners as {winners}, and its state does not.",
    )
    allowed = possible_winners(game, seats)
    _expect({*winners} <= allowed, f"its winners, {winners}, are not all at the table.")
    stamps = [fact.at_us for fact in facts]
    _expect(stamps == sorted(stamps), "its facts are out of order.")
    for fact in facts:
        if taken := FIELDS_OF_EVERY_FACT & json.loads(json.dumps(fact.fields)).keys():
            raise AssertionError(f"the fact {fact.name} cannot have a field called {min(taken)}.")


def its_rules_are_pure(game: AnyGame, options: Options, seats: Seats) -> None:
    """A game is resumed by playing its events again, which must lead to the same state."""
    first, again = (GameState.start(game, options, seats, 1).state for _ in range(2))
    advice = "Take chance from Dice and the seed, and time from the events."
    _expect(first.inner == again.inner, f"one seed gave two different starts. {advice}")
    with_bots = GameWithBots.gather(first, (HOST, *seats), Level.NORMAL, 1)
    for _ in range(100):
        if with_bots.state.over or (event := with_bots.next_event_alone()) is None:
            return
        before, with_bots = with_bots.state, with_bots.step(event).state
        _expect(
            before.inner == again.inner,
            f"on {event}, step changed the state that it was given. Return a new one instead.",
        )
        again = again.step(event).state
        _expect(with_bots.state.inner == again.inner, f"{event} led to two states. {advice}")


def any_key_at_any_moment_is_safe(
    game: AnyGame, options: Options, seats: Seats, seeds: Iterable[int] = range(3)
) -> None:
    for seed in seeds:
        *_, state = mashed_game(game, options, seats, seed, 100 + 150 * seed)
        steps = list(islice(self_play(state, Level.NORMAL, seed), MOST_STEPS))
        _expect((steps[-1].state if steps else state).over, f"after stray presses, {NEVER_ENDS}")


def bots_do_only_what_their_view_offers(game: AnyGame, options: Options, seats: Seats) -> None:
    state = GameState.start(game, options, seats, 2).state
    with_bots = GameWithBots.gather(state, (HOST, *seats), Level.EASY, 2)
    for _ in range(400):
        if with_bots.state.over or (event := with_bots.next_event_alone()) is None:
            return
        if isinstance(event, Act) and event.action.name != "end":
            _expect(
                event.action in with_bots.state.view(event.seat).actions,
                f"the bot at seat {event.seat} plays {event.action}, which its view lacks.",
            )
        with_bots = with_bots.step(event).state


def no_view_leaks_a_secret(
    state: GameState, views: Mapping[Seat, View], change: OtherSecrets
) -> bool:
    """Returns whether every one of these viewers had a secret kept from them."""
    changes = []
    for viewer, view in views.items():
        # A plug-in knows of no host, who is shown what the table is.
        known_as = TABLE if viewer == HOST and state.game.plugin_file else viewer
        other = replace(state, inner=change(state.inner, known_as))
        changes.append(other.inner != state.inner)
        sight, other_sight = state.look(viewer), other.look(viewer)
        if sight != other_sight or view != other.view(viewer):
            who = {TABLE: "the table", HOST: "the host"}.get(viewer, f"seat {viewer}")
            raise AssertionError(
                f"look shows {who} a secret. It gave\n  {sight}\n"
                f"and, with other secrets,\n  {other_sight}"
            )
    return all(changes)


def its_sounds_are_known(game: AnyGame, views: Mapping[Seat, View]) -> None:
    known = {*EFFECTS, SILENCE, *([""] if game.plugin_file else [])}  # which has only its notes
    for sound in filter(None, (views[TABLE].sound, *(view.own_sound for view in views.values()))):
        _expect(sound.name in known, f"there is no recording called {sound.name!r}.")
    music = views[TABLE].music
    _expect(music in (None, *MUSIC), f"there is no music called {music!r}.")


def its_scenes_data_can_be_sent(views: Mapping[Seat, View]) -> None:
    for scene in filter(None, (view.scene for view in views.values())):
        try:
            PageRenderer({}, ENGLISH).scene(scene)
        except (KeyError, TypeError) as error:
            raise AssertionError(f"its scene's data cannot be sent: {error!r}.") from None


def its_screens_fit(
    game: AnyGame, options: Options, states: Sequence[GameState], languages: Sequence[Language]
) -> None:
    seats = states[0].seats
    setup = Setup(game, options, seats, (), Level.NORMAL)
    shared = [state.view(TABLE) for state in states]
    cards = how_to_play_item(setup)
    shared.append(View(menu=Menu("pause", (cards, *states[-1].view(HOST).pause_items))))
    own = [state.view(seat) for state in states for seat in viewers(seats)[2:]]
    on_stage = set(_sample_of(shared + own if setup.needs.own_screens else shared))
    for view in dict.fromkeys((*shared, *own)):
        in_the_terminal = view in on_stage
        for screen in screens_of(view):
            assert_fits(
                screen, languages, in_the_terminal=in_the_terminal and len(screen.keys) != 1
            )


def its_entry_in_the_lobby_fits(
    game: AnyGame, options: Options, seats: Seats, languages: Sequence[Language]
) -> None:
    places = tuple(SeatConfig((pin, pin + 1, pin + 2)) for pin in range(0, 3 * len(seats), 3))
    choices = Choices(BoxConfig(places, TableConfig(Oled())).capabilities, seats)
    item = game_item(choices, Setup(game, options, seats, (), Level.NORMAL))
    for screen in screens_of(View(menu=Menu("lobby", (item,)))):
        assert_fits(screen, languages)


def _sample_of(views: Iterable[View]) -> Iterator[View]:
    """Yields each that has new words, and every tenth, as a terminal is roomy and slow to draw."""
    seen: set[str] = set()
    for at, view in enumerate(dict.fromkeys(views)):
        drawn = repr((view.body, view.bindings, view.menu, view.badge))
        if not (words := set(re.findall(r"template=(.*?), args=", drawn))) <= seen or at % 10 == 0:
            seen |= words
            yield view


def _expect(holds: object, problem: str) -> None:
    if not holds:
        raise AssertionError(problem)
