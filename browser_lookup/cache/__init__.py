"""Remembered searches, pages and forecasts. A cache fault never fails a call."""

from browser_lookup.cache.results import Cache

__all__ = ["Cache"]
