import os
from collections.abc import Mapping


def terminal_environment() -> Mapping[str, str]:
    return os.environ
