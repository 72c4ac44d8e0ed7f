import pytest

from fig.studies.result import Result
from tests.campaign.conftest import no_keys_and_short_waits, out, own_cache  # noqa: F401


@pytest.fixture
def unsaved(monkeypatch):
    """Drawing a plot takes longer than most of these studies, so sweeps go without."""
    monkeypatch.setattr(Result, "save", lambda self, *place: self)
