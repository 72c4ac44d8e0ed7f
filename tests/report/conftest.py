import shutil

import pytest

from tests.campaign.conftest import no_keys_and_short_waits, out, own_cache  # noqa: F401


# Playwright keeps an event loop running, so it must not outlive the module that uses it.
@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
