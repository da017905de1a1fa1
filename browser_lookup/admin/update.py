"""Updating this copy, however it was installed."""

import json
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

from browser_lookup.errors import ServiceError
from browser_lookup.settings import APP_NAME

SOURCE_ROOT = Path(__file__).parents[2]


def update() -> str:
    if (SOURCE_ROOT / ".git").exists() and (SOURCE_ROOT / "setup.sh").exists():
        return update_checkout(SOURCE_ROOT)
    origin = json.loads(distribution(APP_NAME).read_text("direct_url.json") or "{}")
    return how_to_update(Path(sys.prefix), origin)


def update_checkout(root: Path) -> str:
    """Only ever fast-forwards, which git refuses rather than touch a local change."""
    before = _git(root, "rev-parse", "HEAD")
    _git(root, "fetch", remedy="Check the internet connection and the checkout's remote.")
    _git(
        root,
        *("merge", "--ff-only", "--no-autostash", "--no-overwrite-ignore", "@{upstream}"),
        remedy="Nothing was changed. Commit your changes, then run `git pull --rebase`.",
    )
    changed = _git(root, "diff", "--name-only", before, "HEAD").splitlines()
    if not changed:
        return "Already up to date."
    if "pyproject.toml" in changed:
        script = "setup.cmd" if sys.platform == "win32" else "setup.sh"
        return (
            f"Updated. Its libraries may have changed: run {root / script}, then restart LM Studio."
        )
    return "Updated. Restart LM Studio to use it."


def how_to_update(prefix: Path, origin: dict[str, object]) -> str:
    """`origin` is the installer's record of where this copy came from (PEP 610)."""
    source = f"git+{origin['url']}" if "vcs_info" in origin else None
    if (prefix / "uv-receipt.toml").exists():
        command = f"uv tool upgrade {APP_NAME}" if source else "uv tool install --force NEW_COPY"
    elif (prefix / "pipx_metadata.json").exists():
        command = f"pipx reinstall {APP_NAME}" if source else "pipx install --force NEW_COPY"
    elif _made_by_uv(prefix):
        command = f'uv pip install --python "{sys.executable}" --reinstall {source or "NEW_COPY"}'
    else:
        command = f'"{sys.executable}" -m pip install --force-reinstall {source or "NEW_COPY"}'
    note = "" if source else " (NEW_COPY is the newer wheel, folder or git URL)"
    return f"This copy is not a git checkout. Update it{note} with:\n{command}"


def _made_by_uv(prefix: Path) -> bool:
    config = prefix / "pyvenv.cfg"
    return config.exists() and "\nuv = " in config.read_text("utf-8")


def _git(root: Path, *arguments: str, remedy: str = "Check the checkout.") -> str:
    if not (git := shutil.which("git")):
        raise ServiceError("git is not installed. Install it, and run this again.")
    done = subprocess.run(
        [git, "-C", root, *arguments], capture_output=True, encoding="utf-8", errors="replace"
    )
    if done.returncode:
        lines = (line for line in done.stderr.splitlines() if not line.startswith("hint:"))
        cause = " ".join(" ".join(lines).split()).rstrip(".")
        raise ServiceError(f"git {arguments[0]} failed: {cause}. {remedy}")
    return done.stdout.strip()
