"""Picks out each question, who has answered, the marks and the scores, for live events."""

from buzzbox_engines.highlights import Decision, Highlights
from buzzbox_engines.pack_quiz.hosting import MARKED, SPEAKING
from buzzbox_engines.pack_quiz.sight import Floor, Sight, Table
from buzzbox_engines.pack_quiz.state import Phase
from buzzbox_engines.questions import Style


def highlights(sight: Sight) -> Highlights:
    table = sight.table
    assert table is not None
    standing = Highlights(
        scores={seat: side.score for side in table.standings for seat in side.members},
        unit="lives" if sight.style is Style.LAST_ONE_OUT else "points",
        teams=table.teams,
    )
    if sight.asked is None:
        return standing
    if sight.floor:
        return _first_to_buzz(sight, table, sight.floor, standing)
    return standing._replace(
        cue=sight.number if sight.phase is Phase.OPEN else None,
        buzzes=table.answered,
        decision=_marks(sight, table) if sight.phase in MARKED else None,
    )


def _marks(sight: Sight, table: Table) -> Decision:
    right = {seat for said in table.said if said.right for seat in said.seats}
    right |= {seat for seat, gain in table.gains.items() if gain > 0}  # a guess that was near
    wrong = {*table.answered} - right
    return Decision(sight.number, (*sorted(right),), (*sorted(wrong),))


def _first_to_buzz(sight: Sight, table: Table, floor: Floor, standing: Highlights) -> Highlights:
    if sight.phase in SPEAKING and floor.answering:
        return standing._replace(buzzes=(floor.answering,))
    latest, decision = table.answered[-1:], None
    if latest and latest[0] in floor.wrong:
        decision = Decision(sight.number, losers=latest)
    elif sight.phase in MARKED:
        decision = Decision(sight.number, winners=latest)
    is_open = sight.phase in (Phase.READING, Phase.OPEN)
    return standing._replace(cue=sight.number if is_open else None, decision=decision)
