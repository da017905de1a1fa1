import time

import anyio
import psutil
import pytest

from browser_lookup.errors import LimitError
from browser_lookup.read.formats.child import run_in_child


class Endless:
    """Keeps the child that unpickles it busy."""

    def __reduce__(self):
        return time.sleep, (60,)


def readers():
    children = [c for c in psutil.Process().children() if c.status() != psutil.STATUS_ZOMBIE]
    return [child for child in children if "text:read_source" in " ".join(child.cmdline())]


def test_a_cancelled_call_ends_its_child():
    async def cancel_once_started():
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(run_in_child, "text:read_source", Endless())
            while not (started := readers()):  # noqa: ASYNC110
                await anyio.sleep(0.02)
            tasks.cancel_scope.cancel()
        return started

    assert not any(child.is_running() for child in anyio.run(cancel_once_started))


def test_a_child_that_dies_is_a_clear_error():
    with pytest.raises(LimitError, match="damaged or too complex"):
        anyio.run(run_in_child, "text:read_source", None)
