"""Cutting, ranking and packing text. Pure functions."""
