"""Lets players put three initials to their high scores, each on their own screen if they have one.

Keys choose the letters from menus, and a phone has a text box.
"""

import re
import unicodedata
from dataclasses import replace

from buzzbox.core.capabilities import Output
from buzzbox.core.display import Hint
from buzzbox.modes.scenes import Signature
from buzzbox.modes.screens import Body, in_words
from buzzbox.session.commands import (
    ClearTable,
    Command,
    CommandError,
    Resume,
    Show,
    SignScore,
    StartMatch,
    TypeText,
)
from buzzbox.session.events import Event, GameBroke, PlayerArrived, PlayerRemoved
from buzzbox.session.match import Stage
from buzzbox.session.memory import Score
from buzzbox.session.mode import Mode, Views
from buzzbox.session.session import Session
from buzzbox_engines.events import HOST, SECOND, TABLE, Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Item, Menu, SceneData, View
from buzzbox_engines.widgets import Big, Text, heading, note
from buzzbox_engines.words import Message, plain, say

INITIALS = 3
PATIENCE_US = 20 * SECOND
LONGEST_TURN_US = 60 * SECOND  # on a screen that others share
PATIENCE_WHILE_TYPING_US = 45 * SECOND  # from the last change: some must find a Latin keyboard
GROUPS = ("ABCDE", "FGHIJ", "KLMNO", "PQRST", "UVWXYZ")  # a letter takes six presses, and not 14
# A kiosk would show them to passers-by for weeks. Keys need no web process, so this has all that
# its `is_rude` would refuse, and a test keeps it so.
NOT_ON_OFFER = "ASS BBW COK CUM DIK FAG FCK FUC FUK FUQ HOE KIR KKK NAZ NIG SEX TIT WTF XXX"


class OpenSigning(Command, frozen=True):
    """Begins signing the sender's high score, or from keys, the best that is unsigned."""

    stages = (Stage.DONE,)


class Write(Command, frozen=True):
    """Adds letters to the initials."""

    letters: str


class RubOut(Command, frozen=True):
    """Takes the last letter off the initials, or with none, leaves the score unsigned."""


def sign_items(session: Session) -> tuple[Item, ...]:
    return (Item(say("Sign a high score"), OpenSigning()),) if session.memory.unsigned else ()


def _with_nothing_to_sign(session: Session, views: Views) -> Views:
    """Takes the offer off each phone that has no score of its own. Keys share theirs."""
    offer, signers = sign_items(session), {score.seat for score in session.memory.unsigned}
    plainer = {}
    for seat in session.capabilities.guests - signers if offer else ():
        if menu := views[seat].menu:
            items = tuple(item for item in menu.items if item not in offer)
            plainer[seat] = replace(views[seat], menu=Menu(f"{menu.name}-signed", items))
    return plainer


def in_capitals(text: str) -> str:
    """Leaves out spaces, stops and accents, and makes full-width letters plain."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text))).upper()


def problem_with(initials: str, *, rude: bool = False) -> Message | None:
    """Says why initials are refused. Only A to Z fit a board's narrow column on every panel."""
    if not re.fullmatch(f"[A-Z]{{0,{INITIALS}}}", initials):
        return say("Use up to three letters, from A to Z.")
    if rude or initials in NOT_ON_OFFER.split():
        return say("Please choose other initials.")
    return None


class SigningMode(Mode):
    """Keeps everyone who is signing. Those who have no screen take turns at the table's."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._open: dict[Seat, Signing] = {}

    @property
    def signers(self) -> set[Seat]:
        return {*self._open}

    def handle(self, command: Command, seat: Seat) -> bool:
        signing = self._at_the_table if seat == HOST else self._open.get(seat)
        match command:
            case OpenSigning():
                self._begin(seat)
            case StartMatch() | ClearTable():
                for each in [*self._open.values()]:
                    self._finish(each)
                return False
            case Write() | TypeText() | RubOut() | Resume() if signing:
                if signing.take(command):
                    self._finish(signing)
            case _:
                return False
        return True

    def on_event(self, event: Event) -> None:
        memory = self._session.memory
        if isinstance(event, GameBroke):
            self._open, memory.unsigned = {}, []
        elif isinstance(event, PlayerArrived | PlayerRemoved):
            self._open.pop(event.seat, None)
            memory.unsigned = [score for score in memory.unsigned if score.seat != event.seat]

    @property
    def due_us(self) -> int | None:
        return min((each.due_us for each in self._open.values()), default=None)

    def tick(self) -> None:
        self._finish(min(self._open.values(), key=lambda each: each.due_us))

    def laid_over(self, views: Views) -> Views:
        """Changes a result's views for those who sign, and for those whose screen is in use."""
        session, shown = self._session, views | _with_nothing_to_sign(self._session, views)
        if signing := self._at_the_table:
            wired = session.capabilities.keys.keys() - session.capabilities.guests
            waiting = View((heading(signing.title), Text(say("A high score is being signed"))))
            shown |= {seat: waiting for seat in wired if not self._has_a_screen(seat)}
            shown[TABLE] = signing.view(own=False)
            if signing.by_the_host or not session.capabilities.hosted:
                shown[HOST] = shown[TABLE]
        return shown | {seat: each.view(own=True) for seat, each in self._open.items()}

    @property
    def _at_the_table(self) -> "Signing | None":
        return next((each for each in self._open.values() if each.at_the_table), None)

    def _has_a_screen(self, seat: Seat) -> bool:
        box = self._session.capabilities
        return seat in box.guests or (
            Output("screen", seat) in box.outputs and not box.one_terminal
        )

    def _begin(self, seat: Seat) -> None:
        session = self._session
        scores = [score for score in session.memory.unsigned if score.seat not in self._open]
        own = [score for score in scores if score.seat == seat]
        if not (scores := own if own or seat in session.capabilities.guests else scores):
            raise CommandError("There is no score to sign.")
        at_the_table = seat == HOST or not self._has_a_screen(scores[0].seat)
        if at_the_table and self._at_the_table:
            raise CommandError("A high score is being signed.")
        self._open[scores[0].seat] = Signing(
            session, scores[0], at_the_table=at_the_table, by_the_host=seat == HOST
        )

    def _finish(self, signing: "Signing") -> None:
        """Signs all the seat's scores with what has been written. With nothing, they can wait."""
        session, seat = self._session, signing.score.seat
        del self._open[seat]
        if not signing.letters:
            return
        initials = signing.letters.ljust(INITIALS, "-")
        if place := signing.place:
            words = say("{name}: No. {place} today!", name=initials, place=place)
            session.hint = Hint.at(session.now_us, words)._replace(also_for=(seat,))
        for _ in [score for score in session.memory.unsigned if score.seat == seat]:
            session.send(SignScore(seat, initials))


