"""Finds the files of a game's scene, whether the game is a package or a single file."""

import sys
from pathlib import Path
from typing import Any

from buzzbox_engines.contract import Scene


def static_folder(scene: Scene[Any]) -> Path:
    return Path(sys.modules[scene.module].__file__ or "").resolve().with_name("static")
