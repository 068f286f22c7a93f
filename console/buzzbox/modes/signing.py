"""Runs the overlay in which a player puts three initials to their high score.

Keys choose the letters from menus, and a phone has a text box.
"""

import re
import unicodedata
from dataclasses import replace

from buzzbox.core.display import Hint
from buzzbox.modes.scenes import Signature
from buzzbox.modes.screens import Body, in_words
from buzzbox.session.commands import Command, CommandError, Resume, Show, SignScore, TypeText
from buzzbox.session.match import Stage
from buzzbox.session.session import Mode, Session, Views
from buzzbox_engines.events import HOST, SECOND, TABLE, Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Item, Menu, SceneData, View
from buzzbox_engines.widgets import Big, Text, heading, note
from buzzbox_engines.words import Message, plain, say

INITIALS = 3
PATIENCE_US = 20 * SECOND
PATIENCE_WHILE_TYPING_US = 45 * SECOND  # from the last change: some must find a Latin keyboard
GROUPS = ("ABCDE", "FGHIJ", "KLMNO", "PQRST", "UVWXYZ")  # a letter takes six presses, and not 14
# A kiosk would show them to passers-by for weeks. Keys need no web process, so this has all that
# its `is_rude` would refuse, and a test keeps it so.
NOT_ON_OFFER = "ASS BBW COK CUM DIK FAG FCK FUC FUK FUQ HOE KIR KKK NAZ NIG SEX TIT WTF XXX"


class OpenSigning(Command, frozen=True):
    """Opens the overlay for the sender's high score, or else for the best that is unsigned."""

    stages = (Stage.DONE,)


class Write(Command, frozen=True):
    """Adds letters to the initials."""

    letters: str


class RubOut(Command, frozen=True):
    """Takes the last letter off the initials, or with none, leaves the score unsigned."""


def sign_items(session: Session) -> tuple[Item, ...]:
    return (Item(say("Sign a high score"), OpenSigning()),) if session.memory.unsigned else ()


def with_nothing_to_sign(session: Session, views: Views) -> Views:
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
    """Every panel can draw these letters, in every language, in a board's narrow column."""
    if not re.fullmatch(f"[A-Z]{{0,{INITIALS}}}", initials):
        return say("Use up to three letters, from A to Z.")
    if rude or initials in NOT_ON_OFFER.split():
        return say("Please choose other initials.")
    return None


class Signing(Mode):
    """Has one seat choose its letters, while the others wait."""

    def __init__(self, session: Session, seat: Seat) -> None:
        if not (unsigned := session.memory.unsigned):
            raise CommandError("There is no score to sign.")
        self._session, self._letters = session, ""
        self._score = next((each for each in unsigned if each.seat == seat), unsigned[0])
        self._patience_us = PATIENCE_US
        self._problem: Message | None = None

    def handle(self, command: Command, seat: Seat) -> bool:
        if seat not in (HOST, self._score.seat):
            return False
        match command:
            case Write(letters):
                self._letters = (self._letters + letters)[:INITIALS]
                if len(self._letters) == INITIALS:
                    self.tick()
            case TypeText():
                self._type(command)
            case RubOut() | Resume() if self._letters:
                self._letters = self._letters[:-1]
            case RubOut() | Resume():
                self.tick()
            case _:
                return False
        return True

    def _type(self, typed: TypeText) -> None:
        """Text that cannot be signed is never shown, and is complained of only when it is done."""
        initials = in_capitals(typed.text) or typed.text.strip()
        problem = problem_with(initials, rude=typed.rude)
        self._letters = "" if problem else initials
        self._problem = problem if typed.done else None
        self._patience_us = PATIENCE_WHILE_TYPING_US
        if typed.done and not problem:
            self.tick()

    @property
    def due_us(self) -> int:
        return self._session.pressed_us + self._patience_us

    @property
    def _place(self) -> int | None:
        board = self._session.memory.high_scores.best(self._score.game, self._score.day)
        return board.index(self._score) + 1 if self._score in board else None

    @property
    def _suggestion(self) -> str:
        """As many of the first letters of the signer's name as can be signed."""
        player = self._session.players[self._score.seat]
        name = in_capitals(str(player.name)) if player.name and not player.name_is_hidden else ""
        starts = (name[:length] for length in range(INITIALS, -1, -1))
        return next(start for start in starts if not problem_with(start))

    def tick(self) -> None:
        """Closes the overlay, and signs with what has been written."""
        session, score = self._session, self._score
        session.overlay = None
        if not self._letters:
            return
        initials = self._letters.ljust(INITIALS, "-")
        if place := self._place:
            words = say("{name}: No. {place} today!", name=initials, place=place)
            session.hint = Hint.at(session.now_us, words)
        session.send(SignScore(score.seat, initials))

    def views(self) -> Views:
        seat, letters = self._score.seat, self._letters
        title = say("{who}: {score}", who=seat_name(seat), score=in_words(self._score))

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
        public = self._signature()
        own = public._replace(suggestion=self._suggestion, problem=self._problem)
        scene = SceneData("signing", lambda: public)
        signing = View(menu=Menu(f"initials-{len(letters)}", tuple(items)), scene=scene)
        waiting = View((heading(title), Text(say("A high score is being signed"))), scene=scene)
        views = dict.fromkeys(self._session.capabilities.viewers, waiting)
        complaint = (Text(self._problem),) if self._problem else ()
        signers = replace(signing, body=complaint, scene=SceneData("signing", lambda: own))
        return views | {TABLE: signing, HOST: signing, seat: signers}

    def _signature(self) -> Signature:
        score, match = self._score, self._session.match
        contest = match.setup.game.contest if match else None
        label = contest.label if contest else None
        return Signature(score.seat, label, in_words(score), self._place, self._letters)
