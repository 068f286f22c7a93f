"""Names an unexpected error in one line."""

import traceback
from pathlib import Path


def fault_in_words(error: BaseException) -> str:
    """Its kind and place, but never its message, which may quote a PIN or a pupil's name."""
    frames = traceback.extract_tb(error.__traceback__)
    place = f"{Path(frames[-1].filename).name}:{frames[-1].lineno}" if frames else "?"
    return f"The web server met a fault: {type(error).__name__} at {place}."
