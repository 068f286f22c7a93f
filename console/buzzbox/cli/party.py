"""Defines `buzzbox party`: the lobby's pages, open to the local network and in a browser."""

from __future__ import annotations

import io
import os
import secrets
import subprocess
import sys
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

import click

from buzzbox.cli.flags import events_flag, global_flag
from buzzbox.cli.play import from_the_lobby
from buzzbox.i18n.languages import Language, Words
from buzzbox.setup.stdio import tell

if TYPE_CHECKING:
    from buzzbox.core.capabilities import Invitation

EVERY_ADDRESS = "0.0.0.0"
LOOPBACKS = {EVERY_ADDRESS: "127.0.0.1", "::": "[::1]"}
TEXT_BROWSERS = ("elinks", "links", "links2", "lynx", "w3m", "www-browser")
OPENER = "import sys, webbrowser; sys.exit(not webbrowser.open(sys.stdin.read()))"


@click.command()
@events_flag
def party() -> None:
    """Start a party: open the TV's page in a browser, with a QR code for phones.

    Anyone on the local network can join with that code. With no phone, play on the page itself.
    """
    from buzzbox.app import USUAL_PORT, Party
    from buzzbox.web.link import free_port

    listen, port = global_flag("listen") or EVERY_ADDRESS, global_flag("port")
    greeter = Greeter(listen)
    port = free_port(listen, USUAL_PORT) if port is None else port
    plan = Party(listen, port, greeter.ticket, greeter.greet)
    from_the_lobby(click.get_current_context().obj, party=plan)


class Greeter:
    """Tells the host what is open and where, and opens their browser on the TV's page."""

    def __init__(self, listen: str) -> None:
        self._listen = listen
        self._ticket = secrets.token_urlsafe(24) if has_a_desktop() else ""
        self._has_greeted = False

    def ticket(self) -> str:
        """Returns what unlocks one browser, once. A box that restarts opens no second one."""
        return "" if self._has_greeted else self._ticket

    def greet(self, invitation: Invitation, language: Language) -> None:
        if self._has_greeted:
            return
        self._has_greeted, _ = True, Words(language)
        host, port = invitation.address.rsplit(":", 1)
        here = f"http://{LOOPBACKS.get(self._listen, host)}:{port}"
        phones = f"{invitation.join_url}?code={invitation.code}"
        trouble = _why_no_phones(host, _)
        tell(trouble or _("Buzzbox is now open to your local network."))
        if self._listen in LOOPBACKS or not trouble:
            tell(_("Anyone on that network can watch, and can join with the code on the TV."))
        if self._ticket:
            # No PIN is printed, since guests may be looking at this screen.
            tell(_("The TV's page is opening in your browser. You can play there with no phone."))
            _print_links(_, f"{here}/", phones, f"{here}/host")
            tell(_("Other browsers ask for the PIN, which `buzzbox pin` prints."))
        else:
            tell(_("There is no desktop here, so open the TV's link in a browser yourself."))
            there = here if trouble else f"http://{invitation.address}"
            pin = f"?pin={invitation.pin}"
            _print_links(_, f"{there}/{pin}", phones, f"{there}/host{pin}")
            tell(_("Two of these links hold the host's PIN. Give guests only the one for phones."))
            if not trouble:
                _print_qr(phones)
        if sys.platform in ("win32", "darwin") and not trouble:
            tell(_("If the firewall asks, let Python accept connections, or phones cannot join."))
        tell(_("Ctrl-C stops it."))

        def open_the_tv() -> None:
            if not open_in_a_browser(f"{here}/ticket?ticket={self._ticket}"):
                tell(_("No browser would open. Open this link yourself. It holds the host's PIN."))
                _print(f"{here}/?pin={invitation.pin}")

        if self._ticket:
            Thread(target=open_the_tv, daemon=True).start()


def _why_no_phones(host: str, _: Words) -> str | None:
    try:
        is_loopback = ip_address(host.strip("[]")).is_loopback
    except ValueError:  # the machine's name is shown only when it has no address to show
        return _("No local network was found. Buzzbox will be open to one as soon as it is there.")
    if is_loopback:
        return _("Only this computer can open Buzzbox. For phones, leave out --listen.")
    return None


def has_a_desktop() -> bool:
    """Tells whether a browser would open in front of whoever typed the command."""
    if _chosen_browsers():
        return True
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _chosen_browsers() -> list[str]:
    """Lists the commands in $BROWSER, but for text browsers, which cannot run the pages."""
    commands = filter(str.strip, os.environ.get("BROWSER", "").split(os.pathsep))
    return [each for each in commands if Path(each.split()[0]).name not in TEXT_BROWSERS]


def open_in_a_browser(link: str) -> bool:
    """Returns whether that worked, which with some browsers is only when they are closed.

    `webbrowser` runs in a process apart, so that the browser neither writes to our terminal nor
    gets its Ctrl-C. With no $TERM, it does not fall back on a text browser.
    """
    environment = {name: value for name, value in os.environ.items() if name != "TERM"}
    environment["BROWSER"] = os.pathsep.join(_chosen_browsers())
    with suppress(OSError):
        return not subprocess.run(
            [sys.executable, "-I", "-c", OPENER],
            input=link.encode(),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=environment,
            start_new_session=True,
            check=False,
        ).returncode
    return False


def _print_links(_: Words, tv: str, phones: str, host: str) -> None:
    """Each link comes first on its line, where it lines up in any script."""
    links = {tv: _("the TV"), phones: _("phones"), host: _("the host's page")}
    width = max(map(len, links))
    _print("", *(f"  {link:{width}}   {label}" for link, label in links.items()), "")


def _print_qr(link: str) -> None:
    """Draws it white on black, whatever the terminal's own colours are."""
    import segno

    if sys.stderr and sys.stderr.isatty() and sys.stderr.encoding.lower() == "utf-8":
        segno.make_qr(link).terminal(drawing := io.StringIO(), compact=True, border=2)
        _print(*(f"  \x1b[97;40m{line}\x1b[0m" for line in drawing.getvalue().splitlines()))


def _print(*lines: str) -> None:
    """Unlike `tell`, it never breaks a line."""
    if sys.stderr:
        print(*lines, sep="\n", file=sys.stderr, flush=True)
