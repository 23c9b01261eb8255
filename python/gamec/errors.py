"""What gamec raises. Whatever raises one of these has changed nothing, unless it says otherwise."""

import json
from typing import NamedTuple


class Diagnostic(NamedTuple):
    """An error or a warning. One that is about no file, such as an unknown option, has no place."""

    severity: str
    code: str
    message: str
    hint: str | None
    file: str | None
    line: int | None
    column: int | None


def read_diagnostics(text: str) -> list[Diagnostic]:
    return [Diagnostic(*(one[field] for field in Diagnostic._fields)) for one in json.loads(text)]


class Error(Exception):
    """The base of gamec's exceptions."""


class InputError(Error, ValueError):
    """An argument, a position or a saved game that cannot be accepted."""


class IllegalMove(InputError):
    """A move or an action that the rules do not allow now."""


class RulesError(InputError):
    """A game that does not compile. Its text is what `gamec check` prints."""

    def __str__(self) -> str:
        return str(self.args[0])

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return read_diagnostics(self.args[1])


class Fault(Error, RuntimeError):
    """The rules went wrong in play: a number left its range, say, or nobody can move and no end rule holds."""
