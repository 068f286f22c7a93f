"""Sound files, as a host might bring them."""

import io
import math
import wave
from array import array

from buzzbox.sound import RATE


def tone(hertz, seconds, peak, rate=RATE):
    count = round(seconds * rate)
    return [round(peak * math.sin(math.tau * hertz * at / rate)) for at in range(count)]


def wav(samples, rate=RATE, channels=1):
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((channels, 2, rate, 0, "NONE", ""))
        sound.writeframes(array("h", (each for each in samples for _ in range(channels))))
    return file.getvalue()
