"""Optimal corrections that need no iteration. Each takes and gives vertices centred on zero.

In a suitable orthonormal basis, every constraint here binds just two vectors: it makes them
parallel, perpendicular, or of lengths in a given ratio.
"""

import cmath
import math
from functools import cache

from .plane import Point, Points, dot, unit

_ROOT_3 = math.sqrt(3)


def _parallel(p: Point, q: Point) -> tuple[Point, Point]:
    axis = unit(p * p + q * q) ** 0.5
    return dot(p, axis) * axis, dot(q, axis) * axis


def _perpendicular(p: Point, q: Point) -> tuple[Point, Point]:
    p, q = _parallel(p, 1j * q)
    return p, -1j * q


def _in_ratio(p: Point, q: Point, ratio: float) -> tuple[Point, Point]:
    """So that |q| = ratio × |p|."""
    length = (abs(p) + ratio * abs(q)) / (1 + ratio * ratio)
    return unit(p) * length, unit(q) * (ratio * length)


def trapezoid(a: Point, b: Point, c: Point, d: Point) -> Points:
    e, f = _parallel((b - a) / 2, (d - c) / 2)
    middle = (a + b) / 2
    return middle - e, middle + e, -middle - f, f - middle


def parallelogram(a: Point, b: Point, c: Point, d: Point) -> Points:
    u, v = (a - c) / 2, (b - d) / 2
    return u, v, -u, -v


def rectangle(a: Point, b: Point, c: Point, d: Point) -> Points:
    u, v = _in_ratio((a - c) / 2, (b - d) / 2, 1)
    return u, v, -u, -v


def rhombus(a: Point, b: Point, c: Point, d: Point) -> Points:
    u, v = _perpendicular((a - c) / 2, (b - d) / 2)
    return u, v, -u, -v


def _triangle(apex: Point, base: Point) -> Points:
    """From its orthonormal coordinates, which are a and (b − c) / √3."""
    half_base = base * (_ROOT_3 / 2)
    return apex, half_base - apex / 2, -half_base - apex / 2


def isosceles_triangle(a: Point, b: Point, c: Point) -> Points:
    return _triangle(*_perpendicular(a, (b - c) / _ROOT_3))


def right_triangle(a: Point, b: Point, c: Point) -> Points:
    return _triangle(*_in_ratio(a, (b - c) / _ROOT_3, _ROOT_3))


def right_isosceles_triangle(a: Point, b: Point, c: Point) -> Points:
    """With its vertices in the order of rising angle."""
    apex = (a - 1j * (b - c)) / 4
    return _triangle(apex, 1j * _ROOT_3 * apex)


@cache
def roots_of_unity(count: int) -> tuple[complex, ...]:
    return tuple(cmath.rect(1, math.tau * k / count) for k in range(count))


def regular(*points: Point) -> Points:
    """With its vertices in the order of rising angle: the first term of their Fourier series."""
    roots = roots_of_unity(len(points))
    first = sum([p * root.conjugate() for p, root in zip(points, roots, strict=True)]) / len(roots)
    return [first * root for root in roots]
