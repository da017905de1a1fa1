"""The browser_* tools, listed only with LOOKUP_BROWSER_ENABLED=true."""

from typing import Annotated

from browser_lookup.tools.replies.documents import document_reply
from browser_lookup.tools.replies.layout import Reply
from browser_lookup.tools.replies.tabs import (
    action_reply,
    screenshot_reply,
    script_reply,
    snapshot_reply,
    tabs_reply,
)
from browser_lookup.tools.tool import Call, Purpose, Share, tool

Ref = Annotated[str, "e12, or its name"]


@tool(Purpose.ACT, "Open a URL in a new tab, to click or type. To only read, use read_url.")
async def browser_open(call: Call, url: str) -> Reply:
    return action_reply(await call.app.tabs.open(url), call.budget(Share.READING))


@tool(Purpose.ACT, "Go to a URL in this tab.")
async def browser_navigate(call: Call, url: str, tab: str = "") -> Reply:
    return action_reply(await call.app.tabs.navigate(url, tab), call.budget(Share.READING))


@tool(Purpose.WATCH, "List tabs. To switch, pass tab=t2 to any tool.")
async def browser_tabs(call: Call, find: str = "") -> Reply:
    return tabs_reply(await call.app.tabs.summaries(), find, call.budget(Share.READING))


@tool(Purpose.WATCH, "List the page's text and elements, or those near find.")
async def browser_snapshot(call: Call, find: str = "", offset: int = 0, tab: str = "") -> Reply:
    report = await call.app.tabs.snapshot(tab, find)
    return snapshot_reply(report, find, offset, call.budget(Share.READING))


@tool(Purpose.ACT, "Click an element. Replies with what changed.")
async def browser_click(call: Call, ref: Ref, accept_dialog: bool = False, tab: str = "") -> Reply:
    report = await call.app.tabs.click(tab, ref, accept_dialog)
    return action_reply(report, call.budget(Share.READING))


@tool(Purpose.ACT, "Fill a field, or choose from a select. submit presses Enter.")
async def browser_type(
    call: Call, ref: Ref, text: str, submit: bool = False, tab: str = ""
) -> Reply:
    report = await call.app.tabs.type(tab, ref, text, submit)
    return action_reply(report, call.budget(Share.READING))


@tool(Purpose.ACT, "Press a key, such as Escape.")
async def browser_press(call: Call, key: str, tab: str = "") -> Reply:
    return action_reply(await call.app.tabs.press(tab, key), call.budget(Share.READING))


@tool(Purpose.ACT, "Scroll down, up, top or bottom.")
async def browser_scroll(call: Call, direction: str = "down", tab: str = "") -> Reply:
    return action_reply(await call.app.tabs.scroll(tab, direction), call.budget(Share.READING))


@tool(Purpose.WATCH, "Wait for text, part of a URL or a CSS selector.")
async def browser_wait(
    call: Call,
    text: str = "",
    url: str = "",
    selector: str = "",
    seconds: float | None = None,
    tab: str = "",
) -> Reply:
    report = await call.app.tabs.wait(tab, text, url, selector, seconds)
    done = "It is there." if text or url or selector else "Waited."
    return action_reply(report, call.budget(Share.READING), done)


@tool(Purpose.WATCH, "Read the page, or the parts about query.")
async def browser_read(call: Call, query: str = "", offset: int = 0, tab: str = "") -> Reply:
    document = await call.app.reader.from_html(*await call.app.tabs.html(tab))
    return await document_reply(
        document,
        query=query,
        offset=offset,
        budget=call.budget(Share.READING),
        zone=call.settings.zone,
        ranker=lambda: call.app.ranker,
    )


@tool(Purpose.WATCH, "Show the user a picture of the tab.")
async def browser_screenshot(call: Call, full_page: bool = False, tab: str = "") -> Reply:
    report, png = await call.app.tabs.screenshot(tab, full_page)
    return screenshot_reply(report, png, call.budget(Share.READING))


@tool(Purpose.ACT, "Go back or forward, or reload.")
async def browser_history(call: Call, action: str, tab: str = "") -> Reply:
    return action_reply(await call.app.tabs.history(tab, action), call.budget(Share.READING))


@tool(Purpose.ACT, "Run JavaScript in the page.")
async def browser_evaluate(call: Call, script: str, tab: str = "") -> Reply:
    return script_reply(await call.app.tabs.evaluate(tab, script), call.budget(Share.READING))


@tool(Purpose.ACT, "Close a tab.")
async def browser_close(call: Call, tab: str = "") -> Reply:
    closed = await call.app.tabs.close(tab)
    return tabs_reply(await call.app.tabs.summaries(), "", call.budget(Share.READING), closed)


TOOLS = (
    browser_open,
    browser_navigate,
    browser_tabs,
    browser_snapshot,
    browser_click,
    browser_type,
    browser_press,
    browser_scroll,
    browser_wait,
    browser_read,
    browser_screenshot,
    browser_history,
    browser_evaluate,
    browser_close,
)
