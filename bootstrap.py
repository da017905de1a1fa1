"""Installs this checkout into .venv. setup.sh and setup.ps1 only find a Python to run it with.

It needs nothing but the standard library. With --suits, its exit code says whether this Python
will do; with --reinstall, it stops after installing.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).absolute().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
NEWEST = (3, 14)
"""Libraries get their wheels months after a Python's release. .ci/run checks this one's."""


def has_wheels(platform: str, version: tuple[int, int]) -> bool:
    oldest = (3, 12) if platform == "win-arm64" else (3, 11)
    is_served = platform.startswith(("win-amd64", "win-arm64", "macosx-", "linux-"))
    return is_served and oldest <= version <= NEWEST


def suits() -> bool:
    is_usual_build = (
        sys.implementation.name == "cpython"
        and sys.maxsize > 2**32
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
    )
    # Debian's Python lacks ensurepip until python3-venv is installed, which would need sudo.
    can_install = bool(find_uv() or find_spec("ensurepip"))
    return (
        is_usual_build
        and can_install
        and has_wheels(sysconfig.get_platform(), sys.version_info[:2])
    )


def find_uv() -> str | None:
    folders = [*os.get_exec_path(), str(Path.home() / ".local/bin"), str(ROOT / ".uv")]
    return shutil.which("uv", path=os.pathsep.join(folders))


def run(*words: str | Path) -> None:
    if code := subprocess.run(words, cwd=ROOT).returncode:
        sys.exit(code)


def prepare_installer() -> list[str | Path]:
    """Makes .venv unless it is running this, and gives the command that installs into it."""
    is_made = Path(sys.prefix).resolve() == VENV.resolve()
    if uv := find_uv():
        if not is_made:
            run(uv, "venv", "--quiet", "--clear", "--python", sys.executable, VENV)
        ours = ["--no-binary", "browser-lookup", "--reinstall-package", "browser-lookup"]
        return [uv, "pip", "install", "--compile-bytecode", "--python", PYTHON, *ours]
    if not is_made:
        run(sys.executable, "-m", "venv", "--clear", VENV)
    elif not find_spec("pip"):
        run(PYTHON, "-m", "ensurepip")
    return [PYTHON, "-m", "pip", "install", "--disable-pip-version-check"]


def move_launcher_aside() -> None:
    """Windows lets the running `browser-lookup update` be renamed, but not replaced."""
    launcher = PYTHON.with_name("browser-lookup.exe")
    with suppress(OSError):
        aside = launcher.replace(launcher.with_suffix(".old"))
        shutil.copy2(aside, launcher)
        aside.unlink()


def install(*extras: str) -> None:
    """Not editable: Python skips a .pth that iCloud hides, and 3.11 misreads a non-ASCII one."""
    print(f"Installing into {VENV}", flush=True)
    installer = [*prepare_installer(), "--quiet", "--only-binary", ":all:"]
    move_launcher_aside()
    fuller = f".[{','.join(('embeddings', *extras))}]"
    if not subprocess.run([*installer, fuller], cwd=ROOT, capture_output=True).returncode:
        return
    plain = f".[{','.join(extras)}]" if extras else "."
    if subprocess.run([*installer, plain], cwd=ROOT).returncode:
        locked = " Quit LM Studio, whose server locks these files." * (sys.platform == "win32")
        sys.exit(f"Installing failed.{locked} Check the internet connection, and run this again.")


def main(arguments: list[str]) -> None:
    # -P runs the installed copy, as a host will, and not the folder that is here.
    product: list[str | Path] = [PYTHON, "-P", "-m", "browser_lookup"]
    match arguments:
        case ["--suits"]:
            sys.exit(not suits())
        case ["--reinstall"]:
            install()
            run(*product, "--version")
        case ["test", *options]:
            install("test")
            run(*product, "setup", "--browser-only")
            parallel = ["--numprocesses", "auto", "--maxprocesses", "4", "--dist", "loadfile"]
            run(PYTHON, "-m", "pytest", *parallel, *options)
        case _:
            install()
            run(*product, "setup", *arguments)


if __name__ == "__main__":
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
