"""Which files the sentence model is, and whether a folder has them."""

from importlib.util import find_spec
from pathlib import Path
from types import MappingProxyType

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
NETWORK, TOKENIZER = "onnx/model_quantized.onnx", "tokenizer.json"
SHA256 = MappingProxyType(
    {
        NETWORK: "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
        TOKENIZER: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    }
)


def has_libraries() -> bool:
    return all(map(find_spec, ("onnxruntime", "tokenizers")))


def has_model(folder: Path) -> bool:
    return all((folder / name).is_file() for name in SHA256)
