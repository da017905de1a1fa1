"""Bytes to text, as a browser decodes them."""


def decode_html(body: bytes, content_type: str = "", url: str = "") -> str:
    """For HTML and XML, which may name their own encoding."""
    from w3lib.encoding import html_to_unicode

    # Its search for a declared encoding panics on a body that breaks off at this point.
    body += b" " * (body[-5:].lower() == b"<meta")
    return html_to_unicode(content_type, body, url=url or None)[1]


def decode_text(body: bytes, content_type: str = "") -> str:
    """For all else, where a `<meta charset>` is only words, and so is hidden from the choice."""
    from w3lib.encoding import html_encoding, to_unicode

    encoding = html_encoding(content_type, body.replace(b"<", b" "))
    return to_unicode(body, encoding).removeprefix("\ufeff")
