"""Updating this copy, however it was installed."""

import json
import shutil
import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

from browser_lookup.errors import ServiceError
from browser_lookup.settings import APP_NAME


def update() -> str:
    if _is_checkout(root := Path(sys.prefix).parent) and Path(sys.prefix).name == ".venv":
        return update_checkout(root)
    if _is_checkout(root := Path(__file__).parents[2]):  # an editable install
        pull(root)
        return f"{root} is up to date. Restart LM Studio to use it."
    origin = json.loads(distribution(APP_NAME).read_text("direct_url.json") or "{}")
    return how_to_update(Path(sys.prefix), origin)


def _is_checkout(root: Path) -> bool:
    return (root / ".git").exists() and (root / "browser_lookup").is_dir()


def update_checkout(root: Path) -> str:
    """Installs even when nothing was pulled, since an earlier update may have stopped halfway."""
    if "pyproject.toml" in pull(root) and sys.platform == "win32":
        return (  # this process holds the libraries open too
            "Updated, but not yet installed. Quit LM Studio, whose server locks its files, and "
            f"then run {root / 'setup.cmd'}."
        )
    if subprocess.run([sys.executable, root / "bootstrap.py", "--reinstall"]).returncode:
        raise ServiceError(f"{root} was updated, but not installed. Run its setup script.")
    return "Up to date. Restart LM Studio to use it."


def pull(root: Path) -> list[str]:
    """The files that changed. Only fast-forwards, which git refuses rather than touch an edit."""
    before = _git(root, "rev-parse", "HEAD")
    _git(root, "fetch", remedy="Check the internet connection and the checkout's remote.")
    _git(
        root,
        *("merge", "--ff-only", "--no-autostash", "--no-overwrite-ignore", "@{upstream}"),
        remedy="Nothing was changed. Commit your changes, then run `git pull --rebase`.",
    )
    return _git(root, "diff", "--name-only", before, "HEAD").splitlines()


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
    return f"This copy was not set up in a git checkout. Update it{note} with:\n{command}"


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
