"""The tests run on the installed package, and compare it with the command that $WFC names."""

import shutil
from pathlib import Path

import pytest
import wfc_kit


@pytest.fixture(autouse=True)
def gallery(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    examples = Path(__file__).parents[3] / "examples"
    shutil.copytree(examples, tmp_path, dirs_exist_ok=True, ignore=shutil.ignore_patterns("bevy"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def coast() -> wfc_kit.Model:
    return wfc_kit.Model.read("coast.toml")
