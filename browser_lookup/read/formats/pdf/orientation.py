"""From a page's own coordinates to those in which it is read."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Orientation:
    turns: int
    """Quarter turns, anticlockwise, from the page's x axis to the direction of its lines."""
    is_mirrored: bool = False

    def point(self, x: float, y: float) -> tuple[float, float]:
        along, down = ((x, -y), (y, x), (-x, y), (-y, -x))[self.turns]
        return -along if self.is_mirrored else along, down

    def box(self, x0: float, y0: float, x1: float, y1: float) -> tuple[float, float, float, float]:
        """Left, top, right, bottom."""
        (x0, y0), (x1, y1) = self.point(x0, y0), self.point(x1, y1)
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
