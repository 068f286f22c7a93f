"""Says what a game must bring. The console knows games by this alone."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, cast

from buzzbox_engines.awards import Feat
from buzzbox_engines.counting import FollowUps
from buzzbox_engines.events import HOST, Action, Event, Fact, Seat
from buzzbox_engines.highlights import Highlights
from buzzbox_engines.options import SetupError, Value, options_of
from buzzbox_engines.overview import Overview
from buzzbox_engines.views import View
from buzzbox_engines.widgets import Icon, Widget
from buzzbox_engines.words import Message, near_miss, plain, say


@dataclass(frozen=True, slots=True)
class Cue:
    """Asks for a signal to time from. The console answers it with a `Shown` or a `Void`."""

    id: int
    seat: Seat | None = None  # a question for this seat; None starts a race for everyone
    must_be_read: bool = False  # so a lamp or a tone cannot give it


class State(Protocol):
    """Lists what every game's state tells the console."""

    @property
    def deadline_us(self) -> int | None:
        """When the rules next need a `Tick`."""

    @property
    def cues(self) -> tuple[Cue, ...]:
        """Those that are waiting to be shown."""

    @property
    def racing(self) -> tuple[Seat, ...]:
        """The seats whose timing matters now."""

    @property
    def winners(self) -> tuple[Seat | str, ...] | None:
        """None until the game is over. A name stands for an opponent that the rules play."""


class GameError(RuntimeError):
    """A game has broken the contract. The message names it, and says how, for its author."""


MOST_RULE_CARDS = 5

T = TypeVar("T")
S = TypeVar("S", bound=State)
Options = TypeVar("Options")
Sight = TypeVar("Sight")
Memory = TypeVar("Memory")


class Outcome(NamedTuple, Generic[T]):
    """Holds a new state, and the facts of how it came about."""

    state: T
    facts: tuple[Fact, ...] = ()

    def after(self, *earlier: Fact) -> "Outcome[T]":
        return Outcome(self.state, earlier + self.facts)


class Level(IntEnum):
    """Says how well a bot plays."""

    EASY = 0
    NORMAL = 1
    HARD = 2


class Pausing(Enum):
    """Says what a pause does to an open race. It must never spare anyone a result."""

    VOID = auto()  # the race is called off, and run again afterwards
    WAIT = auto()  # the pause comes after the verdict, which must be only seconds away
    FREEZE = auto()  # the race's clock stops, and runs on afterwards


class BotSettings(NamedTuple):
    """Holds a bot's level and seed. A bot that remembers nothing else has this as its memory."""

    level: Level
    seed: int


class Thought(NamedTuple, Generic[T]):
    """Holds a bot's plan. No action drops the last plan; the same action again keeps its time."""

    memory: T
    action: Action | None = None
    delay_us: int = 0


@dataclass(frozen=True)
class Preset:
    """Describes a named set of options, which the lobby offers."""

    id: str
    label: Message
    options: Mapping[str, Value]


@dataclass(frozen=True)
class Needs:
    """Says what a box must have for a game to be played on it."""

    keys: int = 1
    host_key: bool = False
    signal: bool = False  # something that everyone sees or hears at once
    table_screen: bool = False
    screen: bool = False  # for each seat: its own, or the table's
    own_screens: bool = False  # its views hold secrets, so two people cannot share one
    no_bots: bool = False  # it follows something outside the box, which a bot cannot see
    tall_screen: bool = False  # the table's is read against a clock, and is too much for 32 rows


@dataclass(frozen=True)
class Kit:
    """Says what the people who are about to play have in front of them."""

    people: tuple[Seat, ...]
    keys: int
    host_key: bool
    own_screens: bool = False  # every one of them has a screen
    phones: tuple[Seat, ...] = ()  # those of them who are on phones, which come after wired seats


@dataclass(frozen=True)
class Contest:
    """Says what a game's high scores measure."""

    label: Message
    scores: Callable[[Sequence[Fact]], Mapping[Seat, int]]  # from all of a finished game's facts
    is_a_time: bool = False  # in microseconds, and the lowest is best


