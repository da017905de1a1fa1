from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from browser_lookup import profiles
from browser_lookup.errors import BadInput, LimitError, LookupFailure
from browser_lookup.facts.calculator.units import look_up
from tests.facts.sums import answer, calculate

ARITHMETIC = {
    "0.1 + 0.2": "0.3",
    "2^10": "1024",
    "2**3**2": "512",
    "-2^2": "-4",
    "2^-2": "0.25",
    "2³ + 10⁻¹": "8.1",
    "1,250 × 4": "5000",
    "12,50,000 ÷ 10": "125000",
    "１２ − ２": "10",
    "3 x 4": "12",
    "0x1f + 1": "32",
    "2(3+4)": "14",
    "What is 7 times 6?": "42",
    "3 더하기 4는 얼마야": "7",
    "1½ + 1 1/4": "2.75",
    "2.5 million / 1e3": "2500",
    "2^200": str(2**200),
    "20!": "2432902008176640000",
    "1000!": "≈ 4.02387260077e+2567",
    "2/3": "≈ 0.666666666667",
    "1/3 * 3": "1",
    "10^13 / 3": "≈ 3333333333333.33",
    "17.5% of 80": "14",
    "15% of $80": "12",
    "80 + 10%": "88",
    "20% off 80": "64",
    "10% + 5%": "15%",
    "1000 * (1 + 5%)^2": "1102.5",
    "14 is what percent of 80": "17.5%",
    "percent change from 50 to 40": "-20%",
    "10 % 3": "1",
    "7 // 2": "3",
    "√16": "4",
    "sqrt((10^90 + 1)^2) - 10^90": "1",
    "ln(1 + 1e-200)": "≈ 1e-200",
    "(-8)^(1/3)": "-2",
    "sqrt(2) * 3": "≈ 4.24264068712",
    "floor(sqrt(2)^2)": "2",
    "(1 + 1e-100)^1e100": "≈ 2.71828182846",
    "(1 + 7^-3500)^(7^3500)": "≈ 2.71828182846",
    "round(2.675, 2)": "2.68",
    "round(-2.5)": "-3",
    "log(1000)": "3",
    "log(8,2)": "3",
    "ln(10)": "≈ 2.30258509299",
    "sin(30°)": "≈ 0.5",
    "cos(90 deg)": "0",
    "sin(1e22)": "≈ -0.852200849767",
    "asin(0.5) to degrees": "≈ 30 degrees",
    "max(100,200)": "200",
    "max(1,250, 3)": "1250",
    "median(4, 1, 3, 2)": "2.5",
    "comb(52, 5)": "2598960",
    "comb(3, 5)": "0",
    "math.sin(math.radians(30))": "≈ 0.5",
    "degrees(pi)": "≈ 180",
    "math.log(100)": "≈ 4.60517018599",
    "math.log(8, 2)": "3",
    "1.5M * 2 + 5k": "3005000",
    "$3m / 2": "1500000",
    "0x1B + 1": "28",
    "100000/5k": "20",
    "1 000 000 / 4": "250000",
    "15 per cent of 80 dollars": "12",
    "18% tip on $50": "9",
    "add 10% to 80": "88",
    "decrease 80 by 15%": "68",
    "subtract 3 + 1 from 10": "6",
    "20 is 25% of what": "80",
    "average of 3, 4 and 8": "5",
    "mean([1,2,3])": "2",
    "22/7 to 3 decimal places": "3.143",
    "1억 2천5백만 + 2만 5천": "125025000",
    "5만원의 10%": "5000",
    "2의 10제곱": "1024",
}
UNITS = {
    "5 km to miles": "≈ 3.10685596119 miles",
    "5 KM IN M": "5000 meters",
    "100 F to C": "≈ 37.7777777778 °C",
    "-40 ℃ in °F": "-40 °F",
    "32 degrees fahrenheit to celsius": "0 °C",
    "1 GiB in MB": "1073.741824 megabytes",
    "100 Mb to MB": "12.5 megabytes",
    "500 mb to gb": "0.5 gigabytes",
    "10 GB / 100 Mbps to s": "800 seconds",
    "5'11\" to cm": "180.34 centimeters",
    "5 in in cm": "12.7 centimeters",
    "182.88 cm to feet and inches": "6 feet 0 inches",
    "3/4 in": "0.75 inches",
    "1/2 in in mm": "12.7 millimeters",
    "1/2 cup to tbsp": "8 tablespoons",
    "100 km / 2 h": "50 kilometers per hour",
    "60 mph * 30 min": "30 miles",
    "2 kg + 500 g": "2.5 kilograms",
    "1 acre to m2": "4046.8564224 square meters",
    "1 mile to furlongs": "8 furlongs",
    "30 mpg to L/100km": "≈ 7.84048611111 liters per 100 km",
    "10 Nm to J": "10 joules",
    "3 µF to nF": "3000 nanofarads",
    "2 tons to kg": "1814.36948 kilograms",
    "2 mt to kg": "2000 kilograms",
    "500 calories in kJ": "2092 kilojoules",
    "500 cal in kJ": "2092 kilojoules",
    "1 calorie in joules": "4.184 joules",
    "500 gr to kg": "0.5 kilograms",
    "8 oz to cups": "1 cup",
    "8 oz to lb": "0.5 pounds",
    "72 pt to inches": "1 inch",
    "5k to m": "5000 meters",
    "300k to C": "26.85 °C",
    "1h30m to minutes": "90 minutes",
    "6 foot 2 in cm": "187.96 centimeters",
    "30 degrees to fahrenheit": "86 °F",
    "1 Gbps to MB/s": "125 megabytes per second",
    "how many feet in a mile": "5280 feet",
    "섭씨 30도를 화씨로": "86 °F",
    "121평을 제곱미터로 변환해줘": "400 square meters",
}
DATES = {
    "days between 2024-02-01 and 2024-03-01": "29 days (4 weeks and 1 day)",
    "2026-01-03 - 2026-01-01": "2 days",
    "days from 1 Jan 2026 to January 2nd, 2026": "1 day",
    "2026년 1월 1일부터 2026년 1월 5일까지 며칠": "4 days",
    "days until June 20": "5 days",
    "days until June 14": "364 days (52 weeks and 0 days)",
    "days since June 16": "364 days (52 weeks and 0 days)",
    "2026-01-31 + 1 month": "Saturday 2026-02-28",
    "25/12/2026 + 3 days": "Monday 2026-12-28",
    "3 weeks ago": "Monday 2026-05-25",
    "2026-03-01": "Sunday",
    "in 3 weeks": "Monday 2026-07-06",
    "days until Christmas": "193 days (27 weeks and 4 days)",
    "days between Dec 30 and Jan 5": "6 days",
    "days from 2024-02-28 to March 1": "2 days",
    "years since 1990-05-05": "36 years, 1 month and 10 days (433 months and 10 days)",
}


