"""The typed document that every reader makes, and the one writer of Markdown."""
