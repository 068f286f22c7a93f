"""Draws the quiz's views, and the host's keys and menu."""

from collections import Counter
from dataclasses import replace

from buzzbox_engines.common import clock_music, gap_in_words, void_view, winners_view
from buzzbox_engines.emblems import BAD, DING, GO, GOOD, TICK
from buzzbox_engines.events import HOST, TABLE, Action, Seat
from buzzbox_engines.quiz import speech
from buzzbox_engines.quiz.sight import Sight
from buzzbox_engines.quiz.state import Happening, Phase
from buzzbox_engines.race import Verdict
from buzzbox_engines.seats import seat_name, seat_number
from buzzbox_engines.views import Binding, Item, Sound, View, any_key, ending_item, hold, tap
from buzzbox_engines.widgets import Big, Grid, Line, Picture, Widget, column, heading, note, row
from buzzbox_engines.words import Message, plain, say

LINES_THAT_FIT = 4
MARKS = {Happening.RIGHT: GOOD, Happening.WRONG: BAD, Happening.OUT_OF_TIME: BAD}
# For when nobody is left to answer. A piezo is silent then.
MISSES = {
    Happening.WRONG: Sound((), name="wrong"),
    Happening.OUT_OF_TIME: Sound((), name="time-up"),
}


def draw(sight: Sight) -> View:
    if sight.phase is Phase.OVER:
        sides = {sight.side_name(seat) for seat in sight.winners}
        one_team = len(sides) == 1 and sight.teams[sight.winners[0]]
        return winners_view(sight.winners, sight.viewer, sides.pop() if one_team else None)
    view = void_view(sight.void_reason) if sight.void_reason else main_view(sight)
    if sight.viewer == TABLE:
        view = replace(
            view, speech=speech.announcement(sight), music=clock_music(sight.seconds_left)
        )
    elif sight.news and sight.news.seat == sight.viewer:
        view = replace(view, own_sound=MARKS.get(sight.news.what))
    if sight.viewer == HOST:
        view = replace(view, pause_items=pause_items(sight))
    elif sight.hosting:
        # A phone's pause menu has none of the host's entries, so its scene offers them.
        moves = (move for item in pause_items(sight) for move in item.actions)
        view = replace(view, touches=tuple(move for move in moves if isinstance(move, Action)))
    if sight.hosting or sight.viewer in (TABLE, HOST):  # the host can take over from a seat
        return replace(view, bindings=host_keys(sight))
    # Translators: what a key does now: a verb.
    return replace(view, bindings=any_key(Action("buzz"), say("buzz")))


def main_view(sight: Sight) -> View:
    public = sight.viewer not in sight.points
    if sight.phase is Phase.ANSWERING and sight.answering:
        ding = replace(DING, take=sight.arming * 100 + len(sight.wrong), buzz_of=sight.answering)
        lit = sight.viewer == sight.answering
        finish = (Verdict(sight.queue_us, (), (), sight.band_us), (sight.answering,))
        return View(
            answer(sight, sight.answering), finish=finish, lamp=lit, sound=ding, inverted=lit
        )
    last_chance = (note(sight.undo_label),) if sight.is_won and public else ()
    if sight.answering:
        name = (heading if last_chance else Big)(sight.side_name(sight.answering))
        verdict = row(Picture(TICK), column(heading(say("Correct!")), name))
        return View((verdict, *last_chance), sound=GOOD.again(sight.question))
    if last_chance:
        return View((leaders(sight), *last_chance))
    if sight.phase is Phase.ARMED and public:
        body: tuple[Widget, ...] = (Big(say("BUZZ!")),)
        if sight.wrong:
            body = (note(say("{side} was wrong", side=sight.side_name(sight.wrong[-1]))), *body)
        sound = (BAD if sight.wrong else GO).again(sight.arming)
        return View(body, lamp=sight.viewer == TABLE, sound=sound, inverted=True)
    # A player's panel does not change at arming: they are drawn one by one, and would favour one.
    title = say("Question {number}", number=sight.question)
    miss = MISSES.get(sight.news.what) if sight.news and public else None
    return View((heading(title), *who_hosts(sight), leaders(sight)), sound=miss)