@pytest.mark.parametrize(("expression", "result"), (ARITHMETIC | UNITS | DATES).items())
def test_results(expression, result):
    assert answer(expression) == result


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("", "empty"),
        ("1/0", "zero"),
        ("0^0", "no result"),
        ("1,23,4 + 2", "comma"),
        ("mean(1,200,1,300)", "comma"),
        ("sum(1,200+1,3)", "comma"),
        ("1 00 000", "without spaces"),
        ("6/2(1+2)", "two readings"),
        ("1/2 million", "two readings"),
        ("10% 3", "two readings"),
        ("3 of 4", "percentage"),
        ("5!!", "cannot be read"),
        ("log₂8", "plain digits"),
        ("sqrt(-1)", "not a real number"),
        ("ln(0)", "not a real number"),
        ("tan(90 deg)", "right angle"),
        ("2x + 3 = 7", "not a number"),
        ("1/2pi", "two readings"),
        ("(1 + 2", "ends too soon"),
        ("__import__('os').getcwd()", "not a number"),
        ("5 kg to metres", "different things"),
        ("100 달러는 얼마야", "currency"),
        ("60 rpm to Hz", "different things"),
        ("1 GB to degrees", "different things"),
        ("5 mw to W", "mW or MW"),
        ("20 C + 5 C", "reading or a difference"),
        ("20 C * 2", "reading or a difference"),
        ("-500 C to F", "absolute zero"),
        ("2 mdegC", "not a number"),
        ("3 dB to W", "scale of its own"),
        ("03/04/2026 + 1 day", "more than one reading"),
        ("2026-02-30", "does not exist"),
        ("2026-01-01 + 5", "sum of dates"),
    ],
)
def test_what_has_no_one_answer_is_refused_with_the_cause(expression, cause):
    with pytest.raises(BadInput, match=cause):
        calculate(expression)


