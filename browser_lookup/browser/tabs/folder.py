"""LOOKUP_BROWSER_FILES: the one folder that tabs upload from and save into. All of it blocks."""

import mimetypes
import re
from itertools import count
from pathlib import Path, PureWindowsPath

from browser_lookup.browser.tabs.downloads import MAX_FILE_BYTES
from browser_lookup.browser.tabs.reports import TabFile
from browser_lookup.errors import BadInput, BrowserError, LimitError

_NAMES_SHOWN = 20
_NAME_CHARS = 50  # at four bytes each, with room for a number, inside the usual 255
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\.|$)", re.IGNORECASE)


def load(folder: Path, names: str) -> list[TabFile]:
    """One name, or several between commas. The browser gets their bytes and never a path."""
    is_one = "," not in names or _inside(folder, names)
    files, room = [], MAX_FILE_BYTES
    for name in [names] if is_one else names.split(","):
        if not (path := _inside(folder, name)):
            raise _not_there(folder, name)
        try:
            with path.open("rb") as file:
                body = file.read(room + 1)
        except OSError as error:
            raise BrowserError(f"{path.name} cannot be read ({error.strerror}).") from error
        if (room := room - len(body)) <= 0:
            raise LimitError(f"An upload must be under {MAX_FILE_BYTES >> 20} MB.")
        kind = mimetypes.guess_type(path.name)[0] or "application/octet-stream"
        files.append(TabFile(path.name, path.name, kind, body))
    return files


def _inside(folder: Path, name: str) -> Path | None:
    name = name.strip().strip("\"'")
    # Judged before it is opened too: on Windows, a mere look at \\host\share signs in there.
    if PureWindowsPath(name).drive and not Path(name).is_relative_to(folder):
        return None
    try:
        path = (folder / name).resolve()
        # A hard link is another folder's file just as much.
        if path.is_relative_to(folder.resolve()) and path.is_file() and path.stat().st_nlink == 1:
            return path
    except (OSError, ValueError, RuntimeError):
        pass
    return None


def _not_there(folder: Path, name: str) -> BadInput:
    names = sorted(path.name for path in folder.glob("[!.]*") if _inside(folder, path.name))
    offer = f"It holds: {', '.join(names[:_NAMES_SHOWN])}" if names else "Ask the user to add it."
    return BadInput(
        f"{name.strip()[:80]!r} is not a file in the upload folder (LOOKUP_BROWSER_FILES), and "
        f"links are not followed out of it. {offer}"
    )


def save(folder: Path, file: TabFile) -> str:
    """Returns the name that it got. No other file is ever replaced."""
    wanted = Path(safe_name(file.name))
    kind = file.content_type.partition(";")[0].strip()
    wanted = wanted.with_suffix(wanted.suffix or mimetypes.guess_extension(kind) or "")
    for number in count(1):
        path = folder / (f"{wanted.stem} ({number}){wanted.suffix}" if number > 1 else wanted)
        try:
            with path.open("xb") as saved:
                saved.write(file.body)
        except FileExistsError:
            continue
        except OSError as error:
            raise BrowserError(
                f"{path.name} could not be saved ({error.strerror}). Check LOOKUP_BROWSER_FILES."
            ) from error
        break
    return path.name


def safe_name(name: str) -> str:
    """On every system, it is no path, no hidden file, no device and no command-line option."""
    name = re.sub(r"[^\w .()+-]", "_", PureWindowsPath(name).name).lstrip(" .-").rstrip(" .")
    name = name if len(name) <= _NAME_CHARS else name[: _NAME_CHARS - 10] + name[-10:]
    return f"_{name}" if _DEVICE.match(name) else name or "download"
