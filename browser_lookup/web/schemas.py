"""The bodies of requests and replies."""

from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, field_validator
from pydantic_core import to_json
from starlette.responses import JSONResponse

from browser_lookup.ask.events import MAX_QUESTION_CHARS, Answer, Depth, Turn
from browser_lookup.search.query import Recency


class AskRequest(BaseModel):
    model_config = ConfigDict(frozen=True)

    question: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_QUESTION_CHARS)
    ]
    mode: Depth = Field("auto", description="How widely to search")
    freshness: Recency | None = Field(None, description="Only pages from the past day, week, ...")
    history: tuple[Turn, ...] | None = Field(None, description="The earlier turns, oldest first")
    model: str | None = Field(None, max_length=200, description="Instead of LM_STUDIO_MODEL")
    drafts: bool = Field(False, description="In a stream, also send the answer so far as HTML")

    @field_validator("mode", "freshness", mode="before")
    @classmethod
    def _as_people_write_it(cls, value: Any, info: Any) -> Any:
        choice = value.strip().lower() if isinstance(value, str) else value
        if choice in (None, "", "auto", "any"):
            return cls.model_fields[info.field_name].default
        return choice


@dataclass(frozen=True)
class ProviderHealth:
    """A provider that refused is not asked again while it rests."""

    name: str
    status: Literal["ready", "resting", "failing"]
    reason: str = ""


@dataclass(frozen=True, kw_only=True)
class AskReply(Answer):
    __doc__ = Answer.__doc__

    request_id: str
    provider_health: tuple[ProviderHealth, ...]


@dataclass(frozen=True)
class Draft:
    """The model's answer so far, not yet checked."""

    event: ClassVar[str] = "draft"
    html: str


@dataclass(frozen=True)
class LoadedModels:
    """default: the one that answers a question that names none."""

    loaded: tuple[str, ...]
    default: str | None


@dataclass(frozen=True)
class SearchHealth:
    """ok: the first provider is ready. degraded: a later one is. Only SearXNG is contacted."""

    status: Literal["ok", "degraded", "down"]
    providers: tuple[ProviderHealth, ...]


@dataclass(frozen=True)
class ModelHealth:
    status: Literal["ok", "unavailable"]
    name: str | None = None
    context: int | None = None


@dataclass(frozen=True)
class ServerHealth:
    status: Literal["ok", "degraded"]
    version: str
    search_backend: SearchHealth
    model: ModelHealth
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Failure:
    error: str
    request_id: str


class JsonReply(JSONResponse):
    def render(self, content: Any) -> bytes:
        return to_json(content)
