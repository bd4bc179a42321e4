"""Made-up figures and pen strokes."""

import numpy as np

QUADRILATERALS = ("quadrilateral", "trapezoid", "parallelogram", "rectangle", "rhombus", "square")
ROUGH_SQUARE = [(0, 0), (100, 1), (101, 100), (0, 101)]
ROUGH_RECTANGLE = [(0, 0), (200, 4), (197, 90), (3, 84)]
BOW_TIE = [(0, 0), (100, 100), (100, 0), (0, 100)]


def xy(points):
    return np.stack([np.real(points), np.imag(points)], axis=-1)


def as_points(vertices):
    return np.asarray(vertices, dtype=float) @ [1, 1j]


def regular(count):
    return xy(np.exp(2j * np.pi * np.arange(count) / count))


def rough(corners, count, noise=0.2, seed=0):
    return regular(corners) + np.random.default_rng(seed).normal(0, noise, (count, corners, 2))


def traced(vertices, start=0.0, stop=1.0, count=300):
    """Points along the outline, between two shares of the way round."""
    ring = as_points([*vertices, vertices[0]])
    along = np.concatenate([[0], np.abs(np.diff(ring)).cumsum()])
    return xy(np.interp(np.linspace(start, stop, count) % 1 * along[-1], along, ring))


def freehand(vertices, rng, wander=0.005):
    """One wandering stroke from any start, with a gap or an overlap at its end."""
    start = rng.random()
    stroke = traced(vertices, start, start + rng.uniform(0.98, 1.08))
    size = np.ptp(vertices, axis=0)
    size = min(size.max(), 4 * size.min())
    turns = np.linspace(0, 2 * np.pi, len(stroke))[:, None]
    for waves in range(2, 9):
        stroke += np.sin(waves * turns + rng.uniform(0, 7)) * rng.normal(
            0, wander * size / waves, 2
        )
    return stroke
