"""Which language a query is in, and which of its words say nothing about its subject."""

import re
import unicodedata
from collections.abc import Sequence
from types import MappingProxyType

# Keyed by Snowball's name for the language. English comes first, so it wins a tie.
_STOP_WORD_LISTS = {
    "english": """a about am an and any are as at be been being but by can could did do does for
        from had has have he her his how i if in into is it its many me much my of on or our please
        s she should so t tell than that the their them there these they this those to vs versus was
        we were what when where which who whom whose why will with would you your""",
    "german": """am an auf aus bei das dass dem den der des die ein eine einem einen einer eines es
        für hat hatte ich im in ist mit nach oder sich sind um und viel viele vom von wann war waren
        warum was welche welchem welchen welcher welches wem wen wer werden wie wird wo wurde wurden
        zu zum zur""",
    "spanish": """a al como con cuál cuáles cuándo cuánta cuántas cuánto cuántos cómo de del dónde
        el en era es está fue ha la las lo los o para por que quién quiénes qué se son su sus un una
        y""",
    "french": """a au aux avec ce combien comment d dans de des du elle en est et il l la le les ou
        où par pour pourquoi qu quand que quel quelle quelles quels qui quoi se sont sur un une à
        était été""",
    "italian": """a al che chi come con cosa da dei del della di dove e gli ha i il in l la le lo
        nel per perché qual quale quali quando quanti quanto si sono un una è""",
    "portuguese": """a ao as com como da das de do dos e em foi na no o onde os para por quais qual
        quando quanto quantos que quem se são um uma é""",
    "dutch": """de een en het hoe hoeveel in is met op te van voor waar waarom wanneer was wat welk
        welke werd wie zijn""",
    "russian": """а был была были было в во где для за и из к как какая какие каким каких какого
        какое какой каком какую когда кто ли на о от по почему с сколько у чего чем что это""",
    "arabic": "أي أين إلى التي الذي على عن في كان كانت كم كيف لماذا ما ماذا متى من هل هو هي",
}
_STOP_WORDS = MappingProxyType(
    {language: frozenset(listed.split()) for language, listed in _STOP_WORD_LISTS.items()}
)
_LANGUAGE_OF_SCRIPT = MappingProxyType(
    {"CYRILLIC": "russian", "ARABIC": "arabic", "GREEK": "greek", "DEVANAGARI": "hindi"}
)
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


def language_of(words: Sequence[str]) -> str:
    """The stemming language that suits these folded words."""
    for word in words:
        script = unicodedata.name(word[0], "").partition(" ")[0]
        if script in _LANGUAGE_OF_SCRIPT:
            return _LANGUAGE_OF_SCRIPT[script]
    shared = {name: len(listed.intersection(words)) for name, listed in _STOP_WORDS.items()}
    best = max(shared, key=shared.__getitem__)
    # One foreign word proves little: "Los Angeles weather", "Die Hard cast".
    return best if shared[best] > 1 else "english"


def stop_words(language: str) -> frozenset[str]:
    return _STOP_WORDS.get(language, frozenset())


def without_function_words(folded: str) -> str:
    """Text without the question words of Korean, Chinese, Japanese and Thai."""
    return _UNSPACED_FUNCTION_WORDS.sub(" ", folded)
