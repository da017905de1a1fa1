"""The European Central Bank's daily reference rates."""

from datetime import date
from decimal import Decimal
from xml.etree import ElementTree

from browser_lookup.facts.fetching import fetch
from browser_lookup.facts.reports import Rates
from browser_lookup.net.client import HttpClient
from browser_lookup.net.services import checked, unknown_reply
from browser_lookup.net.urls import host_of

URL = "https://www.ecb.europa.eu/stats/eurofxref/eurofxref-daily.xml"


async def rates(http: HttpClient) -> Rates:
    response = checked(await fetch(http, URL, {}))
    try:
        [day] = ElementTree.fromstring(response.body).iterfind(".//{*}Cube[@time]")
        per_euro = {cube.attrib["currency"]: Decimal(cube.attrib["rate"]) for cube in day}
        if not 0 < min(per_euro.values()) <= max(per_euro.values()) < 10**9:
            raise ValueError("not a rate")
        return Rates(date.fromisoformat(day.attrib["time"]), per_euro | {"EUR": Decimal(1)})
    except (ElementTree.ParseError, ValueError, LookupError, ArithmeticError) as error:
        raise unknown_reply(host_of(URL)) from error
