import time
from contextlib import suppress

import anyio
import psutil
import pytest

from browser_lookup.errors import LimitError
from browser_lookup.read.formats.child import run_in_child
from browser_lookup.read.limits import MAX_FILE_SECONDS


class Endless:
    """Keeps the child that unpickles it busy."""

    def __reduce__(self):
        return time.sleep, (60,)


def readers():
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            found += [child] if "text:read_source" in child.cmdline() else []
    return found


def test_a_cancelled_call_ends_its_child():
    async def cancel_once_started():
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(run_in_child, "text:read_source", Endless())
            while not readers():  # noqa: ASYNC110
                await anyio.sleep(0.02)
            tasks.cancel_scope.cancel()
        with anyio.fail_after(MAX_FILE_SECONDS - 5):  # sooner than it would end itself
            while readers():  # noqa: ASYNC110
                await anyio.sleep(0.02)

    anyio.run(cancel_once_started)


def test_a_child_that_dies_is_a_clear_error():
    with pytest.raises(LimitError, match="damaged or too complex"):
        anyio.run(run_in_child, "text:read_source", None)
