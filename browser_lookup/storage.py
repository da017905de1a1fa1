"""Writing a file so that a crash leaves the old one or the new one, never a part."""

import os
import shutil
import sys
import tempfile
from pathlib import Path


def write_atomically(path: Path, data: bytes, *, like: Path | None = None) -> None:
    """The file keeps its mode and owner, or takes those of `like`.

    A new one is its folder's owner's, and readable by them alone, since ours hold keys.
    """
    like = like or path
    for folder in reversed(path.parents):
        if not folder.exists():
            folder.mkdir(exist_ok=True)
            _copy_owner(folder.parent, folder)
    descriptor, name = tempfile.mkstemp(dir=path.parent, suffix=".part")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file)
        if like.exists():
            shutil.copymode(like, draft)
        _copy_owner(like if like.exists() else path.parent, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _copy_owner(source: Path, target: Path) -> None:
    """Under sudo, the user's own programs could not otherwise change the file again."""
    if sys.platform != "win32" and os.geteuid() == 0:
        status = source.stat()
        os.chown(target, status.st_uid, status.st_gid, follow_symlinks=False)
