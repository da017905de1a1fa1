"""Which language a text is in, and which of its words say nothing about its subject.

A language is its ISO 639 code.
"""

import re
from collections import Counter
from functools import cache
from types import MappingProxyType

# English comes first, so it wins a tie.
_STOP_WORD_LISTS = {
    "en": """a about am an and any are as at be been being but by can could did do does for from had
        has have he her his how i if in into is it its many me much my of on or our please s she
        should so t tell than that the their them there these they this those to vs versus was we
        were what when where which who whom whose why will with would you your""",
    "de": """am an auf aus bei das dass dem den der des die ein eine einem einen einer eines es für
        hat hatte ich im in ist mit nach oder sich sind um und viel viele vom von wann war waren
        warum was welche welchem welchen welcher welches wem wen wer werden wie wird wo wurde wurden
        zu zum zur""",
    "es": """a al como con cuál cuáles cuándo cuánta cuántas cuánto cuántos cómo de del dónde el en
        era es está fue ha la las lo los o para por que quién quiénes qué se son su sus un una y""",
    "fr": """a au aux avec ce combien comment d dans de des du elle en est et il l la le les ou où
        par pour pourquoi qu quand que quel quelle quelles quels qui quoi se sont sur un une à était
        été""",
    "it": """a al che chi come con cosa da dei del della di dove e gli ha i il in l la le lo nel per
        perché qual quale quali quando quanti quanto si sono un una è""",
    "pt": """a ao as com como da das de do dos e em foi na no o onde os para por quais qual quando
        quanto quantos que quem se são um uma é""",
    "nl": """de een en het hoe hoeveel in is met op te van voor waar waarom wanneer was wat welk
        welke werd wie zijn""",
    "sv": "att av den det en ett för har hur i med när och om på som till vad var vem är",
    "da": "af at den det en er et for fra har hvad hvem hvor hvornår i med og om på som til",
    "no": "av at den det en er et for fra har hva hvem hvor i med når og om på som til å",
    "fi": "ei että ja joka kuinka kuka kun mikä milloin missä mitä myös oli on ovat se sekä tai",
    "pl": "co czy dla do gdzie i ile jak jest kiedy kto na o od po przez się to w z za że",
    "cs": "a co do jak je jsou kde kdo kdy kolik na o od pro s se to v ve z za že",
    "ro": "a care ce cu cum când de din este la o pe pentru se sunt un unde în şi și",
    "hu": "a az egy hogy hogyan hol is meg mennyi mi mikor nem vagy van volt és",
    "tr": "bir bu da de hangi ile için kaç kim mi mı nasıl ne nedir nerede olan olarak ve",
    "id": """adalah apa bagaimana berapa dalam dan dari dengan di ini itu kapan ke pada siapa untuk
        yang""",
    "ru": """а был была были было в во где для за и из к как какая какие каким каких какого какое
        какой каком какую когда кто ли на о от по почему с сколько у чего чем что это""",
    "ar": "أي أين إلى التي الذي على عن في كان كانت كم كيف لماذا ما ماذا متى من هل هو هي",
}
_STOP_WORDS = MappingProxyType(
    {language: frozenset(listed.split()) for language, listed in _STOP_WORD_LISTS.items()}
)
# A word of each script, under its commonest language. Lone letters are symbols: µ, β, Я, ℵ.
_SCRIPT_WORDS = (
    ("ko", "[가-힣]{1,3}"),
    ("zh", "[ぁ-ヺ一-鿿]{1,2}"),
    ("th", "[\u0e01-\u0e4e]{2,5}"),
    ("hi", "[\u0900-\u097f]{2,}"),
    ("bn", "[\u0980-\u09ff]{2,}"),
    ("ta", "[\u0b80-\u0bff]{2,}"),
    ("he", "[א-ת]{2,}"),
    ("ar", "[\u0621-\u0652\u0671-\u06d3]{2,}"),
    ("el", "[ά-ώ]{3,}"),
    ("ru", "[а-џґ]{2,}"),
    ("vi", "[ơư\u1ea1-\u1ef9]+"),
)
# Another language of the script; its own letters; and in how many words one must occur.
_SAME_SCRIPT = (
    ("zh", "ja", "[ぁ-ヺ円県駅沢済経気発対歳戦総]", 8),
    ("ru", "uk", "[іїєґ]", 10),
    ("ru", "sr", "[ђјљњћџ]", 10),
    ("ru", "bg", "ъ[^еёюя\\W]", 30),
    ("ar", "ur", "[ٹڈڑںے]", 10),
    ("ar", "fa", "[پچژگکی]", 5),
)
_TRADITIONAL_HAN = "[臺灣們這麼國學對發經體與萬價會氣戰總]"
_TELLING_ACCENTS = (
    ("tr", "[ğış]"),
    ("pl", "[łąęśźżń]"),
    ("cs", "[řěů]"),
    ("hu", "[őű]"),
    ("ro", "[șță]"),
    ("pt", "[ãõ]"),
    ("es", "[ñ¿¡]|ión"),
    ("sv", "å"),
    ("de", "[ßäöü]"),
    ("fr", r"[èêçœ]|\bé"),
)
_LETTERS = re.compile(r"[^\W\d_]+")
_SAMPLES, _SAMPLE_CHARS = 8, 600
_WORDS_PER_STOP_WORD = 2.5
"""In prose. With this a count of stop words can be weighed against a count of all words."""
_MOST_WORDS_PER_STOP_WORD = 12
_UNSPACED_FUNCTION_WORDS = re.compile(
    r"(?:무엇|누구|언제|어디|얼마|어떻게|어떤|어느|무슨|알려)\w*"
    r"|[為为]什[麼么]|[什甚][麼么]|哪一?[個个些裡里位種种]?|多少|如何|[誰谁嗎吗呢]"
    r"|でしょうか|ですか|ますか|どこ|どの|どんな|だれ|いつ|なに|何"
    r"|อะไร|ใคร|ที่ไหน|เมื่อไ(?:หร่|ร)|เท่าไ(?:หร่|ร)|อย่างไร|ใด"
)

