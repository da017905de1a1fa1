"""screenshot_url."""

from typing import Annotated

from browser_lookup.browser.visit_results import (
    DEFAULT_HEIGHT,
    DEFAULT_WIDTH,
    MAX_HEIGHT,
    MAX_WIDTH,
)
from browser_lookup.tools.replies.layout import Reply
from browser_lookup.tools.replies.screenshots import screenshot_reply
from browser_lookup.tools.tool import Call, Purpose, Share, tool


@tool(
    Purpose.READ, "Show the user a picture of a web page. To learn what a page says, use read_url."
)
async def screenshot_url(
    call: Call,
    url: str,
    width: Annotated[int, f"pixels, up to {MAX_WIDTH}"] = DEFAULT_WIDTH,
    height: Annotated[int, f"up to {MAX_HEIGHT}"] = DEFAULT_HEIGHT,
    full_page: bool = False,
) -> Reply:
    screenshot = await call.app.visitor.screenshot(
        url,
        width=width if width > 0 else DEFAULT_WIDTH,
        height=height if height > 0 else DEFAULT_HEIGHT,
        full_page=full_page,
    )
    return screenshot_reply(screenshot, full_page=full_page, budget=call.budget(Share.READING))


TOOLS = (screenshot_url,)
