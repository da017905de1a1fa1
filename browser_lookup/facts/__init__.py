"""Exact answers that need no search: weather, the time and arithmetic."""
