import os
import re
import shlex
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from wfc_kit import OPEN, Level, Model, UnknownNameError


def wfc(line: str) -> subprocess.CompletedProcess[str]:
    command = [os.environ["WFC"], *shlex.split(line)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def assert_same(level: Level, line: str, extension: str = "json") -> None:
    done = wfc(f"{line} -o command.{extension}")
    assert done.returncode == 0, done.stderr
    level.save(f"python.{extension}")
    assert Path(f"python.{extension}").read_bytes() == Path(f"command.{extension}").read_bytes()


@pytest.mark.parametrize(
    ("rules", "size"),
    [
        ("coast.toml", (64, 48)),
        ("dungeon.toml", (48, 32)),
        ("lair.toml", (48, 32)),
        ("terrain.toml", (64, 19)),
        ("island.toml", (28, 22)),
        ("castle.toml", (10, 10, 5)),
        ("pipes.xml", (40, 24)),
        ("lagoon.png", (48, 32)),
    ],
)
def test_each_gallery_set(rules: str, size: tuple[int, ...]) -> None:
    level = Model.read(rules).generate(size, seed=1)
    assert level.cells.shape == size[::-1]
    assert_same(level, f"generate {rules} --size {'x'.join(map(str, size))} --seed 1")


ROAD = {"pin": {(2, 2): "cottage", (20, 12): "cottage"}}


@pytest.mark.parametrize(
    ("keywords", "options"),
    [
        ({"wrap": "x", "order": "scanline", "exact": True}, "--wrap=x --order scanline --exact"),
        ({"ban": ("boat", "oak")}, "--ban boat,oak"),
        ({"separate": {"oak": 4}, "count": {"oak": (3, None)}}, "--count oak=3.. --separate oak=4"),
        ({"count": {("oak", "boulder"): 5}}, "--count oak,boulder=5"),
        ({"connect": "water"}, "--connect water"),
        ({"connect_edges": "road"}, "--connect-edges road"),
        ({"join": {"water": [(2, 2), (20, 12)]}}, "--join 2,2:20,12=water"),
        (
            {**ROAD, "join_edges": {"road": [(2, 2), (20, 12)]}},
            "--pin 2,2=cottage --pin 20,12=cottage --join-edges 2,2:20,12=road",
        ),
        ({"mirror": "x"}, "--mirror x"),
        ({"count": {"water": ("25%", "35%")}}, "--count water=25%..35%"),
        ({"share": {"water": 0.07, "woods": "30%"}}, "--share water=7% --share woods=30%"),
        ({"share": {"water": 0.4}, "clump": {"water": 8}}, "--share water=40% --clump water=8"),
        ({"weight": {"woods": 2.5}, "refine": 2}, "--weight woods=2.5 --refine 2"),
        ({"minimise": "road"}, "--minimise road"),
    ],
)
def test_each_keyword(coast: Model, keywords: dict[str, Any], options: str) -> None:
    level = coast.generate((24, 16), seed=3, **keywords)
    assert_same(level, f"generate coast.toml --size 24x16 --seed 3 {options}")


@pytest.mark.parametrize("extension", ["csv", "png", "gif"])
def test_other_formats(coast: Model, extension: str) -> None:
    level = coast.generate((12, 8), seed=2)
    assert_same(level, "generate coast.toml --size 12x8 --seed 2", extension)


def test_cells_are_indexed_by_row_and_then_column(coast: Model) -> None:
    wfc("generate coast.toml --size 12x8 --seed 2 -o map.csv")
    names = np.loadtxt("map.csv", dtype=str, delimiter=",")
    level = coast.generate((12, 8), seed=2)
    assert np.array_equal(np.array(level.tiles)[level.cells], names)


def test_guides(coast: Model) -> None:
    names = np.array([["deep", "", "oaks"], ["deep", "deep", ""]])
    np.savetxt("guide.csv", names, fmt="%s", delimiter=",")
    legend = {0: "deep", 7: "oaks"}
    marks = np.array([[0, 3, 7], [0, 0, 3]])
    numbers = [[coast.tiles.index(name) if name else OPEN for name in row] for row in names]
    line = "generate coast.toml --size 48x32 --seed 1 --guide guide.csv"
    for guide in ["guide.csv", Path("guide.csv"), names, numbers]:
        assert_same(coast.generate((48, 32), seed=1, guide=guide), line)
    assert_same(coast.generate((48, 32), seed=1, guide=marks, legend=legend), line)


def test_a_world(coast: Model) -> None:
    world = coast.world(seed=7, bound={"y": 40}, pin={(-50, 10): "cottage"}, share={"water": 0.3})
    line = "world coast.toml --seed 7 --bound y=40 --pin=-50,10=cottage --share water=30%"
    assert_same(world.window((-60, 4), (30, 20)), f"{line} --at=-60,4 --size 30x20")
    width, height = world.chunk_size
    assert_same(world.chunk((-2, 0)), f"{line} --at={-2 * width},0 --size {width}x{height}")


def test_repairs(coast: Model) -> None:
    level = coast.generate((24, 16), seed=1)
    level.save("map.json")
    line = "repair coast.toml map.json --region 4,4,12x8 --seed 2"
    assert_same(level.repair(region=(4, 4, 12, 8), seed=2), line)
    assert_same(coast.repair("map.json", region=(4, 4, 12, 8), seed=2), line)
    assert_same(coast.repair(level.cells, region=(4, 4, 12, 8), seed=2), line)


def test_messages(coast: Model) -> None:
    with pytest.raises(UnknownNameError) as caught:
        coast.generate((8, 8), seed=1, ban="baot")
    assert str(caught.value) in wfc("generate coast.toml --size 8x8 --seed 1 --ban baot").stderr


def test_the_samples_in_the_manual_run() -> None:
    page = (Path(__file__).parents[3] / "docs" / "python.md").read_text()
    samples = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(samples) > 4
    exec("\n".join(samples), {})  # noqa: S102
