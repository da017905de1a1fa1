"""Finished answers, for the front ends that give them."""

from browser_lookup.answer.inquiry import Inquiry, Services
from browser_lookup.answer.records import Answer, Listener, Progress, Question
from browser_lookup.app import App
from browser_lookup.replies.layout import clean
from browser_lookup.server.tool import Call, Share
from browser_lookup.server.tools.direct import answer_directly


async def answer_question(app: App, question: Question, listen: Listener) -> Answer:
    async def report(message: str) -> None:
        await listen(Progress(message))

    async def without_a_model(text: str) -> str | None:
        call = Call(app, report, app.settings.max_chars)
        reply = await answer_directly(call, text, call.budget(Share.SEARCH))
        return clean(reply.text) if reply else None

    services = Services(app.settings, app.lm_studio, lambda: app.researcher, without_a_model, clean)
    return await Inquiry(question, services, listen).run()
