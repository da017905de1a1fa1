"""The things that a question compares."""

import re
from dataclasses import dataclass

_MOST_SIDES = 4
_LONGEST_SIDE = 60

_VERSUS = re.compile(r" (?:vs\.?|versus|compared (?:to|with)) (?!code\b)", re.IGNORECASE)
_CUE = re.compile(
    r"\b(?:compar(?:e|ing|ison)|differences?|(?:which|what)(?: one)?(?: is|'s) \w+er"
    r"|(?:better|worse|faster|cheaper) than|should i (?:use|buy|get|choose|pick))\b"
    r"|\b(?:unterschiede?|vergleich)\b|비교|차이",
    re.IGNORECASE,
)
_NOT_A_COMPARISON = re.compile(r"^how (?:to|do i|can i) compare|time difference", re.IGNORECASE)
_OPENING = re.compile(
    r"^(?:.{0,40}?\b(?:compar(?:e|ing|ison)|differences?)(?: between| of)?"
    r"|.{0,40}?\b(?:unterschiede?|vergleich)(?: zwischen| von)?"
    r"|(?:which|what)(?: one)?(?: is|'s) \w+er|should i (?:use|buy|get|choose|pick)"
    r"|how (?:does|do)|is|are)[:,]? ",
    re.IGNORECASE,
)
_BETWEEN = re.compile(
    r",? (?:vs\.?|versus|compared? (?:to|with)|and|or|und"
    r"|(?:better|worse|faster|cheaper) than) (?!code\b)|, |(?:와|과|이랑|랑|하고) ",
    re.IGNORECASE,
)
_WITH = re.compile(r" (?:with|to|against) ", re.IGNORECASE)
_ASPECT = re.compile(
    r"[:?]|,? (?:which|what)\b| (?:for|in|on|by|regarding|when|comparison|compare|differences?"
    r"|prices?|pricing|costs?|specs|specifications|performance|speed|benchmarks?|battery|cameras?"
    r"|features|review|pros|score|results?|summary|today)\b"
    r"|의? (?:비교|차이|가격|성능|사양|스펙|중)",
    re.IGNORECASE,
)
_ASPECT_FIRST = re.compile(r"(?:the (.{3,30}?)|([a-z ]{3,30}?)) of (.+)")
_FILLER = re.compile(
    r"\b(?:for|in terms of|in|on|by|regarding|compar\w+|differences?|which|what|is|better|one)\b"
    r"|^의|(?:비교|차이)\w*|[:?,]",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Comparison:
    sides: tuple[str, ...]
    aspect: str
    """What they are compared on, such as "battery life"; "" when the question does not say."""


def comparison_in(question: str) -> Comparison | None:
    if _NOT_A_COMPARISON.search(question) or not (
        _VERSUS.search(question) or _CUE.search(question)
    ):
        return None
    listed = question.strip(" ?.")
    opening = _OPENING.match(listed)
    if opening and not _VERSUS.search(opening[0]):
        listed = listed[opening.end() :]
    aspect = ""
    if leading := _ASPECT_FIRST.fullmatch(listed):
        aspect, listed = leading[1] or leading[2], leading[3]
    first = _BETWEEN.search(listed) or _WITH.search(listed)
    if not first:
        return None
    if trailing := _ASPECT.search(listed, first.end()):
        aspect, listed = f"{aspect} {listed[trailing.start() :]}", listed[: trailing.start()]
    sides = [side.strip(" ,") for side in first.re.split(listed)]
    sides[0] = sides[0].rpartition(": ")[2]
    if len(sides) < 2 or not all(0 < len(side) <= _LONGEST_SIDE for side in sides):
        return None
    return Comparison(tuple(sides[:_MOST_SIDES]), " ".join(_FILLER.sub(" ", aspect).split()))
