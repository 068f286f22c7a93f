"""Shows the TV's page on this machine's own screen. `buzzbox-tv.service` runs it.

It waits for the box, and then becomes cage, a Wayland compositor that shows one program and never
blanks. cage runs this file again, which now starts Chromium and watches it. When any of the three
ends so do the others, and systemd starts over.
"""

import os
import socket
import subprocess
import sys
import time
from argparse import ArgumentParser
from pathlib import Path

USUAL_PORT = 8080
LOOK_EVERY_S = 2
PATIENCE_S = 90  # a Pi Zero 2 takes long to start a browser
ESTABLISHED = "01"
CHROMIUM = (
    "chromium",
    "--kiosk",
    "--ozone-platform=wayland",
    "--autoplay-policy=no-user-gesture-required",
    "--touch-events=enabled",
    "--disable-pinch",
    "--disable-features=Translate,OverscrollHistoryNavigation",
    "--no-first-run",
    "--noerrdialogs",
    "--password-store=basic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--log-level=3",
)


def port_in(flags: str) -> int:
    parser = ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--port", type=int, default=USUAL_PORT)
    return int(parser.parse_known_args(flags.split())[0].port)


def box_answers(port: int) -> bool:
    try:
        socket.create_connection(("127.0.0.1", port), timeout=LOOK_EVERY_S).close()
    except OSError:
        return False
    return True


def has_a_connection(port: int) -> bool:
    """Whether this user has a connection to that port, as a working page always does."""
    tables = Path("/proc/net").glob("tcp*")
    rows = (line.split() for table in tables for line in table.read_text().splitlines()[1:])
    return any(
        remote.endswith(f":{port:04X}") and state == ESTABLISHED and int(uid) == os.getuid()
        for _, _, remote, state, _, _, _, uid, *_ in rows
    )


def hdmi_sound_card(root: Path = Path("/")) -> str | None:
    """Returns the sound card of the port that has the TV. A Pi 4's default is its headphones."""
    for connector, card in (("1", "vc4hdmi0"), ("1", "vc4hdmi"), ("2", "vc4hdmi1")):
        states = root.glob(f"sys/class/drm/card*-HDMI-A-{connector}/status")
        is_plugged_in = any(state.read_text().strip() == "connected" for state in states)
        if is_plugged_in and (root / "proc/asound" / card).exists():
            return card
    return None


def start_cage(port: int) -> None:
    print("Waiting for Buzzbox. If this stays, press Ctrl+Alt+F2, log in, and run", flush=True)
    print("`journalctl -u buzzbox` to see why.", flush=True)
    while not box_answers(port):
        time.sleep(LOOK_EVERY_S)
    if card := hdmi_sound_card():
        os.environ.setdefault("ALSA_CARD", card)
    os.execvp("cage", ["cage", "-s", "--", sys.executable, "-I", __file__])  # -s: Ctrl+Alt+F2 works


def browse(port: int) -> None:
    # Any user can read a command line, so the token goes in a page that only this one can read.
    token = Path(os.environ["CREDENTIALS_DIRECTORY"], "screen").read_text().strip()
    address = f"http://localhost:{port}/own-screen?token={token}"
    start = Path(os.environ["RUNTIME_DIRECTORY"], "start.html")
    start.write_text(f'<body bgcolor=black><meta http-equiv=refresh content="0; url={address}">')
    browser = subprocess.Popen([*CHROMIUM, start.as_uri()])
    # A tab that has crashed, or shows an error, leaves the browser running.
    seen_s = time.monotonic()
    while browser.poll() is None and time.monotonic() - seen_s < PATIENCE_S:
        time.sleep(LOOK_EVERY_S)
        if has_a_connection(port):
            seen_s = time.monotonic()
    browser.kill()
    sys.exit("The browser has ended, or has lost the box.")


if __name__ == "__main__":
    step = browse if "WAYLAND_DISPLAY" in os.environ else start_cage
    step(port_in(os.environ.get("BUZZBOX_FLAGS", "")))
