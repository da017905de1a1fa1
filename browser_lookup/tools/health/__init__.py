"""Whether the parts of a running app work, for `doctor` and the status tool."""
