"""How near two English texts are in meaning, by a small sentence model on the CPU."""

import ctypes
import logging
import math
import os
import sys
import threading
import time
from collections.abc import Sequence
from functools import lru_cache
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import Any

from browser_lookup.passages.model_files import NETWORK, TOKENIZER

_KEPT_VECTORS = 8000
"""Some twenty long manuals, in 15 MB."""
_MOST_THREADS = 4
_IDLE_SECONDS = 300.0

_log = logging.getLogger(__name__)


class Embedder:
    """Loads the model on first use, and lets go of it when idle. Safe to share between threads."""

    def __init__(
        self, folder: Path, *, patience: float = math.inf, idle_seconds: float = _IDLE_SECONDS
    ) -> None:
        self._folder, self._patience, self._idle_seconds = folder, patience, idle_seconds
        self._model: _Model | None = None
        self._is_broken = False
        self._lock = threading.Lock()
        self._timer: threading.Timer | None = None
        self.vector = lru_cache(_KEPT_VECTORS)(self._vector)

    @property
    def is_loaded(self) -> bool:
        return self._model is not None

    def similarities(self, query: str, texts: Sequence[str]) -> list[float]:
        """Cosines, for the texts that `patience` seconds allow; none if the model is broken."""
        stop = time.monotonic() + self._patience
        with self._lock:
            if not self._load():
                return []
            asked = self.vector(query)
            in_time = takewhile(lambda _: time.monotonic() < stop, texts)
            found = [float(asked @ self.vector(text)) for text in in_time]
            self._unload_later()
        return found

    def _vector(self, text: str) -> Any:
        assert self._model
        return self._model.embed(text)

    def _load(self) -> bool:
        if not self._model and not self._is_broken:
            try:
                self._model = _Model(self._folder)
            except Exception as error:  # onnxruntime's errors share no other base
                self._is_broken = True
                _log.warning("Ranking by words alone: the model failed to load (%s)", error)
        return not self._is_broken

    def _unload_later(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(self._idle_seconds, self._unload)
        self._timer.daemon = True
        self._timer.start()

    def _unload(self) -> None:
        with self._lock:
            self._model = None
        # glibc keeps freed memory for the process unless asked. musl has no such call.
        if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
            trim(0)


def import_runtime() -> Any:
    """The one way to import onnxruntime, which otherwise reports to Microsoft from the start."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    return import_module("onnxruntime")


class _Model:
    def __init__(self, folder: Path) -> None:
        from tokenizers import Tokenizer

        onnxruntime = import_runtime()
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = min(max((os.cpu_count() or 1) // 2, 1), _MOST_THREADS)
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            str(folder / NETWORK), options, providers=["CPUExecutionProvider"]
        )
        self._tokenizer = Tokenizer.from_file(str(folder / TOKENIZER)).compile()

    def embed(self, text: str) -> Any:
        """One text at a time: in a batch, quantisation makes a vector depend on the others."""
        import numpy as np

        valid = text.encode(errors="replace").decode()
        ids = np.array([self._tokenizer.encode(valid, padding=None).ids], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        mean = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)
