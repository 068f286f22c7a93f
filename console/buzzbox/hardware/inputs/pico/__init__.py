"""Reads keys on a Pico button board, which stamps them itself.

docs/reference/firmware.md has the protocol.

Only `serial_port` does I/O. The rest is given bytes and times, so it runs in virtual time too.
"""
