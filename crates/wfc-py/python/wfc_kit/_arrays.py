"""From numpy's arrays to what the library takes: a size, some names, and a number for each cell."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

OPEN = -1
"""In an array of tile numbers, a cell that is left to the solver."""


class Labelled(NamedTuple):
    """An array as its distinct values, and each cell's place among them."""

    size: list[int]
    values: NDArray[Any]
    names: list[str]
    cells: NDArray[np.int32]


def size_of(shape: tuple[int, ...]) -> list[int]:
    """Arrays have x last, and sizes have it first."""
    return list(reversed(shape))


def label(array: ArrayLike) -> Labelled:
    """Names each value by its text, and each pixel of an RGB or RGBA picture by its colour."""
    array = np.asarray(array)
    if array.dtype == np.uint8 and array.ndim == 3 and array.shape[2] in (3, 4):
        shape: tuple[int, ...] = array.shape[:2]
        values, cells = np.unique(array.reshape(-1, array.shape[2]), axis=0, return_inverse=True)
        names = ["#" + colour.tobytes().hex() for colour in values]
    else:
        shape = array.shape
        values, cells = np.unique(array, return_inverse=True)
        names = [str(value) for value in values]
    return Labelled(size_of(shape), values, names, cells.astype(np.int32).ravel())


def tile_numbers(array: ArrayLike) -> NDArray[np.int32]:
    """Whole numbers as 32 bits. One that does not fit stays a number that no tile has."""
    wide = np.asarray(array).astype(np.int64, casting="same_kind")
    limits = np.iinfo(np.int32)
    return wide.clip(limits.min, limits.max).astype(np.int32)
