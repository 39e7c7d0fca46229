"""The Python side of `cargo xtask bench --suite bindings`, which says what goes in and out.

A sixth argument is a number of threads to share the maps between.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import wfc_kit
from numpy.typing import NDArray

path, subset, wrap, side, maps, *threads = sys.argv[1:]
model = wfc_kit.Model.read(path, subset=subset) if subset else wfc_kit.Model.read(path)


def generate(seed: int) -> NDArray[np.int32]:
    return model.generate((int(side), int(side)), seed=seed, wrap=wrap == "true").cells


each = ThreadPoolExecutor(int(threads[0])).map if threads else map
last = generate(0)
started = time.perf_counter()
for cells in each(generate, range(1, int(maps) + 1)):
    last = cells
print([(time.perf_counter() - started) * 1e3 / int(maps), int(last.sum())])
