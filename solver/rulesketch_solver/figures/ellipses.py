"""Fitting ellipses and circles to points round an outline."""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from . import criteria
from .closed_forms import roots_of_unity
from .criteria import Noise, Options
from .figure import Figure
from .plane import Complexes, Floats, dot
from .polygons import Contest, winner

OUTLINE = np.array(roots_of_unity(32))


@dataclass(frozen=True)
class Ellipse:
    centre: complex
    major: float
    minor: float
    axis: complex
    """The direction of the major axis."""

    def outline(self) -> Complexes:
        return self.centre + self.axis * (
            self.major * OUTLINE.real + 1j * self.minor * OUTLINE.imag
        )

    def distances(self, points: Complexes) -> Floats:
        """From the outline, to second order."""
        local = (points - self.centre) * self.axis.conjugate()
        x, y = local.real / self.major, local.imag / self.minor
        radius = np.hypot(x, y)
        distances: Floats = (
            (radius - 1) * radius / (np.hypot(x / self.major, y / self.minor) + 1e-12)
        )
        return distances


def fit_ellipse(points: Complexes) -> Ellipse | None:
    """The least-squares conic |z|² = Re(p̄z²) + Re(q̄z) + r, if it is an ellipse."""
    squares = points * points
    terms = np.array([squares.real, squares.imag, points.real, points.imag, np.ones(len(points))])
    normal = terms @ terms.T + 1e-30 * np.eye(5)
    px, py, qx, qy, r = np.linalg.solve(normal, terms @ np.abs(squares)).tolist()
    p, q = complex(px, py), complex(qx, qy)
    if not abs(p) < 1:
        return None
    centre = (q + p * q.conjugate()) / (2 * (1 - abs(p) ** 2))
    level = r + dot(q, centre) / 2
    if not level > 0:
        return None
    major, minor = math.sqrt(level / (1 - abs(p))), math.sqrt(level / (1 + abs(p)))
    return Ellipse(centre, major, minor, cmath.rect(1, cmath.phase(p) / 2) if abs(p) > 1e-9 else 1)


def fit_circle(points: Complexes, centre: complex) -> Ellipse:
    """The circle of least squared distances, from a centre near its own."""
    for _ in range(4):
        offsets = points - centre
        radii = np.abs(offsets) + 1e-300
        radius = float(radii.sum()) / len(points)
        centre += 1.5 * complex((offsets * (1 - radius / radii)).sum()) / len(points)
    return Ellipse(centre, radius, radius, 1)


def classify_ellipse(
    points: Complexes,
    ellipse: Ellipse,
    independent: int,
    options: Options,
    noise: Noise,
    centre: complex,
    size: float,
) -> Figure:
    """Circle or ellipse. The errors of the points count as `independent` separate ones."""
    models = {"ellipse": (ellipse, 5)}
    if "circle" in options.classes:
        models["circle"] = fit_circle(points, ellipse.centre), 3
    residuals = np.array([np.square(model.distances(points)).sum() for model, _ in models.values()])
    ranks = np.array([independent - freedom for _, freedom in models.values()], dtype=float)
    shrunk = residuals * (independent / len(points))
    variances, costs = criteria.scored(shrunk, ranks, options, noise, size)
    outlines = [model.outline().tolist() for model, _ in models.values()]
    return winner(Contest(tuple(models), outlines, residuals, variances, costs), centre, size)
