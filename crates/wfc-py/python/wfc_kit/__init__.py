"""Wave Function Collapse for game maps.

>>> import wfc_kit
>>> model = wfc_kit.Model.learn([[0, 0, 1, 1], [0, 0, 1, 1]], pattern_size=2, symmetry=1)
>>> model.generate((8, 6), seed=1).cells.shape
(6, 8)

Sizes and positions are `(x, y)` or `(x, y, z)`. Arrays are indexed `[y, x]` or `[z, y, x]`.
"""

from ._arrays import OPEN
from ._errors import (
    Error,
    FileError,
    GaveUpError,
    ImpossibleError,
    InputError,
    NoMapError,
    ParseError,
    RulesWarning,
    TooLargeError,
    UnknownNameError,
    UnsupportedError,
    WouldLoseDataError,
)
from ._level import Level
from ._model import Model
from ._options import MapOptions, ReadOptions, RepairOptions, WorldOptions
from ._world import World

__all__ = [
    "OPEN",
    "Error",
    "FileError",
    "GaveUpError",
    "ImpossibleError",
    "InputError",
    "Level",
    "MapOptions",
    "Model",
    "NoMapError",
    "ParseError",
    "ReadOptions",
    "RepairOptions",
    "RulesWarning",
    "TooLargeError",
    "UnknownNameError",
    "UnsupportedError",
    "World",
    "WorldOptions",
    "WouldLoseDataError",
]