def who_hosts(sight: Sight) -> tuple[Widget, ...]:
    if not sight.options.host:
        return ()
    host = seat_name(Seat(sight.options.host))
    return (note(say("You host") if sight.hosting else say("{who} hosts", who=host)),)


def answer(sight: Sight, seat: Seat) -> tuple[Widget, ...]:
    if sight.tied:
        title = say("Tie! Drawn by lot")
    elif sight.wrong:
        title = say("Wrong! Now {side}", side=sight.side_name(seat))
    else:
        title = say("{side} answers", side=sight.side_name(seat))
    behind = [(other, gap_us) for other, gap_us in sight.queue_us.items() if other != seat]
    lines = [
        Line((seat_number(other), say("tie") if other in sight.tied else gap_in_words(gap_us)))
        for other, gap_us in behind[:LINES_THAT_FIT]
    ]
    middle = row(Big(seat_number(seat)), Grid(tuple(lines))) if lines else Big(seat_number(seat))
    if sight.seconds_left:
        # Translators: who is answering, then the seconds that they have left.
        title = say("{title}  {seconds}s", title=title, seconds=sight.seconds_left)
    return (note(title), middle)


def leaders(sight: Sight, most_lines: int = LINES_THAT_FIT) -> Widget:
    """Lists two columns of the best scores, and the viewer's own even if it is not among them."""
    scores: Counter[Message] = Counter()
    for seat, points in sight.points.items():
        scores[sight.side_name(seat)] += points
    own = sight.side_name(sight.viewer) if sight.viewer in sight.points else None
    shown = [name for name, _ in scores.most_common(2 * most_lines)]
    if own and own not in shown:
        shown[-1] = own
    lines = tuple(Line((name, plain(scores[name])), marked=name == own) for name in shown)
    if len(lines) <= most_lines:
        return Grid(lines)
    half = (len(lines) + 1) // 2
    return row(Grid(lines[:half]), Grid(lines[half:]))


# The host's keys and menu


def host_keys(sight: Sight) -> tuple[Binding, ...]:
    if sight.is_won and sight.undo:  # a tap does nothing, since it may be half of a double tap
        return (hold(sight.undo, say("undo")),)
    if sight.phase is Phase.ANSWERING and sight.answering:
        # A mark names its seat, so one begun as the clock ran out cannot land on the next.
        right, wrong = Action("right", sight.answering), Action("wrong", sight.answering)
        return (tap(right, say("correct")), hold(wrong, say("wrong")))
    if sight.phase is Phase.ARMED:
        # Translators: what the host's key does: give up on this question.
        return (hold(Action("pass"), say("nobody knows")),)
    return () if sight.void_reason else (tap(Action("arm"), say("arm the buzzers")),)


def pause_items(sight: Sight) -> tuple[Item, ...]:
    scores = tuple(
        Item(
            # Translators: a seat, its score, and the +1 or -1 that this choice adds.
            say("{who}: {points}  {change}", who=seat_name(seat), points=points, change=sign + "1"),
            action,
        )
        for seat, points in sight.points.items()
        for sign, action in (("+", Action("add", seat)), ("-", Action("deduct", seat)))
    )
    # Translators: in no team.
    alone = say("alone")
    teams = tuple(
        Item(
            say(
                "{who}: {team}", who=seat_name(seat), team=sight.side_name(seat) if team else alone
            ),
            Action("team", seat),
        )
        for seat, team in sight.teams.items()
    )
    return (
        *([Item(sight.undo_label, sight.undo)] if sight.undo else []),
        Item(say("Scores"), Action("scores"), items=scores),
        Item(say("Teams"), Action("teams"), items=teams),
        ending_item(say("End the quiz")),
    )
