"""Words what a night says aloud: who plays, who leads, who has won, and the awards."""

from collections.abc import Sequence

from buzzbox.modes.night.scene import Prize, side_name
from buzzbox.modes.night.state import Side
from buzzbox_engines.awards import Award
from buzzbox_engines.events import Seat
from buzzbox_engines.speech import AFTER_A_BUZZER_MS, AFTER_A_FANFARE_MS, MOST_NAMED, names
from buzzbox_engines.views import Speech
from buzzbox_engines.words import Message, in_a_list, say

WELCOME = Speech((say("Welcome to game night!"),))
VOTE = Speech((say("Vote for the next game."),), after_ms=AFTER_A_BUZZER_MS)
SUSPENSE = Speech((say("And the winner of the night is…"),))


def calling(title: Message, heat: Sequence[Seat], take: int, *, last: bool) -> Speech:
    """Announces the next game, and who is in its heat. With no heat, everyone plays."""
    game = say("The last game: {game}.", game=title) if last else say("Next: {game}.", game=title)
    who = (say("{who}, you are on!", who=names(heat)),) if 0 < len(heat) <= MOST_NAMED else ()
    return Speech((game, *who), take, AFTER_A_BUZZER_MS)


def leading(sides: Sequence[Side], take: int) -> Speech | None:
    leaders = [side for side in sides if side.place == 1]
    if len(sides) < 2 or len(leaders) > MOST_NAMED:
        return None
    words = say("In the lead: {who}!", who=all_of(leaders))
    return Speech((words,), take, AFTER_A_FANFARE_MS)


def crowning(winners: Sequence[Side]) -> Speech:
    return Speech((say("{who}! Well played!", who=all_of(winners)),), after_ms=AFTER_A_FANFARE_MS)


def awarding(prize: Prize) -> Speech:
    words = {
        Award.QUICKEST_HAND: say("The quickest hand: {who}!", who=prize.who),
        Award.CLOSEST_CALL: say("The closest call: {who}!", who=prize.who),
        Award.LONGEST_COUNT: say("The longest count: {who}!", who=prize.who),
    }
    return Speech((words[prize.award],), after_ms=AFTER_A_BUZZER_MS)


def all_of(sides: Sequence[Side]) -> Message:
    if any(side.team for side in sides) and len(sides) <= MOST_NAMED:
        return in_a_list(map(side_name, sides))
    return names([seat for side in sides for seat in side.seats])
