"""The calculator's two entries: work a text out, and tell whether a query is a sum at all."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

from browser_lookup.errors import BadInput, LookupFailure
from browser_lookup.facts.calculator.dates import calculate_dates, is_date_question
from browser_lookup.facts.calculator.functions import CONSTANTS, FUNCTIONS
from browser_lookup.facts.calculator.parser import (
    MULTIPLIERS,
    OPERATOR_WORDS,
    UNIT_POWERS,
    Parser,
    unit_phrase,
)
from browser_lookup.facts.calculator.quantities import ONE, Quantity, UnitMismatch
from browser_lookup.facts.calculator.tokens import Token, tokenise
from browser_lookup.facts.calculator.units import Powers, everyday_meaning, listed, look_up
from browser_lookup.facts.calculator.wording import reword, tidy
from browser_lookup.facts.reports import Calculation

_CONVERSION_WORDS = ("to", "into", "as", "in")
_ORDER = re.compile(r"(?i)^(?:calculate|compute|evaluate)\b|= ?\??$|계산")
# Hyphens, slashes and x also make names, dates, scores and sizes: 9/11, 1914 - 1918, 4x4, 8x7B.
_NO_SUM = re.compile(
    r"(?i)\+.*|[\d(). ]*\d-\d[\d.-]*|[\d.]+(?:/[\d.]+)+|\d{4} - \d{4}|(\d+) - \1|\S*\d[kmb]\b\S*"
)
_SIZE = re.compile(r"(?i)[\d.]+(?:[x×][\d.]+)+|\d{3,4} [x×] \d{3,4}")
_OPERATION = re.compile(r"(?i)[\w)%!] ?(?:[-+*/^]|mod|off? ) ?[\w(.-]|[a-z]\d* ?\(|(?:sq|cb)rt ")


def calculate(text: str, today: date) -> Calculation:
    tidied = tidy(text)
    if not tidied:
        raise BadInput("The expression is empty. Give one such as 17.5% of 80.")
    if about_dates := calculate_dates(tidied, today):
        return about_dates
    expression = reword(tidied)
    tokens = tokenise(expression)
    try:
        return _work_out(expression, tokens)
    except UnitMismatch:
        reread = {t.text: name for t in tokens if (name := listed("second_meanings").get(t.key))}
        for word, name in reread.items():
            with suppress(BadInput):
                changed = [replace(t, text=name) if t.text == word else t for t in tokens]
                found = _work_out(expression, changed)
                return replace(found, notes=(f"{word} was read as {name}.", *found.notes))
        raise


def _work_out(expression: str, tokens: Sequence[Token]) -> Calculation:
    source, target = _split_conversion(tokens)
    parser = Parser(source)
    value, notes = parser.expression(), parser.notes
    if [token.text for token in target] == ["%"]:
        parts = [Quantity(value.plain("A percentage"), is_percentage=True)]
    elif target:
        target_parser = Parser(target)
        parts = _converted(value, target_parser.unit_list())
        notes += target_parser.notes
        if value.units and not parser.did_arithmetic and value.written()[1]:
            expression = value.written()[0]  # the full names show how "mb" or "nm" was read
    else:
        parts = [value]
    written = [part.written() for part in parts]
    return Calculation(
        expression,
        " ".join(words for words, _ in written),
        exact=all(exact for _, exact in written),
        notes=tuple(dict.fromkeys(filter(None, notes))),
    )


def is_calculation(question: str) -> bool:
    """Whether a search query is a sum, a conversion or a date sum, and nothing else."""
    try:
        tidied = tidy(question)
        if is_date_question(tidied):
            return True
        reworded = reword(tidied)
    except LookupFailure:
        return False
    source, target = _split_conversion(tokenise(reworded))
    source_units, target_units = _count_units(source), _count_units(target)
    if source_units is None or target_units is None or not _has_number(source):
        return False
    if target:
        is_percentage = target[0].text == "%"
        return is_percentage or bool(source_units and target_units and not _has_number(target[:1]))
    if source_units or not _OPERATION.search(reworded):
        return False
    is_lookalike = _NO_SUM.fullmatch(tidied) or _SIZE.fullmatch(question.strip())
    return bool(_ORDER.search(question.strip())) or not is_lookalike


def _split_conversion(tokens: Sequence[Token]) -> tuple[Sequence[Token], Sequence[Token]]:
    """At "to", or else at the last "in" that cannot mean inches."""
    for word in _CONVERSION_WORDS:
        for at in range(len(tokens) - 2, 0, -1):
            after = tokens[at + 1]
            names_unit = after.kind == "word" and after.key not in OPERATOR_WORDS
            if tokens[at].key == word and (names_unit or word != "in"):
                has_article = after.text in ("a", "an") and at + 2 < len(tokens)
                return tokens[:at], tokens[at + 1 + has_article :]
    return tokens, ()


def _converted(value: Quantity, targets: Sequence[Powers]) -> list[Quantity]:
    """Each target but the last takes a whole number, as feet do in "feet and inches"."""
    if not value.units and targets[0][0][0] in ("degree", "radian"):
        value = Quantity(value.number, look_up("radian"))
    if len(targets) > 1 and value.number.value < 0:
        raise BadInput("A negative amount converts to one unit only. Name one.")
    parts = []
    for units in targets[:-1]:
        parts.append(Quantity(value.to(units).number // ONE, units))
        value += -parts[-1]
    return [*parts, value.to(targets[-1])]


def _has_number(tokens: Sequence[Token]) -> bool:
    return any(token.kind == "number" for token in tokens)


def _count_units(tokens: Sequence[Token]) -> int | None:
    """How many everyday units are named; None if any word or sign is not the calculator's."""
    known = {*FUNCTIONS, *CONSTANTS, *MULTIPLIERS, *UNIT_POWERS, *OPERATOR_WORDS, *"+-*/^%!(),"}
    at = count = 0
    while at < len(tokens):
        words = unit_phrase(tokens[at : at + 3])
        is_call = tokens[at].key in FUNCTIONS and any(
            t.text == "(" for t in tokens[at + 1 : at + 2]
        )
        if not is_call and everyday_meaning(" ".join(word.text for word in words)):
            count += 1
        elif tokens[at].kind != "number" and tokens[at].key not in known:
            return None
        at += len(words)
    return count
