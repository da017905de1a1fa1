"""The facts of a page's structured data, worded for a reply's header."""

import re
from collections.abc import Iterator

from browser_lookup.extract.structured import Entity, kind_of, listed, value_of

_WORD_START = re.compile(
    r"(?<=[a-z])(?=[A-Z])|[_-]|(?<=^in)(?=stock)|(?<=^out)(?=of)|(?<=of)(?=stock)"
)
_NUMBER = r"(\d{1,6}(?:\.\d+)?)"
_DURATION = re.compile(
    rf"P(?:0Y)?(?:0M(?=.*T))?(?:{_NUMBER}D)?T?(?:{_NUMBER}H)?(?:{_NUMBER}M)?(?:{_NUMBER}S)?",
    re.IGNORECASE,
)
_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(?::[\d.]+)?(Z|[+-][\d:]+)?")
_DECIMAL = re.compile(r"\d{1,12}\.\d+")


def header_facts(tags: dict[str, list[str]], subjects: list[Entity]) -> tuple[tuple[str, str], ...]:
    facts: dict[str, str] = {}
    found = [fact for subject in subjects for fact in _facts_of(subject)]
    for prefix in ("product", "og"):
        amount, currency, availability = (
            tags.get(f"{prefix}:{name}", [""])[0]
            for name in ("price:amount", "price:currency", "availability")
        )
        found.append(("Price", _price([{"price": amount, "priceCurrency": currency}])))
        found.append(("Availability", _plain_term(availability)))
    for label, value in found:
        if value.strip():
            facts.setdefault(label, value.strip())
    return tuple(facts.items())


def _facts_of(subject: Entity) -> Iterator[tuple[str, str]]:
    variants = [part for part in listed(subject.get("hasVariant")) if isinstance(part, dict)]
    offers = [offer for part in (subject, *variants) for offer in listed(part.get("offers") or [])]
    yield "Price", _price(offers, may_be_free=kind_of(subject) != "product")
    states = {_plain_term(value_of(offer, "availability")) for offer in offers}
    yield "Availability", states.pop() if len(states) == 1 else ""
    yield "Rating", _rating(subject.get("aggregateRating"))
    if kind_of(subject).endswith(("event", "festival")):
        yield "Starts", _moment(value_of(subject, "startDate"))
        yield "Ends", _moment(value_of(subject, "endDate"))
        yield "Place", value_of(subject, "location")
        status = _plain_term(value_of(subject, "eventStatus")).removeprefix("event ")
        yield "Status", "" if status == "scheduled" else status
    if kind_of(subject) == "recipe":
        yield "Total time", _duration(value_of(subject, "totalTime"))
        yields = map(value_of, listed(subject.get("recipeYield")))
        yield "Yield", max((text for text in yields if text != "0"), key=len, default="")


def _price(offers: list[object], *, may_be_free: bool = False) -> str:
    """One price, or the range over the offers that share the first one's currency."""
    prices: dict[str, list[str]] = {}
    for offer in offers:
        for path in ((), ("priceSpecification",)):
            stated = (value_of(offer, *path, key) for key in ("price", "lowPrice", "highPrice"))
            # A shop's template writes 0 where it has no price.
            if amounts := [text for text in stated if text.strip("" if may_be_free else "0.,")]:
                prices.setdefault(value_of(offer, *path, "priceCurrency"), []).extend(amounts)
                break
    for currency, amounts in prices.items():
        try:
            low, high = (_amount(end(amounts, key=float)) for end in (min, max))
        except ValueError:
            low = high = amounts[0]
        return f"{low} {currency}" if low == high else f"{low} to {high} {currency}"
    return ""


def _amount(text: str) -> str:
    """19.5 and 19.5000 are 19.50. Three decimals stay, since they may be thousands."""
    if not _DECIMAL.fullmatch(text) or text[-4:-3] == "." or 0 < float(text) < 0.1:
        return text
    return f"{float(text):.2f}"


def _rating(rating: object) -> str:
    score = value_of(rating, "ratingValue")
    best = value_of(rating, "bestRating") or "5"  # schema.org's stated default
    count = value_of(rating, "ratingCount") or value_of(rating, "reviewCount")
    if not score.strip("0.") or count == "0":
        return ""
    score, best = (f"{round(float(n), 2):g}" if _DECIMAL.fullmatch(n) else n for n in (score, best))
    return f"{score} of {best}" + (count and f" ({count} rating{'s' * (count != '1')})")


def _duration(text: str) -> str:
    """P0DT1H25M and PT85M are "1 h 25 min". Words stay, and a code that is broken goes."""
    if not (parts := _DURATION.fullmatch(text)):
        return "" if re.match(r"P[T\d-]|\d+$", text, re.IGNORECASE) else text
    days, hours, minutes, seconds = (float(part or 0) for part in parts.groups())
    hours, minutes = divmod(round((days * 24 + hours) * 60 + minutes + seconds / 60), 60)
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)


def _moment(text: str) -> str:
    if not (parts := _MOMENT.fullmatch(text)):
        return text
    zone = parts[3] and "UTC" + parts[3].strip("Z")
    return " ".join(filter(None, (parts[1], parts[2], zone)))


def _plain_term(term: str) -> str:
    """Turn https://schema.org/InStock into "in stock"."""
    return _WORD_START.sub(" ", term.rpartition("/")[2]).lower()
