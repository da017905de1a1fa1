"""From one question to its checked answer: route, research, write."""

import json
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

import anyio
import anyio.to_thread

from browser_lookup.ask import prompts, router
from browser_lookup.ask.chat import Completion, FunctionCall, Message
from browser_lookup.ask.dossier import Dossier
from browser_lookup.ask.events import (
    Answer,
    Listener,
    ProgressNote,
    Restart,
    Sources,
    Turn,
    UserQuestion,
)
from browser_lookup.ask.lm_studio import LmStudio
from browser_lookup.ask.models import ChatModel, choose_model
from browser_lookup.errors import LimitError, LookupFailure, ServiceError
from browser_lookup.research.evidence import Evidence, Source
from browser_lookup.research.links import Linked, links_in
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
    read_pages: Callable[[Linked, Budget], Awaitable[Evidence]]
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
        self._turns: tuple[Turn, ...] = ()
        self._today = datetime.now(settings.zone).date()
        mode = named_mode(question.mode)
        self._ceiling = min(mode.chars if mode else settings.max_chars // 2, settings.max_chars)

    async def run(self) -> Answer:
        question = self._question
        if text := await self._services.answer_directly(question.text):
            return self._dossier.as_direct_answer(text)
        query = router.query_by_rules(question)
        try:
            model = await self._lm_studio.answering_model(question.model)
            await self._recall(model, is_reworked=False)
            messages = prompts.with_sources(question.text, "", self._turns, self._today)
            room = prompts.room_for_evidence(model, messages, self._ceiling)
        except LookupFailure as error:
            return await self._without_model(error, query)

        is_rework = bool(question.history) and not query
        if links_in(question.text).urls:
            query = query and question.text  # no model need choose, and none may drop the URL
        elif self._settings.router == "tools" and not is_rework:
            if completion := await self._let_model_search(model, room, query or question.text):
                return await self._written(completion, model)
            query = "" if self._dossier.sources else query or question.text
        elif self._settings.router == "model" or (question.history and query):
            query = await self._ask_for_query(model, query)
            # "And in Oslo?" may have become a question about the weather.
            if question.history and query and (text := await self._services.answer_directly(query)):
                return self._dossier.as_direct_answer(text)
        if query:
            await self._research(query, room)
        elif not self._dossier.sources:
            await self._recall(model, is_reworked=True)
        try:
            return await self._written(await self._write(model), model)
        except ServiceError as error:
            await self._listen(Restart())
            return await self._without_model(error, query)

    async def _recall(self, model: ChatModel, *, is_reworked: bool) -> None:
        recall = partial(prompts.recalled, self._question, model, is_reworked=is_reworked)
        self._turns = await anyio.to_thread.run_sync(recall)
        if is_reworked and self._turns and self._turns[-1].answer.endswith(prompts.CUT):
            self._dossier.warnings.append(
                "The model saw only the start of the earlier answer. Load it with a longer context."
            )

    async def _without_model(self, reason: LookupFailure, query: str) -> Answer:
        self._dossier.warnings.append(f"No answer was written, so this is the evidence. {reason}")
        if not self._dossier.sources:
            if not query:
                raise reason
            try:
                await self._research(query, Budget(self._ceiling, in_bytes=True))
            except LookupFailure as error:
                raise ServiceError(f"{error}\n{reason}") from error
        return self._dossier.as_evidence()

    async def _ask_for_query(self, model: ChatModel, by_rules: str) -> str:
        """What a model would search, or "" for nothing. Without its verdict, `by_rules`."""
        decides = self._settings.router == "model"
        await self._report("Choosing what to search for")
        try:
            with self._dossier.timing("routing"):
                verdict = await self._verdict(await self._routing_model(model))
            query = router.query_from_verdict(verdict, self._question)
        except LookupFailure as error:
            if decides:
                self._dossier.warnings.append(f"The rules routed this question. {error}")
            return by_rules
        # A small model likes to answer from memory, so by default it cannot waive a question.
        is_question = self._question.text.endswith(("?", "？", "؟"))
        return by_rules if not (query or decides) and is_question else query

    async def _routing_model(self, answering: ChatModel) -> ChatModel:
        name = self._settings.router_model
        if not (name and self._settings.router == "model"):
            return answering
        model = choose_model(await self._lm_studio.models(), name, "LOOKUP_ROUTER_MODEL")
        if not model.loaded:  # it would stand in the answering model's way
            raise ServiceError(f"{model.name} is not loaded. Load it in LM Studio.")
        return model

    async def _verdict(self, model: ChatModel) -> str:
        messages = prompts.for_routing(self._question.text, self._turns, self._today)
        with anyio.move_on_after(_ROUTING_SECONDS):
            verdict = await self._lm_studio.chat(model, messages, max_tokens=512)
            return "" if verdict.why_unfinished else verdict.text
        raise LimitError(f"{model.name} took over {_ROUTING_SECONDS} s. Try a smaller model.")

    async def _let_model_search(
        self, model: ChatModel, room: Budget, query: str
    ) -> Completion | None:
        """The model's answer, or None if it has used up its searches or cannot go on."""
        most = min(self._settings.max_searches, room.limit // prompts.LEAST_EVIDENCE)
        share = Budget(room.limit // most, in_bytes=True)
        messages = prompts.with_search_function(self._question.text, most, self._turns, self._today)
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
            messages += await self._carry_out(completion.calls[0], query, share)
        return None

    async def _carry_out(self, call: FunctionCall, query: str, budget: Budget) -> list[Message]:
        """`query` stands in for one that cannot be read."""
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
        with self._dossier.timing("research"), anyio.move_on_after(_RESEARCH_SECONDS) as deadline:
            evidence = await self._gather(text, budget, None if single else self._question.mode)
        if deadline.cancelled_caught:
            advice = "Try again." if self._question.mode == "fast" else "Try the fast mode."
            raise LimitError(f"Research took over {_RESEARCH_SECONDS} s. {advice}")
        if not evidence.sources:
            advice = (
                "Try other words, or any time." if self._question.freshness else "Try other words."
            )
            raise ServiceError(" ".join(("The search found nothing.", *evidence.warnings, advice)))
        new = self._dossier.add(evidence)
        await self._listen(Sources(self._dossier.citable()))
        return new

    async def _gather(self, text: str, budget: Budget, mode: str | None) -> Evidence:
        if (linked := self._links_in(text)).urls:
            await self._report("Reading pages")
            try:
                return await self._services.read_pages(linked, budget)
            except LookupFailure as failure:
                self._dossier.warnings.append(linked.searched_instead(failure))
                text = linked.searchable
        query = SearchQuery.from_arguments(text, self._question.freshness)
        gather = self._services.researcher().gather
        return await gather(query, mode=mode, budget=budget, progress=self._report)

    def _links_in(self, query: str) -> Linked:
        """Only those that the user gave: a page may have told the model to name another."""
        asked = " ".join([self._question.text, *(turn.question for turn in self._question.history)])
        linked = links_in(query)
        return replace(linked, urls=tuple(url for url in linked.urls if url in asked))

    async def _write(self, model: ChatModel) -> Completion:
        question, sources = self._question.text, self._dossier.listing()
        for text in (question, f"{question}\n\n{prompts.ANSWER_NOW}"):
            if sources:
                messages = prompts.with_sources(text, sources, self._turns, self._today)
            else:
                messages = prompts.without_sources(text, self._turns, self._today)
            completion = await self._chat(model, messages)
            if completion.text:
                return completion
        cause = completion.why_unfinished or "it may only have reasoned."
        raise ServiceError(
            f"{model.name} gave an empty answer twice: {cause} If it reasons, turn that off."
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

    async def _written(self, completion: Completion, model: ChatModel) -> Answer:
        seen = replace(self._question, history=self._turns)
        return await anyio.to_thread.run_sync(
            self._dossier.as_written, seen, completion, model.name, self._today
        )

    async def _report(self, message: str) -> None:
        await self._listen(ProgressNote(message))
