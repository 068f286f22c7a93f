"""Defines what can be asked of a night."""

from buzzbox.session.commands import Command, HostCommand, PlayerCommand

LENGTHS = (30, 15, 60)  # in minutes, as the lobby offers them


class StartNight(PlayerCommand, frozen=True):
    """Begins a night of about so many minutes, with everyone who has joined."""

    moves_on = True
    stages = (None,)
    minutes: int


class ResumeNight(PlayerCommand, frozen=True):
    """Goes on with the night that was cut off when the box last stopped."""

    stages = (None,)


class Vote(Command, frozen=True):
    """Gives the sender's vote to a game on the ballot, or with no game, moves it to the next."""

    game: str = ""


class StartHeat(HostCommand, frozen=True):
    """Starts the match that is due. The night sends it to itself."""


class NightCommand(PlayerCommand, frozen=True):
    """Steers a night. Once it has begun, a phone may send one only in a pause or at the end."""


class EditNight(NightCommand, frozen=True):
    """Holds the night between games, and opens its list."""

    stages = (None,)


class GoOn(NightCommand, frozen=True):
    """Closes the list, or goes on without waiting any longer."""

    moves_on = True
    stages = (None,)


class ToggleGame(NightCommand, frozen=True):
    """Takes a game off the list, or puts it back."""

    game: str


class PlayNext(NightCommand, frozen=True):
    """Makes this the next game, with no vote. It waits for one that has begun."""

    moves_on = True
    game: str


class SkipGame(NightCommand, frozen=True):
    """Gives up the game that is on, with any heats that are to come. Nobody scores in it."""

    moves_on = True


class ToggleVotes(NightCommand, frozen=True):
    """Has the players vote on each game, or has the list played in its order."""


class EndNight(NightCommand, frozen=True):
    """Goes to the podium now, or from the podium to the lobby."""

    moves_on = True
