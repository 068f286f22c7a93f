"""Defines everything that can be asked of a session. Menus, pages and tests all send these.

A command's base class says who may send it, and `stages` says when. `Session.send` checks both.
A command that only one mode understands is defined beside that mode.
"""

from enum import IntEnum
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import astuple

from buzzbox.session.match import Stage
from buzzbox.session.setup import Content, Setup
from buzzbox_engines.events import Action, Seat


class Role(IntEnum):
    """Says how far a sender is trusted. Each role may do all that those below it may."""

    GUEST = 0  # a phone while a host is in charge, or anyone who is only watching a match
    PLAYER = 1  # a phone with no host in charge
    WIRED = 2  # a seat on the box itself
    HOST = 3  # the host key, the host's page, and the box's own modes


class CommandError(Exception):
    """A handler raises this to refuse a command, and `Session.send` returns its reason."""


class Command(Struct, frozen=True):
    """Asks the session for something. Anyone may send it, unless a subclass sets `role`."""

    role: ClassVar[Role] = Role.GUEST
    stages: ClassVar[tuple[Stage | None, ...]] = (None, *Stage)  # None is between matches
    moves_on: ClassVar[bool] = False  # it takes everyone to another screen, so it may wait for them

    @property
    def id(self) -> str:
        """Names a menu entry on a page."""
        return f"{type(self).__name__}:{'/'.join(map(str, astuple(self)))}"


class PlayerCommand(Command, frozen=True):
    """Asks for something that steers the games. Guests may not send it."""

    role = Role.PLAYER


class WiredCommand(Command, frozen=True):
    """Asks for something that changes the box. No phone may send it."""

    role = Role.WIRED


class HostCommand(Command, frozen=True):
    """Asks for something that only the host may."""

    role = Role.HOST


class Show(Command, frozen=True):
    """Asks for nothing. It belongs to a menu entry that only opens a list or shows a page."""

    key: str | int


class ShowToPlayers(Show, frozen=True):
    """Belongs to such an entry that guests do not see."""

    role = Role.PLAYER


class ShowOnTheBox(Show, frozen=True):
    """Belongs to such an entry that no phone sees."""

    role = Role.WIRED


class Arrive(Command, frozen=True):
    """Puts a new player at the sender's seat, with no wins, and in the smallest team if any."""

    name: str
    rude: bool = False  # the name is then hidden, until the host allows it


class Join(Command, frozen=True):
    """Counts the sender in for the next game, or gives them back their seat in this one."""


class Leave(Command, frozen=True):
    """Counts the sender out of the next game. Their name and wins are kept."""


class ChooseBuzzer(Command, frozen=True):
    """Gives the sender one of `BUZZERS` as the sound of their buzz."""

    name: str


class RenamePlayer(HostCommand, frozen=True):
    """Shows a player under another name. The host chose it, so it is not hidden."""

    seat: Seat
    name: str


class HideName(HostCommand, frozen=True):
    """Has the pages call a player after their colour and shape, or by their own name again."""

    seat: Seat
    hidden: bool


class RemovePlayer(HostCommand, frozen=True):
    """Sends a player away, with their name, wins and place in the match. A phone loses its seat."""

    seat: Seat


class SwapSeats(HostCommand, frozen=True):
    """Moves a phone's player to another seat, and whoever was there to theirs."""

    stages = (None,)
    seat: Seat
    other: Seat


class SetTeam(PlayerCommand, frozen=True):
    """Puts a player in a team, or with 0, in none."""

    seat: Seat
    team: int


class JoinTeam(Command, frozen=True):
    """Puts the sender in a team, or with 0, in none."""

    stages = (None,)
    team: int


class ShuffleTeams(PlayerCommand, frozen=True):
    """Deals those who have joined into so many even teams, or with 0, dissolves the teams."""

    stages = (None, Stage.DONE)
    count: int


class PutFirstInLine(PlayerCommand, frozen=True):
    """Has a player be the first to get a place in a game that cannot take everyone."""

    seat: Seat


class RenameTeam(HostCommand, frozen=True):
    """Gives a team a name, or with none, its usual one again."""

    team: int
    name: str


class StartMatch(HostCommand, frozen=True):
    """Starts a game that has been set up, in place of any that is on."""

    setup: Setup


class ChangeContent(HostCommand, frozen=True):
    """Has the match go on with its content as that is now, such as a class with a newcomer."""

    stages = (*Stage,)
    content: Content


class ResumeSaved(WiredCommand, frozen=True):
    """Brings back, paused, the game that was cut off when the box last stopped."""

    moves_on = True
    stages = (None,)


class Move(Command, frozen=True):
    """Plays one of the game's own actions, which was made `late_us` before it came."""

    action: Action
    late_us: int = 0


class Answer(Command, frozen=True):
    """Plays one of a view's `answers`, made at `made_us`. A mode judges one that has `text`."""

    stages = (Stage.RUNNING,)
    action_id: str
    made_us: int
    text: str = ""
    rude: bool = False


class ReportSpeech(Command, frozen=True):
    """Says that a voice has begun, or finished, a timed `Speech`. The host reports the room's.

    No person asks for it, so it goes to `Session.report_speech`, and no mode hears of it.
    """

    take: int
    finished: bool


class TypeText(Command, frozen=True):
    """Carries what is in a phone's text box: as it is typed, and once more when it is `done`."""

    text: str
    done: bool
    rude: bool


class ReadRules(Command, frozen=True):
    """Says that a phone has opened a game's rules, or closed them."""

    reading: bool


class Pause(Command, frozen=True):
    """Asks for a pause. It may need a second player, and waits for a verdict that is near."""

    stages = (Stage.RUNNING,)


class Interrupt(HostCommand, frozen=True):
    """Pauses at once, because the box has found that nobody is there to play."""

    stages = (Stage.RUNNING,)


class Resume(PlayerCommand, frozen=True):
    """Goes back to the games, from a pause or from an overlay."""

    moves_on = True


class ReplaceWithBot(PlayerCommand, frozen=True):
    """Has a bot play on for someone who has left."""

    stages = (Stage.PAUSED,)
    seat: Seat


class Quit(PlayerCommand, frozen=True):
    """Leaves a pause or a result, for whatever the mode does between matches."""

    moves_on = True
    stages = (Stage.PAUSED, Stage.DONE)


class Rematch(PlayerCommand, frozen=True):
    """Plays the game that has just ended again."""

    moves_on = True
    stages = (Stage.DONE,)


class ClearTable(HostCommand, frozen=True):
    """Ends the match at once, if there is one, and closes any overlay."""


class SetTieBand(WiredCommand, frozen=True):
    """Narrows the tie band to this, or with None, leaves it to the sources' bounds."""

    widest_us: int | None


class ChangeSetting(WiredCommand, frozen=True):
    """Sets one of the fields of `Settings`."""

    name: str
    value: int


class SetLanguage(WiredCommand, frozen=True):
    """Changes the language of the whole box."""

    code: str


class SetDate(WiredCommand, frozen=True):
    """Sets the box's clock."""

    year: int
    month: int
    day: int
    hour: int
    minute: int


class SignScore(HostCommand, frozen=True):
    """Puts initials to the best high score that this seat has yet to sign."""

    seat: Seat
    initials: str


class RemoveInitials(WiredCommand, frozen=True):
    """Takes these initials off every board, and keeps their scores."""

    initials: str


class ClearScores(WiredCommand, frozen=True):
    """Empties every board of high scores."""


class SwitchOff(WiredCommand, frozen=True):
    """Stops the box."""
