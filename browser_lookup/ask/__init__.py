"""Writing a cited, checked answer with the user's own model."""
