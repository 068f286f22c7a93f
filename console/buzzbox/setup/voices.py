"""Checks, for `buzzbox doctor`, that the box can speak."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from buzzbox.i18n.languages import LANGUAGES
from buzzbox.setup.stdio import Finding
from buzzbox.sound.voice import Piper, VoiceError, espeak, piper_model, piper_program
from buzzbox_engines.words import listed

SAMPLE = "1, 2, 3"


def check_voices(folder: Path) -> Iterator[Finding]:
    """Has each voice say something, unheard. None is needed, so nothing here is a fault."""
    try:
        for lang in LANGUAGES:
            espeak(SAMPLE, lang)
        yield Finding("voice", "ok", f"espeak-ng speaks {listed(LANGUAGES)}.")
    except VoiceError as error:
        fix = "For the box to speak, run `sudo apt install --reinstall espeak-ng`."
        yield Finding("voice", "warning", str(error), fix)
    for lang in LANGUAGES:
        if model := piper_model(folder, lang):
            yield _check_piper(model, lang)


def _check_piper(model: Path, lang: str) -> Finding:
    if not (program := piper_program()):
        fix = "Install piper-tts so that `piper` is on the PATH. See docs/guides/sound.md."
        return Finding("voice", "warning", f"{model.name} needs Piper, which is missing.", fix)
    try:
        with closing(Piper(program, model)) as piper:
            piper.say(SAMPLE)
    except VoiceError as error:
        fix = f"Fetch it again, with {model.name}.json beside it, or remove it."
        return Finding("voice", "warning", str(error), fix)
    return Finding("voice", "ok", f"Piper speaks {lang} with {model.name}.")
