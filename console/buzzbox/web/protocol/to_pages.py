"""Defines what each page is told over its socket."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct

from buzzbox.session.kiosk_settings import KioskSettings
from buzzbox.web.protocol.fields import (
    Refusal,
    Tagged,
)
from buzzbox.web.protocol.screens import (
    Rule,
    Scene,
    Screen,
)
from buzzbox.web.protocol.sounds import Audio
from buzzbox_engines.events import Seat

PlayerShape = Literal["star", "moon", "drop", "flower", "square", "triangle", "diamond", "ring"]
PlayerKind = Literal["keys", "phone", "bot"]
SoundPlace = Literal["here", "another page", "an unlocked page", "no page"]
SoundSource = Literal["page", "speaker", "piezo", "nowhere"]
Silencer = Literal["quiet hours", "volume"]
PupilStanding = Literal["stuck", "called", "working", "waiting", "finished", "away"]
OverlayMark = Literal["buzzed", "right", "wrong", "won"]
GameStage = Literal["lobby", "playing", "paused", "done"]


class Player(Struct):
    """Someone at the table, or a bot."""

    seat: Seat
    name: str
    colour: str
    shape: PlayerShape
    kind: PlayerKind
    playing: bool
    away: bool
    lamp: bool
    bound_us: int | None = None  # how well a phone is timed. Only the host is told
    team: int = 0  # 0 is no team
    is_a_pad: bool = False  # a "phone" that is a corner of a kiosk's touch screen


class GivenName(Struct):
    """The name that a player gave, which only the host is told while it is `hidden`."""

    seat: Seat
    name: str
    hidden: bool


class Namesake(Struct):
    """Suggests a `Give`, since the phone at `to` joined under the name of an away player."""

    seat: Seat
    to: Seat


class Score(Struct):
    """How a seat has done since the box started."""

    seat: Seat
    won: int
    played: int


class Wifi(Struct):
    """The box's own network, which a guest joins first."""

    name: str
    password: str


class Invitation(Struct):
    """How a guest joins. Only unlocked pages are told."""

    url: str
    code: str
    wifi: Wifi | None = None


class Extra(Struct):
    """Something that the game lets the host do, or a list of such things."""

    id: str
    label: str
    items: list[Extra]


class SchoolClass(Struct):
    """A class that the box has a list of."""

    id: int
    name: str
    pupils: int
    checksum: int  # of its pupils' names, so that a page can tell when to list them again


class LessonOffer(Struct):
    """A lesson that the host may start."""

    game: str
    preset: str
    label: str


class LastLesson(Struct):
    """The lesson that was taught last, with each preset that is nearest to its options."""

    class_id: int | None
    game: str
    presets: list[str]


class Progress(Struct, omit_defaults=True):
    """How one pupil is doing in the lesson, with their `last` mistake. A drill tells the rest."""

    name: str
    right: int
    asked: int
    last: str | None
    seat: Seat | None
    pupil: int | None = None
    badge: int | None = None
    standing: PupilStanding | None = None
    seconds: int | None = None  # since they were called, or were asked the `question`
    question: str | None = None
    move_on: int | None = None  # the question's id, if it can be passed over
    misses_in_a_row: int = 0
    last_miss: tuple[str, ...] = ()  # that question, and what they said


class Drill(Struct):
    """How the class is doing as a whole. A long line is not listed in full."""

    stars: int
    goal: int
    waiting: int
    finished: int
    closed: list[Seat]


class Brand(Struct):
    """A kiosk's name and look. Each ink can be read on its colour, and `heading` if it is large."""

    title: str
    welcome: str
    logo: str  # its address, if there is one
    background: str
    ink: str
    accent: str
    accent_ink: str
    heading: str
    card: str  # dark enough for the light words and pictures that scenes put on one


class SeatPage(Tagged, tag="seat"):
    """All that a phone shows."""

    lang: str
    screen: Screen
    game: str | None
    me: Player
    players: list[Player]
    may_pause: bool
    may_leave: bool
    rules: list[Rule]  # of the game that is on
    name_is_hidden: bool
    audio: Audio  # its own, and never the table's
    buzzer: str
    may_claim: str | None = None  # the name of the player that it may have had before
    lesson: Literal["on", "over"] | None = None  # a class's tablet has no menu
    brand: Brand | None = None
    has_secrets: bool = False  # the game that is on shows this seat what others must not see


