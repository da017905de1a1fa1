"""Drives any stdio MCP server through the real client, and times it."""

import json
import os
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass

from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client


@dataclass
class Answer:
    text: str
    images: int
    is_error: bool
    seconds: float


@dataclass
class Peer:
    session: ClientSession
    tool_list_chars: int
    """Names, descriptions and schemas, as compact JSON."""
    startup_seconds: float
    """From spawn to the tool list."""

    async def call(self, tool, /, **arguments):
        began = time.perf_counter()
        result = await self.session.call_tool(tool, arguments)
        seconds = time.perf_counter() - began
        texts = [part.text for part in result.content if part.type == "text"]
        return Answer("\n".join(texts), len(result.content) - len(texts), result.is_error, seconds)


@asynccontextmanager
async def start_peer(command, env=None, cwd=None):
    server = StdioServerParameters(command=command[0], args=command[1:], env=env, cwd=cwd)
    began = time.perf_counter()
    with open(os.devnull, "w") as silence:  # noqa: ASYNC230, PTH123
        async with stdio_client(server, silence) as streams, ClientSession(*streams) as session:
            await session.initialize()
            tools = (await session.list_tools()).tools
            seconds = time.perf_counter() - began
            shown = [
                {"name": t.name, "description": t.description, "inputSchema": t.input_schema}
                for t in tools
            ]
            size = len(json.dumps(shown, separators=(",", ":"), ensure_ascii=False))
            yield Peer(session, size, seconds)
