"""Finished answers, for the front ends that give them."""

from dataclasses import replace

from browser_lookup.app import App
from browser_lookup.ask.events import (
    MAX_QUESTION_CHARS,
    Answer,
    Listener,
    ProgressNote,
    Turn,
    UserQuestion,
)
from browser_lookup.ask.inquiry import Inquiry, Services
from browser_lookup.document.imitation import clean
from browser_lookup.errors import BadInput, LookupFailure
from browser_lookup.research.evidence import Evidence
from browser_lookup.research.links import Linked
from browser_lookup.text.budget import Budget
from browser_lookup.tools.handlers.direct import answer_directly
from browser_lookup.tools.tool import Call, Share


async def answer_question(app: App, question: UserQuestion, listen: Listener) -> Answer:
    history = tuple(Turn(clean(turn.question), clean(turn.answer)) for turn in question.history)
    question = replace(question, text=clean(question.text).strip(), history=history)
    if not 0 < len(question.text) <= MAX_QUESTION_CHARS:
        raise BadInput(f"Give a question of 1 to {MAX_QUESTION_CHARS} characters.")

    def safe(text: str) -> str:
        return app.settings.redact(clean(text))

    async def report(message: str) -> None:
        await listen(ProgressNote(message))

    async def without_a_model(text: str) -> str | None:
        call = Call(app, report, app.settings.max_chars)
        reply = await answer_directly(call, text, call.budget(Share.SEARCH))
        return safe(reply.text) if reply else None

    async def read_pages(linked: Linked, budget: Budget) -> Evidence:
        from browser_lookup.tools.linked_evidence import evidence_from_pages

        return await evidence_from_pages(app, linked, budget)

    services = Services(
        app.settings, app.lm_studio, lambda: app.researcher, read_pages, without_a_model, safe
    )
    try:
        return await Inquiry(question, services, listen).run()
    except LookupFailure as error:
        error.args = (safe(str(error)),)  # it may quote a service, and that may quote a key
        raise
