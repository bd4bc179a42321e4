"""Classifying one figure, from its vertices or from its ink."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from .classes import Choice
from .criteria import UNKNOWN_NOISE, Options
from .figure import Figure
from .plane import Complexes, as_complex
from .polygons import classify_polygon
from .strokes import classify_ink

OUTLINE_VERTICES = 16


def _points(points: ArrayLike) -> Complexes:
    try:
        xy = np.asarray(points, dtype=float)
    except (TypeError, ValueError, OverflowError):
        raise ValueError("points must be pairs of numbers") from None
    if xy.size and (xy.ndim != 2 or xy.shape[1] != 2):
        raise ValueError("points must be pairs of numbers")
    return as_complex(xy.reshape(-1, 2))


def classify_vertices(
    points: ArrayLike,
    *,
    criterion: str | None = None,
    sigma: float | None = None,
    classes: Choice = None,
) -> Figure:
    """The class of one figure, from its vertices (N, 2) in order round it."""
    options = Options.checked(criterion, sigma, classes)
    ring = _points(points)
    if len(ring) < 3:
        return Figure("none", reason="there are fewer than three points")
    if len(ring) >= OUTLINE_VERTICES:
        return classify_ink([ring], options)
    return classify_polygon(ring.tolist(), options, UNKNOWN_NOISE)


def classify_strokes(
    strokes: Iterable[ArrayLike],
    *,
    criterion: str | None = None,
    sigma: float | None = None,
    classes: Choice = None,
) -> Figure:
    """The class of one figure, from its strokes, each (n, 2). A contour is one stroke."""
    options = Options.checked(criterion, sigma, classes)
    parts = list(strokes)
    ink = [_points(parts)] if parts and np.ndim(parts[0]) == 1 else [_points(s) for s in parts]
    return classify_ink(ink, options)