@pytest.mark.parametrize(
    "expression",
    [
        *("9**9**9", "9^9^9 m to km", "1e999999999", "0.1^1e9", "100000!", "exp(1e100)"),
        *("comb(1e100, 1000)", "round(1, 1e9)", "sinh(1e9)", "(pi * 1e60) mod 7", "1+" * 600 + "1"),
        *("(" * 400 + "1" + ")" * 400, "sqrt " * 150 + "2", "1^" * 400 + "1"),
    ],
    ids=lambda expression: expression[:20],
)
def test_what_is_too_large_is_refused(expression):
    with pytest.raises(LimitError):
        calculate(expression)


@pytest.mark.parametrize(
    ("expression", "note"),
    [
        ("sin(30)", "radians"),
        ("log(5)", "base 10"),
        ("1 gal to l", "US"),
        ("1 yr to d", "365.25"),
        ("2 tons to kg", "write tonne"),
        ("5 calories to kJ", "food"),
        ("8 oz to ml", "oz was read as floz"),
    ],
)
def test_a_convention_that_was_followed_is_stated(expression, note):
    assert note in " ".join(calculate(expression).notes)


def test_every_listed_unit_is_defined():
    listed = profiles.load("units")
    for name in (*listed["exact"], *(names[0] for names in listed["names"].values())):
        assert look_up(name)


def _joined(parts):
    (left, a), sign, (right, b) = parts
    if sign == "/" and not b:
        sign = "+"
    value = {"+": a + b, "-": a - b, "*": a * b, "/": a / (b or 1)}[sign]
    return f"({left} {sign} {right})", value


numbers = st.decimals(-(10**7), 10**7, places=3).map(lambda d: (f"{d:,f}", Fraction(d)))
sums = st.recursive(
    numbers, lambda s: st.tuples(s, st.sampled_from("+-*/"), s).map(_joined), max_leaves=12
)


@given(sums)
def test_arithmetic_agrees_with_fractions(case):
    text, value = case
    calculation = calculate(text)
    error = abs(Fraction(Decimal(calculation.result)) - value)
    assert error == 0 if calculation.exact else 0 < error <= abs(value) / 10**11


@given(st.integers(0, 10**6), st.permutations(["mm", "km", "miles", "feet", "inch", "yards"]))
def test_a_conversion_by_way_of_another_unit_gives_the_same(amount, units):
    first, middle, last = units[:3]
    assert answer(f"0 {middle} + {amount} {first} to {last}") == answer(
        f"{amount} {first} to {last}"
    )


PIECES = "0 1 2.5 1,000 9 1e9 + - * / ^ % ! ( ) , pi e to in of per and km C K deg min sq sqrt max"
PIECES += " k M $ 만 천 oz radians € 1,5 ; < = hex 9:15 3pm now today unix utc - days"


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=9).map(" ".join)
    | st.lists(st.sampled_from([*PIECES.split(), " "]), max_size=7).map("".join)
    | st.text(max_size=12)
)
@example("1 m^0 to km^0")
def test_any_text_gives_a_result_or_one_of_our_errors(text):
    try:
        outcome = calculate(text).result
    except LookupFailure as error:
        outcome = str(error)
    assert outcome


def test_the_tool_replies_in_one_line(start):
    host = start()
    assert host.text("calculate", expression="5 km to m") == "5 kilometers = 5000 meters"
    assert host.text("calculate", expression=12) == "12 = 12"
    assert host.text("calculate", expression="1/3") == "1/3 ≈ 0.333333333333"
    assert "zero" in host.error("calculate", expression="1/0")
