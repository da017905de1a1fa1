"""Fetches the sentence model. Only set-up and the `embeddings` command do; the server never."""

import hashlib
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from browser_lookup.errors import NetworkError, SettingsError
from browser_lookup.passages.model_files import REPOSITORY, REVISION, SHA256

_TRIAL = """import huggingface_hub, tokenizers
from browser_lookup.passages.embeddings import import_runtime
import_runtime()"""


def fetch_model(folder: Path, say: Callable[[str], None]) -> None:
    """Downloads the files that `folder` lacks or holds damaged."""
    # In a child, since a library that lacks its system's runtime can crash rather than raise.
    if subprocess.run([sys.executable, "-P", "-c", _TRIAL], capture_output=True).returncode:
        runtime = " and Microsoft's Visual C++ runtime" * (sys.platform == "win32")
        raise SettingsError(
            "Passages are ranked by words only: the libraries for ranking by meaning are missing "
            f"or do not load. They need the [embeddings] extra{runtime}."
        )
    if not (needed := [name for name in SHA256 if not _is_intact(folder, name)]):
        say(f"The model for ranking by meaning is in {folder}.")
        return
    say(f"Downloading {REPOSITORY} (24 MB, Apache 2.0) from Hugging Face to {folder}.")
    for name in needed:
        _download(folder, name)
        if not _is_intact(folder, name):
            (folder / name).unlink(missing_ok=True)
            raise NetworkError(f"{name} arrived with the wrong hash, and was deleted. Try again.")
    say("Passages will now be ranked by meaning too.")


def _download(folder: Path, name: str) -> None:
    from huggingface_hub import hf_hub_download

    try:
        hf_hub_download(
            REPOSITORY, name, revision=REVISION, local_dir=folder, force_download=True, token=False
        )
    except Exception as error:  # the client raises its own, its HTTP library's and the system's
        raise NetworkError(
            f"Could not download {name} to {folder} ({type(error).__name__}). Passages are ranked "
            "by words until `browser-lookup embeddings` succeeds."
        ) from error


def _is_intact(folder: Path, name: str) -> bool:
    path = folder / name
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == SHA256[name]
