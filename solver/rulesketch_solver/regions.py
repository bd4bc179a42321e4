"""The filled, convex region of an element."""

from collections.abc import Sequence
from typing import NamedTuple, Self

type Point = tuple[float, float]


class Region(NamedTuple):
    """A bounding box by centre and size, y down, and what fills it.

    That is a disc if `disc`, else the convex hull of `vertices` if there are any, else the box.
    """

    x: float
    y: float
    w: float
    h: float
    disc: bool = False
    vertices: tuple[Point, ...] | None = None

    @classmethod
    def around(cls, vertices: Sequence[Point]) -> Self:
        """The hull of some points.

        >>> Region.around([(0, 0), (4, 0), (0, 2)])[:4]
        (2.0, 1.0, 4.0, 2.0)
        """
        points = tuple((float(x), float(y)) for x, y in vertices)
        xs, ys = zip(*points, strict=True)
        left, right, top, bottom = min(xs), max(xs), min(ys), max(ys)
        return cls(
            (left + right) / 2, (top + bottom) / 2, right - left, bottom - top, False, points
        )
