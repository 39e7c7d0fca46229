"""Rules, and what they make."""

from __future__ import annotations

import json
import warnings
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import label, size_of, tile_numbers
from ._errors import RulesWarning
from ._keywords import to_json
from ._level import Level
from ._options import MapOptions, ReadOptions, RepairOptions, WorldOptions
from ._world import World


class Model:
    """Compiled rules, from `read`, `from_text` or `learn`. Threads may share one."""

    def __init__(self, native: _native.Model, values: NDArray[Any] | None = None) -> None:
        self._native = native
        self.layers = tuple(map(tuple[str, ...], native.tiles()))
        """The names of each layer's tiles, from the ground up."""
        self.tiles = self.layers[0]
        """The names of the ground's tiles."""
        self.values = np.array(self.tiles) if values is None else values
        """`tiles` as an array or, if it learned an array, the value that each tile stands for."""
        self.axes = native.axes()
        """2 for squares and hexagons, and 3 for cubes."""
        for warning in native.warnings():
            warnings.warn(warning, RulesWarning, stacklevel=3)

    @classmethod
    def read(cls, path: str | PathLike[str], **options: Unpack[ReadOptions]) -> Model:
        """Reads any file that the `wfc` command takes as rules."""
        # Art is read when it is first needed, and by then the working folder may be another.
        return cls(_native.Model.read(Path(path).absolute(), to_json(options)))

    @classmethod
    def from_text(
        cls, text: str, name: str | PathLike[str] = "<string>.toml", **options: Unpack[ReadOptions]
    ) -> Model:
        """Reads rules as if from a file of this name, which says their kind and where art is."""
        return cls(_native.Model.from_text(Path(name).absolute(), text, to_json(options)))

    @classmethod
    def learn(cls, example: ArrayLike, **options: Unpack[ReadOptions]) -> Model:
        """Learns the patterns of an array, as of an example picture.

        It is `[y, x]` or `[z, y, x]`, of numbers or strings; `uint8` `[y, x, RGB(A)]` is a picture.
        Each distinct value is a tile, and they are numbered in sorted order.
        """
        size, values, names, cells = label(example)
        return cls(_native.Model.learn(size, names, cells.tobytes(), to_json(options)), values)

    def check(self) -> str:
        """What the rules mean and what is wrong with them, as `wfc check` says it."""
        return str(json.loads(self._native.summary())["report"])

    def generate(self, size: Sequence[int], **options: Unpack[MapOptions]) -> Level:
        """Makes the map that `wfc generate` makes. `size` is `(width, height[, depth])`."""
        return Level(self._native.generate(to_json({"size": size, **options}, self.tiles)), self)

    def world(self, **options: Unpack[WorldOptions]) -> World:
        """Makes the endless world that `wfc world` shows."""
        return World(self._native.world(to_json(options, self.tiles)), self)

    def repair(
        self, level: str | PathLike[str] | ArrayLike, **options: Unpack[RepairOptions]
    ) -> Level:
        """Like `Level.repair`, for a map file or for an array like `Level.cells` or `layers`."""
        asked = to_json(options, self.tiles)
        if isinstance(level, str | PathLike):
            return Level(self._native.repair_file(Path(level), asked), self)
        cells = tile_numbers(level)
        size = size_of(cells.shape[-self.axes :])
        return Level(self._native.repair_cells(size, cells.tobytes(), asked), self)

    def __repr__(self) -> str:
        return f"<wfc_kit.Model of {len(self.tiles)} tiles>"
