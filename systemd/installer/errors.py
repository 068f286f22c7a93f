class StepError(Exception):
    """A step failed. The message is all that is printed."""

    status = 1


class InputError(StepError):
    """A flag, a file or the machine is not what it should be."""

    status = 2
