"""Endless worlds."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from . import _native
from ._level import Level

if TYPE_CHECKING:
    from ._model import Model


class World:
    """An endless map, which `Model.world` makes. Any thread may take any part, and parts fit."""

    def __init__(self, native: _native.World, model: Model) -> None:
        self._native = native
        self.model = model
        """The rules that it is of."""

    @property
    def seed(self) -> int:
        """The seed that makes it again."""
        return self._native.seed()

    @property
    def chunk_size(self) -> tuple[int, ...]:
        """The size of a `chunk`."""
        return tuple(self._native.chunk_size()[: self.model.axes])

    def chunk(self, at: Sequence[int]) -> Level:
        """The part whose first cell is `at` times `chunk_size`."""
        return Level(self._native.chunk(list(at)), self.model)

    def window(self, at: Sequence[int], size: Sequence[int]) -> Level:
        """The part of this size whose first cell is `at`."""
        return Level(self._native.window(list(at), list(size)), self.model)

    def __repr__(self) -> str:
        return f"<wfc_kit.World, seed {self.seed}>"
