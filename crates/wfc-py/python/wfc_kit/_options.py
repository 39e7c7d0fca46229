"""The keywords, which are named after the options of the `wfc` command, for type checkers.

Wherever tiles are named, a tuple names several. A part of a map is `"30%"`, or the fraction `0.3`.
"""

from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypedDict

from numpy.typing import ArrayLike


class ReadOptions(TypedDict, total=False):
    """The keywords for reading rules."""

    subset: str
    wang_set: str
    layer: str
    pattern_size: int
    symmetry: int
    ground: bool
    wrap_sample: bool
    fuse_layers: bool
    more_examples: Sequence[str | PathLike[str]]


class _MapOrWorld(TypedDict, total=False):
    seed: int | None
    pin: Mapping[Any, str | int]
    share: Mapping[Any, str | float]
    clump: Mapping[Any, float]
    weight: Mapping[Any, float]
    guide: str | PathLike[str] | ArrayLike
    legend: Mapping[Any, str | Sequence[str]]
    minimise: str | Sequence[str]
    constraints: Sequence[Mapping[str, Any]]


class MapOptions(_MapOrWorld, total=False):
    """The keywords of `Model.generate`."""

    wrap: bool | str
    order: Literal["auto", "entropy", "fewest", "scanline", "outward"]
    budget: int
    max_repair_layers: int
    exact: bool
    refine: int
    memory_limit: int
    start: str | PathLike[str]
    ban: str | Sequence[str]
    count: Mapping[Any, int | tuple[int | str | None, int | str | None]]
    connect: str | Sequence[str]
    connect_edges: str | Sequence[str]
    join: Mapping[Any, Sequence[Sequence[int]]]
    join_edges: Mapping[Any, Sequence[Sequence[int]]]
    separate: Mapping[Any, int]
    mirror: str


class RepairOptions(MapOptions, total=False):
    """The keywords of a repair. A box is `(x, y, width, height)`, with z and depth for cubes."""

    region: Sequence[int]
    keep: Sequence[Sequence[int]]


class WorldOptions(_MapOrWorld, total=False):
    """The keywords of `Model.world`."""

    bound: Mapping[str, int]
