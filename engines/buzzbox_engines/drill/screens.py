"""Draws the drill's views and the host's menu."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from buzzbox_engines.common import signs, void_view, winners_view
from buzzbox_engines.drill import art
from buzzbox_engines.drill.options import Kind, Options, bounce_span, is_a_tablet
from buzzbox_engines.drill.questions import Question, answer_label, word_for
from buzzbox_engines.drill.sight import (
    Occupant,
    Presence,
    QuestionSight,
    Register,
    RegisterEntry,
    Sight,
)
from buzzbox_engines.drill.speech import speech_for
from buzzbox_engines.drill.state import REPEAT, InputMode, Phase, Stage
from buzzbox_engines.emblems import CUP, FANFARE, GOOD, PERSON, TICK
from buzzbox_engines.events import HOST, Action, Key
from buzzbox_engines.seats import SEAT_WORD, seat_name, seat_number
from buzzbox_engines.views import Binding, Gesture, Item, View, any_key, ending_item, hold, tap
from buzzbox_engines.widgets import (
    MOST_LINES,
    Big,
    Face,
    Grid,
    Icon,
    Line,
    Name,
    NumberLine,
    Picture,
    Shape,
    Tile,
    Tiles,
    Widget,
    heading,
    note,
    row,
)
from buzzbox_engines.words import Message, plain, say

MOST_DISCS = 8
REPEAT_HOLD_MS = 800
LEAN, LEAN_MS = Action("lean"), 2000
# Translators: what a key does now: have the question read aloud once more.
HEAR_IT_AGAIN = say("repeat")


def draw(sight: Sight) -> View:
    view = main_view(sight)
    if sight.viewer == HOST:
        return for_the_host(sight, view)
    if sight.viewer <= 0:
        return replace(view, speech=speech_for(sight))
    repeats = sight.asked is not None and sight.asked.can_be_repeated
    if not is_a_tablet(sight.viewer, sight.options):
        return with_a_hold_to_repeat(view) if repeats and sight.has_a_loudspeaker else view
    # Where seats take turns, the room has the sounds.
    own_sound = view.sound if sight.together and sight.asked else None
    to_count = [Action("touch", at) for at in sight.asked.untouched] if sight.asked else []
    touches = (REPEAT, *to_count) if repeats else ()
    return replace(view, own_sound=own_sound, own_speech=speech_for(sight), touches=touches)


def with_a_hold_to_repeat(view: View) -> View:
    """Has each key answer as it comes up, so that holding it is no answer."""
    ways: list[Binding] = []
    for each in view.bindings:
        ways += [
            replace(each, action=Action("down")),
            replace(each, gesture=Gesture.TAP),
            Binding(each.key, REPEAT, HEAR_IT_AGAIN, Gesture.HOLD, REPEAT_HOLD_MS),
        ]
    return replace(view, unlisted=tuple(ways))


def main_view(sight: Sight) -> View:
    asked = sight.asked
    if sight.phase is Phase.HANDOVER:
        return handover(sight)
    if sight.phase is not Phase.PLAY:
        return result(sight)
    if asked is None:
        return watching(sight, sight.watched) if sight.watched else idle(sight)
    if asked.void_reason:
        return void_view(asked.void_reason)
    if asked.question is None:
        return counting_view(asked)
    view = marked_view if asked.stage is Stage.MARKED else question_view
    return view(sight, asked, asked.question)


def watching(sight: Sight, asked: QuestionSight) -> View:
    """Lets a child who is waiting follow the count, but offers no answers."""
    if asked.question is None or asked.void_reason:
        return idle(sight)
    if asked.stage is Stage.MARKED:
        return marked_view(sight, asked, asked.question)
    return View(question_widgets(asked.question, sight.options, asked.who))


def goal_picture(sight: Sight) -> Picture:
    return Picture(art.goal_bar(sight.stars, sight.goal))


def stars(sight: Sight) -> Widget:
    return row(Picture(art.STAR), Big(plain(sight.stars)))


def idle(sight: Sight) -> View:
    if sight.viewer <= 0 or not sight.occupants:
        sound = art.NEW_STAR if sight.stars else art.TICK
        return View((stars(sight), goal_picture(sight)), sound=sound.again(sight.stars))
    (own,) = sight.occupants
    return View((seat_disc(own) if own.name is None else Name(own.name), goal_picture(sight)))


def handover(sight: Sight) -> View:
    occupant = next_called(sight)
    if occupant is None:
        return idle(sight)
    seats: Widget = seat_disc(occupant)
    if sight.viewer <= 0 and len(sight.occupants) <= MOST_DISCS:
        tiles = (Tile(seat_number(each.seat), marked=each is occupant) for each in sight.occupants)
        seats = Tiles(tuple(tiles), Shape.DISC)
    here = Action("here", occupant.pupil or 0)
    # Translators: what a key does now: say that a pupil is present.
    keys = tuple(Binding(key, here, say("here"), Gesture.TAP) for key in Key)
    # A key that is leant on does nothing, and is then no tap either.
    leans = (replace(key, action=LEAN, gesture=Gesture.HOLD, hold_ms=LEAN_MS) for key in keys)
    sound = art.CALL.again(occupant.pupil or 0)
    return View(
        (seats, Name(occupant.name or "")), keys, (*leans,), lamp=sight.viewer > 0, sound=sound
    )


def result(sight: Sight) -> View:
    if sight.phase is Phase.RESULT and sight.ranking:
        return View((ranking(sight),), sound=GOOD)
    if sight.teams:
        best = max(percent for _, percent in sight.teams)
        lines = (
            Line((say("Team {team}", team=team), plain(f"{percent}%")), marked=percent == best)
            for team, percent in sight.teams
        )
        in_all = Line((art.SMALL_STAR, plain(sight.stars)))
        return View((Grid((*lines, in_all)),), sound=FANFARE if sight.winners else GOOD)
    if sight.phase is Phase.RESULT:
        return View((stars(sight), goal_picture(sight)), sound=GOOD)
    if sight.ranking and sight.occupants and sight.occupants[0].pupil is None:
        return winners_view(sight.winners, sight.viewer)
    if not sight.winners:
        return View((heading(say("Good try!")), stars(sight), goal_picture(sight)), sound=GOOD)
    return View(
        (row(Picture(CUP), heading(say("We did it!"))), stars(sight)), lamp=True, sound=FANFARE
    )


def ranking(sight: Sight) -> Grid:
    """Lists the best few, and the last."""
    order = (*sight.ranking[:-1][: MOST_LINES - 2], sight.ranking[-1])
    slowest_us = max(standing.mean_us for standing in sight.ranking)
    # Translators: column headings: wrong answers, and mean seconds.
    lines = [Line((SEAT_WORD, say("missed"), say("secs")))]
    for seat, misses, mean_us in order:
        seconds = "{}.{}".format(*divmod(mean_us // 100_000, 10))
        lines.append(
            Line((seat_number(seat), plain(misses), plain(seconds)), mean_us == slowest_us)
        )
    return Grid(tuple(lines))


# A question, and then its answer: in numerals and pictures only, where that will do


ROOMY_LINE = 8  # characters that fit in the largest figures
LONGEST_LINE = 24  # and in the smallest
WIDEST_BESIDE_A_SEAT = 51
PRESS = Action("press")


def seat_disc(occupant: Occupant) -> Tiles:
    return Tiles((Tile(seat_number(occupant.seat), marked=True),), Shape.DISC)


def counting_view(asked: QuestionSight) -> View:
    """Draws `spot`. Every other number is inverted, so that a repeated one is seen to be new."""
    keys = () if asked.grades else any_key(PRESS, say("wrong number? press!"))
    sound = art.TICK.again(100 * asked.id + asked.beat)
    number = Big(plain(asked.counted[-1]))
    return View((number,), keys, lamp=bool(asked.grades), sound=sound, inverted=asked.beat % 2 == 1)


def question_view(sight: Sight, asked: QuestionSight, question: Question) -> View:
    who = asked.who if sight.viewer <= 0 and asked.who else None
    body = question_widgets(question, sight.options, who)
    if asked.input_mode is InputMode.KEYS:
        choices = zip(Key, enumerate(asked.choices), strict=True)
        keys = tuple(
            Binding(key, Action("choose", at), answer_label(each)) for key, (at, each) in choices
        )
    elif asked.input_mode is InputMode.TAPS:
        # Translators: press the key as many times as the answer.
        keys = any_key(PRESS, say("tap it out"))
        body += (signs(art.TALLY.times(asked.taps) if 0 < asked.taps <= 12 else tap_count(asked)),)
    else:
        keys, lit = any_key(PRESS, say("press when it is lit")), asked.beat % len(asked.choices)
        tiles = (
            Tile(answer_label(each), marked=at == lit) for at, each in enumerate(asked.choices)
        )
        # Boxes would leave the dots only half their size.
        body += (Tiles(tuple(tiles), Shape.BARE if question.dots else Shape.BOX),)
    return View(
        body,
        keys,
        number_pad="say" if sight.viewer > 0 and not question.dots else None,
        lamp=sight.viewer > 0,
        sound=(art.TICK if asked.taps else art.ASK).again(100 * asked.id + asked.taps),
        large_labels=asked.input_mode is InputMode.KEYS,
    )


def question_widgets(
    question: Question, options: Options, who: Occupant | None
) -> tuple[Widget, ...]:
    return (
        dots_widgets(question.dots, who)
        if question.dots
        else number_widgets(question, options, who)
    )


def tap_count(asked: QuestionSight) -> Face:
    return plain(asked.taps) if asked.taps else art.BUTTON


def dots_widgets(icon: Icon, who: Occupant | None) -> tuple[Widget, ...]:
    """Draws the dots. They need the room, so the table shows the seat but not the name."""
    picture = Picture(icon)
    if who is None:
        return (picture,)
    seat = Tiles((Tile(PERSON, seat_number(who.seat)),), Shape.BARE)  # a disc would be one more dot
    narrow = len(icon.rows[0]) <= WIDEST_BESIDE_A_SEAT
    return (row(seat, picture),) if narrow else (signs(PERSON, seat_number(who.seat)), picture)


def number_widgets(
    question: Question, options: Options, who: Occupant | None
) -> tuple[Widget, ...]:
    above: list[Widget] = [seat_disc(who)] if who else []
    if who and who.name is not None:
        above.append(Name(who.name))
    if options.kind == Kind.COUNT:
        above.append(signs(art.UP if question.step > 0 else art.DOWN, plain(f"{question.step:+}")))
    elif options.kind == Kind.BOUNCE:
        span = bounce_span(options)
        # Translators: the two ends of a count, from left to right.
        above.append(signs(say("{first}..{last}", first=span[0], last=span[-1])))
    elif options.kind == Kind.FIZZ:
        above.append(signs(*(plain(f"x{each}") for each in (options.fizz, options.buzz) if each)))
    numbers = Big(recent_numbers(question, options))
    return (row(*above), numbers) if above else (numbers,)


def recent_numbers(question: Question, options: Options) -> Message:
    """Returns the last numbers and the gap: as many as stay large, and enough to show the way."""
    said = [plain(number) for number in question.shown[-3:]]
    if options.kind == Kind.FIZZ:  # the last stays a number, or the count could be lost
        said[:-1] = [answer_label(word_for(n, options) or n) for n in question.shown[-3:-1]]
    if question.silent:
        # Translators: in place of a number that nobody says.
        said[-1] = say("shh")
    parts = [*said, plain("?"), *map(plain, question.after)]
    fewest = {Kind.FIZZ: 1, Kind.BOUNCE: 2 + question.silent}.get(Kind(options.kind), 2)
    for _ in said[fewest:]:
        if len(" ".join(map(str, parts))) > ROOMY_LINE:
            del parts[0]
    if len(" ".join(map(str, parts))) > LONGEST_LINE:
        del parts[-1 if question.after else 0]
    line = parts[0]
    for part in parts[1:]:
        # Translators: joins the numbers of a count, which must run from left to right.
        line = say("{these} {next}", these=line, next=part)
    return line


def marked_view(sight: Sight, asked: QuestionSight, question: Question) -> View:
    """Shows the right answer. A miss gets no name and no cross, only a number line."""
    answer = Big(answer_label(question.answer))
    if all(grade.right for grade in asked.grades):
        bar = Picture(art.goal_bar(sight.stars, sight.goal))
        # A tick: beside a star, the answer would read as a score.
        return View((row(Picture(TICK), answer), bar), sound=GOOD.again(asked.id))
    above: Widget = answer
    if question.dots and len(question.dots.rows[0]) <= WIDEST_BESIDE_A_SEAT:
        above = row(Picture(question.dots), answer)
    return View((above, number_line(question)), sound=art.LOOK_AGAIN.again(asked.id))


def number_line(question: Question) -> NumberLine:
    right, size = question.number, abs(question.step)
    last = right - question.step
    low = min(right, last)
    line = range(low - 2 * size, low + 4 * size, size)
    return NumberLine(tuple(number for number in line if number >= 0 or low < 0), last, right)


# The host's keys and menu


AWAY_HOLD_MS = 2000  # small children lean on keys
SKIP_HOLD_MS = 600


def next_called(sight: Sight) -> Occupant | None:
    """Returns the first pupil who has not yet said that they are here."""
    return next((occupant for occupant in sight.occupants if occupant.called), None)


def away_binding(occupant: Occupant) -> Binding:
    return hold(Action("away", occupant.pupil or 0), say("away"), AWAY_HOLD_MS)


def for_the_host(sight: Sight, view: View) -> View:
    keys: tuple[Binding, ...] = ()
    if sight.phase is Phase.PLAY:
        keys = (hold(Action("skip"), say("skip"), SKIP_HOLD_MS),)
        if sight.has_a_loudspeaker and not sight.together and sight.options.kind != Kind.SPOT:
            keys = (tap(REPEAT, HEAR_IT_AGAIN), *keys)
    elif sight.phase is Phase.HANDOVER and (occupant := next_called(sight)):
        keys = (away_binding(occupant),)
    items = [ending_item(say("End the drill"))]
    if sight.register and sight.phase is not Phase.OVER:
        pupils = RegisterItems(sight.register)
        items.insert(0, Item(say("Who is away?"), Action("who-is-away"), items=pupils))
    return replace(view, bindings=keys, pause_items=tuple(items), large_labels=False)


@dataclass(frozen=True)
class RegisterItems(Sequence[Item]):
    """Lists the class. The host's view is drawn at every turn, but this is seldom opened."""

    register: Register

    @cached_property
    def _items(self) -> tuple[Item, ...]:
        return tuple(map(entry_item, self.register))

    def __repr__(self) -> str:
        return repr(self._items)

    def __len__(self) -> int:
        return len(self.register.roster)

    def __getitem__(self, at: int | slice) -> Any:
        return self._items[at]


def entry_item(entry: RegisterEntry) -> Item:
    """Lists one pupil. The name stays out of the label, which public pages would show."""
    match entry.presence:
        case Presence.AWAY:
            label, action_name, verb = say("Away: bring back"), "back", say("here")
        case Presence.FINISHED:
            label, action_name, verb = say("Has finished"), "finished", say("done")
        case _:
            label = seat_name(entry.seat) if entry.seat else say("Still to come")
            action_name, verb = "away", say("away")
    preview = (note(label), Name(entry.name))
    return Item(label, Action(action_name, entry.pupil), preview, closes=True, verb=verb)
