"""Finished maps."""

from __future__ import annotations

import base64
import json
import warnings
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._arrays import size_of, tile_numbers
from ._errors import RulesWarning
from ._keywords import to_json
from ._options import RepairOptions

if TYPE_CHECKING:
    from ._model import Model


class Level:
    """A finished map, which `Model.generate`, a `World` or a repair makes. It never changes."""

    def __init__(self, native: _native.Level, model: Model) -> None:
        self._native = native
        self._info = json.loads(native.info())
        self.model = model
        """The rules that it is of."""
        outcome = json.loads(native.outcome())
        self.shares: dict[str, float] = {
            share["tiles"]: share["reached"] / 100 for share in outcome["shares"]
        }
        """The fraction reached, for each share that was asked of it."""
        for warning in outcome["warnings"]:
            warnings.warn(warning, RulesWarning, stacklevel=3)

    @property
    def size(self) -> tuple[int, ...]:
        """Its width and height, and for cubes its depth."""
        return tuple(self._info["size"][: self.model.axes])

    @property
    def seed(self) -> int:
        """The seed that makes it again."""
        return int(self._info["seed"])

    @property
    def tiles(self) -> tuple[str, ...]:
        """The name of each number in `cells`."""
        return self.model.tiles

    @property
    def cells(self) -> NDArray[np.int32]:
        """The ground, `[y, x]` or `[z, y, x]`, as indices into `tiles`. It is read-only."""
        return self.layers[0]

    @property
    def values(self) -> NDArray[Any]:
        """The ground as names or, if the model learned an array, as the values of that."""
        return self.model.values[self.cells]

    @cached_property
    def layers(self) -> tuple[NDArray[np.int32], ...]:
        """`cells`, then each layer over it. Layer K has indices into `model.layers[K]`."""
        layers = map(self._native.cells, range(len(self.model.layers)))
        return tuple(np.frombuffer(cells, np.int32).reshape(self.size[::-1]) for cells in layers)

    def picture(self) -> NDArray[np.uint8]:
        """Its art, as `[y, x, RGBA]`."""
        width, height, pixels = self._native.picture()
        return np.frombuffer(pixels, np.uint8).reshape(height, width, 4).copy()

    def save(self, path: str | PathLike[str]) -> None:
        """Writes it, whole or not at all, in the format that the extension names."""
        self._native.save(Path(path))

    def export(self, name: str) -> dict[str, bytes]:
        """What `save` would write, by name: that file, and any that goes beside it."""
        return dict(self._native.files(name))

    def repair(self, edited: ArrayLike | None = None, **options: Unpack[RepairOptions]) -> Level:
        """A new map, with its `region` rolled again or else with its faults mended.

        `edited` is a changed copy of `cells` or of `layers`, with `OPEN` for a gap.
        """
        size, cells = list(self.size), b""
        if edited is not None:
            numbers = tile_numbers(edited)
            size, cells = size_of(numbers.shape[-self.model.axes :]), numbers.tobytes()
        made = self._native.repair(size, cells, to_json(options, self.tiles))
        return Level(made, self.model)

    def __repr__(self) -> str:
        return f"<wfc_kit.Level {'x'.join(map(str, self.size))}, seed {self.seed}>"

    def _repr_png_(self) -> bytes:
        return self._png

    def _repr_html_(self) -> str:
        # A sample's map has one pixel to a cell, which would be a speck, or a blur if enlarged.
        style = "min-width: min(100%, 512px); max-width: 100%; image-rendering: pixelated"
        source = "data:image/png;base64," + base64.b64encode(self._png).decode()
        return f'<img alt="A map of seed {self.seed}" style="{style}" src="{source}">'

    @cached_property
    def _png(self) -> bytes:
        return self.export("preview.png")["preview.png"]
