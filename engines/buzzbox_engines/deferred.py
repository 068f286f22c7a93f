"""Lets a game be declared, and offered in the lobby, before its rules and screens are imported.

Importing every game in full would take a sixth of the time that a box needs to start.
"""

from functools import reduce
from importlib import import_module
from typing import Any


class Deferred:
    """Stands for a module, or a function in it. The module is imported at the first call."""

    def __init__(self, module: str, *names: str) -> None:
        self._module, self._names = module, names
        self._function: Any = None

    def __getattr__(self, name: str) -> "Deferred":
        if name.startswith("_"):  # so that Python's own questions, as from `copy`, get a true no
            raise AttributeError(name)
        return Deferred(self._module, *self._names, name)

    def __call__(self, *arguments: object, **keywords: object) -> object:
        return self.imported()(*arguments, **keywords)

    def imported(self) -> Any:
        """Returns the function itself."""
        if self._function is None:
            self._function = reduce(getattr, self._names, import_module(self._module))
        return self._function
