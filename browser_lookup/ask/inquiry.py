"""From one question to its checked answer: route, research, write."""

import json
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING

import anyio

from browser_lookup.ask import prompts, router
from browser_lookup.ask.chat import Completion, FunctionCall, Message
from browser_lookup.ask.dossier import Dossier
from browser_lookup.ask.events import Answer, Listener, Progress, Restart, Sources, UserQuestion
from browser_lookup.ask.lm_studio import LmStudio
from browser_lookup.ask.models import ChatModel, choose_model
from browser_lookup.errors import LimitError, LookupFailure, ServiceError
from browser_lookup.research.evidence import Source
from browser_lookup.research.modes import named_mode
from browser_lookup.search.query import SearchQuery
from browser_lookup.settings import Settings
from browser_lookup.text.budget import Budget

if TYPE_CHECKING:  # arithmetic should not wait for the page reader to load
    from browser_lookup.research.researcher import Researcher

_ROUTING_SECONDS = 20
_RESEARCH_SECONDS = 45


@dataclass(frozen=True)
class Services:
    settings: Settings
    lm_studio: LmStudio
    researcher: Callable[[], "Researcher"]
    answer_directly: Callable[[str], Awaitable[str | None]]
    clean: Callable[[str], str]
    """Takes out of a text what neither a model nor a person should be shown."""


class Inquiry:
    def __init__(self, question: UserQuestion, services: Services, listen: Listener) -> None:
        settings = services.settings
        self._question = question
        self._services = services
        self._settings = settings
        self._lm_studio = services.lm_studio
        self._listen = listen
        self._dossier = Dossier(services.clean)
        self._today = datetime.now(settings.zone).date()
        mode = named_mode(question.mode)
        self._ceiling = min(mode.chars if mode else settings.max_chars // 2, settings.max_chars)

    async def run(self) -> Answer:
        if text := await self._services.answer_directly(self._question.text):
            return self._dossier.as_direct_answer(text)
        try:
            model = await self._lm_studio.answering_model()
            messages = prompts.with_sources(self._question.text, "", self._today)
            room = prompts.room_for_evidence(model, messages, self._ceiling)
        except LookupFailure as error:
            return await self._without_model(error)

        if self._settings.router == "tools":
            if completion := await self._let_model_search(model, room):
                return self._written(completion, model)
            query = "" if self._dossier.sources else self._question.text
        else:
            query = await self._route(model)
        if query:
            await self._research(query, room)
        try:
            return self._written(await self._write(model), model)
        except ServiceError as error:
            await self._listen(Restart())
            return await self._without_model(error)

    async def _without_model(self, reason: LookupFailure) -> Answer:
        self._dossier.warnings.append(f"No answer was written, so this is the evidence. {reason}")
        if not self._dossier.sources:
            if not router.needs_search(self._question.text):
                raise reason
            await self._research(self._question.text, Budget(self._ceiling, in_bytes=True))
        return self._dossier.as_evidence()

    async def _route(self, answering: ChatModel) -> str:
        """The query to research, or "" for none."""
        question = self._question.text
        if self._settings.router == "model":
            try:
                with self._dossier.timing("routing"):
                    return await self._ask_routing_model(answering)
            except LookupFailure as error:
                self._dossier.warnings.append(f"The rules routed this question. {error}")
        return question if router.needs_search(question) else ""

    async def _ask_routing_model(self, model: ChatModel) -> str:
        if name := self._settings.router_model:
            model = choose_model(await self._lm_studio.models(), name, "LOOKUP_ROUTER_MODEL")
            if not model.loaded:  # it would stand in the answering model's way
                raise ServiceError(f"{model.name} is not loaded. Load it in LM Studio.")
        messages = prompts.for_routing(self._question.text, self._today)
        with anyio.move_on_after(_ROUTING_SECONDS):
            verdict = await self._lm_studio.chat(model, messages, max_tokens=512)
            return router.query_from_verdict(verdict.text, self._question.text)
        raise LimitError(f"{model.name} took over {_ROUTING_SECONDS} s. Try a smaller model.")

    async def _let_model_search(self, model: ChatModel, room: Budget) -> Completion | None:
        """The model's answer, or None if it has used up its searches or cannot go on."""
        most = min(self._settings.max_searches, room.limit // prompts.LEAST_EVIDENCE)
        share = Budget(room.limit // most, in_bytes=True)
        messages = prompts.with_search_function(self._question.text, most, self._today)
        for searches in range(most):
            try:
                completion = await self._chat(model, messages, may_search=True)
            except ServiceError as error:
                self._dossier.warnings.append(f"The model could not lead the search. {error}")
                await self._listen(Restart())
                return None
            if not completion.calls:
                guessed = searches and not self._dossier.sources
                return completion if completion.text and not guessed else None
            await self._listen(Restart())
            messages += await self._carry_out(completion.calls[0], share)
        return None

    async def _carry_out(self, call: FunctionCall, budget: Budget) -> list[Message]:
        query = self._question.text
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            query = str(json.loads(call.arguments)["query"] or "").strip() or query
        try:
            result = self._dossier.listing(await self._research(query, budget, single=True))
        except LookupFailure as error:
            self._dossier.warnings.append(str(error))
            result = f"The search failed: {error.brief}."
        return prompts.function_exchange(call.id, query, result or "Nothing new was found.")

    async def _research(
        self, text: str, budget: Budget, *, single: bool = False
    ) -> dict[int, Source]:
        query = SearchQuery.from_arguments(text, self._question.freshness)
        with self._dossier.timing("research"), anyio.move_on_after(_RESEARCH_SECONDS) as deadline:
            evidence = await self._services.researcher().gather(
                query,
                mode=None if single else self._question.mode,
                budget=budget,
                progress=self._report,
            )
        if deadline.cancelled_caught:
            raise LimitError(f"Research took over {_RESEARCH_SECONDS} s. Try the fast mode.")
        if not evidence.sources:
            raise ServiceError("The search found nothing. Try other words, or any time.")
        new = self._dossier.add(evidence)
        await self._listen(Sources(self._dossier.citable()))
        return new

    async def _write(self, model: ChatModel) -> Completion:
        question, sources = self._question.text, self._dossier.listing()
        for text in (question, f"{question}\n\n{prompts.ANSWER_NOW}"):
            messages = prompts.with_sources(text, sources, self._today)
            if not sources:
                messages = prompts.without_sources(text, self._today)
            completion = await self._chat(model, messages)
            if completion.text:
                return completion
        raise ServiceError(
            f"{model.name} gave an empty answer twice. In LM Studio, turn its reasoning off or "
            "load it with a longer context."
        )

    async def _chat(
        self, model: ChatModel, messages: Sequence[Message], *, may_search: bool = False
    ) -> Completion:
        await self._report(f"Asking {model.name}")
        with self._dossier.timing("writing"):
            return await self._lm_studio.chat(
                model,
                messages,
                max_tokens=prompts.room_for_reply(model, messages),
                functions=[prompts.SEARCH_FUNCTION] if may_search else [],
                listen=self._listen,
            )

    def _written(self, completion: Completion, model: ChatModel) -> Answer:
        if completion.cut_short:
            self._dossier.warnings.append(
                "The answer is cut short: the model ran out of room. Load it with a longer context."
            )
        return self._dossier.as_written(completion.text, model.name)

    async def _report(self, message: str) -> None:
        await self._listen(Progress(message))