class TablePage(Tagged, tag="table"):
    """All that the TV shows."""

    lang: str
    screen: Screen
    game: str | None
    players: list[Player]
    tally: list[Score]
    holders: dict[str, list[Seat]]  # by the id of each key on the screen, the seats that have it
    join: Invitation | None
    chooser: Seat | None  # whose place in the menu the screen shows
    borrower: Seat | None  # who has no screen but this one, and so has their own view on it
    audio: Audio
    has_a_speaker: bool  # the box has, and plays the sound while no page does
    silenced_by: Silencer | None
    brand: Brand | None = None
    touch: bool = False  # the kiosk's owner wants a touch screen


class KioskGame(Struct):
    """A game that a kiosk could offer."""

    id: str
    title: str
    has_secrets: bool  # so a touch screen does not offer it


class KioskDesk(Struct):
    """What the owner has chosen for a kiosk, and what there is to choose from."""

    settings: KioskSettings
    games: list[KioskGame]
    fixed: bool  # by --games, for this run
    welcome: Scene  # with all of those games
    brand: Brand | None  # that the TV has now
    starter: str  # the pack that is asked if the owner chooses none
    fixed_pack: str  # by --pack, for this run


class ListedPack(Struct):
    """A quiz pack, without its questions."""

    name: str
    questions: int
    starter: bool
    has_media: bool
    chosen: bool


class HostPage(Tagged, tag="host"):
    """All that the host's page shows."""

    lang: str
    screen: Screen
    table: Screen
    game: str | None
    stage: GameStage
    players: list[Player]
    names: list[GivenName]
    initials: list[str]  # on the boards of high scores
    kiosk: bool
    band_us: int
    join: Invitation
    address: str
    addresses: tuple[str, ...]
    date: str
    notices: list[str]
    extras: list[Extra]
    classes: list[SchoolClass]
    lessons: list[LessonOffer]
    last_lesson: LastLesson | None
    can_teach: bool
    live: list[Progress] | None
    drill: Drill | None
    quizzed: int | None  # the class that is playing a pack
    packs: list[ListedPack]
    settings: dict[str, int]
    sound_from: SoundSource
    silenced_by: Silencer | None
    box_has_a_voice: bool  # for this language
    night: Scene | None  # its data is a `Desk`, from modes/night/scene.py
    namesakes: list[Namesake] = []
    owner: KioskDesk | None = None


class OverlayRow(Struct):
    """A player or a team on the overlay's scoreboard."""

    id: str
    name: str
    colour: str
    shape: PlayerShape
    score: int | None
    mark: OverlayMark | None


class OverlayPage(Tagged, tag="overlay"):
    """The scoreboard for a stream. Between games it has no title."""

    lang: str
    title: str | None
    unit: str
    rows: list[OverlayRow]
    more: int  # who have no row


class BoxPage(Tagged, tag="box"):
    """The virtual box's outputs. The mappings are by a seat's number, or by "table"."""

    lang: str
    panels: dict[str, bytes]  # row by row, eight pixels to a byte
    lamps: dict[str, bool]
    hertz: float
    seats: dict[str, int]  # how many keys each has
    players: list[Player]  # at the wired seats, whether they have joined or not


class Welcome(Tagged):
    """Gives a phone the token that will get its seat back."""

    token: str


class Refused(Tagged, omit_defaults=True):
    """Tells a phone why its socket is about to close."""

    why: Refusal
    wait_s: int = 0


class Ping(Tagged):
    """Asks a phone for a `Pong`, from which the box learns its clock."""

    n: int


class SoundIsAt(Tagged, tag="sound"):
    """Tells a TV which page makes the table's sound. Until it is told, no page does."""

    place: SoundPlace  # "an unlocked page" is told only to one that may not take it from there


Page = SeatPage | TablePage | HostPage | OverlayPage | BoxPage  # from the box
ToPage = Page | Welcome | Refused | Ping | SoundIsAt
