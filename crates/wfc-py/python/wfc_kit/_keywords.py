"""From keywords to the library's JSON.

A keyword is passed on as it is, unless Python has a better spelling for it. The library knows the
defaults, and finds the mistakes.
"""

import json
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import OPEN, label

Json: TypeAlias = dict[str, Any]
Spelling: TypeAlias = Callable[[Any], list[Any]]


def _names(names: object) -> list[str]:
    """One name or several. A number stands for its text, as in an array that was learned."""
    if isinstance(names, Iterable) and not isinstance(names, str):
        return [str(name) for name in names]
    return [str(names)]


def _percent(part: str | float) -> float:
    if isinstance(part, str) and part.endswith("%"):
        return float(part[:-1])
    # Rounded, so that 0.07 is the same as 7%.
    return round(float(part) * 100, 10)


def _count(tiles: list[str], bounds: Any) -> Json:  # noqa: ANN401
    least, most = bounds if isinstance(bounds, tuple | list) else (bounds, bounds)
    if not (isinstance(least, str) or isinstance(most, str)):
        return {"kind": "count", "tiles": tiles, "min": least or 0, "max": most}
    most = None if most is None else _percent(most)
    return {"kind": "count_percent", "tiles": tiles, "min": _percent(least or 0), "max": most}


def _each(constraint: Callable[[list[str], Any], Json]) -> Spelling:
    """For a keyword that maps names to a value."""
    return lambda given: [constraint(_names(names), value) for names, value in given.items()]


def _field(kind: str, field: str, convert: Callable[[Any], object] = lambda it: it) -> Spelling:
    return _each(lambda tiles, value: {"kind": kind, "tiles": tiles, field: convert(value)})


def _connect(way: str) -> Spelling:
    return lambda names: [{"kind": "connect", "through": {way: _names(names)}}]


def _join(way: str) -> Spelling:
    return _each(lambda names, cells: {"kind": "join", "through": {way: names}, "cells": cells})


# For each keyword, the library's list and what is added to it. Constraints are in the order in
# which the command adds them, since that can change a seed's map.
_SPELLINGS: dict[str, tuple[str, Spelling]] = {
    "pin": ("pins", lambda pins: [(at, str(tile)) for at, tile in pins.items()]),
    "ban": ("bans", _names),
    "legend": ("legend", lambda legend: [(key, _names(tiles)) for key, tiles in legend.items()]),
    "weight": ("constraints", _field("weight", "factor")),
    "share": ("constraints", _field("share", "percent", _percent)),
    "clump": ("constraints", _field("share", "clump")),
    "minimise": ("constraints", lambda tiles: [{"kind": "minimise", "tiles": _names(tiles)}]),
    "count": ("constraints", _each(_count)),
    "connect": ("constraints", _connect("tiles")),
    "connect_edges": ("constraints", _connect("edges")),
    "join": ("constraints", _join("tiles")),
    "join_edges": ("constraints", _join("edges")),
    "separate": ("constraints", _field("separate", "distance")),
    "mirror": ("constraints", lambda axes: [{"kind": "mirror", "axis": axis} for axis in axes]),
}


def _guide(array: ArrayLike, legend: Mapping[Any, Any] | None, tiles: Sequence[str]) -> Json:
    size, values, names, marks = label(array)
    if legend is not None:
        # A pixel's value is a row, and a legend has its colour.
        keys = names if values.ndim > 1 else values.tolist()
        wishes = [_names(legend.get(key, ())) for key in keys]
    elif values.ndim == 1 and np.issubdtype(values.dtype, np.integer):
        known = {OPEN: [], **{number: [name] for number, name in enumerate(tiles)}}
        wishes = [known.get(number, [str(number)]) for number in values.tolist()]
    else:
        wishes = [[name] if name else [] for name in names]
    flat = [1] if len(size) == 2 else []
    return {"kind": "guide", "sketch": {"size": size + flat, "legend": wishes, "marks": marks}}


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"an option cannot be a {type(value).__name__}")


_ENCODER = json.JSONEncoder(default=_plain, allow_nan=False)


def to_json(keywords: Mapping[str, Any], tiles: Sequence[str] = ()) -> str:
    """The library's options. `tiles` names the numbers in a guide."""
    options = dict(keywords)
    if not isinstance(options.get("guide"), str | os.PathLike | None):
        guide = _guide(options.pop("guide"), options.pop("legend", None), tiles)
        options["constraints"] = [*(options.get("constraints") or ()), guide]
    for keyword, (key, spell) in _SPELLINGS.items():
        if (value := options.pop(keyword, None)) is not None:
            try:
                items = spell(value)
            except (AttributeError, TypeError) as error:
                raise TypeError(f"{keyword} cannot be {value!r}: {error}") from None
            options[key] = [*(options.get(key) or ()), *items]
    return _ENCODER.encode(options)
