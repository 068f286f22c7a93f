"""What `doctor` has to say of a Pico board that has opened."""

from collections.abc import Iterator

from buzzbox.hardware.inputs.pico.board import Board
from buzzbox.hardware.inputs.pico.lines import VERSION
from buzzbox.setup.findings import Finding
from buzzbox_engines.events import MS

SLOW_ROUND_TRIP_US = 10 * MS


def board_findings(board: Board) -> Iterator[Finding]:
    session = board.session
    if not (session and session.hello and session.pings.quickest_us is not None):
        return
    detail = f"{board.name} has the id {session.hello.board}, and speaks protocol {VERSION}."
    yield Finding("pico version", "ok", detail)
    round_trip_us, sync_us = session.pings.quickest_us, board.bound.sync_us
    detail = f"{board.name} answers in {round_trip_us} us, "
    detail += f"so its clock is known within {sync_us} us of this machine's."
    if round_trip_us <= SLOW_ROUND_TRIP_US:
        yield Finding("pico round trip", "ok", detail)
    else:
        fix = "That widens ties with other sources. Plug it in with no hub, and stop busy programs."
        yield Finding("pico round trip", "warning", detail, fix)
