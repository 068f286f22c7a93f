"""Works out what each page is told. It runs on the link's thread, from a frozen `Snapshot`."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain, starmap
from typing import Literal, NamedTuple

from msgspec import structs

from buzzbox.core.capabilities import Invitation
from buzzbox.core.display import Display
from buzzbox.core.menus import moves_a_cursor
from buzzbox.i18n.languages import Language
from buzzbox.modes.lobby import ASK_TO_SWITCH_OFF, PHONES, YOUR_SEAT
from buzzbox.modes.night.scene import Desk
from buzzbox.modes.people import TEAMS_ENTRY
from buzzbox.modes.scenes import HOW_TO_PLAY, LEADERS
from buzzbox.session.commands import Leave
from buzzbox.session.kiosk_settings import KioskSettings
from buzzbox.session.match import Match, Stage
from buzzbox.session.memory import Settings
from buzzbox.session.players import Player, Standing
from buzzbox.web import lessons, protocol
from buzzbox.web.audio import AudioRenderer
from buzzbox.web.brand import brand_of
from buzzbox.web.owner import OwnersView
from buzzbox.web.renderer import PageRenderer
from buzzbox_engines.events import HOST, MOST_SEATS, TABLE, Seat
from buzzbox_engines.views import SceneData
from buzzbox_engines.words import Message

STAGES: dict[Stage, protocol.GameStage] = {Stage.PAUSED: "paused", Stage.DONE: "done"}
LONGEST_EXTRA = 2 * MOST_SEATS  # a longer list, such as a crowd's scores, is left to the pause menu
LEAVE = Leave().id
NOT_FOR_THE_HOSTS_PAGE = {LEAVE, YOUR_SEAT.id, TEAMS_ENTRY.id, PHONES.id, ASK_TO_SWITCH_OFF.id}

# Its name, all that its page depends on, and a function that makes the page.
Audience = tuple[str, object, Callable[[], protocol.Page]]


class Namesake(NamedTuple):
    """Holds the away player under whose name a phone has joined."""

    seat: Seat
    may_claim: str | None  # that name, if the phone may take them over without the host


class Guest(NamedTuple):
    """Holds a phone, and the person who has it, even while a bot is in their seat."""

    number: int
    player: Player
    away: bool
    long_gone: bool
    bound_us: int
    may_pause: bool
    may_leave: bool
    namesake: Namesake | None
    is_a_pad: bool


class HostsView(NamedTuple):
    """Holds what only the host's page is told."""

    kiosk: bool
    initials: list[str]
    band_us: int
    date: str
    notices: list[Message]
    teaching: lessons.Teaching
    packs: list[protocol.ListedPack]
    settings: Settings
    night: Desk | None
    lesson_time_us: int
    owner: OwnersView


class SoundStatus(NamedTuple):
    """Holds where the table's sound comes from, and what keeps it from being heard."""

    source: protocol.SoundSource
    silenced_by: protocol.Silencer | None
    has_a_speaker: bool
    voiceless: frozenset[str]  # languages


class Snapshot(NamedTuple):
    """Holds all that the pages are made from. It is frozen, so another thread may read it."""

    display: Display
    match: Match | None
    players: Mapping[Seat, Player]
    guests: Mapping[Seat, Guest]
    phone_seats: frozenset[Seat]  # with those whose guest has yet to arrive, or has been removed
    standings: list[Standing]
    host: HostsView | None  # while a host's page is open
    invitation: Invitation
    hearing: SoundStatus
    team_names: tuple[Message, ...]
    kiosk: KioskSettings | None  # those that are in force, if this is one


