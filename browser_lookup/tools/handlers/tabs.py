"""The browser_* tools, listed only with LOOKUP_BROWSER_ENABLED=true."""

from dataclasses import replace
from typing import Annotated, cast

from browser_lookup.browser.tabs.reports import TabFile, TabReport
from browser_lookup.document.blocks import Verbatim
from browser_lookup.document.content import Content, Metadata
from browser_lookup.document.imitation import one_line
from browser_lookup.errors import LookupFailure, PageError
from browser_lookup.read.document import Document, Picture
from browser_lookup.tools.replies.documents import document_reply, picture_reply
from browser_lookup.tools.replies.layout import Reply
from browser_lookup.tools.replies.tabs import (
    action_reply,
    file_notes,
    screenshot_reply,
    script_reply,
    snapshot_reply,
    tabs_reply,
)
from browser_lookup.tools.tool import Call, Purpose, Share, tool

Ref = Annotated[str, "e12, or its name"]


@tool(Purpose.ACT, "Open a URL in a new tab, to click or type. To only read, use read_url.")
async def browser_open(call: Call, url: str) -> Reply:
    return await _outcome(call, await call.tabs.open(url))


@tool(Purpose.ACT, "Go to a URL in this tab.")
async def browser_navigate(call: Call, url: str, tab: str = "") -> Reply:
    return await _outcome(call, await call.tabs.navigate(url, tab))


@tool(Purpose.WATCH, "List tabs. To switch, pass tab=t2 to any tool.")
async def browser_tabs(call: Call, find: str = "") -> Reply:
    return tabs_reply(await call.tabs.summaries(), find, call.budget(Share.READING))


@tool(Purpose.WATCH, "List the page's text and elements, or those near find.")
async def browser_snapshot(call: Call, find: str = "", offset: int = 0, tab: str = "") -> Reply:
    report = await call.tabs.snapshot(tab, find)
    return snapshot_reply(report, find, offset, call.budget(Share.READING))


@tool(Purpose.ACT, "Click an element. Replies with what changed, or with the file it downloads.")
async def browser_click(
    call: Call,
    ref: Ref,
    how: Annotated[str, "double, right or hover"] = "",
    accept_dialog: bool = False,
    dialog_text: Annotated[str, "Answers a prompt"] = "",
    tab: str = "",
) -> Reply:
    consent = dialog_text or _consent(accept_dialog)
    return await _outcome(call, await call.tabs.click(tab, ref, how, consent))


@tool(Purpose.ACT, "Drag an element onto another.")
async def browser_drag(
    call: Call,
    ref: Ref,
    to: Annotated[str, "A ref or name, or pixels: right 40 up 10"],
    accept_dialog: bool = False,
    tab: str = "",
) -> Reply:
    return await _outcome(call, await call.tabs.drag(tab, ref, to, _consent(accept_dialog)))


@tool(
    Purpose.ACT,
    "Replace a field's or editor's text, choose from a dropdown, or set a slider. "
    "submit presses Enter.",
)
async def browser_type(
    call: Call,
    ref: Ref,
    text: str,
    append: bool = False,
    submit: bool = False,
    accept_dialog: bool = False,
    tab: str = "",
) -> Reply:
    consent = _consent(accept_dialog)
    report = await call.tabs.type(tab, ref, text, consent, append=append, submit=submit)
    return await _outcome(call, report)


@tool(Purpose.ACT, "Give a file from the user's upload folder to a file field or button.")
async def browser_upload(
    call: Call, ref: Ref, file: Annotated[str, "Its name"], tab: str = ""
) -> Reply:
    assert call.settings.browser_files  # or the tool is not listed
    report = await call.tabs.upload(tab, ref, call.settings.browser_files, file)
    return await _outcome(call, report)


@tool(Purpose.ACT, "Press a key, such as Escape.")
async def browser_press(call: Call, key: str, accept_dialog: bool = False, tab: str = "") -> Reply:
    return await _outcome(call, await call.tabs.press(tab, key, _consent(accept_dialog)))


@tool(Purpose.ACT, "Scroll down, up, top or bottom.")
async def browser_scroll(call: Call, direction: str = "down", tab: str = "") -> Reply:
    return await _outcome(call, await call.tabs.scroll(tab, direction))


