"""Where the pages are, and the two secrets that open them. Both are new at each start."""

import ipaddress
import secrets
import socket
import struct
from contextlib import suppress

from buzzbox.fittings import Invitation

# No vowels, so it spells nothing; and none that look alike on a panel.
CODE_LETTERS, CODE_LENGTH, PIN_LENGTH = "BCDFGHJKLMNPQRSTVXZ", 4, 6
SIOCGIFADDR = 0x8915


def invitation_to(listener: socket.socket) -> Invitation:
    address, port = listener.getsockname()[:2]
    if ipaddress.ip_address(address).is_unspecified:
        address = _address_on_the_network()
    code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
    pin = f"{secrets.randbelow(10**PIN_LENGTH):0{PIN_LENGTH}}"
    return Invitation(f"[{address}]:{port}" if ":" in address else f"{address}:{port}", code, pin)


def _address_on_the_network() -> str:
    """The first interface's. Its name is the fallback, which needs mDNS on the phone."""
    import fcntl

    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as any_socket, suppress(OSError):
        for _, name in socket.if_nameindex():
            with suppress(OSError):
                reply = fcntl.ioctl(any_socket, SIOCGIFADDR, struct.pack("256s", name.encode()))
                if not (address := ipaddress.ip_address(reply[20:24])).is_loopback:
                    return str(address)
    return f"{socket.gethostname().removesuffix('.local')}.local"
