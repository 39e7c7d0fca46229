"""From keywords, which are named after the options of the `wfc` command, to the library's JSON.

A keyword is passed on as it is, unless Python has a better spelling for it. The library knows the
defaults, and finds the mistakes.
"""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np

Position: TypeAlias = tuple[int, int] | tuple[int, int, int]
Names: TypeAlias = str | tuple[str, ...]
Box: TypeAlias = Sequence[int]
Json: TypeAlias = dict[str, Any]


class ReadOptions(TypedDict, total=False):
    """The keywords for reading rules."""

    subset: str
    wang_set: str
    layer: str
    pattern_size: int
    symmetry: int
    ground: bool
    wrap_sample: bool


class _Shared(TypedDict, total=False):
    seed: int | None
    pin: Mapping[Any, str]


class MapOptions(_Shared, total=False):
    """The keywords of `Model.generate`."""

    wrap: bool | str
    order: Literal["auto", "entropy", "fewest", "scanline", "outward"]
    budget: int
    max_repair_layers: int
    exact: bool
    refine: int
    memory_limit: int
    start: str | os.PathLike[str]
    ban: str | Sequence[str]
    count: Mapping[Any, int | tuple[int | None, int | None]]
    connect: str | Sequence[str]
    connect_edges: str | Sequence[str]
    join: Mapping[Any, Sequence[Position]]
    join_edges: Mapping[Any, Sequence[Position]]
    separate: Mapping[Any, int]
    mirror: str
    constraints: Sequence[Json]


class RepairOptions(MapOptions, total=False):
    """The keywords of a repair. A box is `(x, y, width, height)`, with z and depth for cubes."""

    region: Box
    keep: Sequence[Box]


class WorldOptions(_Shared, total=False):
    """The keywords of `Model.world`."""

    bound: Mapping[str, int]


def _names(names: object) -> list[str]:
    """One name or several. A number stands for its text, as in an array that was learned."""
    several = isinstance(names, list | tuple | set | frozenset | np.ndarray)
    return [str(name) for name in names] if several else [str(names)]  # type: ignore[attr-defined]


def _count(tiles: Names, bounds: int | Sequence[int | None]) -> Json:
    least, most = bounds if isinstance(bounds, Sequence) else (bounds, bounds)
    return {"kind": "count", "tiles": _names(tiles), "min": least or 0, "max": most}


def _connect(way: str) -> Callable[[Names], list[Json]]:
    return lambda names: [{"kind": "connect", "through": {way: _names(names)}}]


def _join(way: str) -> Callable[[Mapping[Names, Sequence[Position]]], list[Json]]:
    return lambda paths: [
        {"kind": "join", "through": {way: _names(names)}, "cells": cells}
        for names, cells in paths.items()
    ]


def _separate(tiles: Names, steps: int) -> Json:
    return {"kind": "separate", "tiles": _names(tiles), "distance": steps}


# For each keyword, the library's list and what is added to it. Constraints are in the order in
# which the command adds them, since that can change a seed's map.
_SPELLINGS: dict[str, tuple[str, Callable[[Any], list[Any]]]] = {
    "pin": ("pins", lambda pins: [(at, str(tile)) for at, tile in pins.items()]),
    "ban": ("bans", _names),
    "count": ("constraints", lambda counts: [_count(*count) for count in counts.items()]),
    "connect": ("constraints", _connect("tiles")),
    "connect_edges": ("constraints", _connect("edges")),
    "join": ("constraints", _join("tiles")),
    "join_edges": ("constraints", _join("edges")),
    "separate": ("constraints", lambda gaps: [_separate(*gap) for gap in gaps.items()]),
    "mirror": ("constraints", lambda axes: [{"kind": "mirror", "axis": axis} for axis in axes]),
}


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    raise TypeError(f"an option cannot be a {type(value).__name__}")


_ENCODER = json.JSONEncoder(default=_plain, allow_nan=False)


def to_json(keywords: Mapping[str, Any], tiles: Sequence[str] = ()) -> str:
    """The library's options. `tiles` names the numbers in an array."""
    options = dict(keywords)
    for keyword, (key, spell) in _SPELLINGS.items():
        if (value := options.pop(keyword, None)) is not None:
            options[key] = [*(options.get(key) or ()), *spell(value)]
    return _ENCODER.encode(options)
