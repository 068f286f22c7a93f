"""Says the drill aloud: the calls, the questions, praise, and the right answer counted out.

No panel shows these words. Their Japanese is all kana, since the box's voice cannot read kanji.
"""

from collections.abc import Iterable

from buzzbox_engines.badges import animal_of
from buzzbox_engines.drill.options import Kind, Options, bounce_span, is_a_tablet
from buzzbox_engines.drill.questions import WORDS, Answer, Question, word_for
from buzzbox_engines.drill.readings import OPENING_TAKE
from buzzbox_engines.drill.sight import Aloud, Occupant, Sight
from buzzbox_engines.drill.state import InputMode, Phase, Stage
from buzzbox_engines.seats import seat_name
from buzzbox_engines.views import Speech
from buzzbox_engines.words import Message, Secret, in_a_list, plain, say

AFTER_A_BLIP_MS = 150
AFTER_A_CHIME_MS = 350
AFTER_A_FANFARE_MS = 1500
CALL_GAP_MS, TABLETS_IN_A_ROUND = 2500, 6  # so that neighbouring tablets do not call at once
MOST_COUNTED_FROM_ONE = 10
LONG_NUMBER = 100

# Translators: All of drill/speech.py is only spoken, to small children. Use no kanji.
PRAISE = (
    say("That's right!"),
    say("Great!"),
    say("You got it!"),
    say("Lovely!"),
    say("Good counting!"),
    say("Brilliant!"),
    say("That's it!"),
)
HOW_TO_ANSWER = {
    InputMode.TAPS: say("Tap your button that many times."),
    InputMode.LIGHTS: say("Press when your number lights up."),
}


def speech_for(sight: Sight) -> Speech | None:
    """Returns what the viewer's own voice says: the room's for the table, or else a tablet's."""
    if sight.phase is Phase.HANDOVER:
        return call(sight)
    if sight.viewer > 0 and sight.asked and (count := len(sight.asked.touched)):
        return Speech((plain(count),), sight.asked.id, expect=(plain(count + 1),))
    if sight.aloud:
        return reading(sight.aloud, sight.options)
    if sight.viewer > 0:
        return goodbye(sight)
    if sight.phase is Phase.PLAY:
        return None
    if sight.phase is Phase.RESULT:
        return Speech((say("Well done, all of you!"),), after_ms=AFTER_A_CHIME_MS)
    if sight.stars >= sight.goal:
        return Speech((say("We did it!"),), after_ms=AFTER_A_FANFARE_MS)
    return Speech((say("Good try!"),), after_ms=AFTER_A_FANFARE_MS)


def goodbye(sight: Sight) -> Speech | None:
    """Tells a pupil who has finished how they did, and then who has the tablet next."""
    progress = sight.progress
    if not (progress and progress.finished and sight.has_a_class) or sight.phase is Phase.OVER:
        return None
    won = say("You won {count} stars.", count=progress.stars)
    sentences = [won if progress.stars > 1 else say("You have finished!")]
    if progress.has_improved:
        sentences.append(say("You are getting better!"))
    if sight.next_badge is not None:
        sentences.append(say("Pass the tablet to {animal}.", animal=animal_of(sight.next_badge)))
    return Speech(tuple(sentences))


def name_of(who: Occupant) -> Message:
    """Gives a name as a sentence of its own, so that only it is lost if it cannot be read."""
    if who.name is None:
        return seat_name(who.seat)
    return plain(Secret(who.reading or who.name, "unlocked pages"))


def call(sight: Sight) -> Speech | None:
    """Calls a pupil. A tablet calls its own, who can then follow the sound."""
    options, on_a_tablet = sight.options, sight.viewer > 0
    due = (each for each in sight.occupants if each.called)
    who = next((each for each in due if is_a_tablet(each.seat, options) == on_a_tablet), None)
    if who is None:
        return None
    after_ms = AFTER_A_CHIME_MS
    if on_a_tablet:
        what_to_do = say("Come and tap your animal.")
        after_ms += (who.seat - options.first_tablet) % TABLETS_IN_A_ROUND * CALL_GAP_MS
    else:
        what_to_do = say("Go to seat {number}, and press a button.", number=who.seat)
    # Translators: It follows a child's name: "Ada. The fox."
    animal = say("{animal}.", animal=animal_of(who.badge or 0))
    return Speech((name_of(who), animal, what_to_do), who.pupil or 0, after_ms)


