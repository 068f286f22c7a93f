class InputError(Exception):
    """A file, a flag or a part of the box is wrong. The message says which, and is all we print."""
