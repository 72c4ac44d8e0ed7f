import gc

import pytest


@pytest.fixture(scope="module", autouse=True)
def small_heap():
    """Spare the garbage collector from rescanning imports and caches, which last to the end."""
    gc.collect()
    gc.freeze()
