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
# After a backtick, a marker is the subject of the answer and not a part of its structure.
_MARKER = re.compile(f"(?<!`)(?:{'|'.join(map(re.escape, _MARKERS))})", re.IGNORECASE | re.ASCII)
_LONGEST_MARKER = max(map(len, _MARKERS))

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
        self._previous_character = ""
        self._reasoning = False
        self._settled = False

    @property
    def answer(self) -> str:
        text = self._kept.strip()
        opening = text[:_LONGEST_MUSING].lower()
        doubtful = any(opening.startswith(m) or m.startswith(opening) for m in _MUSINGS)
        return "" if doubtful and not self._settled else text

    def feed(self, piece: str) -> None:
        text = self._previous_character + self._undecided + piece
        position = len(self._previous_character)
        for marker in _MARKER.finditer(text, position):
            self._keep(text[position : marker.start()])
            position = marker.end()
            opens = marker[0].lower() in _CLOSER_BY_OPENER
            if not (opens or self._reasoning or self._settled):
                self._kept = ""
            self._reasoning, self._settled = opens, True
        cut = _start_of_unfinished_marker(text, position)
        self._keep(text[position:cut])
        self._previous_character, self._undecided = text[:cut][-1:], text[cut:]

    def finish(self) -> None:
        self._keep(self._undecided)
        self._undecided, self._settled = "", True

    def _keep(self, text: str) -> None:
        if not self._reasoning:
            self._kept += text


def _start_of_unfinished_marker(text: str, earliest: int) -> int:
    for start in range(max(earliest, len(text) - _LONGEST_MARKER), len(text)):
        tail = text[start:].lower()
        if any(marker.startswith(tail) for marker in _MARKERS):
            return start
    return len(text)
