"""LM Studio's local server, or any other that speaks the OpenAI API."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

import anyio
import httpx2
from pydantic import ValidationError

from browser_lookup.ask import models
from browser_lookup.ask.chat import Chunk, Completion, Message, Transcript
from browser_lookup.ask.events import Listener, ProgressNote
from browser_lookup.ask.models import ChatModel
from browser_lookup.errors import (
    ConnectionBroke,
    LimitError,
    NetworkError,
    ServiceError,
)
from browser_lookup.net.client import HttpClient, read_body
from browser_lookup.net.services import parsed
from browser_lookup.net.trust import Trust
from browser_lookup.settings import Settings

_LONGEST_ERROR_BYTES = 100_000
LISTING_SECONDS = 5
FIRST_PIECE_SECONDS = 300  # loading a model, then reading a prompt on a CPU
NEXT_PIECE_SECONDS = 60
REPORT_SECONDS = 5


class LmStudio:
    def __init__(self, settings: Settings, http: HttpClient) -> None:
        self._settings = settings
        self._http = http
        base = settings.lm_studio_base_url
        # LM Studio shows its address without the /v1.
        self._api = base if urlsplit(base).path else f"{base}/v1"
        self._address = urlsplit(base).netloc.rpartition("@")[2]
        key = settings.lm_studio_api_key
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}

    async def models(self) -> list[ChatModel]:
        """The chat models. LM Studio's /v1/models does not say which are loaded; its own do."""
        root = self._api.removesuffix("/v1")
        for url, read in (
            (f"{root}/api/v1/models", models.read_native_listing),
            (f"{root}/api/v0/models", models.read_older_native_listing),
            (f"{self._api}/models", models.read_openai_listing),
        ):
            with self._connection_explained():
                response = await self._http.get(
                    url, headers=self._headers, trust=Trust.CONFIGURED, timeout=LISTING_SECONDS
                )
            # LM Studio answers a path that it does not know with status 200.
            with suppress(ServiceError):
                return parsed(response, read)
        self._check_key(response.status)
        raise ServiceError(
            f"The server at {self._address} gave no list of models. Check LM_STUDIO_BASE_URL."
        )

    async def answering_model(self, name: str = "") -> ChatModel:
        """The one that a question names, or else the one in the settings."""
        named_by = "the chosen model" if name else "LM_STUDIO_MODEL"
        return models.choose_model(
            await self.models(), name or self._settings.lm_studio_model, named_by
        )

    async def chat(
        self,
        model: ChatModel,
        messages: Sequence[Message],
        *,
        max_tokens: int,
        functions: Sequence[Mapping[str, Any]] = (),
        listen: Listener | None = None,
    ) -> Completion:
        request = {
            "model": model.name,
            "messages": messages,
            "max_tokens": max_tokens,
            "temperature": 0.3,
            "stream": True,
            **({"tools": functions} if functions else {}),
        }
        transcript = Transcript(listen)
        failure: Exception | None = None
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(_watch, model, transcript, listen, tasks.cancel_scope)
            try:
                await self._complete(request, transcript)
                return await transcript.finish()
            except Exception as error:  # raised from here, it would be wrapped in a group
                failure = error
            finally:
                tasks.cancel_scope.cancel()
        if failure:
            raise failure
        seconds = NEXT_PIECE_SECONDS if transcript.pieces else FIRST_PIECE_SECONDS
        raise self._failure(f"it sent nothing for {seconds} s")

    async def _complete(self, request: Mapping[str, Any], transcript: Transcript) -> None:
        with self._connection_explained():
            try:
                async with self._http.stream(
                    "POST",
                    f"{self._api}/chat/completions",
                    json=request,
                    headers=self._headers,
                    trust=Trust.CONFIGURED,
                    timeout=2 * FIRST_PIECE_SECONDS,
                ) as response:
                    await self._read(response, transcript)
            except (ValidationError, httpx2.SSEError):
                raise self._failure("its reply is not in the OpenAI format") from None
            except ConnectionBroke:
                if transcript.finish_reason is None:
                    raise self._failure("its reply broke off") from None

    async def _read(self, response: httpx2.Response, transcript: Transcript) -> None:
        self._check_key(response.status_code)
        if "text/event-stream" not in response.headers.get("content-type", ""):
            with suppress(ValidationError, LimitError):
                self._chunk(await read_body(response, _LONGEST_ERROR_BYTES))
            raise self._failure(f"status {response.status_code}, and no stream")
        async for event in httpx2.EventSource(response):
            if event.data == "[DONE]":
                return
            if event.event == "error":
                self._chunk(event.data)
                raise self._failure(event.data)
            if event.data:
                await transcript.add(self._chunk(event.data))
        if transcript.finish_reason is None:
            raise self._failure("its reply broke off")

    def _chunk(self, data: str | bytes) -> Chunk:
        """Raises the error that it carries, if any."""
        chunk = Chunk.model_validate_json(data)
        if error := chunk.error:
            raise self._failure(
                str(error.get("message", error) if isinstance(error, dict) else error)
            )
        return chunk

    def _failure(self, cause: str) -> ServiceError:
        cause = " ".join(self._settings.redact(cause).split())[:300].rstrip(".")
        return ServiceError(f"The model failed: {cause}. See the server's log in LM Studio.")

    def _check_key(self, status: int) -> None:
        if status in (401, 403):
            raise ServiceError(
                f"The server at {self._address} refused access. "
                "Set LM_STUDIO_API_KEY to one of its tokens."
            )

    @contextmanager
    def _connection_explained(self) -> Iterator[None]:
        try:
            yield
        except NetworkError as error:
            raise ServiceError(
                f"LM Studio does not answer at {self._address} ({error.brief}). Start its server "
                "in the Developer tab, or set LM_STUDIO_BASE_URL.",
                "LM Studio does not answer",
            ) from error


async def _watch(
    model: ChatModel, transcript: Transcript, listen: Listener | None, chat: anyio.CancelScope
) -> None:
    """Says what the model is doing while it shows nothing, and ends the chat if it stalls."""
    pieces, shown, silent, unseen = 0, "", 0, 0
    while silent < (NEXT_PIECE_SECONDS if pieces else FIRST_PIECE_SECONDS):
        await anyio.sleep(REPORT_SECONDS)
        silent = silent + REPORT_SECONDS if transcript.pieces == pieces else 0
        unseen = unseen + REPORT_SECONDS if transcript.shown == shown else 0
        pieces, shown = transcript.pieces, transcript.shown
        if listen and silent:
            await listen(ProgressNote(f"{model.name} has sent nothing for {silent} s"))
        elif listen and unseen:
            await listen(ProgressNote(f"{model.name} has been thinking for {unseen} s"))
    chat.cancel()
