"""Deals a kiosk's quiz: a few of the owner's questions that need no typing and no host."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from msgspec import structs

from buzzbox.core.capabilities import Capabilities
from buzzbox.i18n.text import shortened
from buzzbox.packs.dealer import Dealer
from buzzbox.packs.dealing import AnswerLimits, DealOptions, can_be_asked
from buzzbox.packs.records import PackRecords, takes_a_pack
from buzzbox.packs.store import Pack, same_name, starters_for
from buzzbox.session.session import Session
from buzzbox.session.setup import Content, Setup
from buzzbox_engines.play import AnyGame
from buzzbox_engines.questions import CLIPS, Question, Style
from buzzbox_engines.words import Message, plain, say

log = logging.getLogger("buzzbox")

CHOICES_ON_A_PAD = 4
TITLE_LETTERS = 24


class VisitorsQuiz:
    """Finds the pack that the owner has named. While it cannot be played, a starter stands in."""

    def __init__(self, session: Session, records: PackRecords, seed: int, name: str = "") -> None:
        self._session, self._records = session, records
        self._dealer = Dealer(session, records, seed)
        self.fixed_name = name  # from the command line, which beats the owner's setting
        self._logged: Sequence[Message] = ()
        session.recorders.append(self._dealer.on_record)

    def titled(self, game: AnyGame) -> AnyGame:
        """Names a quiz after its pack, so that a visitor knows what it is about."""
        if not takes_a_pack(game):
            return game
        name = self._pack.name.removesuffix(f" ({self._session.language.code})")
        return replace(game, title=plain(shortened(name, TITLE_LETTERS)))

    def with_content(self, setup: Setup) -> Setup:
        if not takes_a_pack(setup.game):
            return setup
        box, pack = self._session.capabilities, self._pack
        length = self._session.memory.kiosk.questions
        limits = AnswerLimits.of(replace(box, has_pages=box.tv_is_open), setup.people)
        if box.touch:
            limits = limits._replace(most_choices=min(limits.most_choices, CHOICES_ON_A_PAD))
        paper = self._dealer.paper(pack, DealOptions(Style.EVERYONE, length, shuffle=True), limits)
        paper = replace(paper, left_out=0, hosted=False)
        return replace(
            setup, options={**setup.options, "length": length}, content=Content(0, paper)
        )

    def faults(self) -> Sequence[Message]:
        """Says, for the owner, what keeps the quiz from being as they set it."""
        if not self._name:
            return ()
        name = shortened(self._name, TITLE_LETTERS)
        if (pack := self._find(self._name)) is None:
            return (say("The pack {name} is missing or broken", name=name),)
        if not self._askable(pack).questions:
            return (say("No question of {name} can be asked here", name=name),)
        if count := sum(not question.choices for question in pack.questions):
            return (say("Questions with no choices, left out: {count}", count=count),)
        return ()

    @property
    def _name(self) -> str:
        return self.fixed_name or self._session.memory.kiosk.pack

    @property
    def _pack(self) -> Pack:
        """The pack "Bees (ja)" is asked in place of "Bees" in a Japanese visit."""
        code, name = self._session.language.code, self._name
        if (faults := self.faults()) != self._logged:
            self._logged = faults
            for fault in faults:
                log.warning("%s.", fault)
        starters = starters_for(code, self._records.packs)
        wanted = filter(None, (self._find(f"{name} ({code})"), self._find(name), *starters))
        return next(pack for pack in map(self._askable, wanted) if pack.questions)

    def _find(self, name: str) -> Pack | None:
        return next((pack for pack in self._records.packs if same_name(pack.name, name)), None)

    def _askable(self, pack: Pack) -> Pack:
        session = self._session
        box, memory = session.capabilities, session.memory
        is_heard = box.tv_has_the_sound and memory.settings.volume > 0 and not memory.is_quiet
        return _askable(pack, _tightest_limits(box), clips=is_heard)


def _tightest_limits(box: Capabilities) -> AnswerLimits:
    """With a TV, its letters can be read by all. With none, the wired seats have only panels."""
    wired = () if box.tv_is_open else tuple(box.keys)
    return AnswerLimits.of(replace(box, has_pages=box.tv_is_open), wired)


@lru_cache(maxsize=16)
def _askable(pack: Pack, limits: AnswerLimits, *, clips: bool) -> Pack:
    def suits(question: Question) -> bool:
        if question.media and question.media not in pack.files:
            return False
        is_unheard = question.media.lower().endswith(CLIPS) and not clips
        return (
            bool(question.choices)
            and not is_unheard
            and can_be_asked(question, Style.EVERYONE, limits)
        )

    return structs.replace(pack, questions=tuple(filter(suits, pack.questions)))
