"""Runs a model's script in a tab, within limits of time and size."""

import json

import anyio

from browser_lookup.browser.scripts import script
from browser_lookup.browser.tabs.reports import ScriptResult
from browser_lookup.browser.tabs.tab import Tab
from browser_lookup.errors import LimitError, PageError

SCRIPT_SECONDS = 5
_MAX_CHARS = 50_000  # more than any reply holds, so that no password is cut before it is hidden


async def run_script(tab: Tab, source: str) -> ScriptResult:
    # Over CDP, since Playwright's own `evaluate` can be neither stopped nor limited in size.
    call = {
        "expression": f"({script('tabs/evaluate')})({json.dumps(source)}, {_MAX_CHARS})",
        "awaitPromise": True,
        "returnByValue": True,
    }
    with anyio.move_on_after(SCRIPT_SECONDS):
        reply = await tab.watched.session.send("Runtime.evaluate", call)
        if details := reply.get("exceptionDetails"):
            thrown = details.get("exception", {})
            reason = str(thrown.get("description") or thrown.get("value") or details["text"])
            first_line = tab.passwords.hide(reason).partition("\n")[0]
            raise PageError(f"The script threw {first_line[:300]}. Correct it and try again.")
        text, length = reply["result"]["value"]
        shown = tab.passwords.hide(text)
        return ScriptResult(shown, length - len(text) + len(shown))
    await tab.watched.stop_script()
    raise LimitError(
        f"The script was stopped after {SCRIPT_SECONDS} seconds. The tab is still usable; "
        "try a shorter script."
    )
