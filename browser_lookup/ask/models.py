"""Which models a server has, and which one may answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from browser_lookup.errors import SettingsError

ASSUMED_CONTEXT = 4_096
"""LM Studio's smallest default, for a server that does not say."""


@dataclass(frozen=True)
class ChatModel:
    name: str
    loaded: bool
    context: int | None = None
    """In tokens, as loaded; None if the server does not say."""


def read_native_listing(listing: Any) -> list[ChatModel]:
    """/api/v1/models, from LM Studio 0.4. A model can be loaded twice, under two names."""
    models = []
    for entry in listing["models"]:
        if entry["type"] != "embedding":
            models += [
                ChatModel(
                    str(instance["id"]), True, _size(instance["config"].get("context_length"))
                )
                for instance in entry["loaded_instances"]
            ] or [ChatModel(str(entry["key"]), False)]
    return models


def read_older_native_listing(listing: Any) -> list[ChatModel]:
    """/api/v0/models, from LM Studio 0.3."""
    return [
        ChatModel(
            str(entry["id"]), entry["state"] == "loaded", _size(entry.get("loaded_context_length"))
        )
        for entry in listing["data"]
        if entry["type"] != "embeddings"
    ]


def read_openai_listing(listing: Any) -> list[ChatModel]:
    """/v1/models has no loaded state. llama.cpp and vLLM each add the context in their way."""
    return [
        ChatModel(
            str(entry["id"]),
            True,
            _size((entry.get("meta") or {}).get("n_ctx") or entry.get("max_model_len")),
        )
        for entry in listing["data"]
        if "embed" not in entry["id"].lower()
    ]


def choose_model(models: Sequence[ChatModel], name: str, named_by: str) -> ChatModel:
    """The model that is named, or else the only one loaded. `named_by` is what to change."""
    loaded = [model for model in models if model.loaded]
    if not name:
        if len(loaded) == 1:
            return loaded[0]
        if loaded:
            raise SettingsError(
                f"Several models are loaded ({_names(loaded)}). Choose one, or set {named_by}."
            )
        raise SettingsError(f"No model is loaded. Load one in LM Studio, or set {named_by}.")

    # Given a name that it does not know, a server may answer with whatever it has loaded.
    named = next((model for model in models if model.name.lower() == name.lower()), None)
    if named is None:
        raise SettingsError(
            f"The server has no such model as {name}. It has: "
            f"{_names(loaded or models) or 'none'}. Change {named_by}."
        )
    # Loading on demand evicts a model that was loaded the same way.
    if loaded and not named.loaded:
        raise SettingsError(
            f"{named.name} is not loaded, and loading it could unload {_names(loaded)}. "
            f"Load it in LM Studio, or change {named_by}."
        )
    return named


def _size(value: Any) -> int | None:
    return value if isinstance(value, int) and value > 0 else None


def _names(models: Sequence[ChatModel]) -> str:
    return ", ".join(model.name for model in models[:10])
