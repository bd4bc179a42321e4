"""How an element compares with the drawing around it."""

from collections.abc import Sequence
from itertools import pairwise
from operator import mul

import cv2

from .geometry import as_contour, unit
from .ink import Ink
from .marks import TEMPLATE_KINDS, Mark
from .strokes import Run


def middle_of(runs: Sequence[Run]) -> complex:
    """Of a symbol's long lines: a label beside it hardly counts."""
    weights = [len(run.points) ** 3 for run in runs]
    middles = (complex(run.points[len(run.points) // 2]) for run in runs)
    return sum(map(mul, weights, middles)) / max(sum(weights), 1)


def add_attributes(mark: Mark, middle: complex, ink: Ink) -> None:
    if mark.kind in TEMPLATE_KINDS:
        return
    if len(mark.points) == 2 or mark.kind == "circle":
        diagonal = mark.points[1] - mark.points[0]
        sides = abs(diagonal.real), abs(diagonal.imag)
        sides = (2 * sides[0], 2 * sides[1]) if mark.kind == "circle" else sides
    else:
        _, (width, height), _ = cv2.minAreaRect(as_contour(mark.points))
        sides = width, height
    if mark.kind == "quadrilateral":
        edges = [b - a for a, b in pairwise([*mark.points, mark.points[0]])]
        upright = sum(abs(edge) * unit(edge) ** 4 for edge in edges).real > 0.1 * sum(
            map(abs, edges)
        )
        mark.attributes["stance"] = "upright" if upright else "tilted"
    length, breadth = max(sides), min(sides)
    share = length / ink.extent
    mark.attributes["span"] = "small" if share < 0.3 else "medium" if share < 0.62 else "large"
    if mark.kind == "arrow":
        centre = sum(mark.points) / 3
        leaving = ((centre - middle) / unit(mark.heading)).real > 0
        mark.attributes["aim"] = "outward" if leaving else "inward"
    elif mark.kind not in ("line", "circle"):
        ratio = length / max(breadth, 1)
        mark.attributes["proportion"] = (
            "compact" if ratio < 1.45 else "oblong" if ratio < 2.1 else "slender"
        )