MINOR_WORDS = """according after also approximately become before called considered currently during
    famous following get happen just kind known latest made major make more most name new now one
    out over part people place popular recent recently say take time today type up use week weekend
    year yesterday"""

# Snowball leaves irregular forms alone, yet a question asks "did win" where a page says "won".
_IRREGULAR = """become became, begin began begun, break broke broken, bring brought, build built,
    buy bought, catch caught, child children, choose chose chosen, come came, die death dead, draw
    drew drawn, drive drove driven, eat ate eaten, fall fell fallen, fight fought, fly flew flown,
    get got, give gave given, go went gone, grow grew grown, hold held, keep kept, know knew
    known, lead led, lose lost, make made, man men, mean meant, meet met, pay paid, rise rose
    risen, run ran, say said, see seen, sell sold, send sent, shoot shot, sing sang sung, sink
    sank sunk, speak spoke spoken, spend spent, stand stood, steal stole stolen, strike struck,
    take took taken, teach taught, tell told, think thought, throw threw thrown, wear wore worn,
    win won winner, woman women, write wrote written, born birth"""
ENGLISH_BASE_FORMS = MappingProxyType(
    {form: forms[0] for forms in map(str.split, _IRREGULAR.split(",")) for form in forms[1:]}
)


def detect_language(text: str) -> str:
    """The language of a query, a name or a whole page. Empty where it does not show."""
    sample = _sample(text).lower()
    counts = Counter(_LETTERS.findall(sample))
    accented = _by_accents(sample)
    votes = {"": 0.0}
    for language, listed in _STOP_WORDS.items():
        used = [counts[word] for word in counts.keys() & listed]
        # One word proves little ("Los Angeles weather"), and so do a few in a long text.
        if len(used) > 1 and sum(used) * _MOST_WORDS_PER_STOP_WORD >= counts.total():
            votes[language] = sum(used) * _WORDS_PER_STOP_WORD + (language == accented)
    for language, word in () if sample.isascii() else _SCRIPT_WORDS:
        if (count := len(re.findall(word, sample))) * _MOST_WORDS_PER_STOP_WORD >= counts.total():
            votes[language] = count
    best = max(votes, key=votes.__getitem__)
    for script, language, letters, rarity in _SAME_SCRIPT:
        if script == best and len(re.findall(letters, sample)) * rarity >= votes[best]:
            return language
    return best


def likely_region(query: str) -> str:
    """Where such a query is most often written, as in "pt-BR". Empty where it does not show."""
    # Accents also turn up in names ("Erdoğan", "São Paulo"), so only lower-case words count.
    common = " ".join(filter(str.islower, query.split()))
    language = detect_language(query) or _by_accents(common)
    if language == "zh" and re.search(_TRADITIONAL_HAN, query):
        return "zh-TW"
    return language and f"{language}-{_completed(language)[2]}"


def main_language(country: str) -> str:
    return _completed(f"und_{country}")[0]


def is_latin(language: str) -> bool:
    return _completed(language)[1] == "Latn"


def language_name(language: str) -> str:
    """In English."""
    from babel import Locale

    return str(Locale("en").languages.get(language, language))


def stop_words(language: str) -> frozenset[str]:
    """English serves a language without a list, whose queries often hold English too."""
    return _STOP_WORDS.get(language, _STOP_WORDS["en"])


def without_function_words(folded: str) -> str:
    """Text without the question words of Korean, Chinese, Japanese and Thai."""
    return _UNSPACED_FUNCTION_WORDS.sub(" ", folded)


def _sample(text: str) -> str:
    if len(text) <= _SAMPLES * _SAMPLE_CHARS:
        return text
    step = len(text) // _SAMPLES
    return " ".join(text[at * step : at * step + _SAMPLE_CHARS] for at in range(_SAMPLES))


def _by_accents(lowered: str) -> str:
    accents = () if lowered.isascii() else _TELLING_ACCENTS
    return next((language for language, marks in accents if re.search(marks, lowered)), "")


@cache
def _completed(tag: str) -> tuple[str, ...]:
    """The likeliest language, script and country, by CLDR."""
    from babel.core import get_global

    return tuple(get_global("likely_subtags").get(tag, "en_Latn_US").split("_"))
