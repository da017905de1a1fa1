"""Tabs that a model controls, in our Chromium or in one that the user started."""
