"""Whether a message needs a search. In doubt it does: a small model's memory is no source."""

import re

from browser_lookup.errors import ServiceError

_SMALL_TALK = re.compile(
    r"(?:hi|hello|hey|good (?:morning|afternoon|evening)|thanks|thank you|bye|goodbye)(?: there)?"
    r"|who are you|how are you|what can you do|tell me a joke"
)
_TEXT_WORK = re.compile(
    r"(?:translate|rewrite|rephrase|paraphrase|proofread|reword|shorten|summari[sz]e)\b"
    r"[^:\"“]{0,60}(?:: |[\"“])."
    r"|(?:write|compose) (?:me )?an? (?:\w+ ){0,2}(?:poem|haiku|limerick|sonnet|story|joke)\b"
)
_POLITE_START = re.compile(r"^(?:(?:please|can you|could you),? )+")
_POINTS_TO_THE_WEB = re.compile(
    r"https?://|www\.|\b(?:latest|news|today|current|recent|this (?:week|month|year)|search"
    r"|look up|sources?|article|paper|book|report)\b"
)
_VERDICT = re.compile(r"\W*(?:(ANSWER)\W*$|SEARCH\b[\s:*]*(.*))", re.IGNORECASE)


def needs_search(question: str) -> bool:
    text = _POLITE_START.sub("", " ".join(question.lower().split()))
    if _SMALL_TALK.fullmatch(text.rstrip(" .!?")):
        return False
    instruction = re.split(r": (?!https?://)", text, maxsplit=1)[0]
    return not _TEXT_WORK.match(text) or bool(_POINTS_TO_THE_WEB.search(instruction))


def query_from_verdict(verdict: str, question: str) -> str:
    """What a routing model wants searched, or "" for nothing."""
    found = _VERDICT.match(verdict)
    if found is None:
        raise ServiceError("The routing model gave no verdict. Try another LOOKUP_ROUTER_MODEL.")
    return "" if found[1] else found[2].strip(' "*') or question
