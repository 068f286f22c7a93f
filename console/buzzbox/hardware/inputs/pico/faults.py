"""Why a board is out of action. Each is worded to fit a panel."""

from enum import Enum

from buzzbox_engines.words import Message, say


class Fault(Enum):
    UNPLUGGED = say("unplugged")
    RESET = say("was reset")
    SILENT = say("no answer")
    TIMED_OUT = say("link timed out")
    WRONG_VERSION = say("wrong firmware")
    WRONG_BOARD = say("another board")
    BAD_CLOCK = say("clock jumped")

    def of(self, part: Message) -> Message:
        return say("{part}: {fault}", part=part, fault=self.value)


class BoardError(Exception):
    """The session cannot be trusted any further, and a new one must be started."""

    def __init__(self, fault: Fault, detail: str = "") -> None:
        super().__init__(fault, detail)
        self.fault, self.detail = fault, detail
