"""Defines every message that passes between browsers, the web process and the box, as JSON.

    browser ── FromBrowser ──► web process ── ToBox ──► box
    browser ◄──── ToPage ───── web process ◄─ FromBox ─ box

The pages' scripts are checked against these types: run `make page-types` after changing one.
"""

from __future__ import annotations

from datetime import datetime
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from buzzbox.session.kiosk_settings import KioskSettings
from buzzbox.storage.figures import Figures
from buzzbox_engines.events import HIGHEST_SEAT, MOST_SEATS, Key, Seat
from buzzbox_engines.questions import LONGEST_TYPED

LARGEST_NUMBER = 999_999

# msgspec itself refuses NaN, infinities and lone surrogates.
Count = Annotated[int, Meta(ge=0, le=2**53)]
Small = Annotated[int, Meta(ge=0, le=9999)]
Id = Annotated[str, Meta(max_length=200)]
TypedName = Annotated[str, Meta(max_length=40)]
SeatNumber = Annotated[Seat, Meta(ge=1, le=HIGHEST_SEAT)]
RowId = Annotated[int, Meta(ge=0, lt=2**53)]
PhoneMs = Annotated[float, Meta(ge=0, le=1e13)]  # on the browser's own clock

Refusal = Literal["code", "wait", "token", "full", "removed", "replaced", "moved"]
PlayerShape = Literal["star", "moon", "drop", "flower", "square", "triangle", "diamond", "ring"]
PlayerKind = Literal["keys", "phone", "bot"]
SoundPlace = Literal["here", "another page", "an unlocked page", "no page"]
SoundSource = Literal["page", "speaker", "piezo", "nowhere"]
Silencer = Literal["quiet hours", "volume"]
PupilStanding = Literal["stuck", "called", "working", "waiting", "finished", "away"]
OverlayMark = Literal["buzzed", "right", "wrong", "won"]
ControlName = Literal[
    "start", "open", "right", "wrong", "next", "points", "undo", "pause", "resume", "end"
]
GameStage = Literal["lobby", "playing", "paused", "done"]


class Tagged(Struct, tag=str.lower):
    """A message. Its `type` is its class's name in lower case, unless the class gives a tag."""


# What browsers send. Anything else costs a browser its socket.


class FromBrowser(Tagged, forbid_unknown_fields=True):
    """A message that nobody has vouched for, so each of its fields has bounds."""


class Hello(FromBrowser):
    """A phone asks for a new seat with the join code, or for its old one with its token."""

    token: Id | None = None
    code: Id | None = None
    name: TypedName = ""

    def __post_init__(self) -> None:
        if (self.token is None) == (self.code is None):
            raise ValueError("either a token or a code")


class Pong(FromBrowser):
    """A phone answers ping number `n`, at its own time `t`."""

    n: Count
    t: PhoneMs


class KeyEdge(FromBrowser, tag="key"):
    """A key on a phone went down or came up, at its own time `t`."""

    key: Key
    down: bool
    t: PhoneMs


class Pick(FromBrowser):
    """A phone or the host chooses an item of the menu that it was shown."""

    id: Id


class Answer(FromBrowser):
    """A phone gives one of its view's answers, with any `text` for it, at its own time `t`."""

    id: Id
    t: PhoneMs
    text: Annotated[str, Meta(max_length=LONGEST_TYPED)] = ""


class Number(FromBrowser):
    """A phone answers on its number pad."""

    value: Annotated[int, Meta(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER)]


class Typed(FromBrowser):
    """A phone tells what is in its text box: at each change, and once more when it is `done`."""

    text: Annotated[str, Meta(max_length=16)]
    done: bool


class Reading(FromBrowser):
    """A phone has opened a game's rules, or closed them."""

    open: bool


class Pause(FromBrowser):
    """A phone or the host asks to pause the game."""


class Leave(FromBrowser):
    """A phone gives up its seat."""


class Pin(FromBrowser):
    """A key of the virtual box went down or came up. Seat 0 is the table."""

    seat: Annotated[Seat, Meta(ge=0, le=MOST_SEATS)]
    key: Key
    down: bool


class Do(FromBrowser):
    """A phone or the host does something that its view offers, and that is no race."""

    id: Id


class Away(FromBrowser):
    """The teacher says that a pupil is away or, with `away` false, that they are back."""

    pupil: RowId
    away: bool


