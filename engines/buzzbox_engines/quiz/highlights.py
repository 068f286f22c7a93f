"""Picks out the arming, who has the floor, each mark and the points, for live events."""

from buzzbox_engines.highlights import Decision, Highlights
from buzzbox_engines.quiz.sight import Sight
from buzzbox_engines.quiz.state import Happening, News, Phase
from buzzbox_engines.teams import side_of


def highlights(sight: Sight) -> Highlights:
    is_open = sight.phase is Phase.ARMED and not sight.passing_on
    points, teams = sight.points, sight.teams
    return Highlights(
        cue=sight.arming if is_open else None,
        buzzes=(sight.answering,) if sight.answering and sight.phase is Phase.ANSWERING else (),
        decision=_decision(sight.news),
        scores={seat: sum(points[mate] for mate in side_of(teams, seat)) for seat in points},
        teams=teams,
    )


def _decision(news: News | None) -> Decision | None:
    match news:
        case News(Happening.RIGHT, seat) if seat:
            return Decision(None, winners=(seat,))
        case News(Happening.WRONG | Happening.OUT_OF_TIME, seat) if seat:
            return Decision(None, losers=(seat,))
        case News(Happening.PASSED):
            return Decision(None)
    return None
