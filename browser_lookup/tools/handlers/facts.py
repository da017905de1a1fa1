"""weather, current_time and calculate."""

from typing import Annotated

from browser_lookup.tools.replies.facts import calculation_reply, time_reply, weather_reply
from browser_lookup.tools.replies.layout import Reply
from browser_lookup.tools.tool import Call, Purpose, Share, tool


@tool(Purpose.FACT, "Weather now and the daily forecast for a place.")
async def weather(
    call: Call,
    location: Annotated[str, "e.g. Paris, Texas"],
    days: Annotated[int, "1-16, today included"] = 3,
    units: Annotated[str, "metric or imperial"] = "",
) -> Reply:
    report = await call.app.facts.weather(location, days, units)
    return weather_reply(report, call.budget(Share.WHOLE))


@tool(Purpose.WATCH, "The current date, weekday and time.")
async def current_time(
    call: Call, timezone: Annotated[str, "City, IANA zone or UTC offset; omit for local"] = ""
) -> Reply:
    return time_reply(await call.app.facts.time(timezone), call.budget(Share.WHOLE))


@tool(
    Purpose.FACT,
    "Exact arithmetic, units and dates: 17.5% of 80, 5 km to miles, days until 2030-01-01.",
)
async def calculate(call: Call, expression: str) -> Reply:
    return calculation_reply(await call.app.facts.calculate(expression), call.budget(Share.WHOLE))


TOOLS = (weather, current_time, calculate)
