"""From a URL to a Document. Start at `reader.py`, which climbs the ladder.

Its steps are `page_cache.py`, `sites/`, `plain.py`, `rendering.py` and `relays.py`, and each
returns one of `outcomes.py`. What they fetch is read by `markup/` if it is HTML, or by `formats/`.
"""
