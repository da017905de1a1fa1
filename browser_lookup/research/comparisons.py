"""The things that a question seems to compare. Part of its intent, and as much a guess."""

import re
from dataclasses import dataclass

_MOST_SIDES = 4
_LONGEST_SIDE = 60

_BETTER = r"(?:\w+er|best|worse|(?:more|less) \w+)"
_AND = r",? (?:and|or|und|y|et|e|en) |, "
_OR = r",? or |, "
_VERSUS = r" (?:vs\.?|versus|compared (?:to|with)) "
# A way to ask, whose group is the list; and what stands between that list's items.
_FRAMES = (
    (
        r"(?:.{0,40}?\bthe (?:\w+ )?|what(?:'s| is| are) |key |main )?"
        r"(?:differences?|comparison) (?:between|of) (.+)",
        f"{_VERSUS}|{_AND}",
    ),
    (
        r"(?:.{0,40}? )?(?:unterschiede? zwischen|vergleich(?: von| zwischen)?|verschil tussen"
        r"|(?:diferencias?|différences?|diferenças?) entre|differenz[ae] [tf]ra) (.+)",
        _AND,
    ),
    (r"(?:please |can you )?compar(?:e|ing) (.+)", f"{_VERSUS}|{_AND}"),
    (r"(?:please |can you )?compar(?:e|ing) (.+)", " (?:with|to|against) "),
    (rf"(?:which|what)(?: one)?(?: is|'s) {_BETTER}[:,]? (.+ (?:or|vs\.?) .+)", f"{_VERSUS}|{_OR}"),
    (r"should i \w+ (.+ or .+)", _OR),
    (r"(.+ or .+?[,:?]? which\b.*)", r",? or |, (?!which)"),
    (r"(?:is|are) (.+)", f" {_BETTER} than "),
    (r"how (?:does|do) (.+)", " compare (?:to|with) "),
    (r"(?:.*: )?(.+)", _VERSUS),
    (r"(.+ (?:비교|차이).*)", r"(?:와|과|이랑|랑|하고) |, "),
)
_ASPECT = re.compile(
    r"(?i)[:?]|,? (?:which|what)\b.*| (?:for|in|on|by|regarding|when|comparison|differences?"
    r"|prices?|pricing|costs?|specs|specifications|performance|speed|benchmarks?|battery|cameras?"
    r"|features|review|pros)\b"
    r"|의? (?:비교|차이|가격|성능|사양|스펙|중)"
)
# Not between two things: capitals after a plain word ("best VS Code themes"), or no noun before it.
_OPENS_A_NAME = re.compile(
    r"\b[a-z]+ VS [A-Z]|(?i:\b(?:in|on|for|with|of|the|my|is|does|how to \w+) vs\b)"
)
_AFTER_A_NAME = re.compile(r"(?:\S*[A-Z\d]\S* ?)+(?= [a-z][a-z ]*$)")
_ASPECT_FIRST = re.compile(r"(?:the (.{3,30}?)|([a-z ]{3,30}?)) of (.+)")
_FILLER = re.compile(
    r"(?i)\b(?:which|what)\b.*|^\W*(?:for|in terms of|in|on|by|regarding)\b"
    r"|\b(?:comparison|differences?)\b|^\W*의|(?:비교|차이)\w*|[:?,]"
)


@dataclass(frozen=True, slots=True)
class Comparison:
    sides: tuple[str, ...]
    aspect: str
    """What they are compared on, such as "battery life"; "" when the question does not say."""

    @property
    def of_products(self) -> bool:
        """Each side has a model number."""
        return all(re.search(r"\d", side) and not side.isdigit() for side in self.sides)


def comparison_in(question: str) -> Comparison | None:
    text = question.strip(" ?.¿")
    for frame, separator in _FRAMES if len(text) <= _MOST_SIDES * _LONGEST_SIDE else ():
        framed = re.fullmatch(frame, text, re.IGNORECASE)
        if framed and (found := _split(framed[1], re.compile(separator, re.IGNORECASE))):
            return found
    return None


def _split(listed: str, separator: re.Pattern[str]) -> Comparison | None:
    aspect = ""
    if (leading := _ASPECT_FIRST.fullmatch(listed)) and not separator.search(
        listed[: leading.start(3)]
    ):
        aspect, listed = leading[1] or leading[2], leading[3]
    if not (first := separator.search(listed)) or _OPENS_A_NAME.search(listed, 0, first.end() + 1):
        return None
    if trailing := _ASPECT.search(listed, first.end()):
        aspect, listed = f"{aspect} {listed[trailing.start() :]}", listed[: trailing.start()]
    *sides, last = (side.strip(" ,") for side in separator.split(listed))
    if name := _AFTER_A_NAME.match(last):
        aspect, last = f"{last[name.end() :]} {aspect}", name[0]
    sides.append(last)
    if not all(0 < len(side) <= _LONGEST_SIDE for side in sides):
        return None
    return Comparison(tuple(sides[:_MOST_SIDES]), " ".join(_FILLER.sub(" ", aspect).split()))