class Pages:
    """Remembers what each audience was last told, so that it is told only what is new."""

    def __init__(self) -> None:
        self._made_from: dict[str, object] = {}
        self._told: dict[str, protocol.Post] = {}
        self._language: Language | None = None
        self._brand: protocol.Brand | None = None

    def news(self, snapshot: Snapshot) -> Iterator[list[protocol.FromBox]]:
        """Yields a post for each audience whose page has changed, in batches to send at once.

        A page that has not changed is never sent, since its very arrival could give a secret away.
        """
        before, self._made_from, news = self._made_from, {}, list[protocol.FromBox]()
        if (language := snapshot.display.screens[TABLE].language) != self._language:
            self._language = language  # the server must know before any page asks it for words
            news.append(protocol.Speak(language.code))
        brand = brand_of(snapshot.kiosk, language.code) if snapshot.kiosk else None
        if brand != self._brand:
            self._brand, before = brand, {}
            news.append(protocol.Rebrand(brand))
        for batch in _audiences(snapshot, language, brand):
            for audience, made_from, make in batch:
                if before.get(audience) != made_from:
                    post = protocol.Post.of(audience, make())
                    if post != self._told.get(audience):
                        news.append(post)
                    self._told[audience] = post
                self._made_from[audience] = made_from
            yield news
            news = []
        self._told = {audience: self._told[audience] for audience in self._made_from}


def _audiences(
    snapshot: Snapshot, language: Language, brand: protocol.Brand | None
) -> list[Iterable[Audience]]:
    """The phones go first, and together. But the TV does not wait for a crowd's pages."""
    display, match, lang = snapshot.display, snapshot.match, language.code
    # In a lesson a seat's name is the tablet's, and not that of the pupil who has it now.
    supervised = match is not None and match.setup.supervised
    names = {
        seat: language.spell(player.look.name if supervised else player.shown_name)
        for seat, player in snapshot.players.items()
    }
    teams = tuple(map(language.spell, snapshot.team_names))
    render = PageRenderer(names, language, stand_ins=match.stand_ins if match else (), teams=teams)
    hearing = snapshot.hearing
    audio = AudioRenderer(
        language,
        display.levels.gains,
        snapshot.invitation.key,
        box_has_a_voice=lang not in hearing.voiceless,
        source=hearing.source,
    )
    invitation = snapshot.invitation
    wifi = protocol.Wifi(*invitation.hotspot) if invitation.hotspot else None
    join = protocol.Invitation(invitation.join_url, invitation.code, wifi)
    game = render.words(match.setup.game.title) if match else None
    in_play = {*match.state.seats} - match.gone if match else set()
    seats = sorted({*display.people, *display.bots, *in_play})
    if match is None:
        seats = [s for s in seats if s in snapshot.guests or s not in snapshot.phone_seats]
    lately = [seat for seat, guest in snapshot.guests.items() if not guest.long_gone]
    listed = [_player(snapshot, seat, names) for seat in sorted({*seats, *lately})]

    def shown(viewer: Seat) -> object:
        screen = display.screens[viewer]
        # To compare a menu's whole tree takes longer than to render the one list that is open.
        menu = screen.view.menu and id(screen.view.menu)
        return menu, screen, screen.view.scene and screen.view.scene.data, render, audio, game

    is_a_crowd = len(snapshot.phone_seats) > MOST_SEATS
    known = _known_to_a_crowd(match) if is_a_crowd else {player.seat for player in listed}
    unlit = [structs.replace(player, lamp=False) for player in listed if player.seat in known]
    pupils, rules = lessons.pupils_at_seats(match) if match else {}, _rules(match, render)

    lesson: Literal["on", "over"] | None = None
    if match and match.setup.is_a_lesson:
        lesson = "over" if match.state.over else "on"

    has_secrets = bool(match and not match.state.over and match.setup.needs.own_screens)

    def phone(
        me: protocol.Player,
        may_pause: bool,
        may_leave: bool,
        hidden: bool,
        buzzer: str,
        may_claim: str | None,
    ) -> protocol.Page:
        screen, players = render.screen(display.screens[me.seat]), unlit
        own = audio.phone(display.screens[me.seat].view)
        if is_a_crowd:
            screen.menu = screen.menu and _without_head_counts(screen.menu)
            players = unlit if me.seat in known else [*unlit, me]
        return protocol.SeatPage(
            lang,
            screen,
            game,
            me,
            players,
            may_pause,
            may_leave,
            rules,
            hidden,
            own,
            buzzer,
            may_claim,
            lesson,
            brand,
            has_secrets,
        )

    def holder(seat: Seat, guest: Guest) -> Audience:
        look = guest.player.look
        name = pupils.get(seat) or language.spell(
            look.name if supervised else guest.player.shown_name
        )
        playing = seat in display.people
        me = protocol.Player(seat, name, look.colour, look.shape, "phone", playing, False, False)
        me.team = guest.player.team
        hidden = guest.player.name_is_hidden and not supervised
        may_claim = guest.namesake.may_claim if guest.namesake else None
        about = (me, guest.may_pause, guest.may_leave, hidden, guest.player.buzzer, may_claim)
        return f"phone:{guest.number}", (shown(seat), unlit, about, lesson), partial(phone, *about)

    phones = starmap(holder, snapshot.guests.items())
    is_practice = match is not None and match.setup.game.is_practice
    tally = [] if is_practice else [protocol.Score(*each) for each in snapshot.standings]
    holders, chooser = _holders(snapshot), _followed(snapshot)
    followed = display.screens[chooser or TABLE]

    touch = bool(snapshot.kiosk and snapshot.kiosk.touch)

    def table(render: PageRenderer, join: protocol.Invitation | None) -> protocol.Page:
        screen = render.screen(display.screens[TABLE])
        screen.menu = render.menu(followed)
        about = (listed, tally, holders, join, chooser, display.borrower)
        heard = replace(audio, open_to_all=render.open_to_all).table(display.screens[TABLE])
        return protocol.TablePage(
            lang,
            screen,
            game,
            *about,
            heard,
            hearing.has_a_speaker,
            hearing.silenced_by,
            brand,
            touch,
        )

    made_from: object = (shown(TABLE), followed.page, chooser, listed, tally, holders, join)
    made_from = (made_from, hearing, touch)
    tvs: list[Audience] = [
        ("tv", made_from, partial(table, render, join)),
        ("public", made_from, partial(table, replace(render, open_to_all=True), None)),
    ]
    hosts: list[Audience] = []
    if host := snapshot.host:
        everyone = sorted({*seats, *snapshot.guests})
        players = [_player(snapshot, seat, names, for_the_host=True) for seat in everyone]
        given = _given_names(snapshot, language)
        made_from = (made_from, _namesakes(snapshot))
        made_from = (made_from, shown(HOST), host, match, players, given, snapshot.invitation)
        make = partial(_host, snapshot, host, render, players, given, join, brand)
        hosts.append(("host", made_from, make))
    return [tvs, phones, hosts] if is_a_crowd else [chain(phones, tvs, hosts)]


