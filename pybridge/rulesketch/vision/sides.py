"""The sides of outlined figures, which are steadier than the runs traced along them."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

import numpy as np

from .geometry import Raster, area, draw
from .ink import Ink, share
from .marks import Mark
from .strokes import Run


def sides_of(figures: Iterable[Mark], ink: Ink, claimed: Raster) -> Iterator[Run]:
    """Paints them on `claimed`. A side that two figures share is given once."""
    for figure in figures:
        if figure.kind in ("circle", "ellipse") or figure.confidence < 0.9:
            continue
        for start, end in pairwise([*figure.points, figure.points[0]]):
            points = np.linspace(start, end, int(abs(end - start)) + 2, dtype=np.complex64)
            if share(claimed, points) < 0.7:
                yield Run(points, start, end, True)
        corners = np.array(figure.points, np.complex64)
        draw(claimed, corners, 255, ink.pen + 0.1 * area(corners) ** 0.5, closed=True)