class Signing:
    """Holds the letters that one seat has written so far, and draws them."""

    def __init__(
        self, session: Session, score: Score, *, at_the_table: bool, by_the_host: bool = False
    ) -> None:
        self.score, self.at_the_table, self.by_the_host = score, at_the_table, by_the_host
        self._session, self.letters = session, ""
        self._opened_us, self._patient_until_us = session.now_us, session.now_us + PATIENCE_US
        self._problem: Message | None = None

    def take(self, command: Command) -> bool:
        """Returns whether that has finished the signing."""
        self._patient_until_us = self._session.now_us + PATIENCE_US
        match command:
            case Write(letters):
                self.letters = (self.letters + letters)[:INITIALS]
                return bool(letters) and len(self.letters) == INITIALS
            case TypeText():
                return self._type(command)
        was_empty, self.letters = not self.letters, self.letters[:-1]
        return was_empty

    def _type(self, typed: TypeText) -> bool:
        """Text that cannot be signed is never shown, and is complained of only when it is done."""
        initials = in_capitals(typed.text) or typed.text.strip()
        problem = problem_with(initials, rude=typed.rude)
        self.letters = "" if problem else initials
        self._problem = problem if typed.done else None
        self._patient_until_us = self._session.now_us + PATIENCE_WHILE_TYPING_US
        return typed.done and not problem

    @property
    def due_us(self) -> int:
        if self.at_the_table:
            return min(self._patient_until_us, self._opened_us + LONGEST_TURN_US)
        return self._patient_until_us

    @property
    def place(self) -> int | None:
        board = self._session.memory.high_scores.best(self.score.game, self.score.day)
        return board.index(self.score) + 1 if self.score in board else None

    @property
    def _suggestion(self) -> str:
        """As many of the first letters of the signer's name as can be signed."""
        player = self._session.players[self.score.seat]
        name = in_capitals(str(player.name)) if player.name and not player.name_is_hidden else ""
        starts = (name[:length] for length in range(INITIALS, -1, -1))
        return next(start for start in starts if not problem_with(start))

    @property
    def title(self) -> Message:
        return say("{who}: {score}", who=seat_name(self.score.seat), score=in_words(self.score))

    def view(self, *, own: bool) -> View:
        seat, letters, title = self.score.seat, self.letters, self.title

        def written(more: str) -> Body:
            return (note(title), Big(plain((letters + more)[:INITIALS].ljust(INITIALS, "_"))))

        def writing(more: str) -> Item:
            return Item(plain(more), Write(more), written(more), verb=say("write"))

        last = self._session.memory.last_initials.get(seat)
        items = [writing(last)] if last and not letters else []
        for group in GROUPS:
            allowed = [each for each in group if letters + each not in NOT_ON_OFFER.split()]
            label = plain(" ".join(allowed))
            preview = (*written(""), heading(label))
            items.append(Item(label, Show(group), preview, (*map(writing, allowed),)))
        way_back = say("Rub out") if letters else say("Leave it")
        items.append(Item(way_back, RubOut(), (note(title), Big(way_back))))
        data = self._signature()
        data = data._replace(suggestion=self._suggestion, problem=self._problem) if own else data
        menu = Menu(f"initials-{seat}-{len(letters)}", tuple(items), on_move=Write(""))
        complaint = (Text(data.problem),) if data.problem else ()
        return View(complaint, menu=menu, scene=SceneData("signing", lambda: data))

    def _signature(self) -> Signature:
        score, match = self.score, self._session.match
        contest = match.setup.game.contest if match else None
        label = contest.label if contest else None
        return Signature(score.seat, label, in_words(score), self.place, self.letters)
