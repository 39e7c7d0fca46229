"""An exception for each kind of the library's errors."""

import json


class Error(Exception):
    """Any failure of the library, with the message that the `wfc` command would print."""

    file: str | None = None
    """The file at fault, if a file is."""
    line: int | None = None
    """The line at fault, counted from 1."""
    cells: tuple[tuple[int, ...], ...] = ()
    """When there is no map: the `(x, y, z)` that ran out of tiles, then those that led to it."""


class FileError(Error, OSError):
    """A file is missing, or could not be read or written."""


class WouldLoseDataError(FileError):
    """Writing would destroy something."""


class InputError(Error, ValueError):
    """The input makes no sense, or does not fit the rules."""


class ParseError(InputError):
    """A file is not well formed."""


class UnknownNameError(InputError):
    """No tile, tag or option has this name."""


class UnsupportedError(InputError):
    """The input makes sense, but this release cannot do it."""


class TooLargeError(InputError):
    """The input or the output would pass a limit."""


class NoMapError(Error):
    """The input is well formed, but there is no map."""


class ImpossibleError(NoMapError):
    """No map meets the rules and the options."""


class GaveUpError(NoMapError):
    """No map was found, though one may exist."""


class RulesWarning(UserWarning):
    """Something is legal, but probably not what was meant."""


_BY_KIND: dict[str, type[Error]] = {
    "io": FileError,
    "would_lose_data": WouldLoseDataError,
    "invalid": InputError,
    "syntax": ParseError,
    "unknown_name": UnknownNameError,
    "unsupported": UnsupportedError,
    "too_large": TooLargeError,
    "impossible": ImpossibleError,
    "gave_up": GaveUpError,
}


def from_json(text: str) -> Error:
    """The exception that the native module raises for one of the library's errors."""
    data = json.loads(text)
    error = _BY_KIND.get(data["kind"], Error)(data["message"])
    error.file = data["file"]
    error.line = data["line"]
    error.cells = tuple(map(tuple, data["cells"]))
    return error
