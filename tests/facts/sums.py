"""The calculator at a fixed moment in Berlin, with made-up rates and no network."""

from datetime import date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from browser_lookup.errors import BadInput
from browser_lookup.facts import zones
from browser_lookup.facts.calculator import evaluate
from browser_lookup.facts.reports import Circumstances, Rates

NOW = datetime(2026, 6, 15, 14, 30, tzinfo=ZoneInfo("Europe/Berlin"))
PER_EURO = {"EUR": "1", "USD": "1.25", "GBP": "0.8", "JPY": "160", "CAD": "1.5", "KRW": "1600"}
RATES = Rates(date(2026, 6, 12), {code: Decimal(rate) for code, rate in PER_EURO.items()})


def zone_named(name, at):
    if zones.means_local(name):
        return NOW.tzinfo
    if clocks := zones.clocks_for(name, at):
        return clocks[0].moment.tzinfo
    raise BadInput("No such place.")


def calculate(expression, region=""):
    return evaluate.calculate(expression, Circumstances(NOW, region, lambda: RATES, zone_named))


def answer(expression, region=""):
    calculation = calculate(expression, region)
    return calculation.result if calculation.exact else f"≈ {calculation.result}"
