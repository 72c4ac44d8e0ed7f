import gc


def pytest_collection_finish():
    """Spare the garbage collector from rescanning the modules and tests, which last to the end."""
    gc.collect()
    gc.freeze()
