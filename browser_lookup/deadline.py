"""Fits a wait into the time that a call has left, so that a short LOOKUP_DEADLINE still answers."""

import anyio


def patience(seconds: float, share: float = 0.5) -> float:
    """`seconds`, but no more than `share` of what is left: the rest is for the steps after it."""
    left = anyio.current_effective_deadline() - anyio.current_time()
    return min(seconds, max(0, left) * share)
