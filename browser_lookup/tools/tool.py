"""What a tool is: a handler whose signature gives a flat schema and lenient arguments."""

import inspect
import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Annotated, Any, get_args, get_origin, get_type_hints

from browser_lookup.app import App
from browser_lookup.errors import BadInput
from browser_lookup.settings import Settings
from browser_lookup.text.budget import Budget
from browser_lookup.tools.aliases import by_parameter
from browser_lookup.tools.replies.layout import Reply

if TYPE_CHECKING:
    from browser_lookup.browser.tabs.control import TabControl

MIN_REPLY_CHARS = 200
MAX_ARGUMENT_CHARS = 20_000

Progress = Callable[[str], Awaitable[None]]
Handler = Callable[..., Awaitable[Reply]]
Scalar = str | int | float | bool

_JSON_TYPES: Mapping[type, str] = {str: "string", int: "integer", float: "number", bool: "boolean"}
_ABSENT = ("", "null", "none", "undefined")
_NUMBER_AND_UNIT = re.compile(r"([-+]?(?:\d++\.?\d*+|\.\d++)(?:e[-+]?\d++)?) ?([a-z]*)")
_LARGEST_NUMBER = 1e12


class Share(Enum):
    """A reply's default size, as a divisor of the ceiling."""

    SEARCH = 4
    READING = 3
    WHOLE = 1


class Purpose(Enum):
    """What a call does, which decides how a host is warned and whether a repeat is a loop."""

    SEARCH = auto()
    LIST_LINKS = auto()
    READ = auto()
    FACT = auto()
    WATCH = auto()
    """Looks at something that changes, so asking again is sensible."""
    ACT = auto()
    """Changes something, on a page or on this machine."""

    @property
    def searches(self) -> bool:
        return self in (Purpose.SEARCH, Purpose.LIST_LINKS)


@dataclass(frozen=True, slots=True)
class Call:
    app: App
    progress: Progress
    ceiling: int
    reserved: int = 0
    """Room kept for lines that the toolbox adds."""
    client: str = ""
    """Tells apart those who share one server over HTTP."""
    sources: tuple[str, ...] = ()
    """Those of the last reply that numbered any."""

    @property
    def settings(self) -> Settings:
        return self.app.settings

    @property
    def tabs(self) -> "TabControl":
        return self.app.tabs_of(self.client)

    def budget(self, share: Share, max_chars: int | None = None) -> Budget:
        if max_chars is None or max_chars <= 0:
            budget = Budget(self.ceiling // share.value, in_bytes=True)
        else:
            budget = Budget(min(max(max_chars, MIN_REPLY_CHARS), self.ceiling))
        return budget.less(self.reserved)


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    kind: type
    hint: str
    required: bool

    def coerce(self, value: object) -> Scalar | None:
        """None for an argument that is absent, however a model spelled that."""
        if value in (None, [], {}):
            return None
        text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
        if len(text) > MAX_ARGUMENT_CHARS:
            raise BadInput(f"{self.name} is over {MAX_ARGUMENT_CHARS} characters. Shorten it.")
        word = text.strip().lower()
        if self.kind is str:
            # "null" is a fair thing to search for or to type, where something must be given.
            return None if word in _ABSENT and not self.required else text
        if word in _ABSENT:
            return None
        if self.kind is bool:
            return self._flag(word)
        return self._number(word)

    def _flag(self, word: str) -> bool:
        if word in ("true", "yes", "on", "1", "1.0"):
            return True
        if word in ("false", "no", "off", "0", "0.0"):
            return False
        raise BadInput(f"{self.name} must be true or false, not {word[:40]!r}.")

    def _number(self, word: str) -> int | float:
        digits = re.sub(r",(?=\d{3}\b)", "", word)
        if not (found := _NUMBER_AND_UNIT.fullmatch(digits)):
            raise BadInput(f"{self.name} must be a number, not {word[:40]!r}.")
        number = float(found[1]) * (1000 if found[2] == "k" else 1)
        number = max(-_LARGEST_NUMBER, min(number, _LARGEST_NUMBER))
        return round(number) if self.kind is int else number


@dataclass(frozen=True, slots=True)
class Tool:
    name: str
    description: str
    parameters: tuple[Parameter, ...]
    handler: Handler
    purpose: Purpose

    @property
    def schema(self) -> dict[str, Any]:
        """Only one scalar type a property: hosts and chat templates choke on anything more."""
        properties = {
            p.name: {"type": _JSON_TYPES[p.kind]} | ({"description": p.hint} if p.hint else {})
            for p in self.parameters
        }
        required = [p.name for p in self.parameters if p.required]
        return {"type": "object", "properties": properties} | (
            {"required": required} if required else {}
        )

    def arguments_from(self, given: Mapping[str, object]) -> dict[str, Scalar]:
        """Unknown arguments are ignored: models invent them."""
        meant = by_parameter(given, [parameter.name for parameter in self.parameters])
        arguments = {}
        for parameter in self.parameters:
            value = parameter.coerce(meant.get(parameter.name))
            if value is not None:
                arguments[parameter.name] = value
            elif parameter.required:
                raise BadInput(f"The argument {parameter.name} is missing. Call again with it.")
        return arguments


def tool(purpose: Purpose, description: str) -> Callable[[Handler], Tool]:
    """Makes a tool of `async def name(call, query: str, size: Annotated[int, "hint"] = 5)`."""

    def make(handler: Handler) -> Tool:
        annotations = get_type_hints(handler, include_extras=True)
        _call, *declared = inspect.signature(handler).parameters.values()
        parameters = tuple(
            Parameter(p.name, *_kind_and_hint(annotations[p.name]), p.default is p.empty)
            for p in declared
        )
        return Tool(handler.__name__, description, parameters, handler, purpose)

    return make


def _kind_and_hint(annotation: Any) -> tuple[type, str]:
    if get_origin(annotation) is Annotated:
        inner, hint = get_args(annotation)
        return _kind_and_hint(inner)[0], hint
    if options := get_args(annotation):  # `X | None`
        return _kind_and_hint(options[0])
    return annotation, ""
