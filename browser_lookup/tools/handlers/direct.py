"""Answering a plain question of weather, time, arithmetic or torrents without a search."""

from contextlib import suppress

import anyio
import anyio.to_thread

from browser_lookup.deadline import patience
from browser_lookup.errors import LookupFailure
from browser_lookup.text.budget import Budget
from browser_lookup.tools.replies.facts import calculation_reply, time_reply, weather_reply
from browser_lookup.tools.replies.layout import Reply
from browser_lookup.tools.replies.torrents import torrents_reply
from browser_lookup.tools.tool import Call

SECONDS = 20
"""After this, a search gets what is left of the call's time."""

_REMARK = Budget(120)


async def answer_directly(call: Call, question: str, budget: Budget) -> Reply | None:
    """None means search instead. The reply's `data.kind` is the value of the route's `Lookup`."""
    with suppress(LookupFailure), anyio.move_on_after(patience(SECONDS)):
        return await _look_up(call, question, budget)
    return None


async def remarks_on(call: Call, question: str) -> list[str]:
    """What to say beside the search for a question that could not be answered directly."""
    from browser_lookup.tools.routing import Lookup, Route, route

    match await anyio.to_thread.run_sync(route, question):
        case Route(Lookup.CALCULATION, expression, is_doubtful=True):
            with suppress(LookupFailure):
                worked_out = await call.app.facts.calculate(expression)
                return [f"If a sum was meant: {calculation_reply(worked_out, _REMARK).text}"]
        case Route(Lookup.WEATHER, ""):
            return ["A search does not know where the user is. Ask, and name the place."]
    return []


async def _look_up(call: Call, question: str, budget: Budget) -> Reply | None:
    from browser_lookup.tools.routing import Lookup, Route, route

    match await anyio.to_thread.run_sync(route, question):
        case Route(Lookup.CALCULATION, expression, is_doubtful=False):
            return calculation_reply(await call.app.facts.calculate(expression), budget)
        case Route(Lookup.TIME, where):
            return time_reply(await call.app.facts.time(where, only_certain=True), budget)
        case Route(Lookup.WEATHER, place, days, units) as guess:
            weather = await call.app.facts.weather(place, days, units, only_certain=True)
            if not weather.match or guess.may_mean(weather.match.place):
                return weather_reply(weather, budget)
        case Route(Lookup.TORRENTS, title) if "torrent_search" in call.settings.tools:
            found = await call.app.torrents.find(title)
            return torrents_reply(found, budget, call.settings.zone) if found.torrents else None
    return None
