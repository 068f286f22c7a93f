"""Checks the loudspeaker for `buzzbox doctor`, through the same process as the box uses."""

import time
from contextlib import closing
from threading import Event

from buzzbox.setup.stdio import Finding
from buzzbox.sound.messages import Failed, Opened, Play
from buzzbox.sound.process import SoundProcess
from buzzbox_engines.emblems import FANFARE

OPEN_S = 30.0
FANFARE_S = 2.0
FITTED_FIX = (
    "Under [table], set `speaker` to part of a device's name, or to true for the default one. "
    "If yours is not listed, check its cable, and run `sudo adduser $USER audio`."
)
LAPTOP_FIX = "The box plays on without sound. BUZZBOX_SPEAKER may be part of a device's name."


def check_speaker(wanted: str, *, is_fitted: bool, play: bool = False) -> Finding:
    """Says whether the device opens, or else why not. With `play`, it plays a fanfare there."""
    has_news = Event()
    with closing(SoundProcess(wanted, None)) as process:
        process.on_news = has_news.set
        if not (news := process.read()) and has_news.wait(OPEN_S):
            news = process.read()
        match news[:1]:
            case [Opened(device)]:
                if play:
                    process.send(Play(FANFARE.name, FANFARE.notes))
                    time.sleep(FANFARE_S)
                return Finding("speaker", "ok", f"The speaker is {device}.")
            case [Failed(problem, devices)]:
                names = "; ".join(devices)
                detail = f"{problem} The devices are: {names}." if devices else problem
            case _:
                detail = f"The sound device did not answer in {OPEN_S:g} s."
    if is_fitted:
        return Finding("speaker", "fault", detail, FITTED_FIX)
    return Finding("speaker", "warning", detail, LAPTOP_FIX)
