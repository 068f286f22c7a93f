"""Deals the next quiz, for the lobby or a kiosk, and notes its questions as they are asked."""

from functools import lru_cache

from buzzbox.packs.dealing import AnswerLimits, Deal, DealOptions, deal, keys_of, screenless
from buzzbox.packs.records import PackRecords, paper_in
from buzzbox.packs.store import Pack
from buzzbox.session.events import MatchOpened, Record
from buzzbox.session.session import Session
from buzzbox_engines.chance import Dice
from buzzbox_engines.questions import Paper


class Dealer:
    """Gives the same paper until a quiz starts, since menus ask for it at every change."""

    def __init__(self, session: Session, records: PackRecords, seed: int) -> None:
        self._session, self._records, self._seed = session, records, seed
        self._deal = lru_cache(8)(self._deal_afresh)

    def paper(self, pack: Pack, options: DealOptions, limits: AnswerLimits) -> Paper:
        box = self._session.capabilities
        questions, left_out = self._deal(pack, options, limits, self._records.turn, self._seed)
        return Paper(
            pack.name,
            questions,
            left_out,
            keys_of(box),
            box.hosted,
            on_panels=limits.on_panels,
            screenless=screenless(box),
        )

    def on_record(self, record: Record) -> None:
        match = self._session.match
        if paper := match and paper_in(match.setup):
            if isinstance(record, MatchOpened):
                self._seed = Dice(self._seed).word()
            self._records.note_the_asked(record, paper, self._session.memory.journal)

    def _deal_afresh(
        self, pack: Pack, options: DealOptions, limits: AnswerLimits, turn: int, seed: int
    ) -> Deal:
        """`turn` is only for the cache's key: it changes whenever `asked` does."""
        return deal(pack, options, limits, self._records.asked, seed)