def _known_to_a_crowd(match: Match | None) -> set[Seat | str | None]:
    """Returns the few players whom a phone's scene may name, besides its owner."""
    if match is None:
        return set()
    if len(match.state.seats) <= MOST_SEATS:
        return {*match.state.seats}
    if match.stage is Stage.DONE:
        return {placing.who for placing in match.placings[:LEADERS]}
    return {match.paused_by} if match.stage is Stage.PAUSED else set()


def _without_head_counts(menu: protocol.Menu) -> protocol.Menu:
    """Drops the previews that no phone draws, as they would change whenever anyone joined."""
    items = [
        structs.replace(item, preview=[]) if item.opens or item.id == LEAVE else item
        for item in menu.items
    ]
    return structs.replace(menu, items=items)


def _given_names(snapshot: Snapshot, language: Language) -> list[protocol.GivenName]:
    people = {seat: player for seat, player in snapshot.players.items() if not player.is_bot}
    people |= {seat: guest.player for seat, guest in snapshot.guests.items()}
    return [
        protocol.GivenName(seat, language.spell(player.name), player.name_is_hidden)
        for seat, player in sorted(people.items())
        if player.name
    ]


def _namesakes(snapshot: Snapshot) -> list[protocol.Namesake]:
    guests = snapshot.guests.items()
    return [protocol.Namesake(each.namesake.seat, seat) for seat, each in guests if each.namesake]


def _followed(snapshot: Snapshot) -> Seat | None:
    """Returns the player who is choosing in the lobby, or reading the rules in a pause.

    A phone is followed once it opens a list.
    """
    seat, screens = snapshot.display.chooser, snapshot.display.screens
    if seat not in snapshot.display.people or not screens[TABLE].page:
        return None
    page = screens[seat].page
    if page and seat in snapshot.guests and page.path[:1] == (TEAMS_ENTRY,):
        return None  # the TV shows the teams anyway, and every guest goes there at once
    if snapshot.match:
        return seat if page and HOW_TO_PLAY in page.path else None
    return seat if page and (page.path or seat not in snapshot.guests) else None


