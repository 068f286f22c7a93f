"""`--hotspot`: a Wi-Fi network of the Pi's own, made by NetworkManager.

NetworkManager is never told to read its files again, so nothing changes until the next boot, and
whoever is installing over Wi-Fi is not cut off halfway.
"""

import re
import secrets
import tomllib
from contextlib import ExitStack
from dataclasses import dataclass

from . import files
from .errors import InputError
from .machine import SHIPPED, Machine

PACKAGES = ("dnsmasq-base", "network-manager", "wpasupplicant")
ADDRESS = "10.42.0.1"  # as in buzzbox/web/invitation.py
PROFILE = "buzzbox-hotspot"
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that look alike
SETTINGS = """\
# The hotspot. After a change, run /opt/buzzbox/current/systemd/install.sh again, and reboot.
name = "{name}"
password = "{password}"
"""
# WPA2 alone, at 2.4 GHz, is what every phone and every Pi's radio can do.
KEYFILE = """\
# Buzzbox's installer rewrites this file from /etc/buzzbox/hotspot.toml.
[connection]
id={profile}
uuid=7c1f0b52-5d0e-4c1b-9a53-b022b0c5a9e1
type=wifi
autoconnect-priority=999

[wifi]
mode=ap
band=bg
ssid={ssid}

[wifi-security]
key-mgmt=wpa-psk
proto=rsn;
pairwise=ccmp;
group=ccmp;
pmf=1
psk={psk}

[ipv4]
method=shared
address1={address}/24

[ipv6]
method=disabled
"""


@dataclass(frozen=True)
class Hotspot:
    """Holds the network's name and password, and the text of `hotspot.toml` that gives them."""

    name: str
    password: str
    settings: str

    @property
    def keyfile(self) -> str:
        """The profile, as nm-settings-keyfile(5) has it. A name in bytes needs no escaping."""
        ssid = "".join(f"{byte};" for byte in self.name.encode())
        psk = self.password.replace("\\", "\\\\").replace(" ", "\\s")
        return KEYFILE.format(profile=PROFILE, ssid=ssid, psk=psk, address=ADDRESS)


def is_on(machine: Machine) -> bool:
    return machine.hotspot_dropin.exists()


def kept_or_new(machine: Machine) -> Hotspot:
    path = machine.hotspot_settings
    if path.exists():
        text = files.read(path)
    else:
        text = SETTINGS.format(name=f"Buzzbox-{_random(3).upper()}", password=_random(12))
    try:
        settings = tomllib.loads(text.encode(errors="surrogateescape").decode())
    except ValueError as error:
        raise InputError(f"{path} is not TOML in UTF-8: {error}.") from None
    name, password = settings.get("name"), settings.get("password")
    if not (isinstance(name, str) and name.isprintable() and 1 <= len(name.encode()) <= 32):
        raise InputError(f"{path}: `name` must be 1 to 32 bytes of text, in quotes.")
    if not (isinstance(password, str) and re.fullmatch("[ -~]{8,63}", password)):
        raise InputError(f"{path}: `password` must be 8 to 63 ASCII characters, in quotes.")
    return Hotspot(name, password, text)


def _random(length: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(length))


def country_for(machine: Machine, asked: str | None) -> str:
    """Returns the Wi-Fi country. Raspberry Pi OS keeps the radio off until it has one."""
    if asked is None:
        found = re.search(r"ieee80211_regdom=([A-Z]{2})", machine.text("boot/firmware/cmdline.txt"))
        if not found:
            raise InputError("the hotspot needs the Wi-Fi country. Add, say, `--country GB`.")
        return found[1]
    code = asked.upper()
    known = re.findall(r"^([A-Z]{2})\t", machine.text("usr/share/zoneinfo/iso3166.tab"), re.M)
    if not re.fullmatch("[A-Z]{2}", code) or (known and code not in known):
        raise InputError(f"--country is {asked!r}, but must be an ISO code, such as GB, JP or US.")
    return code


def switch(machine: Machine, undo: ExitStack, hotspot: Hotspot | None) -> bool:
    """Returns whether the next boot's network differs. The settings stay when it is off."""
    if hotspot:
        files.change(undo, machine.hotspot_settings, hotspot.settings, 0o600)
    dropin = files.read(SHIPPED / "hotspot.conf") if hotspot else None
    files.change(undo, machine.hotspot_dropin, dropin)
    # NetworkManager ignores a profile that anyone but root can read.
    return files.change(undo, machine.hotspot_profile, hotspot.keyfile if hotspot else None, 0o600)


def news(machine: Machine, hotspot: Hotspot | None) -> list[str]:
    """Says what the next boot will do to the network."""
    if hotspot is None:
        return ["The hotspot ends at the next boot, when the Pi joins any Wi-Fi that it knows."]
    lines = [
        f"From the next boot this Pi makes the Wi-Fi network `{hotspot.name}`, with the password "
        f"`{hotspot.password}`, and its address there is {ADDRESS}. A Pi's hotspot has been "
        "reported to take about eight phones: more need a router."
    ]
    asked = ("--terse", "--fields", "TYPE,NAME", "connection", "show", "--active")
    active = machine.live("nmcli", *asked, check=False).stdout
    if {*re.findall("^802-11-wireless:(.*)", active, re.MULTILINE)} - {PROFILE}:
        lines.append(
            "WARNING: this Pi is on Wi-Fi now, and leaves that network when it reboots. You will "
            f"then reach it only by a cable, or by joining the hotspot and using {ADDRESS}, so "
            "note the password. To stay as you are, run `install.sh --no-hotspot` first."
        )
    return lines
