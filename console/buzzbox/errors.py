"""Defines the errors that reach the user as one plain message, with no traceback."""

ALREADY_RUNNING = "Another Buzzbox is running: stop it first."
PORT_BUSY = "Another Buzzbox has it, or a program such as mpremote or Thonny: stop that first."


class InputError(Exception):
    """A file, a flag or a part of the box is wrong. The message says which, and is all we print."""


class PartError(InputError):
    """A part of a real box cannot be used."""

    def __init__(self, problem: str, fix: str) -> None:
        super().__init__(f"{problem} {fix}")
        self.problem, self.fix = problem, fix


def join_group(group: str) -> str:
    return f"Run `sudo adduser $USER {group}`, then log out and in again."