class MoveOn(FromBrowser, tag="move-on"):
    """The teacher passes over one question of one pupil. With no class there is no `pupil`."""

    pupil: RowId | None
    question: RowId


class Rename(FromBrowser):
    """The host names the player at a seat."""

    seat: SeatNumber
    name: TypedName


class Hide(FromBrowser):
    """The host hides the name of the player at a seat, or shows it again."""

    seat: SeatNumber
    hidden: bool


class Unsign(FromBrowser):
    """The host takes these initials off every board of high scores."""

    initials: Id


class Move(FromBrowser):
    """The host moves a phone to another seat, swapping it with any phone that is there."""

    seat: SeatNumber
    to: SeatNumber


class Remove(FromBrowser):
    """The host sends a player away from the table."""

    seat: SeatNumber


class Give(FromBrowser):
    """The host gives the player at `seat` to the phone at `to`, whose own player goes."""

    seat: SeatNumber
    to: SeatNumber


class Claim(FromBrowser):
    """A phone takes up the offer of the player that it had in another browser."""


class PutInTeam(FromBrowser, tag="team"):
    """The host puts the player at a seat in a team, or with 0, in none."""

    seat: SeatNumber
    team: Small


class Shuffle(FromBrowser):
    """The host deals everyone into so many teams, or with 0, dissolves the teams."""

    count: Small


class NameTeam(FromBrowser, tag="name_team"):
    """The host names a team."""

    team: Small
    name: TypedName


class Lesson(FromBrowser):
    """The host starts a lesson, with a class's list or without one."""

    class_id: Count | None
    game: Id
    preset: Id


class FollowUp(FromBrowser, tag="follow-up"):
    """The host starts a short lesson on one need, for the pupils whom a report names."""

    class_id: Count
    game: Id
    need: Id
    year: Annotated[int, Meta(ge=0, le=4)]
    pupils: Annotated[list[Count], Meta(min_length=1)]


class ChoosePack(FromBrowser, tag="pack"):
    """The host chooses the pack that the next quiz is dealt from."""

    name: Id


class Date(FromBrowser):
    """The host sets the box's clock."""

    year: Annotated[int, Meta(ge=2000, le=2099)]
    month: Small
    day: Small
    hour: Small
    minute: Small

    def __post_init__(self) -> None:
        datetime(self.year, self.month, self.day, self.hour, self.minute)  # raises if there is none


class Address(FromBrowser):
    """The host chooses which of the box's addresses guests are shown."""

    address: Id


class Setting(FromBrowser):
    """The host changes a volume, a quiet hour, or how races are cued."""

    name: Id
    value: Small


class Off(FromBrowser):
    """The host switches the box off."""


class Buzzer(FromBrowser):
    """A phone chooses the sound of its player's buzz."""

    name: Id


class Speaking(FromBrowser):
    """A phone, or the TV that has the sound, has begun or finished a timed `Speech`."""

    take: Annotated[int, Meta(ge=-(2**53), le=2**53)]
    finished: bool


class TakeSound(FromBrowser, tag="take_sound"):
    """A TV asks to make the table's sound. If nobody has clicked, it asks only `if_free`."""

    if_free: bool


class Mute(FromBrowser):
    """A TV hands the table's sound back."""


FromPhone = (
    Claim
    | Pong
    | KeyEdge
    | Pick
    | Do
    | Answer
    | Number
    | Typed
    | Reading
    | Pause
    | Leave
    | Buzzer
    | Speaking
)
FromTv = TakeSound | Mute | Speaking
FromHost = (
    Pick
    | Do
    | Pause
    | Rename
    | Hide
    | Unsign
    | Move
    | Remove
    | Give
    | PutInTeam
    | Shuffle
    | NameTeam
    | Away
    | MoveOn
    | Lesson
    | FollowUp
    | ChoosePack
    | Date
    | Address
    | Setting
    | Off
)


# A screen, as pages draw it. The engines' widgets.py says what each widget means.


class Icon(Struct):
    """A 1-bit picture, in which `#` is lit."""

    text: str
    rows: tuple[str, ...]


Face = str | Icon


class Drawn(Struct, tag_field="kind", tag=str.lower):
    """A widget. Its `kind` is its class's name in lower case, unless the class gives a tag."""


class Text(Drawn):
    """Words that wrap."""

    text: str
    size: str


class Big(Drawn):
    """A number or a word, as large as fits."""

    text: str