def _rules(match: Match | None, render: PageRenderer) -> list[protocol.Rule]:
    cards = match.setup.rule_cards if match else ()
    return [protocol.Rule(card.picture, render.words(card.words)) for card in cards]


def _holders(snapshot: Snapshot) -> dict[str, list[Seat]]:
    """Gives, for each key that the table's screen explains, the seats whose key it is."""
    screens = snapshot.display.screens
    seats = [seat for seat in (HOST, *snapshot.display.people) if seat in screens]
    return {
        key.action.id: [s for s in seats if any(k.action == key.action for k in screens[s].keys)]
        for key in screens[TABLE].keys
        if not moves_a_cursor(key.action)
    }


def _player(
    snapshot: Snapshot, seat: Seat, names: Mapping[Seat, str], *, for_the_host: bool = False
) -> protocol.Player:
    """The host looks after the person whose phone has gone, and the TV shows who is playing."""
    display, match, guest = snapshot.display, snapshot.match, snapshot.guests.get(seat)
    player = snapshot.players[seat]
    kind: protocol.PlayerKind = "phone" if guest or seat in snapshot.phone_seats else "keys"
    if player.is_bot and not (for_the_host and match and seat in match.stand_ins):
        kind, guest = "bot", None
    return protocol.Player(
        seat=seat,
        name=names[seat],
        colour=player.look.colour,
        shape=player.look.shape,
        kind=kind,
        playing=seat in display.people or player.is_bot,
        away=guest.away if guest else kind == "phone",
        lamp=seat in display.screens and display.screens[seat].view.lamp,
        bound_us=guest.bound_us if guest and for_the_host else None,
        team=player.team,
        is_a_pad=bool(guest and guest.is_a_pad),
    )


def _host(
    snapshot: Snapshot,
    host: HostsView,
    render: PageRenderer,
    players: list[protocol.Player],
    names: list[protocol.GivenName],
    join: protocol.Invitation,
    brand: protocol.Brand | None,
) -> protocol.HostPage:
    match, screens = snapshot.match, snapshot.display.screens
    under_way = match and match.stage in (Stage.RUNNING, Stage.PAUSED)
    extras = match.pause_items if match and under_way else ()
    screen, teaching = render.screen(screens[HOST]), host.teaching
    if screen.menu:
        screen.menu.items = [i for i in screen.menu.items if i.id not in NOT_FOR_THE_HOSTS_PAGE]
    live, drill = lessons.progress(match, render, host.lesson_time_us) if match else (None, None)
    return protocol.HostPage(
        lang=render.language.code,
        screen=screen,
        table=render.screen(screens[TABLE]),
        game=render.words(match.setup.game.title) if match else None,
        stage=STAGES.get(match.stage, "playing") if match else "lobby",
        players=players,
        names=names,
        initials=host.initials,
        kiosk=host.kiosk,
        band_us=host.band_us,
        join=join,
        address=snapshot.invitation.address,
        addresses=snapshot.invitation.addresses,
        date=host.date,
        notices=[render.words(notice) for notice in host.notices],
        extras=render.extras(item for item in extras if len(item.items) <= LONGEST_EXTRA),
        classes=teaching.classes,
        lessons=lessons.on_offer(teaching, render),
        last_lesson=teaching.last_lesson,
        can_teach=teaching.can_teach,
        packs=host.packs,
        settings=vars(host.settings),
        sound_from=snapshot.hearing.source,
        silenced_by=snapshot.hearing.silenced_by,
        box_has_a_voice=render.language.code not in snapshot.hearing.voiceless,
        namesakes=_namesakes(snapshot),
        night=render.scene(SceneData("night", lambda: host.night)) if host.night else None,
        live=live,
        drill=drill,
        owner=host.owner.desk(render, brand),
        quizzed=lessons.quizzed(match) if match else None,
    )
