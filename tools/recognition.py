"""Measures how often Whisper's smallest model hears the right numbers in the box's speech.

    pip install torch transformers
    python -m tools.recognition en ja fa
    python -m tools.recognition en --data FOLDER    # with the Piper voice in FOLDER/voices

It fetches openai/whisper-tiny from Hugging Face. Each call or question is a clip of its own, and
the model is told nothing but the language.
"""

import argparse
import random
import re
import unicodedata
from contextlib import closing
from functools import cache
from itertools import islice
from pathlib import Path

import miniaudio
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor

from buzzbox.i18n import kana
from buzzbox.i18n.languages import LANGUAGES
from buzzbox.i18n.speech import for_the_box
from buzzbox.sound import RATE
from buzzbox.sound.voice import Voice
from buzzbox_engines import drill
from buzzbox_engines.bots import self_play
from buzzbox_engines.contract import Level
from buzzbox_engines.events import TABLE, first_seats
from buzzbox_engines.fiesen7 import cards, speech
from buzzbox_engines.play import GameState
from buzzbox_engines.words import Message

MODEL, MODELS_RATE = "openai/whisper-tiny", 16_000
PAUSE = bytes(2 * RATE // 5)  # 0.2 s, round each sentence
QUESTIONS, SEED, BATCH = 24, 1, 4

Sentences = tuple[Message, ...]

ENGLISH = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
)
PERSIAN = (
    "صفر یک دو سه چهار پنج شش هفت هشت نه ده یازده دوازده سیزده چهارده پانزده "
    "شانزده هفده هجده نوزده بیست سی چهل پنجاه شصت هفتاد هشتاد نود"
)
KANJI = "零一二三四五六七八九"


@cache
def number_words(lang: str) -> dict[str, int]:
    """Spells the numbers below 100, which Whisper writes now in words and now in digits."""
    if lang == "ja":
        words = {kana.number(value): value for value in range(100)}
        words |= {"".join(chr(ord(c) + 0x60) for c in word): n for word, n in words.items()}
        for tens, ones in (divmod(value, 10) for value in range(100)):
            word = KANJI[tens] * (tens > 1) + "十" * (tens > 0) + KANJI[ones] * (ones > 0)
            words[word or KANJI[0]] = 10 * tens + ones
        return {word: value for word, value in words.items() if word not in ("に", "ご")}
    names, joiner = (ENGLISH, " ") if lang == "en" else (PERSIAN, " و ")
    name = dict(zip((*range(20), *range(20, 100, 10)), names.split(), strict=True))
    return {name.get(n) or name[n - n % 10] + joiner + name[n % 10]: n for n in range(100)}


def digits_in(text: str, lang: str) -> str:
    """Runs the numbers together, since Whisper may write "5, 6" as "56". "For" is not 4."""
    words, edge = number_words(lang), "" if lang == "ja" else r"\b"
    longest_first = "|".join(sorted(words, key=len, reverse=True))
    text = unicodedata.normalize("NFKC", text).lower().replace("-", " ")
    found = re.findall(rf"\d|{edge}(?:{longest_first}){edge}", text)
    return "".join(str(words[each] if each in words else int(each)) for each in found)


class Listener:
    """Writes down what Whisper hears."""

    def __init__(self) -> None:
        torch.set_num_threads(1)
        self.processor = WhisperProcessor.from_pretrained(MODEL)
        self.model = WhisperForConditionalGeneration.from_pretrained(MODEL, dtype=torch.bfloat16)

    def hears(self, clips: list[bytes], lang: str) -> list[str]:
        s16, f32 = miniaudio.SampleFormat.SIGNED16, miniaudio.SampleFormat.FLOAT32
        floats = (miniaudio.convert_frames(s16, 1, RATE, c, f32, 1, MODELS_RATE) for c in clips)
        sounds = [torch.frombuffer(each, dtype=torch.float32).numpy() for each in floats]
        inputs = self.processor(sounds, sampling_rate=MODELS_RATE, return_tensors="pt")
        features = inputs.input_features.to(self.model.dtype)
        tokens = self.model.generate(features, language=lang, task="transcribe", max_new_tokens=64)
        return self.processor.batch_decode(tokens, skip_special_tokens=True)


def calls() -> list[Sentences]:
    """Returns every different call of one number, or of two, in `fiesen7`."""
    numbers = {cards.numbers_at(at, count) for at in range(cards.CYCLE) for count in (1, 2)}
    return [speech.spoken(call) for call in sorted(numbers)]


def questions() -> list[Sentences]:
    """Samples the questions with numbers in them that a bot is asked, under each preset."""
    asked = {}
    for seed, preset in enumerate(drill.GAME.presets, SEED):
        state = GameState.start(drill.GAME, preset.options, first_seats(1), seed).state
        for step in islice(self_play(state, Level.HARD, seed), 200):
            said = step.state.view(TABLE).speech
            if said and said.expect and re.search(r"\d", "".join(map(str, said.sentences))):
                asked[said.sentences] = None  # only a question expects praise
    return random.Random(SEED).sample(list(asked), QUESTIONS)


def measure(listener: Listener, voice: Voice, lang: str, items: list[Sentences]) -> int:
    """Counts the items in which every number is heard, in order, and no other. Prints the rest."""
    language, right = LANGUAGES[lang], 0
    for at in range(0, len(items), BATCH):
        batch = items[at : at + BATCH]
        spoken = ([voice.pcm(text, lang) for text in for_the_box(each, language)] for each in batch)
        clips = [PAUSE.join((b"", *sentences, b"")) for sentences in spoken]
        for item, heard in zip(batch, listener.hears(clips, lang), strict=True):
            text = " ".join(map(language.spell, item))
            if digits_in(heard, lang) == digits_in(text, lang):
                right += 1
            else:
                print(f"    {text}  was heard as  {heard.strip()[:70]}")
    return right


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measures what Whisper hears of the box's speech.")
    parser.add_argument("languages", nargs="+", choices=LANGUAGES)
    parser.add_argument("--data", type=Path, help="a data folder with Piper's voices")
    flags, listener = parser.parse_args(), Listener()
    with closing(Voice(flags.data)) as voice:
        for lang in flags.languages:
            for name, items in (("calls", calls()), ("drill questions", questions())):
                right = measure(listener, voice, lang, items)
                print(f"{lang}, {name}: {right} of {len(items)} ({right / len(items):.0%})")
