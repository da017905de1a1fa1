"""Keeps what was typed into password fields out of replies, wherever a page repeats it."""

import html
import json
import re
from urllib.parse import quote, quote_plus

MASK = "(hidden)"
_SHORTEST = 4  # hiding every "1" would ruin a page, and would give the password away


class Passwords:
    def __init__(self) -> None:
        self._spellings: set[str] = set()
        self._pattern: re.Pattern[str] | None = None

    def add(self, password: str) -> None:
        if len(password) < _SHORTEST:
            return
        raw = password.encode(errors="replace")
        self._spellings |= {
            password,
            " ".join(password.split()) or password,
            quote(raw, safe="!'()*"),  # encodeURIComponent
            quote_plus(raw, safe="*").replace("~", "%7E"),  # a form sent by GET
            html.escape(password, quote=False),
            json.dumps(password, ensure_ascii=False)[1:-1],
        }
        longest_first = sorted(self._spellings, key=len, reverse=True)
        self._pattern = re.compile("|".join(map(re.escape, longest_first)))

    def hide(self, text: str) -> str:
        return self._pattern.sub(MASK, text) if self._pattern else text
