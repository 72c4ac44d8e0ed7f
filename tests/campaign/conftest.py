import pytest

from tests.models.conftest import no_keys_and_short_waits  # noqa: F401


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FIG_CACHE_DIR", str(tmp_path / "cache"))


@pytest.fixture
def out(tmp_path):
    return tmp_path / "run"
