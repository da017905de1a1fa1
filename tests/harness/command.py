"""The installed command, as a child process. Nothing is injected: give it only loopback URLs."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "browser_lookup"]


def run_command(*arguments, cwd=None, **environment):
    return subprocess.run(
        [*COMMAND, *arguments],
        env=os.environ | environment,
        cwd=cwd,
        input="",
        capture_output=True,
        encoding="utf-8",
        timeout=90,
    )
