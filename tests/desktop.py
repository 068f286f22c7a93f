"""A real `buzzbox party`, on a desktop whose browser only notes the link that it is given."""

import os
import subprocess
import sys
from types import SimpleNamespace


def start_a_party(parts, folder, *flags):
    """Returns the process, what it `said`, and the `link` that it opened."""
    os.mkfifo(opened := folder / "opened")
    browser = folder / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o700)
    command = [sys.executable, "-m", "buzzbox", "--port", "0", "--data", folder, *flags, "party"]
    desktop = os.environ | {"BROWSER": str(browser), "XDG_CONFIG_HOME": str(folder)}
    streams = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE, "text": True}
    process = parts.enter_context(subprocess.Popen(command, cwd=folder, env=desktop, **streams))
    parts.callback(process.terminate)
    said = ""
    while "Ctrl-C" not in said:
        said += (line := process.stderr.readline())
        assert line, said
    return SimpleNamespace(process=process, said=said, link=opened.read_text().strip())
