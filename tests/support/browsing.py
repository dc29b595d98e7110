"""Using the pages in Chromium, as a person would."""

import os
import shutil

import pytest

PHONE = {"viewport": {"width": 390, "height": 800}}


def program(*names):
    """Return the path of an outside program. Without it the test is skipped, except in CI."""
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is missing.")


def press(page, name):
    """Press a button that sends a form, and wait until the page shows the result."""
    with page.expect_response(lambda it: it.request.method == "POST"):
        page.get_by_role("button", name=name).first.click()
    page.wait_for_selector("body:not([aria-busy])")
