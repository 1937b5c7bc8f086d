import pytest

from tests.support.web import served


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FGAI_MISSIONS", str(tmp_path / "missions"))
    monkeypatch.setenv("FG_SCENERY", "")
    return tmp_path / "missions"


@pytest.fixture
def site(folder):
    with served() as site:
        yield site
