"""An HTML page's content, and what its markup shows to stand in the way of it. No I/O.

`reading.py` puts the rest together: `walls.py` refuses a page, `suspicions.py` only doubts it,
`shells.py` calls for the browser, `gaps.py` finds what is left out, and `viewers.py` the file
that a script would draw.
"""
