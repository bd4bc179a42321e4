"""Hands a closed outline to the classifier of regular figures."""

import numpy as np

from rulesketch_solver.figures import classes_including, classify_strokes

from .geometry import Points, as_contour, as_points, outward
from .marks import Mark


def figure_mark(ring: Points, probes: Points, confidence: float, rim: float = 0) -> Mark | None:
    """The regular figure that a ring follows. A round one is grown by `rim`, to its inked edge."""
    figure = classify_strokes([as_contour(ring)])
    if figure.name == "none":
        return None
    family = classes_including(figure.name)[-1]
    points = as_points(np.asarray(figure.vertices))
    if family == "ellipse":
        points = points + rim * outward(points)
    kind = "circle" if figure.name == "circle" else family
    return Mark(kind, points.tolist(), probes.tolist(), confidence, shape=figure.name)
