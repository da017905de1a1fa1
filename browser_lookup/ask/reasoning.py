"""Keeps a model's reasoning out of its streamed answer."""

import re

_CLOSER_BY_OPENER = {
    "<think>": "</think>",
    "<thinking>": "</thinking>",
    "<thought>": "</thought>",
    "<reasoning>": "</reasoning>",
    "<seed:think>": "</seed:think>",
    "[think]": "[/think]",
    "◁think▷": "◁/think▷",
    "<|start_thinking|>": "<|end_thinking|>",
    "<|channel|>analysis<|message|>": "<|channel|>final<|message|>",
    "<|channel>thought": "<channel|>",
}
_MARKERS = (*_CLOSER_BY_OPENER, *_CLOSER_BY_OPENER.values())
_MARKER = re.compile("|".join(map(re.escape, _MARKERS)), re.IGNORECASE | re.ASCII)
_LONGEST_MARKER = max(map(len, _MARKERS))
# A marker that is quoted, or stands in a sentence as a word, is what the answer is about.
_QUOTES = tuple("`\"'“‘„«(")
_AS_A_WORD = re.compile(r" [^\W\dA-ZА-Я]|[`,.;:)”’»]")
_UNSPACED_WORDS = re.compile("[ぁ-鿿가-힣]{2}")
_LOOKAHEAD = 2
_BETWEEN_SENTENCES = re.compile(r"(?:\A|[.!?。]|[^:：\s] *\n)\s*\Z")

# Some chat templates put the opener into the prompt, so the reply starts in mid-thought.
_MUSINGS = (
    "okay,",
    "ok,",
    "alright,",
    "hmm",
    "let me ",
    "let's ",
    "first, i ",
    "i need to ",
    "we need to ",
    "the user ",
    "thinking process",
    "嗯",
    "好的，",
)
_LONGEST_MUSING = max(map(len, _MUSINGS))


class ReasoningFilter:
    """Fed a reply in pieces, `answer` holds what can be shown so far.

    `answer` only grows, except when a closing marker comes without an opening one: all that
    came before it was reasoning.
    """

    def __init__(self) -> None:
        self._kept = ""
        self._undecided = ""
        self._reasoning = ""
        """What has come since an opening marker, with that marker."""
        self._settled = False

    @property
    def answer(self) -> str:
        text = self._kept.strip()
        opening = text[:_LONGEST_MUSING].lower()
        doubtful = any(opening.startswith(m) or m.startswith(opening) for m in _MUSINGS)
        return "" if doubtful and not self._settled else text

    def feed(self, piece: str) -> None:
        self._read(self._undecided + piece, is_last=False)

    def finish(self) -> None:
        """For a reply that the model ended itself: a marker still open may have been a mention."""
        self._read(self._undecided, is_last=True)
        opener = _MARKER.match(self._reasoning)
        if opener and (self._kept.strip() or _AS_A_WORD.match(self._reasoning, opener.end())):
            self._kept += self._reasoning
        self._reasoning, self._settled = "", True

    def _read(self, text: str, *, is_last: bool) -> None:
        position = 0
        cut = len(text) if is_last else _start_of_unfinished_marker(text)
        for marker in _MARKER.finditer(text):
            following = text[marker.end() : marker.end() + _LOOKAHEAD]
            if len(following) < _LOOKAHEAD and not is_last:
                cut = marker.start()
                break
            self._add(text[position : marker.start()])
            self._meet(marker[0], following)
            position = marker.end()
        self._add(text[position:cut])
        self._undecided = text[cut:]

    def _meet(self, marker: str, following: str) -> None:
        before = self._reasoning or self._kept
        is_quoted = before.endswith(_QUOTES) or self._kept.count("```") % 2
        is_word = _AS_A_WORD.match(following)
        is_in_sentence = (before.endswith((" ", *_QUOTES)) and is_word) or (
            not self._reasoning and _UNSPACED_WORDS.match(before[-1:] + following[:1])
        )
        if marker.lower() in _CLOSER_BY_OPENER:
            may_open = _BETWEEN_SENTENCES.search(before[-_LONGEST_MARKER:]) and not self._reasoning
            if may_open and not is_quoted and not (is_word and before.strip()):
                self._reasoning = marker
            else:
                self._add(marker)
        elif is_in_sentence or (is_quoted and not self._reasoning):
            self._add(marker)
        elif self._reasoning:
            self._reasoning = ""
        elif self._settled:
            self._add(marker if self._kept.strip() else "")
        else:
            self._kept = ""
        self._settled = True

    def _add(self, text: str) -> None:
        if self._reasoning:
            self._reasoning += text
        else:
            self._kept += text


def _start_of_unfinished_marker(text: str) -> int:
    for start in range(max(0, len(text) - _LONGEST_MARKER), len(text)):
        tail = text[start:].lower()
        if any(marker.startswith(tail) for marker in _MARKERS):
            return start
    return len(text)
