"""Works out what a session shows: its modes' views, and the notices and hints laid over them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from buzzbox.core.capabilities import TABLE_SCREEN, Output
from buzzbox.core.display import (
    GAINS,
    Brightness,
    Display,
    Gains,
    Hint,
    Levels,
    Names,
    Screen,
    Signal,
    brightness_after,
)
from buzzbox.session.commands import Command, Role
from buzzbox.session.mode import Views
from buzzbox.session.session import Session
from buzzbox.session.soundtrack import with_the_players_in
from buzzbox_engines.contract import Cue
from buzzbox_engines.events import SECOND, TABLE, Seat
from buzzbox_engines.views import BACK, Item, Menu, View
from buzzbox_engines.widgets import Text
from buzzbox_engines.words import Message, say

NOTICE_US = 2 * SECOND  # each is shown for so long, and then the keys' labels are


def views_of(session: Session) -> Views:
    modes = [session.overlay] if session.overlay else session.modes
    views = next(views for mode in modes if (views := mode.views()) is not None)
    views[TABLE] = with_the_players_in(views[TABLE], session)
    if session.running is None:
        return views | _for_the_phones(views, session)
    if borrower := _borrower(session):
        table, own = views[TABLE], views[borrower]
        heard = replace(own, sound=table.sound, speech=table.speech, music=table.music)
        views[TABLE] = replace(heard, lamp=table.lamp, scene=table.scene)
    return views


def _borrower(session: Session) -> Seat | None:
    """One person against bots has nothing to hide from the table, and borrows its screen."""
    if session.match is None or not session.match.is_secret:
        return None
    person = session.people[0]
    return None if Output("screen", person) in session.capabilities.outputs else person


def names_of(session: Session, before: Names | None) -> Names | None:
    """Returns `before` if it still holds, so that no panel is drawn again for nothing.

    Keys that have no name keep their number, as does a seat at which a bot stands in.
    """
    match, seats = session.match, dict[int, Message]()
    if not (match and match.setup.supervised):  # where a tablet's name is not its pupil's
        for seat, player in session.players.beside(match).items():
            has_a_name = player.name or seat in session.capabilities.guests
            if has_a_name and not (match and seat in match.stand_ins):
                seats[seat] = player.shown_name
    teams = session.players.shown_team_names
    is_the_same = before and (before.seats, before.teams) == (seats, teams)
    return before if is_the_same else Names(seats, teams)


def hints_of(session: Session) -> list[Hint]:
    """Lists the hints in order of precedence: of those that overlap, the first is shown."""
    if session.overlay:
        return []
    hints = session.pauses.hints(session.now_us)
    if session.hint:
        hints.append(session.hint)
    return hints + [hint for mode in session.modes for hint in mode.hints()]


def display_of(
    session: Session,
    screens: dict[Seat, Screen],
    signals: Mapping[Cue, Signal],
    notices: Sequence[Message],
    chooser: Seat | None,
    now_us: int,
) -> Display:
    """Adds to the seats' screens what belongs to the whole box."""
    match, levels = session.match, _levels(session, now_us)
    turn, resting = divmod(now_us // NOTICE_US, 2)
    notice = notices[turn % len(notices)] if notices and not resting else None
    if notice or levels.drift:
        screens = {v: replace(s, notice=notice, drift=levels.drift) for v, s in screens.items()}
    if hint := next((h for h in hints_of(session) if h.from_us <= now_us < h.until_us), None):
        # In a game a phone has room for it too, and its owner may have asked to pause.
        phones = session.capabilities.guests if match else frozenset()
        if session.capabilities.has_a_crowd:  # in which somebody is always coming or going
            phones = phones.intersection(session.pauses.askers)
        for viewer in {TABLE, *phones, *hint.also_for} & screens.keys():
            screens[viewer] = replace(screens[viewer], hint=hint.words)
    starter = next((signal.output for cue, signal in signals.items() if cue.seat is None), None)
    if starter == TABLE_SCREEN:
        # A tone would beat the panel to it, and an answer to that would look like a guess.
        table = screens[TABLE]
        screens[TABLE] = replace(table, view=replace(table.view, sound=None, lamp=False))
    bots, secret = (match.setup.bots, match.is_secret) if match else ((), False)
    cues, borrower = (*signals.values(),), _borrower(session)
    return Display(screens, cues, session.people, bots, secret, levels, chooser, borrower, starter)


def _levels(session: Session, now_us: int) -> Levels:
    settings = session.memory.settings
    usual = Levels(brightness_after(now_us - session.pressed_us), settings.volume)
    modes = filter(None, (session.overlay, *session.modes))
    levels = next((levels for mode in modes if (levels := mode.levels())), usual)
    volume = 0 if session.memory.is_quiet else levels.volume
    music = settings.music if levels.brightness is Brightness.FULL else 0  # nobody is listening
    gains = Gains(*(GAINS[volume] * GAINS[at] for at in (music, settings.effects, settings.voice)))
    return levels._replace(volume=min(volume, settings.effects), gains=gains)


def _for_the_phones(views: Views, session: Session) -> Views:
    """Leaves out what each may not do, and gives it a cursor that no other thumb moves."""
    own, allowed = {}, dict[tuple[str, Role], tuple[Item, ...]]()
    for seat in session.capabilities.guests:
        if (menu := views[seat].menu) is None:
            continue
        role = session.role_of(seat)
        if (menu.name, role) not in allowed:  # many phones may share one long menu
            allowed[menu.name, role] = _allowed(menu.items, role)
        if items := allowed[menu.name, role]:
            waiting = (Text(say("The host is choosing a game")),) if role is Role.GUEST else ()
            menu = Menu(f"{menu.name}-{seat}", items, menu.start)
            own[seat] = replace(views[seat], body=views[seat].body or waiting, menu=menu)
        else:
            own[seat] = View((Text(say("The host is busy with the box")),), scene=views[seat].scene)
    return own


def _allowed(items: Sequence[Item], role: Role) -> tuple[Item, ...]:
    return tuple(
        replace(item, items=_allowed(item.items, role)) if item.items else item
        for item in items
        if item.action == BACK.action
        or (isinstance(item.action, Command) and item.action.role <= role)
    )
