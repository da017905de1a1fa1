"""From a URL to a Document."""
