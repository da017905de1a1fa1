import json
import os
import sys

import pytest

from tests.harness.web import Page


@pytest.fixture
def config(home):
    (home / ".lmstudio").mkdir()
    return home / ".lmstudio" / "mcp.json"


class FakeDocker:
    """A `docker` first on PATH, which records its calls. SearXNG is up once it has been started."""

    def __init__(self, folder, web):
        self._folder = folder
        self.fail_on()
        (program := folder / "fake_docker.py").write_text(
            "import json, pathlib, sys\n"
            f"folder = pathlib.Path({str(folder)!r})\n"
            "if (folder / 'failing').read_text() in sys.argv: sys.exit('port is allocated')\n"
            "with (folder / 'calls').open('a') as log: print(json.dumps(sys.argv[1:]), file=log)"
        )
        script = folder / "docker"  # a "#!" line cannot name a Python whose path has a space
        script.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{program}" "$@"\n')
        script.chmod(0o755)
        (folder / "calls").touch()
        web.routes["127.0.0.1/healthz"] = lambda _: Page("OK") if self.starts else None

    def fail_on(self, word=""):
        (self._folder / "failing").write_text(word)

    @property
    def starts(self):
        calls = map(json.loads, (self._folder / "calls").read_text().splitlines())
        return [call for call in calls if "up" in call]


@pytest.fixture
def docker(tmp_path, monkeypatch, web):
    if sys.platform == "win32":
        pytest.skip("the stand-in for docker is a script")
    (folder := tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
    return FakeDocker(folder, web)
