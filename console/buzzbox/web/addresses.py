"""Which of this machine's addresses a guest's phone can reach."""

import re
import socket
from ipaddress import ip_address

import ifaddr

# Containers, virtual machines and VPNs, by the start of their names on Linux and macOS.
VIRTUAL = re.compile(
    "docker|br-|veth|virbr|vmnet|vboxnet|lxc|lxd|cni|podman|flannel"
    "|u?tun|tap|wg|zt|tailscale|ppp|ipsec"
)
# Windows names an adapter after its driver.
VIRTUAL_DRIVERS = ("hyper-v", "virtualbox", "vmware", "vpn", "wireguard", "wintun", "zerotier")
WIRELESS = ("wlan", "wlp", "wlx", "wi-fi", "wireless")


def addresses_for_guests(listening_on: str) -> tuple[str, ...]:
    """Every address that the server answers at, the likeliest first."""
    listening = ip_address(listening_on)
    if not listening.is_unspecified:
        return (listening_on,)
    # The machine's name needs mDNS on the phone, but beats an address that no phone can reach.
    own_name = f"{socket.gethostname().partition('.')[0]}.local"
    found: list[tuple[tuple[bool, ...], str]] = [((False, True), own_name)]
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # a sandbox may forbid it
        return (own_name,)
    for adapter in adapters:
        name = adapter.nice_name.lower()
        virtual = bool(VIRTUAL.match(name)) or any(each in name for each in VIRTUAL_DRIVERS)
        wired = not any(each in name for each in WIRELESS)
        for each in adapter.ips:
            address = ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if address.version == listening.version and not address.is_loopback:
                unreachable = virtual or address.is_link_local
                found.append(((unreachable, False, not address.is_private, wired), str(address)))
    return tuple(dict.fromkeys(address for _, address in sorted(found, key=lambda each: each[0])))
