"""Points as complex numbers.

A `Point` is one complex number, or an array that holds the same vertex of many figures. Code that
keeps to arithmetic serves both: one figure without numpy's cost per call, and a batch at its speed.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

type Point = Any
type Number = Any
type Points = Sequence[Point]
type Floats = NDArray[np.float64]
type Complexes = NDArray[np.complex128]


def dot(p: Point, q: Point) -> Number:
    """Zero when two vectors are at right angles."""
    return p.real * q.real + p.imag * q.imag


def cross(p: Point, q: Point) -> Number:
    """Zero when two vectors are parallel."""
    return p.real * q.imag - p.imag * q.real


def unit(p: Point) -> Point:
    """The direction of a vector; east for a zero one."""
    nudged = p + 1e-150
    return nudged * (1 / abs(nudged))  # A complex division costs several products.


def sides(points: Points) -> Points:
    """Side i arrives at vertex i."""
    return [points[i] - points[i - 1] for i in range(len(points))]


def turns(points: Points) -> Points:
    """The cross product of the two sides at each vertex, starting from the last."""
    edges = sides(points)
    return [cross(edges[i - 1], edges[i]) for i in range(len(edges))]


def squared_distance(points: Points, others: Points) -> Number:
    """The paper's J (eq. 2)."""
    return sum([abs(p - q) ** 2 for p, q in zip(points, others, strict=True)])


def as_complex(xy: Floats) -> Complexes:
    return np.ascontiguousarray(xy).view(np.complex128)[..., 0]


def as_xy(points: Points | Complexes) -> Floats:
    return np.ascontiguousarray(points, dtype=np.complex128)[..., None].view(np.float64)
