"""JSON as records: each whole on one line, under the path that leads to it."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from browser_lookup.document.blocks import Block, Blocks, Entry, Verbatim
from browser_lookup.document.inline import Text

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[,:]|\s++')
_BETWEEN = re.compile(r"[\s,:]*")
_NAMING_KEY = re.compile(r'(?i:name|title|label|\bid|_id)"|Id"')
_LONGEST_RECORD = 1000
"""A query quotes a line this long in one piece, and a label as long as the one below."""
_LONGEST_LABEL = 160
_LINE = 400
_MOST_FIELDS = 200
_DEEPEST = 8


def read_json(text: str) -> Blocks | None:
    """None when it is not valid. Numbers keep their spelling and precision."""
    document = _Json(text)
    try:
        start = len(text) - len(text.lstrip())
        end = document.end_of(start)
        return None if text[end:].strip() else tuple(document.blocks("", start, end, 0))
    except (ValueError, RecursionError):
        return None


class _Json:
    """Works on spans of the text, which takes a fraction of the memory that its values would."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._decoder = json.JSONDecoder(object_pairs_hook=bool, parse_int=bool, parse_float=bool)

    def end_of(self, start: int) -> int:
        return self._decoder.raw_decode(self._text, start)[1]

    def blocks(self, path: str, start: int, end: int, depth: int) -> Iterator[Block]:
        if not depth and (whole := self._as_one_line("", start, end, depth)) is not None:
            yield Verbatim(whole)
            return
        is_object = self._text[start] == "{"
        label = self._label(path, start) if is_object and path else {}
        inner, lines = list[Block](), list[str]()
        for key, begins, ends in self._members(start):
            if begins in label:
                continue
            member = self._as_one_line(f"{key}: " if is_object else "", begins, ends, depth + 1)
            if member is None:
                inner += [Verbatim("\n".join(lines))] if lines else []
                name = f"{path}.{key[1:-1]}".lstrip(".") if is_object else f"{path}[{key}]"
                inner += self.blocks(name, begins, ends, depth + 1)
                lines = []
            elif (
                lines and "}" not in (member[-1], lines[-1][-1]) and len(lines[-1] + member) < _LINE
            ):
                lines[-1] += f", {member}"
            else:
                lines.append(member)
        inner += [Verbatim("\n".join(lines))] if lines else []
        term = f"{path}: {', '.join(label.values())}" if label else path
        yield from [Entry((Text(term),), tuple(inner))] if path else inner

    def _label(self, path: str, start: int) -> dict[int, str]:
        """The fields that stand with a long record's path to say whose it is, by their places."""
        fields = [
            (not _NAMING_KEY.search(key), begins, f"{key}: {_compact(self._text[begins:ends])}")
            for key, begins, ends in islice(self._members(start), _MOST_FIELDS)
            if ends - begins < 6 * _LONGEST_LABEL and self._text[begins] not in "{["
        ]
        label, room = {}, _LONGEST_LABEL - len(path)
        for _, begins, field in sorted(fields, key=lambda field: (field[0], len(field[2]) > 60)):
            if len(field) + 2 <= room:
                label[begins], room = field, room - len(field) - 2
        return label

    def _members(self, start: int) -> Iterator[tuple[str, int, int]]:
        """Each one's key or index, and the span of its value."""
        text, number = self._text, 0
        at = self._skip(start + 1)
        while text[at] not in "]}":
            key = str(number)
            if text[start] == "{":
                key = _compact(text[at : (end := self.end_of(at))])
                at = self._skip(end)
            yield key, at, (end := self.end_of(at))
            at, number = self._skip(end), number + 1

    def _skip(self, at: int) -> int:
        return found.end() if (found := _BETWEEN.match(self._text, at)) else at

    def _as_one_line(self, lead: str, start: int, end: int, depth: int) -> str | None:
        """None for what is better taken apart."""
        can_part = self._text[start] in "{[" and depth < _DEEPEST
        if can_part and end - start > 12 * _LONGEST_RECORD:
            return None
        value = _compact(self._text[start:end])
        longest = _LINE if value.startswith("[{") else _LONGEST_RECORD - len(lead)
        return None if can_part and len(value) > max(longest, 2) else lead + value


def _compact(source: str) -> str:
    return _TOKEN.sub(_respell, source)


def _respell(match: re.Match[str]) -> str:
    token = match[0]
    if token[0] == '"':
        if "\\" not in token:
            return token
        return json.dumps(json.loads(token), ensure_ascii=False).encode(errors="replace").decode()
    return {",": ", ", ":": ": "}.get(token, "")
