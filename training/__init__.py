"""Trains the weights that browser_lookup.extract ships. Not part of the package."""
