"""Runs the overlay in which a player puts three initials to their high score."""

from buzzbox.core.display import Hint
from buzzbox.modes.screens import Body, in_words
from buzzbox.session.commands import Command, CommandError, Resume, Show, SignScore
from buzzbox.session.match import Stage
from buzzbox.session.session import Mode, Session, Views
from buzzbox_engines.events import HOST, SECOND, TABLE, Seat
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Item, Menu, View
from buzzbox_engines.widgets import Big, Text, heading, note
from buzzbox_engines.words import plain, say

INITIALS = 3
PATIENCE_US = 20 * SECOND
GROUPS = ("ABCDE", "FGHIJ", "KLMNO", "PQRST", "UVWXYZ")  # a letter takes six presses, and not 14
# A kiosk would show them to passers-by for weeks.
NOT_ON_OFFER = "ASS COK CUM DIK FAG FCK FUC FUK KKK NAZ NIG SEX TIT"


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


class Signing(Mode):
    """Has one seat choose its letters, while the others wait."""

    def __init__(self, session: Session, seat: Seat) -> None:
        if not (unsigned := session.memory.unsigned):
            raise CommandError("There is no score to sign.")
        self._session, self._letters = session, ""
        self._score = next((each for each in unsigned if each.seat == seat), unsigned[0])

    def handle(self, command: Command, seat: Seat) -> bool:
        if seat not in (HOST, self._score.seat):
            return False
        match command:
            case Write(letters):
                self._letters = (self._letters + letters)[:INITIALS]
                if len(self._letters) == INITIALS:
                    self.tick()
            case RubOut() | Resume() if self._letters:
                self._letters = self._letters[:-1]
            case RubOut() | Resume():
                self.tick()
            case _:
                return False
        return True

    @property
    def due_us(self) -> int:
        return self._session.pressed_us + PATIENCE_US

    def tick(self) -> None:
        """Closes the overlay, and signs with what has been written."""
        session, score = self._session, self._score
        session.overlay = None
        if not self._letters:
            return
        initials = self._letters.ljust(INITIALS, "-")
        if score in (board := session.memory.high_scores.best(score.game, score.day)):
            words = say("{name}: No. {place} today!", name=initials, place=board.index(score) + 1)
            session.hint = Hint.at(session.now_us, words)
        session.send(SignScore(score.seat, initials))

    def views(self) -> Views:
        seat, letters = self._score.seat, self._letters
        title = say("{who}: {score}", who=seat_name(seat), score=in_words(self._score))

        def written(more: str) -> Body:
            return (note(title), Big(plain((letters + more).ljust(INITIALS, "_"))))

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
        signing = View(menu=Menu(f"initials-{len(letters)}", tuple(items)))
        waiting = View((heading(title), Text(say("A high score is being signed"))))
        viewers = self._session.capabilities.viewers
        return {each: signing if each in (seat, TABLE, HOST) else waiting for each in viewers}
