"""Keys on a Pico button board, which stamps them itself. docs/firmware.md has the protocol.

Only `ports` and `cable` do I/O. The rest is given bytes and times, so it runs in virtual time too.
"""