@dataclass(frozen=True)
class Takes(Generic[Options, S]):
    """Describes the content that a game can be started with, such as a class's pupils.

    It may change during a game. `changes` then lists the host's moves that follow it, which are
    stored like any others. `renamed` brings in its names, which are not, so no rule may use them.
    """

    kind: str
    start: Callable[[Options, tuple[Seat, ...], int, Any], Outcome[S]]
    changes: Callable[[S, Any], Sequence[Action]] = lambda state, content: ()
    renamed: Callable[[S, Any], S] = lambda state, content: state


@dataclass(frozen=True)
class Scene(Generic[Sight]):
    """Describes a game's own way of drawing itself on the TV and on phones."""

    module: str  # beside whose file the folder `static` holds scene.js, scene.css and cover.svg
    describe: Callable[[Sight], object] = lambda sight: sight  # goes to scene.js, as JSON


class RuleCard(NamedTuple):
    """Holds one rule, as a sentence and a picture. A game has at most `MOST_RULE_CARDS`."""

    picture: str  # names one of the pictures in the scene's `rulePictures`
    words: Message  # for the pages, and to read aloud
    panel: tuple[Widget, ...] = ()  # the same rule, with its picture, as a panel has room for it


@dataclass(frozen=True)
class Guide(Generic[Options, S, Sight]):
    """Describes a guided round: about a minute of the game, in which a tip says what to do."""

    start: Callable[[Options, tuple[Seat, ...], int], Outcome[S]]  # with a stacked deck, say
    tip: Callable[[Sight], Message | None]  # one short sentence, for this viewer at this moment
    # What a panel keeps under the tip. It is given the view's own body.
    under_the_tip: Callable[[Sight, tuple[Widget, ...]], tuple[Widget, ...]]
    is_done: Callable[[S], bool] = lambda state: False  # it may stop before the game's own end
    is_quiet: Callable[[Sight], bool] = lambda sight: False  # the tip is shown now, but not said
    step: Callable[[S, Event], Outcome[S]] | None = None  # wraps the rules, to slow them or repeat
    takes: Takes[Options, S] | None = None  # its `start` is used when there is content


class ShortGame(NamedTuple):
    """Describes a way to play that needs no host and takes a few minutes, for a game night."""

    preset: Preset
    base_s: int  # how long bots take, with `each_s` more for each seat
    each_s: int = 0


class Placing(NamedTuple):
    """Holds where someone finished. Those who tie, or are in one team, share a place."""

    who: Seat | str
    place: int
    score: Message | None = None
    figure: int | None = None  # the score as a number, higher being better, for panels and history


@dataclass(frozen=True)
class NoOptions:
    """Stands for the options of a game that has none."""


def no_check(options: object, seats: tuple[Seat, ...], content: object) -> None:
    """Stands for the check of a game that can start with any of its options and seats."""


def no_bot(memory: T, sight: object) -> Thought[T]:
    """Stands for the bot of a game that brings none. A plug-in is then lent one."""
    return Thought(memory)


DIE = Icon.drawn(
    plain("?"),
    """
    .###########.
    #...........#
    #.##.....##.#
    #.##.....##.#
    #...........#
    #....###....#
    #....###....#
    #....###....#
    #...........#
    #.##.....##.#
    #.##.....##.#
    #...........#
    .###########.
    """,
)


