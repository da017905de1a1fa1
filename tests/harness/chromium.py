"""A Chromium of the test's own, apart from the product's."""

import os

from browser_lookup.browser.finder import require_browser
from browser_lookup.settings import Settings


def launch_offline(playwright):
    """It resolves no name, so its own calls to Google go nowhere."""
    return playwright.chromium.launch(
        executable_path=require_browser(Settings.from_environment({})),
        chromium_sandbox=not (hasattr(os, "geteuid") and os.geteuid() == 0),
        args=["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    )
