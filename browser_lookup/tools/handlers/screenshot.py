"""screenshot_url."""

from typing import Annotated
from urllib.parse import urlsplit

from browser_lookup.browser.visit_results import (
    DEFAULT_HEIGHT,
    DEFAULT_WIDTH,
    MAX_HEIGHT,
    MAX_WIDTH,
)
from browser_lookup.document.fragments import page_named
from browser_lookup.errors import ConnectionBroke, PageError
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import normalise_url
from browser_lookup.read.formats.pdf import PdfPage
from browser_lookup.tools.replies.layout import Reply
from browser_lookup.tools.replies.screenshots import pdf_page_reply, screenshot_reply
from browser_lookup.tools.tool import Call, Purpose, Share, tool


@tool(
    Purpose.READ,
    "Show the user a picture of a web page or PDF page. To learn what it says, use read_url.",
)
async def screenshot_url(
    call: Call,
    url: str,
    width: Annotated[int, f"pixels, up to {MAX_WIDTH}"] = DEFAULT_WIDTH,
    height: Annotated[int, f"up to {MAX_HEIGHT}"] = DEFAULT_HEIGHT,
    full_page: bool = False,
) -> Reply:
    budget = call.budget(Share.READING)
    address, _, fragment = normalise_url(url).partition("#")
    number = page_named(fragment)
    seems_pdf = number is not None or urlsplit(address).path.lower().endswith((".pdf", ".pdf.gz"))
    if seems_pdf and (page := await _pdf_page(call, address, 1 if number is None else number)):
        return pdf_page_reply(page, budget)
    try:
        screenshot = await call.app.visitor.screenshot(
            url,
            width=width if width > 0 else DEFAULT_WIDTH,
            height=height if height > 0 else DEFAULT_HEIGHT,
            full_page=full_page,
        )
    except PageError:  # such as a download, which is what a PDF is to the browser
        if not seems_pdf and (page := await _pdf_page(call, address, 1)):
            return pdf_page_reply(page, budget)
        raise
    return screenshot_reply(screenshot, full_page=full_page, budget=budget)


async def _pdf_page(call: Call, address: str, number: int) -> PdfPage | None:
    """None when the address gives anything but a PDF. Later pages come from the same copy."""
    from browser_lookup.read.formats.sniffing import Format, download_limit, sniff

    files = call.app.files
    if number == 1 or not (reply := files.last_drawn.get(address)):
        try:
            reply = await call.app.http.get(address, trust=Trust.NAMED, max_bytes=download_limit)
            if reply.status != 200 or sniff(reply.body, reply.content_type) is not Format.PDF:
                return None
        except (PageError, ConnectionBroke):
            return None
        files.last_drawn.put(address, reply)
    return await files.draw_pdf_page(reply.body, reply.url, number)


TOOLS = (screenshot_url,)