def reading(aloud: Aloud, options: Options) -> Speech:
    asked, take = aloud.asked, aloud.take
    if asked.void_reason:
        return Speech()
    if asked.question is None:
        rule = [say("Press when I count wrong.")] if aloud.is_their_first and not asked.beat else []
        return Speech((*rule, spoken(asked.counted[-1])), take, timed=True)
    praise = PRAISE[aloud.variety % len(PRAISE)]
    if asked.stage is Stage.MARKED:
        is_right = all(grade.right for grade in asked.grades)
        sentences = [praise] if is_right else counted_out(asked.question)
        return Speech(tuple(sentences), take, AFTER_A_CHIME_MS, timed=True)
    if take == OPENING_TAKE:
        sentences = [*rules_of(options), prompt(options), say("Hold a button down to hear yours.")]
        return Speech(tuple(sentences), take, AFTER_A_BLIP_MS, timed=True)
    sentences = [name_of(asked.who)] if aloud.names_them and asked.who else []
    explains = aloud.is_their_first or aloud.is_a_repeat
    if explains:
        sentences += rules_of(options)
    sentences += question_in_words(asked.question, options)
    if asked.is_an_example:  # its tip says how to answer
        return Speech(tuple(sentences), take, AFTER_A_BLIP_MS, timed=True, expect=(praise,))
    if explains and asked.untouched and asked.who and is_a_tablet(asked.who.seat, options):
        sentences.append(say("Touch each one to count it."))
    if explains and asked.input_mode in HOW_TO_ANSWER:
        sentences.append(HOW_TO_ANSWER[asked.input_mode])
    is_wired = asked.who and not is_a_tablet(asked.who.seat, options)
    if is_wired and aloud.is_their_first and not aloud.is_a_repeat:
        sentences.append(say("Hold a button down to hear it again."))
    return Speech(tuple(sentences), take, AFTER_A_BLIP_MS, timed=True, expect=(praise,))


def spoken(answer: Answer) -> Message:
    if isinstance(answer, str):
        return WORDS[answer]
    return say("minus {number}", number=-answer) if answer < 0 else plain(answer)


def counting(said: Iterable[Message]) -> Message:
    # Translators: Numbers that are counted aloud, as a sentence.
    return say("{numbers}.", numbers=in_a_list(said))


def rules_of(options: Options) -> list[Message]:
    if options.kind == Kind.BOUNCE:
        span = bounce_span(options)
        first, last = spoken(span[0]), spoken(span[-1])
        return [say("Count from {first} to {last}, and back again.", first=first, last=last)]
    divisors = {"fizz": options.fizz, "buzz": options.buzz} if options.kind == Kind.FIZZ else {}
    return [
        say("For multiples of {number}, say {word}.", number=divisor, word=WORDS[word])
        for word, divisor in divisors.items()
        if divisor
    ]


def prompt(options: Options) -> Message:
    if options.kind == Kind.DOTS:
        return say("How many can you see?")
    if options.kind == Kind.FIZZ:
        return say("What do we say next?")
    if options.kind == Kind.MISSING:
        return say("What is the missing number?")
    return say("What number comes next?")


def question_in_words(question: Question, options: Options) -> list[Message]:
    """Says what the screen shows, but for the choices: one of those is the answer."""
    if question.dots:
        return [prompt(options)]
    numbers = run_up(question, keep_three=options.kind == Kind.BOUNCE)
    said = [*map(spoken, numbers)]
    if options.kind == Kind.FIZZ:  # the last stays a number, or the count could be lost
        said[:-1] = [spoken(word_for(number, options) or number) for number in numbers[:-1]]
    if question.silent:
        said[-1] = say("hush")
    if question.after:
        last, after = said[-1], spoken(question.after[0])
        gap = say("What goes between {last} and {after}?", last=last, after=after)
        return [counting(said), gap]
    way = way_of(question.step) if options.kind in (Kind.COUNT, Kind.FIZZ) else []
    return [*way, counting(said), prompt(options)]


def way_of(step: int) -> list[Message]:
    if step == 1:
        return []
    if step == -1:
        return [say("Count back.")]
    if step > 0:
        return [say("Count on by {step}.", step=step)]
    return [say("Count back by {step}.", step=-step)]


def run_up(question: Question, *, keep_three: bool = False) -> tuple[int, ...]:
    """Returns the last three numbers, or two if they take long to say."""
    is_long = abs(question.shown[-1]) > LONG_NUMBER and not keep_three
    return question.shown[-2:] if is_long else question.shown[-3:]


def counted_out(question: Question) -> list[Message]:
    """Counts up to the right answer, and says it. Many things are counted on from ten."""
    number = question.number
    if question.dots:
        first = 1 if number <= MOST_COUNTED_FROM_ONE else MOST_COUNTED_FROM_ONE
        opening = say("Let's count.") if first == 1 else say("Let's count on from ten.")
        count = counting(map(spoken, range(first, number + 1)))
        return [opening, count, say("That makes {number}.", number=number)]
    count = counting(map(spoken, (*run_up(question), number)))
    if question.word:
        word = WORDS[question.word]
        return [count, say("For {number}, we say {word}.", number=spoken(number), word=word)]
    return [count, say("So it is {number}.", number=spoken(number))]
