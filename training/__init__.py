"""Trains the weights that browser_lookup.read.html ships. Not part of the package."""
