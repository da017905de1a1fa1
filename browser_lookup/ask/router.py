"""What to search for a message, if anything. In doubt it is searched: memory is no source."""

import re

from browser_lookup.ask.events import UserQuestion
from browser_lookup.errors import ServiceError
from browser_lookup.search.query import MAX_QUERY_CHARS
from browser_lookup.text.languages import detect_language
from browser_lookup.text.locales import locale_of
from browser_lookup.text.sentences import cut_point
from browser_lookup.text.terms import character_pairs, key_terms

_SMALL_TALK = re.compile(
    r"(?:hi|hello|hey|good (?:morning|afternoon|evening)|thanks|thank you|bye|goodbye)(?: there)?"
    r"|who are you|how are you|what can you do|tell me a joke"
)
_TEXT_WORK = re.compile(
    r"(?:translate|rewrite|rephrase|paraphrase|proofread|reword|shorten|summari[sz]e)\b"
    r"[^:\"“]{0,60}(?:: |[\"“])."
    r"|(?:write|compose) (?:me )?an? (?:\w+ ){0,2}(?:poem|haiku|limerick|sonnet|story|joke)\b"
)
_THE_ANSWER = r"(?:all of |all )?(?:that|this|it|them|the above|(?:the|your|that) (?:\w+ )?answer)"
_MANNER = (
    r"(?:(?:in|into|to|as|with|without|using|like) .{1,40}|again\b.{0,30}|(?:an? )?(?:table|list)"
    r"|(?:a bit |much )?(?:shorter|simpler|briefly|simply|(?:more|less) \w+))"
)
_REWORK = re.compile(
    r"(?:translate|rewrite|rephrase|paraphrase|reword|shorten|simplify|summari[sz]e|repeat|format)"
    rf"(?: {_THE_ANSWER})?(?: for me)?(?: {_MANNER})?"
    rf"|(?:say|put|write|make|turn|explain) {_THE_ANSWER} {_MANNER}"
    r"|shorter|simpler|tl;?dr|as an? (?:table|list)|(?:in|as) bullet points"
)
_POLITENESS = re.compile(r"^(?:(?:please|can you|could you|now|and|ok|thanks)[,.!]? )+|,? please$")
_POINTS_BACK = re.compile(
    r"^\W*(?:and|but|also|so|or|then|what about|how about|what if"
    r"|und|aber|oder|et|mais|y|pero|e|ma|mas|maar|och|og|men|ja|ale|peki|а|и|но|그럼|그리고|그러면)\b"
    r"|^(?:那[麼么]?|还有|還有|では|じゃあ|それ|その|وماذا)|呢\W*$"
    r"|\b(?:it|its|that|this|these|those|they|them|their|there|he|him|his|she|her|same|else)\b",
    re.IGNORECASE,
)
_ASKS_FOR_A_MEANING = re.compile(
    r"^\W*(?:what is|was ist|qué es|qu'est-ce que|(?:che )?cos'è|o que é|wat is|что такое)"
    r" (?!the )\w+(?: \w+)? ?\?|^什[么麼]是|\wとは|\w(?:이?란|가|이) (?:뭐|무엇)",
    re.IGNORECASE,
)
# German gives every noun a capital, but only a name goes without an article.
_GERMAN_NOUN = re.compile(
    r"\b(?:d(?:e[mnrs]|ie|as)|k?ein\w{0,2}|für|mit|pro|viele|welche\w?|[aiz]u?m) (?:[a-zäöü]+ )?\w+"
)
_WORDS_OF_A_WHOLE_QUESTION = 5
_GIST = 200
_POINTS_TO_THE_WEB = re.compile(
    r"https?://|www\.|\b(?:latest|news|today|current|recent|this (?:week|month|year)|search"
    r"|look up|sources?|article|paper|book|report)\b"
)
_VERDICT = re.compile(r"\W*(?:(ANSWER)\W*$|SEARCH\b[\s:*]*(.*))", re.IGNORECASE)


def query_by_rules(question: UserQuestion) -> str:
    """Empty for no search. A follow-up is searched with the last question that stood alone."""
    if not _needs_search(question.text, has_answer=bool(question.history)):
        return ""
    earlier = [turn.question for turn in question.history]
    subjects = [text for text in earlier[-20:] if _needs_search(text, has_answer=True)]
    if not subjects or _stands_alone(question.text):
        return question.text
    subject = next(filter(_stands_alone, reversed(subjects)), subjects[0])
    return f"{subject[: cut_point(subject, _GIST)]} {question.text}"[:MAX_QUERY_CHARS]


def query_from_verdict(verdict: str, question: UserQuestion) -> str:
    """What a routing model wants searched, or "" for nothing."""
    found = _VERDICT.match(verdict)
    if found is None:
        raise ServiceError("The routing model gave no verdict. Try another LOOKUP_ROUTER_MODEL.")
    if found[1]:
        return ""
    query = found[2].strip(' "*')[:MAX_QUERY_CHARS]
    if not question.history:
        return query or question.text
    # A small model may hand a follow-up back as it came, or repeat the prompt's example.
    worded, asked = set(key_terms(query)), set(key_terms(question.text))
    adds_nothing = worded <= asked and _POINTS_BACK.search(question.text)
    last = question.history[-1]
    strays = worded.isdisjoint((*asked, *key_terms(f"{last.question} {last.answer[:_GIST]}")))
    return query_by_rules(question) or question.text if adds_nothing or strays else query


def _needs_search(message: str, *, has_answer: bool) -> bool:
    text = " ".join(message.lower().split())
    bare = _POLITENESS.sub("", text.rstrip(" .!?"))
    if _SMALL_TALK.fullmatch(bare):
        return False
    languages = (f"in {name.lower()}" for name in locale_of("en").languages.values())
    reworks = has_answer and (_REWORK.fullmatch(bare) or bare in languages)
    instruction = re.split(r": (?!https?://)", text, maxsplit=1)[0]
    return not (reworks or _TEXT_WORK.match(bare)) or bool(_POINTS_TO_THE_WEB.search(instruction))


def _stands_alone(message: str) -> bool:
    if _POINTS_BACK.search(message):
        return False
    # Where words are not spaced, about three pairs of characters stand for one.
    subject_words = len(key_terms(message)) - len(character_pairs(message)) * 2 / 3
    return subject_words >= _WORDS_OF_A_WHOLE_QUESTION or _names_its_subject(message)


def _names_its_subject(message: str) -> bool:
    if "://" in message or _ASKS_FOR_A_MEANING.search(message):
        return True
    if detect_language(message) == "de":
        message = _GERMAN_NOUN.sub("", message)
    return any(word[0].isupper() for word in re.findall(r"(?<=[^.!?] )\w[\w.]", message))
