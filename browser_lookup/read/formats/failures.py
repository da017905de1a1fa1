"""Why a file cannot be read, in the same words for every format."""

from browser_lookup.errors import LimitError, NothingToRead


def locked(kind: str) -> NothingToRead:
    message = f"The {kind} is locked with a password. Look for an open copy."
    return NothingToRead(message, f"a locked {kind}")


def damaged(kind: str) -> NothingToRead:
    return NothingToRead(f"The {kind} is damaged. Look for another copy.", f"a damaged {kind}")


def unsupported(media_type: str) -> NothingToRead:
    return NothingToRead(
        f"This is a file of type {media_type}, which cannot be read. Web pages, PDFs, Office "
        "files, e-books, text, data and images can. Look for a page that describes it.",
        f"a file of type {media_type}",
    )


def past_limit(limit: str) -> LimitError:
    return LimitError(f"The file has more than {limit}. Look for a smaller one, or a web version.")