class Name(Drawn):
    """A pupil's name, which is `hidden` from a page that has not been unlocked."""

    text: str
    hidden: bool


class Picture(Drawn):
    """An icon, as large as fits."""

    icon: Icon
    lean: int


class Row(Drawn):
    """Widgets side by side."""

    widgets: list[Widget]


class Column(Drawn):
    """Widgets one above another."""

    widgets: list[Widget]


class Tile(Struct):
    """One of a strip of tiles."""

    face: Face
    caption: Face | None
    marked: bool
    ids: list[str]  # of the menu's items that it stands for
    owner: Seat | None  # whose name goes under it


class Tiles(Drawn):
    """A strip of cards, discs or bare icons."""

    tiles: list[Tile]
    shape: str
    title: str | None


class Space(Struct):
    """One space of a track."""

    pieces: list[Icon]
    marked: bool


class Track(Drawn):
    """A line of spaces, with pieces standing on them."""

    spaces: list[Space]


class Line(Struct):
    """One line of a grid."""

    cells: list[Face]
    marked: bool


class Grid(Drawn):
    """Scores or times, in columns."""

    lines: list[Line]


class NumberLine(Drawn, tag="number_line"):
    """Numbers in rising order, with a hop from `origin` to `to`."""

    numbers: tuple[int, ...]
    origin: int
    to: int


Widget = Text | Big | Name | Picture | Row | Column | Tiles | Track | Grid | NumberLine


class Binding(Struct):
    """What a key does now."""

    id: str
    key: Key
    label: str
    gesture: str
    hold_ms: int
    partner: Key | None


class Item(Struct):
    """An entry of a menu."""

    id: str
    label: str
    opens: bool  # another list
    preview: list[Widget]
    selected: bool


class Menu(Struct):
    """The list that is open. If it is `inline`, the screen's tiles stand for its items."""

    title: str | None
    inline: bool
    items: list[Item]
    path: list[str]  # the ids of the entries that were opened to reach it


class Lane(Struct):
    """One seat's press in a photo finish."""

    seat: Seat
    name: str
    marked: bool
    time_us: int | None
    note: str | None


class Finish(Struct):
    """A photo finish, in which presses within `band_us` of each other tie."""

    band_us: int
    lanes: list[Lane]


class Scene(Struct):
    """Names the script that draws this screen in place of its widgets, and gives it its data."""

    name: str
    data: Any


class Practice(Struct):
    """The banner of a guided round: its tip now, and the id of what asks to skip the rest."""

    tip: str
    skip: str | None


class Rule(Struct):
    """A rule card. Its `picture` is one of the scene's `rulePictures`."""

    picture: str
    words: str


class Screen(Struct):
    """All that one viewer is shown, spelt out in the box's language."""

    body: list[Widget]
    keys: list[Binding]
    menu: Menu | None
    number_pad: bool
    lamp: bool
    inverted: bool
    large_labels: bool
    badge: Icon | None
    notice: str | None
    hint: str | None
    bar: int
    finish: Finish | None
    scene: Scene | None
    practice: Practice | None
    teams: tuple[str, ...]  # their names, from team 1 on


# What a page plays. The engines' views.py says what each part means.


class Sound(Struct):
    """A recording, or with no `name`, notes as (hertz, milliseconds). It plays when it is new."""

    notes: tuple[tuple[int, int], ...]
    take: int
    name: str
    alone: bool  # all else stops for it


class Sentence(Struct, frozen=True):
    """Words that the box has signed. A page posts them to /speech, to hear the box's voice."""

    text: str
    lang: str
    signature: str


class Speech(Struct):
    """The same sentences twice: for a browser's own voice, and for one that has none."""

    for_a_browser: list[str]
    for_the_box: list[Sentence]
    expect: list[Sentence]
    take: int
    after_ms: int
    timed: bool


class Music(Struct):
    """A recording that plays for as long as it is named. One that plays once is an effect."""

    name: str
    loops: bool


class Gains(Struct):
    """How loudly to play each kind of sound, from 0 to 1."""

    music: float
    effects: float
    voice: float


class Audio(Struct):
    """All that one page may play."""

    sound: Sound | None
    speech: Speech | None
    music: Music | None
    gains: Gains
    box_has_a_voice: bool  # for this language
    room_has_a_voice: bool  # as far as the box knows, something can say the table's speech


# What pages are told.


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


