"""How near two English texts are in meaning, by a small sentence model on the CPU."""

import logging
import math
import os
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from importlib import import_module
from itertools import takewhile
from pathlib import Path
from typing import Any

from browser_lookup.passages.model_files import NETWORK, TOKENIZER

_KEPT_VECTORS = 1500
"""For the next questions on the last five or so long pages, in 3 MB."""
_MOST_THREADS = 4
_IDLE_SECONDS = 300.0

_log = logging.getLogger(__name__)


class Embedder:
    """Loads the model on first use, and lets go of it and its vectors when idle. Thread-safe."""

    def __init__(
        self,
        folder: Path,
        *,
        patience: float = math.inf,
        idle_seconds: float = _IDLE_SECONDS,
        kept_vectors: int | None = _KEPT_VECTORS,
    ) -> None:
        self._folder, self._patience, self._idle_seconds = folder, patience, idle_seconds
        self._remembering = lru_cache(kept_vectors)
        self._vector: Callable[[str], Any] | None = None
        self._is_broken = False
        self._calls = 0
        self._lock = threading.Lock()
        self._timer: threading.Timer | None = None
        # The texts are too short for onnxruntime's own threads to share one well.
        self._workers = ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS))

    @property
    def is_loaded(self) -> bool:
        return self._vector is not None

    def similarities(self, query: str, texts: Sequence[str]) -> list[float]:
        """Cosines, for the texts that `patience` seconds allow; none if the model is broken."""
        stop = time.monotonic() + self._patience
        self._calls += 1
        if not (vector := self._loaded()):
            return []
        asked = vector(query)

        def cosine(text: str) -> float:
            return float(asked @ vector(text)) if time.monotonic() < stop else math.nan

        return list(takewhile(math.isfinite, self._workers.map(cosine, texts)))

    def remember(self, texts: Sequence[str]) -> None:
        """For `similarities` to find ready. It takes one core, and stops when that is called."""
        calls = self._calls
        if vector := self._loaded():
            for text in takewhile(lambda _: self._calls == calls, texts):
                vector(text)

    def _loaded(self) -> Callable[[str], Any] | None:
        with self._lock:
            if not self._vector and not self._is_broken:
                try:
                    self._vector = self._remembering(_Model(self._folder).embed)
                except Exception as error:  # onnxruntime's errors share no other base
                    self._is_broken = True
                    _log.warning("Ranking by words alone: the model failed to load (%s)", error)
            if self._timer:
                self._timer.cancel()
            self._timer = threading.Timer(self._idle_seconds, self._unload)
            self._timer.daemon = True
            self._timer.start()
            return self._vector

    def _unload(self) -> None:
        with self._lock:
            self._vector = None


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
        options.intra_op_num_threads = 1
        # Both keep memory for each length of text that they have seen, and gain no time.
        options.enable_cpu_mem_arena = options.enable_mem_pattern = False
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
