import pickle
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
import wfc_kit
from wfc_kit import Model


def test_each_kind_of_error_has_its_exception(coast: Model) -> None:
    with pytest.raises(wfc_kit.FileError, match="nowhere"):
        Model.read("nowhere.toml")
    with pytest.raises(wfc_kit.UnsupportedError):
        Model.read("README.md")
    with pytest.raises(wfc_kit.UnknownNameError, match="seed"):
        coast.generate((8, 8), sede=1)
    with pytest.raises(wfc_kit.InputError, match="size"):
        coast.generate((8, -8))
    with pytest.raises(wfc_kit.TooLargeError):
        coast.generate((60_000, 60_000))
    with pytest.raises(wfc_kit.GaveUpError):
        coast.generate((64, 64), seed=1, count={"cottage": 900}, budget=1)


def test_an_error_says_where_and_can_cross_to_another_process() -> None:
    with pytest.raises(wfc_kit.ParseError) as caught:
        Model.from_text("\n[[tile", "mine.toml")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (Path(error.file).name, error.line, str(error)) == ("mine.toml", 2, str(caught.value))


def test_no_map_names_the_cells_to_blame(coast: Model) -> None:
    with pytest.raises(wfc_kit.ImpossibleError) as caught:
        coast.generate((2, 1), pin={(0, 0): "oak"}, count={"boat": 1})
    assert caught.value.cells


def test_a_save_never_replaces_the_rules() -> None:
    level = Model.read("lagoon.png").generate((8, 8), seed=1)
    with pytest.raises(wfc_kit.WouldLoseDataError):
        level.save("lagoon.png")


def test_doubtful_rules_give_a_warning() -> None:
    with pytest.warns(wfc_kit.RulesWarning, match="noise"):
        Model.learn(np.random.default_rng(1).integers(2, size=(30, 30)), pattern_size=2)


def test_a_share_is_reported_and_one_out_of_reach_gives_a_warning(coast: Model) -> None:
    level = coast.generate((64, 64), seed=1, share={"water": 0.3})
    assert level.shares == {"water": pytest.approx(0.3, abs=0.05)}
    with pytest.warns(wfc_kit.RulesWarning, match="water"):
        coast.generate((16, 16), seed=1, share={"water": 0.5}, ban="water")


def test_threads_share_a_model_and_a_world(coast: Model) -> None:
    world = coast.world(seed=1)

    def make(number: int) -> bytes:
        level = coast.generate((32, 32), seed=number)
        return level.cells.tobytes() + world.chunk((number, 0)).cells.tobytes()

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(make, range(12))) == [make(number) for number in range(12)]


@pytest.mark.parametrize(
    "work",
    [
        lambda model: model.generate((4000, 4000), seed=1),
        lambda model: model.world(seed=1).window((0, 0), (1500, 1500)),
    ],
    ids=["generate", "window"],
)
def test_ctrl_c_from_another_thread_ends_long_work(
    coast: Model, work: Callable[[Model], wfc_kit.Level]
) -> None:
    # A native call that held the GIL, or ignored the signal, would be seen to return.
    events = []
    sys.setprofile(lambda _, event, function: events.append((event, function)))
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    try:
        with pytest.raises(KeyboardInterrupt):
            work(coast)
    finally:
        sys.setprofile(None)
    raised = {function.__name__ for event, function in events if event == "c_exception"}
    assert raised & {"generate", "world", "window"}
