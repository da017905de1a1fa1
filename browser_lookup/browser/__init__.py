"""The isolated Chromium: its life, one-off visits and controlled tabs."""
