"""Adds the packs to the lobby, deals each game its questions, and judges typed answers."""

from dataclasses import replace

from msgspec import structs

from buzzbox.i18n.text import shortened, tidy
from buzzbox.modes.choices import ChoosePreset
from buzzbox.modes.learn import Learn
from buzzbox.modes.lobby import LobbyEntries, LobbyMode
from buzzbox.packs.dealer import Dealer
from buzzbox.packs.dealing import AnswerLimits, DealOptions, usual_style
from buzzbox.packs.matching import is_right
from buzzbox.packs.practice import practice_paper
from buzzbox.packs.records import PackRecords, paper_in, takes_a_pack
from buzzbox.packs.store import Pack
from buzzbox.session import commands
from buzzbox.session.events import MatchOpened, Record
from buzzbox.session.mode import Mode
from buzzbox.session.session import Session
from buzzbox.session.setup import Content, Setup
from buzzbox_engines.events import Seat
from buzzbox_engines.play import AnyGame
from buzzbox_engines.questions import Style, TypedAnswer
from buzzbox_engines.views import Item
from buzzbox_engines.widgets import Text, heading
from buzzbox_engines.words import Message, plain, say

MOST_ROUNDS_LISTED = 50


class ChoosePack(commands.PlayerCommand, frozen=True):
    """Makes this the pack that the lobby's next quiz is dealt from, with all its rounds."""

    name: str


class ChooseRound(commands.PlayerCommand, frozen=True):
    """Adds a round, counted from 1, to those that are played, or takes it out. 0 plays all."""

    number: int


class PackMode(Mode, LobbyEntries):
    """Holds which pack and rounds are chosen, and gives the lobby's quiz its content."""

    def __init__(self, session: Session, lobby: LobbyMode, records: PackRecords, seed: int) -> None:
        self.records = records
        self._session, self._lobby, self._packs = session, lobby, records.packs
        self._name, self._rounds = records.last_pack, frozenset[str]()
        self._dealer = Dealer(session, records, seed)
        self._usual_style = Style.EVERYONE
        self._suit_the_style()

    @property
    def packs(self) -> list[Pack]:
        """All the packs, with the owner's first, and the starters in other languages last."""
        language = self._session.memory.language.code
        return sorted(self._packs, key=lambda pack: pack.language not in ("", language))

    @property
    def pack(self) -> Pack | None:
        packs = self.packs
        return next((each for each in packs if each.name == self._name), next(iter(packs), None))

    def handle(self, command: commands.Command, seat: Seat) -> bool:
        match command:
            case ChoosePack(name):
                if not any(each.name == name for each in self._packs):
                    raise commands.CommandError(f"There is no pack {name!r}.")
                self._name, self._rounds = name, frozenset()
                self._suit_the_style()
            case ChooseRound(number) if self.pack and 0 <= number <= len(self.pack.rounds):
                one = {self.pack.rounds[number - 1]}
                self._rounds = self._rounds ^ one if number else frozenset()
            case commands.StartMatch(setup) | Learn(setup) if (
                takes_a_pack(setup.game) and not setup.content
            ):
                if not (dealt := self.with_content(setup)).content:
                    return False
                self._session.demand(structs.replace(command, setup=dealt))
            case commands.StartMatch(setup) if setup.guided and (paper := paper_in(setup)):
                style = Style(setup.game.read_options(setup.options).style)
                practice = practice_paper(paper, style, self._session.memory.language)
                if practice == paper:
                    return False
                self._session.demand(
                    commands.StartMatch(replace(setup, content=Content(0, practice)))
                )
            case commands.Answer(text=text) if text:
                return self._judge(command, seat)
            case _:
                return False
        return True

    def on_record(self, record: Record) -> None:
        if isinstance(record, MatchOpened) and (paper := paper_in(record.setup)):
            self._name = paper.pack
        self._dealer.on_record(record)

    def poll(self) -> bool:
        if self._packs is self.records.packs:
            return False
        self._packs = self.records.packs
        self._rounds &= {*self.pack.rounds} if self.pack else set()
        self._suit_the_style()
        return True

    def with_content(self, setup: Setup) -> Setup:
        if not takes_a_pack(setup.game) or (pack := self.pack) is None:
            return setup
        box, options = self._session.capabilities, setup.game.read_options(setup.options)
        chosen, limits = DealOptions.of(options, self._rounds), AnswerLimits.of(box, setup.people)
        return replace(setup, content=Content(0, self._dealer.paper(pack, chosen, limits)))

    def ways_to_start(self, game: AnyGame) -> tuple[Item, ...]:
        if not takes_a_pack(game) or (pack := self.pack) is None:
            return ()
        label = say("Pack: {name}", name=shortened(pack.name))
        items = [Item(label, commands.ShowToPlayers("packs"), items=self._pack_items())]
        if len(pack.rounds) > 1:
            label = say("Rounds: {count}", count=len(self._rounds) or say("all"))
            items.append(
                Item(label, commands.ShowToPlayers("rounds"), items=self._round_items(pack))
            )
        paper = paper_in(self.with_content(self._lobby.choices.setup(game)))
        if paper and paper.left_out:
            label = say("Left out: {count}", count=paper.left_out)
            why = Text(say("These questions need phones, a TV or another style"))
            items.append(Item(label, commands.ShowToPlayers("left-out"), (heading(label), why)))
        return tuple(items)

    def _pack_items(self) -> tuple[Item, ...]:
        def label(pack: Pack) -> Message:
            return say("{name} ({count})", name=pack.name, count=len(pack.questions))

        return tuple(Item(label(pack), ChoosePack(pack.name), closes=True) for pack in self.packs)

    def _round_items(self, pack: Pack) -> tuple[Item, ...]:
        items = [Item(say("All rounds"), ChooseRound(0), closes=True)]
        for number, name in enumerate(pack.rounds[:MOST_ROUNDS_LISTED], 1):
            label = plain(shortened(name)) if name else say("No round")
            if name in self._rounds:
                label = say("{label}: {value}", label=label, value=say("on"))
            items.append(Item(label, ChooseRound(number)))
        return tuple(items)

    def _suit_the_style(self) -> None:
        """A pack of numbers is for guessing. Between other packs, the style stays as chosen."""
        if self.pack and (style := usual_style(self.pack)) is not self._usual_style:
            self._usual_style = style
            for game in filter(takes_a_pack, self._lobby.games):
                self._session.send(ChoosePreset(game.id, style.value))

    def _judge(self, answer: commands.Answer, seat: Seat) -> bool:
        match = self._session.running
        if not (match and (paper := paper_in(match.setup))):
            return False
        kind, _, number = answer.action_id.partition(":")
        if kind == "type" and number.isdecimal() and 1 <= int(number) <= len(paper.questions):
            text, question = tidy(answer.text), paper.questions[int(number) - 1]
            right = is_right(text, question)
            typed = TypedAnswer(int(number), text, right, rude=answer.rude and not right)
            late_us = self._session.now_us - answer.made_us
            self._session.send(commands.Move(typed.action, late_us), seat)
        return True
