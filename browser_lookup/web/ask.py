"""POST /ask, as one JSON reply or as a stream of events."""

from dataclasses import asdict
from datetime import datetime

import anyio
from pydantic import ValidationError
from pydantic_core import to_json
from sse_starlette import EventSourceResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import Receive, Scope, Send

from browser_lookup.app import App
from browser_lookup.ask.events import Event, Listener, UserQuestion
from browser_lookup.errors import BadInput, LookupFailure, SettingsError
from browser_lookup.tools.answering import answer_question
from browser_lookup.tools.health.error_log import record_error
from browser_lookup.web.drafts import Drafter
from browser_lookup.web.health import provider_health
from browser_lookup.web.schemas import AskReply, AskRequest, Failure, JsonReply

MAX_QUESTIONS_AT_ONCE = 8

_STATUSES: dict[type[LookupFailure], int] = {BadInput: 422, SettingsError: 503}


class AskEndpoint:
    def __init__(self, app: App) -> None:
        self._app = app
        self._places = anyio.Semaphore(MAX_QUESTIONS_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            asked = _read(await request.body())
        except ClientDisconnect:
            raise HTTPException(400, "The request broke off.") from None
        history, model = asked.history or (), (asked.model or "").strip()
        question = UserQuestion(asked.question, asked.mode, asked.freshness, history, model)
        streamed = "text/event-stream" in request.headers.get("accept", "").lower()
        if not self._places.value:
            message = f"{MAX_QUESTIONS_AT_ONCE} questions are being answered. Ask again soon."
            raise HTTPException(429, message, {"Retry-After": "5"})

        async with self._places:
            if streamed:
                await self._stream(request, question, send, drafts=asked.drafts)
            else:
                await self._reply(request, question, send)

    async def _reply(self, request: Request, question: UserQuestion, send: Send) -> None:
        async def ignore(_: Event) -> None:
            pass

        async with anyio.create_task_group() as tasks:
            tasks.start_soon(_cancel_on_disconnect, request.receive, tasks.cancel_scope)
            status, body = await self._outcome(request, question, ignore)
            await JsonReply(body, status)(request.scope, request.receive, send)
            tasks.cancel_scope.cancel()

    async def _stream(
        self, request: Request, question: UserQuestion, send: Send, *, drafts: bool
    ) -> None:
        outbox, events = anyio.create_memory_object_stream[dict[str, str]]()
        drafter = Drafter(question, datetime.now(self._app.settings.zone).date())

        async def post(name: str, data: object) -> None:
            await outbox.send({"event": name, "data": to_json(data).decode()})

        async def listen(event: Event) -> None:
            drafter.follow(event)
            await post(event.event, event)

        async def answer() -> None:
            async with anyio.create_task_group() as tasks:
                if drafts:
                    tasks.start_soon(drafter.run, lambda draft: post(draft.event, draft))
                _, body = await self._outcome(request, question, listen)
                tasks.cancel_scope.cancel()
            await post("error" if isinstance(body, Failure) else "answer", body)
            outbox.close()

        with outbox, events:
            # With the grace period, the doorway gets to say why a stream ends at shutdown.
            response = EventSourceResponse(
                events, sep="\n", data_sender_callable=answer, shutdown_grace_period=2
            )
            await response(request.scope, request.receive, send)

    async def _outcome(
        self, request: Request, question: UserQuestion, listen: Listener
    ) -> tuple[int, AskReply | Failure]:
        request_id, log = request.state.request_id, request.state.log
        log["outcome"] = "unfinished"
        try:
            answer = await answer_question(self._app, question, listen)
        except LookupFailure as error:
            log["outcome"] = type(error).__name__
            return _STATUSES.get(type(error), 502), Failure(str(error), request_id)
        except Exception as error:
            log["outcome"] = type(error).__name__
            record_error("ask", error)
            message = "An unexpected error occurred; `browser-lookup doctor` shows where."
            return 500, Failure(message, request_id)
        log.update(
            outcome=answer.answer_strategy,
            mode=answer.mode,
            providers=answer.providers,
            citations=len(answer.citations),
            warnings=len(answer.warnings),
            cache=asdict(answer.cache),
            timings_ms=answer.timings_ms,
        )
        health = await provider_health(self._app)
        return 200, AskReply(**vars(answer), request_id=request_id, provider_health=health)


def _read(body: bytes) -> AskRequest:
    try:
        return AskRequest.model_validate_json(body.removeprefix(b"\xef\xbb\xbf"))
    except ValidationError as error:
        fault = error.errors()[0]
        part = ".".join(map(str, fault["loc"])) or "body"
        example = 'Send UTF-8 JSON such as {"question": "Who wrote Dune?"}.'
        raise HTTPException(422, f"{part}: {fault['msg']}. {example}") from None


async def _cancel_on_disconnect(receive: Receive, scope: anyio.CancelScope) -> None:
    """Frees the model for the next question."""
    while (await receive())["type"] != "http.disconnect":
        pass
    scope.cancel()
