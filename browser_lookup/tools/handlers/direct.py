"""Answering a plain question of weather, time, arithmetic or torrents without a search."""

import anyio
import anyio.to_thread

from browser_lookup.errors import LookupFailure
from browser_lookup.text.budget import Budget
from browser_lookup.tools.replies.facts import calculation_reply, time_reply, weather_reply
from browser_lookup.tools.replies.layout import Reply
from browser_lookup.tools.replies.torrents import torrents_reply
from browser_lookup.tools.tool import Call

SECONDS = 25
"""After this, a search gets what is left of the call's time."""


async def answer_directly(call: Call, question: str, budget: Budget) -> Reply | None:
    """None means search instead. The reply's `data.kind` is the value of the route's `Lookup`."""
    try:
        with anyio.move_on_after(SECONDS):
            return await _look_up(call, question, budget)
    except LookupFailure:
        pass
    return None


async def _look_up(call: Call, question: str, budget: Budget) -> Reply | None:
    from browser_lookup.tools.routing import Lookup, Route, route

    match await anyio.to_thread.run_sync(route, question):
        case Route(Lookup.CALCULATION, expression):
            return calculation_reply(await call.app.facts.calculate(expression), budget)
        case Route(Lookup.TIME, where):
            return time_reply(await call.app.facts.time(where, only_certain=True), budget)
        case Route(Lookup.WEATHER, place, days, units):
            weather = await call.app.facts.weather(place, days, units, only_certain=True)
            return weather_reply(weather, budget)
        case Route(Lookup.TORRENTS, title) if "torrent_search" in call.settings.tools:
            found = await call.app.torrents.find(title)
            return torrents_reply(found, budget, call.settings.zone) if found.torrents else None
    return None