class KioskDesk(Struct):
    """What the owner has chosen for a kiosk, and what there is to choose from."""

    settings: KioskSettings
    games: list[KioskGame]
    fixed: bool  # by --games, for this run
    welcome: Scene  # with all of those games
    brand: Brand | None  # that the TV has now


class KioskAnswer(Struct):
    """The reply to a request under /kiosk/. A refusal has only `ok` and `said`."""

    ok: bool
    said: list[str] = []
    logo: str = ""  # the name under which an upload was kept
    brand: Brand | None = None
    call: str = ""  # to play, in the preview's language
    panels: list[bytes] = []  # as PNG files
    figures: Figures | None = None


class ListedPack(Struct):
    """A quiz pack, without its questions."""

    name: str
    questions: int
    starter: bool
    has_media: bool
    chosen: bool


class PackQuestion(Struct):
    """A pack's question, on its way to or from the editor."""

    text: str
    answers: tuple[str, ...]
    choices: tuple[str, ...]
    round: str
    points: int
    seconds: int
    media: str
    margin: str
    stored: str  # the name of its picture or clip under /media/


class PackAnswer(Struct):
    """The reply to a request under /packs/. A plain refusal has only `ok` and `said`."""

    ok: bool
    said: list[str] = []
    question: Literal["answers-are", "replace"] | None = None  # for the host to settle first
    fault_at: int | None = None  # the index of a question that cannot be saved
    name: str = ""
    version: str = ""  # it changes whenever the pack does
    questions: list[PackQuestion] = []
    left_out: list[str] = []
    stored: str = ""


class ListedSound(Struct):
    """A sound that the host may replace, and their own `file` if that plays instead."""

    name: str
    label: str
    file: str | None


class SoundGroup(Struct):
    """Sounds that are listed together."""

    label: str
    sounds: list[ListedSound]


class SoundsAnswer(Struct):
    """The reply to a request under /own-sounds. A refusal has only `ok` and `said`."""

    ok: bool
    said: list[str]  # if it is `ok`, what is wrong with the files in the folder
    groups: list[SoundGroup]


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


# What the box tells the web process.


class Invite(Tagged):
    """Gives the secrets that browsers need. `key` signs the cookies of unlocked ones."""

    pin: str
    code: str
    key: str
    join_url: str
    token: str = ""  # for the host's commands over HTTP


class Start(Invite, tag="hello", kw_only=True):
    """The first message, with the data folder and whether the box is virtual."""

    data: str
    virtual: bool
    lang: str
    scenes: dict[str, str] = {}  # the folder of each game that has one, by its id
    plugins: list[str] = []  # those of the scenes that are not our own
    kiosk: bool = False
    box: str = ""  # the path of `box.toml`, for backups
    phones: dict[int, str] = {}  # from before a restart: each one's number and token's fingerprint


class Speak(Tagged):
    """Says that the box has changed its language."""

    lang: str


class Rebrand(Tagged):
    """Gives a kiosk's new look, for the page on which a phone is asked for the join code."""

    brand: Brand | None


class Post(Tagged):
    """Carries a `Page` to an audience: "public", "tv", "host", "box", "overlay" or "phone:N"."""

    to: str
    message: msgspec.Raw  # passed on as the bytes that came

    @staticmethod
    def of(to: str, page: Page) -> Post:
        return Post(to, msgspec.Raw(msgspec.json.encode(page)))


class Ask(Tagged):
    """Asks for these phones to be pinged at once."""

    phones: list[int]


class Drop(Tagged):
    """Takes a phone's token back."""

    phone: int
    why: Refusal


class Live(Tagged):
    """Carries one of the live events, for the public WebSocket."""

    event: msgspec.Raw


class Controlled(Tagged):
    """Answers a `Control`, with the reason if it was refused."""

    number: int
    reason: str | None


FromBox = Live | Controlled | Start | Invite | Speak | Rebrand | Post | Ask | Drop


# What the web process tells the box. Times in microseconds are on the clock that they share.


class Ready(Tagged):
    """The first message: the pages are being served."""


class Log(Tagged):
    """A line for the box's log."""

    text: str


class Watchers(Tagged):
    """Says how many host's pages and virtual boxes are open."""

    host: int
    box: int


class Followers(Tagged):
    """Says how many sockets are open to the live events, and to the overlay."""

    events: int
    overlay: int