@tool(Purpose.WATCH, "Wait for text, part of a URL or a CSS selector.")
async def browser_wait(
    call: Call,
    text: str = "",
    url: str = "",
    selector: str = "",
    seconds: float | None = None,
    tab: str = "",
) -> Reply:
    report = await call.tabs.wait(tab, text, url, selector, seconds)
    done = "It is there." if text or url or selector else "Waited."
    return await _outcome(call, report, done)


@tool(Purpose.WATCH, "Read the page or the file just downloaded, or the parts about query.")
async def browser_read(
    call: Call,
    query: str = "",
    offset: int = 0,
    ref: Annotated[str, "Only this field's or editor's whole text"] = "",
    tab: str = "",
) -> Reply:
    if ref:
        line, text, url = await call.tabs.text_of(tab, ref)
        label = f'{line.role} "{line.name}"'  # a heading may not start as a reference does
        if not text:
            return Reply(f"{one_line(label)} is empty.")
        field = Document(url, Content((Verbatim(text),), Metadata(label)))
        if text.endswith("\n"):  # which a reply cannot show
            field = replace(field, notes=("The text ends with a line break.",))
        return await _reading(call, field, query, offset, " and the same ref")
    if isinstance(content := await call.tabs.content(tab), TabFile):
        note = "This is the last download. The next action brings the page back."
        return await _file_reading(call, content, (note,), query, offset)
    return await _reading(call, await call.app.reader.from_html(*content), query, offset, "")


@tool(Purpose.WATCH, "Show the user a picture of the tab.")
async def browser_screenshot(call: Call, full_page: bool = False, tab: str = "") -> Reply:
    report, png = await call.tabs.screenshot(tab, full_page)
    return screenshot_reply(report, png, call.budget(Share.READING))


@tool(Purpose.ACT, "Go back or forward, or reload.")
async def browser_history(call: Call, action: str, tab: str = "") -> Reply:
    return await _outcome(call, await call.tabs.history(tab, action))


@tool(Purpose.ACT, "Run JavaScript in the page.")
async def browser_evaluate(call: Call, script: str, tab: str = "") -> Reply:
    return script_reply(await call.tabs.evaluate(tab, script), call.budget(Share.READING))


@tool(Purpose.ACT, "Close a tab.")
async def browser_close(call: Call, tab: str = "") -> Reply:
    closed = await call.tabs.close(tab)
    return tabs_reply(await call.tabs.summaries(), "", call.budget(Share.READING), closed)


def _consent(accept_dialog: bool) -> str | None:
    return "" if accept_dialog else None


async def _outcome(call: Call, report: TabReport, done: str = "Done.") -> Reply:
    if not (file := report.file):
        return action_reply(report, call.budget(Share.READING), done)
    notes = file_notes(report, file)
    try:
        return await _file_reading(call, file, notes, "", 0)
    except LookupFailure as failure:
        said = f"{' '.join(notes)} It cannot be read: {failure.brief}."
        if file.saved_as:
            return Reply(said)
        raise PageError(
            f"{said} To keep such files, the user can set LOOKUP_BROWSER_FILES."
        ) from failure


async def _file_reading(
    call: Call, file: TabFile, notes: tuple[str, ...], query: str, offset: int
) -> Reply:
    if not file.readings:
        file.readings.append(await call.app.files.read(file.body, file.content_type, file.url))
    if isinstance(read := cast(Document | Picture, file.readings[0]), Picture):
        budget = call.budget(Share.READING).less("\n".join(notes))
        reply = picture_reply(read, budget=budget, zone=call.settings.zone)
        return replace(reply, text="\n".join([*notes, reply.text]))
    about = replace(read.content.metadata, title=read.content.metadata.title or file.name)
    content = replace(read.content, metadata=about)
    document = replace(read, content=content, notes=(*notes, *read.notes))
    return await _reading(call, document, query, offset, " in browser_read")


async def _reading(call: Call, document: Document, query: str, offset: int, repeat: str) -> Reply:
    budget, zone = call.budget(Share.READING), call.settings.zone
    return await document_reply(
        document,
        query=query,
        offset=offset,
        budget=budget,
        zone=zone,
        repeat=repeat,
        ranker=lambda: call.app.ranker,
    )


TOOLS = (
    browser_open,
    browser_navigate,
    browser_tabs,
    browser_snapshot,
    browser_click,
    browser_drag,
    browser_type,
    browser_upload,
    browser_press,
    browser_scroll,
    browser_wait,
    browser_read,
    browser_screenshot,
    browser_history,
    browser_evaluate,
    browser_close,
)
