"""The streamed reply of an OpenAI-style chat completion."""

from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from browser_lookup.ask.events import Delta, Listener, Restart
from browser_lookup.ask.reasoning import ReasoningFilter

Message = dict[str, Any]

_WHOLE_ENDINGS = ("stop", "tool_calls", "function_call", "eos", "eos_token", "stop_sequence")
_WHY_UNFINISHED = {
    "length": "the model ran out of room. Load it with a longer context.",
    "content_filter": "the server's content filter ended it.",
    None: "the server ended it without saying that it was complete.",
}


@dataclass(frozen=True)
class FunctionCall:
    id: str = ""
    name: str = ""
    arguments: str = ""


@dataclass(frozen=True)
class Completion:
    text: str
    """Without reasoning."""
    calls: tuple[FunctionCall, ...]
    why_unfinished: str
    """Empty if the model came to its own end."""


class _Function(BaseModel):
    name: str | None = None
    arguments: str | None = None


class _CallPiece(BaseModel):
    index: int = 0
    id: str | None = None
    function: _Function = _Function()


class _Piece(BaseModel):
    content: str | None = None
    reasoning: Any = None
    reasoning_content: Any = None
    tool_calls: list[_CallPiece] | None = None


class _Choice(BaseModel):
    delta: _Piece = _Piece()
    finish_reason: str | None = None


class Chunk(BaseModel):
    choices: list[_Choice] = []
    error: Any = None


class Transcript:
    """Adds up the chunks of one reply, and passes on to a listener what may be shown."""

    def __init__(self, listen: Listener | None) -> None:
        self.finish_reason: str | None = None
        self.pieces = 0
        """Those that held anything, reasoning included."""
        self._listen = listen
        self._filter = ReasoningFilter()
        self.shown = ""
        self._calls: dict[int, FunctionCall] = {}

    async def add(self, chunk: Chunk) -> None:
        for choice in chunk.choices[:1]:
            self.pieces += any(vars(choice.delta).values())
            self._filter.feed(choice.delta.content or "")
            self.finish_reason = choice.finish_reason or self.finish_reason
            for piece in choice.delta.tool_calls or ():
                call = self._calls.get(piece.index, FunctionCall())
                self._calls[piece.index] = FunctionCall(
                    piece.id or call.id,
                    piece.function.name or call.name,
                    call.arguments + (piece.function.arguments or ""),
                )
        await self._show()

    async def finish(self) -> Completion:
        reason, why = self.finish_reason, ""
        if reason != "length":  # or else what is held back is reasoning that never ended
            self._filter.finish()
        if reason not in _WHOLE_ENDINGS:
            why = _WHY_UNFINISHED.get(reason, f"the server ended it with “{str(reason)[:40]}”.")
        await self._show()
        return Completion(self._filter.answer, tuple(self._calls.values()), why)

    async def _show(self) -> None:
        if self._listen is None:
            return
        answer = self._filter.answer
        if not answer.startswith(self.shown):
            self.shown = ""
            await self._listen(Restart())
        if answer != self.shown:
            await self._listen(Delta(answer[len(self.shown) :]))
            self.shown = answer
