"""Installing, checking and updating."""
