import doctest
import os
from pathlib import Path

import numpy as np
import pytest
import wfc_kit
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from wfc_kit import InputError, Model

ROOM = np.zeros((9, 10), dtype=int)
ROOM[1:6, 2:7] = 70
ROOM[2:5, 3:6] = -3


def windows(array: NDArray[np.int_]) -> set[bytes]:
    return {window.tobytes() for window in sliding_window_view(array, (3, 3)).reshape(-1, 3, 3)}


def test_a_learned_map_has_only_the_examples_patterns_and_values() -> None:
    level = Model.learn(ROOM, symmetry=1).generate((30, 20), seed=1, pin={(9, 9): -3})
    assert level.tiles == ("-3", "0", "70")
    assert level.values[9, 9] == -3
    assert windows(level.values) <= windows(np.pad(ROOM, 2, mode="wrap"))


def test_the_layout_of_an_array_in_memory_does_not_matter() -> None:
    plain = Model.learn(ROOM).generate((16, 16), seed=1)
    odd = Model.learn(np.asfortranarray(ROOM.astype(">i2"))).generate(np.array([16, 16]), seed=1)
    assert np.array_equal(plain.cells, odd.cells)


def test_pictures_keep_their_colours() -> None:
    picture = np.where(ROOM[..., None] == 70, [200, 40, 0], [0, 0, 90]).astype(np.uint8)
    level = Model.learn(picture).generate((20, 12), seed=1, pin={(5, 5): "#c82800"})
    assert level.tiles == ("#00005a", "#c82800")
    assert np.array_equal(level.picture()[..., :3], level.values)


@pytest.mark.filterwarnings("ignore:patterns of size 2 leave no choice")
def test_strings_and_cubes() -> None:
    slabs = np.array(["rock", "air"]).repeat(6).reshape(2, 2, 3)
    level = Model.learn(slabs, pattern_size=2).generate((5, 3, 4), seed=1, pin={(0, 0, 0): "rock"})
    assert level.values.shape == (4, 3, 5)
    assert (level.values[::2] == "rock").all()
    assert (level.values[1::2] == "air").all()


@pytest.mark.parametrize("example", [[], [1, 2], np.zeros((0, 4)), np.zeros((2, 2, 2, 2)), 3])
def test_an_array_that_is_no_map_is_refused(example: NDArray[np.int_]) -> None:
    with pytest.raises(InputError):
        Model.learn(example)


def test_an_edit_stays_and_its_surroundings_give_way(coast: Model) -> None:
    level = coast.generate((32, 24), seed=1, wrap=True, pin={(0, 10): "oak"})
    edited = level.cells.copy()
    edited[10, 0] = level.tiles.index("boat")
    edited[20:, 20:] = wfc_kit.OPEN
    mended = level.repair(edited, keep=[(0, 10, 1, 1)], seed=1)
    assert mended.values[10, 0] == "boat"
    assert (mended.cells == level.cells).mean() > 0.7
    assert np.array_equal(coast.repair(mended.cells, wrap=True).cells, mended.cells)


def test_wrong_edits_are_refused(coast: Model) -> None:
    level = coast.generate((8, 6), seed=1)
    with pytest.raises(ValueError, match="read-only"):
        level.cells[0, 0] = 1
    with pytest.raises(InputError, match="6x8"):
        level.repair(level.cells.T)
    with pytest.raises(InputError, match="no tile"):
        level.repair(level.cells.astype(np.int64) + 2**32)
    with pytest.raises(TypeError):
        level.repair(level.cells + 0.5)


def test_rules_in_a_string_find_their_art_even_after_a_change_of_folder(coast: Model) -> None:
    expected = coast.generate((6, 4), seed=1).picture()
    model = Model.from_text(Path("coast.toml").read_text())
    os.chdir("dungeon")
    assert np.array_equal(model.generate((6, 4), seed=1).picture(), expected)


def test_a_level_shows_itself(coast: Model) -> None:
    level = coast.generate((6, 4), seed=5)
    assert level._repr_png_().startswith(b"\x89PNG")
    assert "data:image/png;base64,iVBOR" in level._repr_html_()
    assert repr(level) == "<wfc_kit.Level 6x4, seed 5>"


def test_the_packages_own_sample() -> None:
    assert doctest.testmod(wfc_kit) == (0, 3)
