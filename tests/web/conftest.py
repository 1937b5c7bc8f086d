import pytest

from tests.support.web import chromium, new_page, served


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("FGAI_MISSIONS", str(tmp_path / "missions"))
    monkeypatch.setenv("FG_SCENERY", "")
    return tmp_path / "missions"


@pytest.fixture
def site(folder):
    with served() as site:
        yield site


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    with new_page(browser) as page:
        yield page
