"""Words the web process's messages in the box's language, and its own faults in English."""

import traceback
from pathlib import Path

from buzzbox.i18n.languages import Words

_ = Words()  # one for the whole process, since the box may change its language


def fault_in_words(error: BaseException) -> str:
    """Names an error's kind and place, but not its message, which may quote a PIN or a name."""
    frames = traceback.extract_tb(error.__traceback__)
    place = f"{Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else "?"
    return f"The web server met a fault: {type(error).__name__} at {place}."
