"""The calculator's two entries: work a text out, and tell whether a query is a sum at all."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from browser_lookup.errors import BadInput, LookupFailure
from browser_lookup.facts.calculator.dates import calculate_dates, is_date_question
from browser_lookup.facts.calculator.functions import CONSTANTS, FUNCTIONS, rounded
from browser_lookup.facts.calculator.money import codes_in, opens_with_a_name, worths
from browser_lookup.facts.calculator.numbers import in_base
from browser_lookup.facts.calculator.parser import OPERATOR_WORDS, WORDS, Parser, unit_phrase
from browser_lookup.facts.calculator.quantities import MONEY, ONE, Quantity, UnitMismatch
from browser_lookup.facts.calculator.tokens import Token, tokenise
from browser_lookup.facts.calculator.units import everyday_meaning, listed, look_up
from browser_lookup.facts.calculator.wording import cautions, pattern, reword, tidy
from browser_lookup.facts.reports import Calculation, Circumstances

_COMPARISONS = ("<", "<=", ">", ">=", "=", "==", "!=")
_BASES = {"bin": 2, "oct": 8, "dec": 10, "hex": 16}
_TO_BASE = r"(?i)(.+?)(?: \(?(?:from |in )?(<base>)\)?)? (?:to|in|into|as) (<base>)"
_ORDER = re.compile(r"(?i)^(?:calculate|compute|evaluate)\b|= ?\??$|계산")
# Hyphens, slashes and x also make names, dates, scores and sizes: 9/11, 1914 - 1918, 4x4, 8x7B.
# Beside a currency they make scores and ranges: won 3 - 1, $10 - 20.
_NO_SUM = re.compile(
    r"(?i)\+.*|[\d(). ]*\d-\d[\d.-]*|[\d.]+(?:/[\d.]+)+|\d{4} - \d{4}|(\d+) - \1"
    r"|\S*\d[kmb]\b\S*|[\d.]+(?:[x×][\d.]+)+|\d{3,4} [x×] \d{3,4}|.*[^<>!=]=[^=].*"
    r"|\d+ [a-z]{3} ?- ?\d+|\d+ ?- ?\d+ [a-z]{3}"
)
_OWN_RATE = re.compile(r"\d [A-Z]{3} ?(?:/|per) ?[A-Z]{3}\b|[A-Z]{3} ?[*x] ?[\d.]+ [A-Z]{3}")
_OPERATION = re.compile(r"(?i)[\w)%!] ?(?:[-+*/^<>=]+|mod|off? ) ?[\w(.-]|[a-z]\d* ?\(|(sq|cb)rt ")


def calculate(text: str, given: Circumstances) -> Calculation:
    if not (tidied := tidy(text)):
        raise BadInput("The expression is empty. Give one such as 17.5% of 80.")
    if not re.fullmatch(pattern(_TO_BASE), tidied) and (dated := calculate_dates(tidied, given)):
        return dated
    expression = reword(tidied, given.region)
    if bases := re.fullmatch(pattern(_TO_BASE), expression):
        return Calculation(expression, _rebased(bases[1], bases[2] or "", bases[3], given))
    tokens = _without_idle_currency(list(tokenise(expression, given.region)))
    try:
        return _work_out(tokens, given, cautions(tidied))
    except UnitMismatch:
        reread = {t.text: name for t in tokens if (name := listed("second_meanings").get(t.key))}
        for word, name in reread.items():
            with suppress(BadInput):
                changed = [replace(t, text=name) if t.text == word else t for t in tokens]
                return _work_out(changed, given, [f"{word} was read as {name}."])
        raise


def _without_idle_currency(tokens: Sequence[Token]) -> Sequence[Token]:
    """One currency and no other unit, as in "15% of $80", changes nothing."""
    codes = codes_in(text := _joined(tokens))
    if len(set(codes)) > 1 and _OWN_RATE.search(text):
        raise BadInput("To use a rate of your own, leave the currencies out: 100 * 0.92.")
    if len(set(codes)) != 1 or _count_units(tokens) != len(codes):
        return tokens
    if re.fullmatch(r"[\d.]* ?\w+", text):
        raise BadInput(f"Name the currency to convert to, as in {text[:40]} to EUR.")
    return [token for token in tokens if token.text != codes[0]]


def _work_out(tokens: Sequence[Token], given: Circumstances, notes: list[str]) -> Calculation:
    notes += [token.note for token in tokens]
    echo, (source, target) = _joined(tokens), _split_conversion(tokens)
    codes = codes_in(_joined(target)) + codes_in(_joined(source))
    money = worths(codes, given, notes)
    parser = Parser(source, money, notes)
    value = parser.sum()
    if sign := parser.take(*_COMPARISONS):
        echo, result, exact = f"({echo})", _compared(value, sign, parser.expression()), True
    else:
        parser.expect("")
        parts = _converted(value, target, Parser(target, money, notes)) if target else [value]
        if parts[0].units == MONEY and abs(value.number.value) >= 1 and not value.number.exact:
            parts = [Quantity(replace(rounded(parts[0], 2).number, exact=False), MONEY)]
        words, are_exact = zip(*(part.written() for part in parts), strict=True)
        result, exact = " ".join(words), all(are_exact)
        if re.search(r"\(\d+ h \d+ min", echo) and result.endswith(("hour", "hours")):
            result += f" ({_on_the_clock(parts[0].number.value)})"
    if target and value.units and not codes and re.fullmatch(r"-?[\d.]+[^\d*+(]+", _joined(source)):
        echo = value.written()[0]  # the full names show how "mb" or "nm" was read
    result = result.replace("money", codes[0]) if codes else result
    return Calculation(echo, result, exact, tuple(dict.fromkeys(filter(None, notes))))


def _compared(left: Quantity, sign: str, right: Quantity) -> str:
    right = right.to(left.units) if right.units != left.units else right
    gap = (left.number - right.number).value
    mark = "<" if gap < 0 else ">" if gap else "="
    holds = bool(gap) if sign == "!=" else mark in sign
    return f"{str(holds).lower()}, since {left.written()[0]} {mark} {right.written()[0]}"


def _on_the_clock(hours: Fraction) -> str:
    minutes, seconds = divmod(round(abs(hours) * 3600), 60)
    return f"{'-' * (hours < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}".removesuffix(":00")


def _rebased(amount: str, source: str, target: str, given: Circumstances) -> str:
    base, target_base = (
        _BASES.get(name[:3].lower()) or int(re.sub(r"\D", "", name) or 10)
        for name in (source, target)
    )
    if target_base == 10 and not source and amount.isalnum() and not re.match("0[xbo]", amount):
        raise BadInput(f"Name the base that it is in, as in {amount[:40]} hex to decimal.")
    try:
        if not source:
            amount = _work_out(list(tokenise(amount, given.region)), given, []).result
        return in_base(int(amount, base), target_base)
    except ValueError:
        raise BadInput(
            f"That takes a whole number in base {base}, and bases from 2 to 36."
        ) from None


def is_calculation(question: str) -> bool:
    """Whether a search query is a sum, a conversion or a date sum, and nothing else."""
    try:
        if is_date_question(tidied := tidy(question)):
            return True
        reworded = reword(tidied, "")
        source, target = _split_conversion(_without_idle_currency(list(tokenise(reworded, ""))))
    except LookupFailure:
        return False
    if bases := re.fullmatch(pattern(_TO_BASE), reworded):
        return bool(re.fullmatch(r"(?i)(?:0x)?[\da-f]+", bases[1]))
    source_units, target_units = _count_units(source), _count_units(target)
    has_amount = any(token.kind == "number" or codes_in(token.text) for token in source)
    if source_units is None or target_units is None or not has_amount:
        return False
    if target:
        return target[0].text == "%" or bool(source_units and target[0].kind == "word")
    if source_units or not _OPERATION.search(_joined(source)):
        return False
    is_lookalike = any(map(_NO_SUM.fullmatch, (question.strip(), tidied, reworded)))
    return bool(_ORDER.search(question.strip())) or not (is_lookalike or opens_with_a_name(tidied))


def _split_conversion(tokens: Sequence[Token]) -> tuple[Sequence[Token], Sequence[Token]]:
    """At "to", or else at the last "in" that cannot mean inches."""
    for word in ("to", "into", "as", "in"):
        for at in range(len(tokens) - 2, 0, -1):
            after = tokens[at + 1]
            names_unit = after.kind == "word" and after.key not in OPERATOR_WORDS
            if tokens[at].key == word and (names_unit or word != "in"):
                has_article = after.text in ("a", "an") and at + 2 < len(tokens)
                return tokens[:at], tokens[at + 1 + has_article :]
    return tokens, ()


def _converted(value: Quantity, target: Sequence[Token], parser: Parser) -> list[Quantity]:
    """Each unit but the last takes a whole number, as feet do in "feet and inches"."""
    if _joined(target) == "%":
        return [Quantity(value.plain("A percentage"), is_percentage=True)]
    targets = parser.unit_list()
    if not value.units and targets[0] in (look_up("degree"), look_up("radian")):
        value = Quantity(value.number, look_up("radian"))
    if len(targets) > 1 and value.number.value < 0:
        raise BadInput("A negative amount converts to one unit only. Name one.")
    parts = []
    for units in targets[:-1]:
        parts.append(Quantity(value.to(units).number // ONE, units))
        value += -parts[-1]
    return [*parts, value.to(targets[-1])]


def _count_units(tokens: Sequence[Token]) -> int | None:
    """How many everyday units are named; None if any word or sign is not the calculator's."""
    known = {*FUNCTIONS, *CONSTANTS, *WORDS, *_COMPARISONS, *"+-*/^%!(),"}
    at = count = 0
    while at < len(tokens):
        words = unit_phrase(tokens[at : at + 3])
        is_call = tokens[at].key in FUNCTIONS and _joined(tokens[at + 1 : at + 2]) == "("
        if not is_call and (everyday_meaning(_joined(words)) or codes_in(tokens[at].text)):
            count += 1
        elif tokens[at].kind != "number" and tokens[at].key not in known:
            return None
        at += len(words)
    return count


def _joined(tokens: Sequence[Token]) -> str:
    return "".join(" " * token.spaced + token.text for token in tokens).strip()
