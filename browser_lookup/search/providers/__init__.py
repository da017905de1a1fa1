"""Providers build a request and parse its reply; shared code does the fetching."""