class Control(Tagged):
    """Passes on one of the host's commands, which came by name with the right token."""

    number: int
    name: ControlName
    game: Id = ""
    pack: Id = ""
    preset: Id = ""
    seat: SeatNumber | None = None
    by: Literal[1, -1] = 1


class TvsOpen(Tagged, tag="tvs"):
    """Tells a kiosk how many pages are showing the table."""

    count: int


class HostSent(Tagged, tag="host"):
    """Passes on what an unlocked host's page asked for."""

    command: FromHost


class KioskSent(Tagged, tag="kiosk"):
    """Passes on the settings that the owner has saved, which are too long for a socket."""

    settings: KioskSettings


class Restart(Tagged, tag="restart"):
    """Says that a backup is to be restored, for which the box must stop and start again."""

    port: int


class SoundMoved(Tagged, tag="sound"):
    """Says that the table's sound has gone to a page, or to another, or back to the box."""

    to_a_page: bool


class TvSpeaking(Tagged, tag="tv_speaking"):
    """Passes on a `Speaking` from the TV that has the sound."""

    take: int
    finished: bool


class PinSent(Tagged, tag="pin"):
    """Passes on a `Pin`."""

    seat: Seat
    key: Key
    down: bool
    heard_us: int


class AboutPhone(Tagged):
    """News of one phone, by the number that the web process gave it."""

    phone: int


class Join(AboutPhone):
    """A new phone has given the right code, and needs a seat."""

    name: str
    rude: bool = False
    fingerprint: str = ""  # of its token


class PadJoin(AboutPhone, tag="pad"):
    """A kiosk's touch screen needs a seat for the pad at this place, counted from 0."""

    place: int


class Online(AboutPhone):
    """The phone's socket has opened."""


class Offline(AboutPhone):
    """The phone's socket has closed."""


class PhonePong(AboutPhone, tag="pong"):
    """Passes on a `Pong`, with when its ping left and when it came back."""

    phone_ms: float
    sent_us: int
    heard_us: int


class PhoneKey(AboutPhone, tag="key"):
    """Passes on a `KeyEdge`, with when it arrived."""

    key: Key
    down: bool
    phone_ms: float
    heard_us: int


class PhonePick(AboutPhone, tag="pick"):
    """Passes on a `Pick`."""

    id: str


class PhoneDo(AboutPhone, tag="do"):
    """Passes on a `Do`."""

    id: str


class PhoneAnswer(AboutPhone, tag="answer"):
    """Passes on an `Answer`, with when it arrived, and whether its text is too rude to show."""

    id: str
    phone_ms: float
    heard_us: int
    text: str = ""
    rude: bool = False


class PhoneNumber(AboutPhone, tag="number"):
    """Passes on a `Number`."""

    value: int


class PhoneTyped(AboutPhone, tag="typed"):
    """Passes on a `Typed`, with whether it is too rude to show."""

    text: str
    done: bool
    rude: bool = False


class PhoneReading(AboutPhone, tag="reading"):
    """Passes on a `Reading`."""

    open: bool


class PhonePause(AboutPhone, tag="pause"):
    """Passes on a `Pause`."""


class PhoneLeave(AboutPhone, tag="leave"):
    """Passes on a `Leave`."""


class PhoneClaim(AboutPhone, tag="claim"):
    """Passes on a `Claim`."""


class PhoneBuzzer(AboutPhone, tag="buzzer"):
    """Passes on a `Buzzer`."""

    name: str


class PhoneSpeaking(AboutPhone, tag="speaking"):
    """Passes on a `Speaking`."""

    take: int
    finished: bool


PhoneRequest = (
    PhonePick | PhoneDo | PhoneNumber | PhoneTyped | PhoneReading | PhonePause | PhoneLeave
)
PhoneNews = PhoneClaim | Join | Online | Offline | PhonePong | PhoneKey | PhoneAnswer | PhoneRequest
KioskNews = PadJoin | TvsOpen
SoundNews = SoundMoved | TvSpeaking | PhoneBuzzer | PhoneSpeaking
ApiNews = Followers | Control
ToBox = (
    Ready
    | Log
    | Watchers
    | Followers
    | Control
    | HostSent
    | KioskSent
    | Restart
    | PinSent
    | PhoneNews
    | KioskNews
    | SoundNews
)


def as_line(message: FromBox | ToBox) -> bytes:
    """Encodes a message for the socket between the two processes, which carries one a line."""
    return msgspec.json.encode(message) + b"\n"
