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
