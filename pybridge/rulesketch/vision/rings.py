"""Completes an arc to the circle or ellipse that it is part of, through gaps and clutter."""

import numpy as np

from .geometry import Points
from .ink import Ink, sample
from .strokes import Run

_ANGLES = np.arange(48) * (2 * np.pi / 48)
_SPOKES = np.exp(1j * _ANGLES).astype(np.complex64)
# A shift, a swelling and a stretch: what turns one ring into a nearby ellipse.
_MODES = np.array([_ANGLES * 0 + 1, *(f(k * _ANGLES) for k in (1, 2) for f in (np.cos, np.sin))])
_STIFFNESS = np.diag([0.01, 0.01, 0.01, 0.6, 0.6])


def completed(run: Run, ink: Ink) -> Points | None:
    """Starts from the circle through three of the arc's points, and lets the ink pull on it."""
    count = len(run.points)
    a, b, c = run.points[[count // 10, count // 2, count * 9 // 10]].tolist()
    twice_area = ((b - a).conjugate() * (c - a)).imag
    if abs(twice_area) < 1:
        return None
    centre = a + (abs(b - a) ** 2 * (c - a) - abs(c - a) ** 2 * (b - a)) / (2j * twice_area)
    radius = abs(a - centre)
    if not (1.5 * ink.pen < radius < 0.6 * ink.extent and count > 0.9 * radius):
        return None
    radii = np.full(len(_SPOKES), radius)
    for share in 0.22, 0.12, 0.07:
        steps = np.linspace(-1, 1, 13)[:, None] * (share * radius + 1)
        depths = sample(ink.depth, centre + (radii + steps) * _SPOKES)
        pulls = np.minimum(depths, ink.pen / 2) * (1.3 - np.abs(steps / steps[-1]))
        hit = pulls.any(axis=0)
        if np.count_nonzero(hit) < 0.7 * len(_SPOKES):
            return None
        wanted, modes = (radii + steps[pulls.argmax(axis=0), 0])[hit], _MODES[:, hit]
        radii = np.linalg.solve(modes @ modes.T + _STIFFNESS, modes @ wanted) @ _MODES
    ring: Points = (centre + radii * _SPOKES).astype(np.complex64)
    return ring
