"""Formats other than HTML, told apart by content."""
