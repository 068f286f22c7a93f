"""Where `make test-firmware` puts what it installs."""

import os
import subprocess
import sys
from pathlib import Path

TOOLS = Path(sys.prefix) / "firmware"
MICROPYTHON = TOOLS / "conda/bin/micropython"
NODE = TOOLS / "conda/bin/node"
NODE_ENV = os.environ | {"NODE_PATH": str(TOOLS / "node_modules")}
STUBS = TOOLS / "stubs"
HERE = Path(__file__).parent


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=100, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