@dataclass(frozen=True, kw_only=True)
class Game(Generic[Options, S, Sight, Memory]):
    """Holds everything that the console knows of a game: its rules, screens, bot and options.

    docs/reference.md says which of these fields a plug-in may count on.
    """

    id: str
    title: Message
    pitch: Message
    icon: Icon = DIE
    seats: range = range(1, 9)

    options: type[Options] = NoOptions  # type: ignore[assignment]
    presets: tuple[Preset, ...] = (Preset("usual", say("Rule book"), {}),)  # shortest first
    needs: Callable[[Options], Needs] = lambda options: Needs()
    # Refuses all that `start` would. If a game has no check, the lobby tries `start` itself.
    check: Callable[[Options, tuple[Seat, ...], Any], None] | None = None
    how_to_play: Callable[[Options], Sequence[RuleCard]] = lambda options: ()

    start: Callable[[Options, tuple[Seat, ...], int], Outcome[S]]
    step: Callable[[S, Event], Outcome[S]]
    # Only `look` is given the state. Screens and bots get its result, so they cannot leak or peek.
    look: Callable[[S, Seat], Sight] = lambda state, viewer: cast(Sight, state)
    draw: Callable[[Sight], View]

    new_bot: Callable[[Level, int], Memory] = BotSettings  # type: ignore[assignment]
    think: Callable[[Memory, Sight], Thought[Memory]] = no_bot

    version: int = 1  # raise it when the same seed and events would give another game
    scene: Scene[Sight] | None = None  # with none, pages draw the view's widgets
    placings: Callable[[S], Sequence[Placing]] | None = None  # of a finished game, best first
    highlights: Callable[[Sight], Highlights] | None = None  # of the table's, for live events
    defaults_for: Callable[[Kit], Mapping[str, Value]] = lambda kit: {}  # to suit the box
    # Given a state that is racing, and the time at which the pause was first asked for.
    pausing: Callable[[S, int], Pausing] = lambda state, asked_us: Pausing.VOID
    waits_for_nobody: bool = False  # so a player who has gone needs no bot in their place
    excuses_leavers: bool = False  # nor here, where it is sent `LEAVE` and `JOIN` instead
    unseats: bool = False  # it forgets a seat that sends `UNSEAT`, so no bot need play on for it
    contest: Contest | None = None
    guide: Guide[Options, S, Sight] | None = None
    for_a_night: tuple[ShortGame, ...] = ()
    feats: Callable[[Sequence[Fact]], Iterable[Feat]] = lambda facts: ()  # of a finished game
    admit: Callable[[S, Seat], S | None] | None = None  # a latecomer; None if this is no moment
    for_visitors: Mapping[str, Value] | None = None  # a short game that a kiosk may offer
    brings_an_opponent: bool = False  # so a lone person is given no bots unasked
    host_seat: Callable[[Options], int] = lambda options: HOST  # who runs it, and does not play
    kept: Callable[[S], Mapping[str, Value]] = lambda state: {}  # options set in play, to keep
    takes: Takes[Options, S] | None = None  # its `start` is used when there is content
    overview: Callable[[S], Overview] | None = None  # of a lesson, for the host's page alone
    asks_questions: bool = False  # on one key, such games share one entry in the lobby
    is_practice: bool = False  # so it has no winner to count, and no teams but its own
    follow_ups: FollowUps | None = None  # its short lessons and worksheets on one need
    with_a_pack: "Game[Any, Any, Any, Any] | None" = None  # the same game, with questions
    variant_of: str | None = None  # the id of the game that has this as its `with_a_pack`
    plugin_file: str | None = None  # where it was loaded from, unless it is built in

    @property
    def name(self) -> str:
        """What the command line and the journal call it."""
        return self.variant_of or self.id

    def read_options(self, given: Mapping[str, object]) -> Options:
        known = options_of(self.options)
        for name in given:
            if name not in known:
                raise SetupError(f"{self.name} has no option {name!r}. {near_miss(name, known)}")
        return self.options(**{name: known[name].read(name, given[name]) for name in given})

    def preset(self, name: str) -> Preset:
        known = {preset.id: preset for preset in self.presets}
        if name.lower() not in known:
            raise SetupError(f"{self.name} has no preset {name!r}. {near_miss(name, known)}")
        return known[name.lower()]

    @property
    def seats_in_words(self) -> str:
        return " to ".join(map(str, sorted({self.seats[0], self.seats[-1]})))

    def check_seats(self, count: int) -> None:
        if count not in self.seats:
            raise SetupError(f"{self.name} takes {self.seats_in_words} seats, not {count}.")
