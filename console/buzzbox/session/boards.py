"""The screens of scores."""

from collections.abc import Sequence

from buzzbox.session.scores import PLACES, HighScores, Score, Tally
from buzzbox_engines.events import Action
from buzzbox_engines.play import AnyGame
from buzzbox_engines.registry import GAMES
from buzzbox_engines.seats import seat_name, seat_tag
from buzzbox_engines.views import Item
from buzzbox_engines.widgets import Grid, Line, Text, Widget, heading, note, row
from buzzbox_engines.words import Message, exact_milliseconds, plain, say

Body = tuple[Widget, ...]


def in_words(score: Score) -> Message:
    if score.rank > 0:
        return say("{time} ms", time=exact_milliseconds(score.rank))
    return plain(-score.rank)


def score_boards(game: AnyGame, scores: HighScores, today: str) -> dict[Message, Body]:
    """Today's, then the best ever. Those with nothing on them are left out."""
    if game.contest is None:
        return {}
    boards = {
        say("{contest} today", contest=game.contest.label): scores.best(game.id, today),
        say("{contest} ever", contest=game.contest.label): scores.best(game.id),
    }
    return {title: _board(title, best) for title, best in boards.items() if best}


def _board(title: Message, scores: Sequence[Score]) -> Body:
    lines = (
        Line((plain(place), plain(score.initials), in_words(score)))
        for place, score in enumerate(scores, 1)
    )
    return (note(title), Grid(tuple(lines)))


def tally_board(tally: Tally) -> Body:
    if not (standings := tally.standings[: 2 * PLACES]):
        return (heading(say("Tonight")), Text(say("No game has ended since the box came on")))
    most = standings[0][1]
    if len(standings) <= PLACES:
        lines = [
            Line((seat_name(seat), plain(won), plain(played)), marked=0 < won == most)
            for seat, won, played in standings
        ]
        return (Grid((Line((say("Tonight"), say("won"), say("of"))), *lines)),)
    lines = [Line((seat_tag(seat), plain(won)), 0 < won == most) for seat, won, _ in standings]
    half = (len(lines) + 1) // 2
    return (note(say("Wins tonight")), row(Grid((*lines[:half],)), Grid((*lines[half:],))))


def scores_item(tally: Tally, scores: HighScores, today: str) -> Item:
    boards = {say("Tonight"): tally_board(tally)}
    for game in GAMES:
        boards |= score_boards(game, scores, today)
    pages = tuple(
        Item(title, Action("board", number), board, closes=True, verb=say("done"))
        for number, (title, board) in enumerate(boards.items())
    )
    return Item(say("Scores"), Action("scores"), items=pages)
