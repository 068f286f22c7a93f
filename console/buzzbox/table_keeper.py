"""Has the table saved whenever it changes, and erased when its names may be kept no longer."""

from typing import TYPE_CHECKING, Literal

from buzzbox.hardware.pipeline import Attachment, Pipeline
from buzzbox.modes.night.mode import NightMode
from buzzbox.modes.night.screens import Phase
from buzzbox.session import events
from buzzbox.session.match import Stage
from buzzbox.session.saved_table import KEPT_FOR_S, SavedPhone, SavedSeat, SavedTable
from buzzbox.storage.table_file import TableFile
from buzzbox_engines.events import SECOND

if TYPE_CHECKING:
    from buzzbox.web.web import Web

DATE_EVERY_US = 10 * 60 * SECOND


class TableKeeper(Attachment):
    """Looks at the table after each turn in which something has happened to it."""

    def __init__(self, pipeline: Pipeline, file: TableFile, web: "Web | None") -> None:
        self._session, self._file, self._web = pipeline.session, file, web
        self._night = next(m for m in self._session.modes if isinstance(m, NightMode))
        self._saved = self._session.memory.table
        self._saved_us = self._session.now_us
        self._looked_at: object = None
        self._happenings = 0
        self._night_is_over = False
        pipeline.attachments.append(self)
        self._session.recorders.append(self._on_record)

    def after_turn(self, now_us: int) -> int | None:
        session, web = self._session, self._web
        phones = web.phones.by_number.values() if web else ()
        if any(phone.seat not in session.capabilities.guests for phone in phones):
            return None  # a phone has just moved, and the session has yet to follow
        news = (self._happenings, session.memory.table is None, web and web.invitation.key)
        is_old = self._saved is not None and now_us >= self._saved_us + DATE_EVERY_US
        if is_old or news != self._looked_at:
            self._looked_at, table = news, self._table(now_us)
            if is_old or table != self._saved:
                self._saved, self._saved_us = table, now_us
                self._file.save(table)
        return None if self._saved is None else self._saved_us + DATE_EVERY_US

    def _on_record(self, record: events.Record) -> None:
        self._happenings += isinstance(record, events.Event | events.Kept)
        if isinstance(record, events.NightEnded | events.GameStarted):
            self._night_is_over = isinstance(record, events.NightEnded)

    def _table(self, now_us: int) -> SavedTable | None:
        """Returns None if there is nothing to keep, or nothing that may be kept."""
        session, players, awaited = self._session, self._session.players, self._session.memory.table
        night = self._night.phase not in (None, Phase.PODIUM)
        self._night_is_over &= not night
        if self._night_is_over or now_us - session.pressed_us > KEPT_FOR_S * SECOND:
            return None
        game, phones = self._game(), self._phones(now_us)
        here = {s: p for s, p in players.beside(None).items() if s in session.capabilities.keys}
        wired = {s: p for s, p in here.items() if s not in session.capabilities.guests}
        seats = {seat: SavedSeat.of(seat, player) for seat, player in wired.items()}
        team_names, learned = dict(players.team_names), frozenset(session.memory.learned)
        if awaited:  # it must outlast a second cut as it was
            seats |= {each.seat: each for each in awaited.seats if not each.phone}
            game = game or (awaited.game if session.memory.unfinished else None)
            night = night or (awaited.night and session.memory.night is not None)
            team_names, learned = awaited.team_names | team_names, learned | awaited.learned
        elif not (game or night or phones or any(p.name or p.team for p in wired.values())):
            return None
        seats |= {each.seat: each for each in phones}
        return SavedTable(tuple(seats.values()), game, night, team_names, learned)

    def _game(self) -> Literal["running", "paused"] | None:
        match = self._session.match
        if match is None or not match.setup.counts or match.state.over:
            return None
        return "paused" if match.stage is Stage.PAUSED else "running"

    def _phones(self, now_us: int) -> list[SavedSeat]:
        if self._web is None:
            return []
        session, phones, seats = self._session, self._web.phones, []
        awaited = session.memory.table.phones if session.memory.table else {}
        for number, phone in phones.by_number.items():
            is_away = phone.away(now_us)
            away_s = (now_us - phone.heard_us) // SECOND if is_away else 0
            expected = not is_away or (phone.seat in awaited and awaited[phone.seat].expected)
            if away_s < KEPT_FOR_S:
                saved = SavedPhone(phones.fingerprints.get(number, ""), away_s, expected)
                seats.append(SavedSeat.of(phone.seat, session.players[phone.seat], saved))
        return seats
