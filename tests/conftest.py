import os

import pytest
from commands import Project


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    """Tests neither read nor fill the author's own cache."""
    os.environ["LOSSANIM_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def project(tmp_path, capsys, monkeypatch):
    folder = tmp_path / "a lesson's папка"
    folder.mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("LOSSANIM_CACHE", str(tmp_path / "cache"))
    return Project(folder, capsys)
