"""Which of a page's visible text is its main content.

`layout` cuts the page into runs, `features` describes each, `forest` gives each a chance, and
`selection` chooses. Retrain after a change to anything before the last.
"""
