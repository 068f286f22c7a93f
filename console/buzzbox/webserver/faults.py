"""Names an unexpected error in one line."""

import traceback
from pathlib import Path

from buzzbox.webserver.words import _


def fault_in_words(error: BaseException) -> str:
    """Its kind and place, but never its message, which may quote a PIN or a pupil's name."""
    frames = traceback.extract_tb(error.__traceback__)
    place = f"{Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else "?"
    return _("The web server met a fault: {kind} at {place}.").format(
        kind=type(error).__name__, place=place
    )
