"""Finds a sound device by its name, and opens it with miniaudio."""

from contextlib import suppress
from typing import Any

import miniaudio

from buzzbox.sound import RATE
from buzzbox.sound.messages import Failed, Opened
from buzzbox_engines.events import MS

PERIOD_MS, PERIODS = 10, 3  # the device asks for one period at a time, and holds this many
BUFFER_US = PERIODS * PERIOD_MS * MS
# miniaudio falls back on a device that plays nothing, which would silence the piezo for nothing.
# It is used only when it is asked for by its whole name, as tests and benchmarks do.
NO_SOUND = "NULL Playback Device"
NOT_REAL = (miniaudio.Backend.NULL, miniaudio.Backend.CUSTOM)
REAL = [backend for backend in miniaudio.Backend if backend not in NOT_REAL]


def open_card(wanted: str) -> tuple[Any, Opened] | tuple[None, Failed]:
    """Opens a device that has `wanted` in its name, or with no name, the default device."""
    backends = [miniaudio.Backend.NULL] if wanted == NO_SOUND else REAL
    if not wanted and (card := _open(None, backends)):
        return card, Opened(f"the default device ({card.backend})")
    try:
        devices = miniaudio.Devices(backends).get_playbacks()
    except miniaudio.MiniaudioError:
        return None, Failed("This machine has no sound system, such as ALSA or PulseAudio.")
    matches = [each for each in devices if wanted and wanted.casefold() in each["name"].casefold()]
    for each in matches:  # ALSA lists a card in several ways, and not all take 16-bit samples
        if card := _open(each["id"], backends):
            return card, Opened(f"{each['name']} ({card.backend})")
    if matches:
        problem = f"{matches[0]['name']} cannot be opened: it may be busy, or unplugged."
    elif wanted:
        problem = f"No sound device has {wanted!r} in its name."
    else:
        problem = "There is no default sound device, or it cannot be opened."
    return None, Failed(problem, tuple(dict.fromkeys(each["name"] for each in devices)))


def _open(device_id: Any, backends: list[Any]) -> Any:
    with suppress(miniaudio.MiniaudioError):
        return miniaudio.PlaybackDevice(
            nchannels=1,
            sample_rate=RATE,
            buffersize_msec=PERIOD_MS,
            callback_periods=PERIODS,
            device_id=device_id,
            backends=backends,
            app_name="Buzzbox",
        )
    return None
