"""Arithmetic, units and dates, as people write them. Nothing is ever passed to eval."""
