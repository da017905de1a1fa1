"""torrent_search."""

from browser_lookup.tools.replies.layout import Reply
from browser_lookup.tools.replies.torrents import torrents_reply
from browser_lookup.tools.tool import Call, Purpose, Share, tool
from browser_lookup.torrent.results import DEFAULT_RESULTS


@tool(Purpose.SEARCH, "Find magnet links and .torrent files by title. Downloads nothing.")
async def torrent_search(call: Call, query: str, max_results: int = DEFAULT_RESULTS) -> Reply:
    found = await call.app.torrents.find(query, max_results)
    return torrents_reply(found, call.budget(Share.READING), call.settings.zone)


TOOLS = (torrent_search,)
