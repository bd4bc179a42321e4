"""Classifying figures of N vertices: check them, correct them to each class, and choose."""

import math
from dataclasses import dataclass
from functools import cache, reduce
from operator import and_, or_

import numpy as np

from . import criteria
from .classes import CLASSES, FigureClass, classes_including, family_of, rank, vertex_orders
from .correction import correct
from .criteria import Noise, Options
from .figure import Figure
from .plane import Floats, Number, Point, Points, as_xy, cross, sides, squared_distance, turns

NOT_FINITE = "a coordinate is infinite or not a number"
REPEATED = "a point is repeated"
COLLINEAR = "the points are collinear"
STRAIGHT = "three points are collinear"
CROSSED = "the outline crosses itself"
FAULTS = (NOT_FINITE, REPEATED, COLLINEAR, STRAIGHT, CROSSED)


@dataclass(frozen=True)
class Frame:
    """Vertices about their centre, at unit size."""

    points: Points
    centre: Point
    size: Number
    grain: Number
    """Lengths below this are the rounding of floating point."""

    @classmethod
    def of(cls, points: Points) -> "Frame":
        count = len(points)
        centre = sum([p / count for p in points])
        offsets = [p - centre for p in points]
        # In two steps, so that no square overflows or underflows.
        reach = sum([abs(p) / count for p in offsets]) + 1e-300
        spread = sum([abs(p / reach) ** 2 for p in offsets]) / count
        # A rectangle's diagonal. It shrinks with more vertices, whose noise must leave them apart.
        size = 2 * reach * (spread * min(1, 4 / count)) ** 0.5 + 1e-300
        return cls([p / size for p in offsets], centre, size, 1e-10 + 1e-15 * (abs(centre) / size))


def faults(frame: Frame) -> list[Number]:
    """Whether the figure has each of `FAULTS`."""
    points, count = frame.points, len(frame.points)
    lengths = [abs(side) for side in sides(points)]
    bends = turns(points)
    flat = [
        abs(bend) <= frame.grain * (lengths[i - 1] + lengths[i]) for i, bend in enumerate(bends)
    ]
    finite = frame.size < math.inf
    if count == 3:
        crossed = False
    elif count == 4:
        crossed = sum([bend > 0 for bend in bends]) == 2
    else:
        crossed = crosses_itself(np.nan_to_num(as_xy(np.stack(points, axis=-1))))
    return [
        finite ^ True,
        reduce(or_, [length <= frame.grain for length in lengths]),
        reduce(and_, flat),
        reduce(or_, flat) & (count == 4),
        crossed,
    ]


def crosses_itself(rings: Floats) -> Number:
    import shapely

    return ~shapely.is_simple(shapely.linearrings(rings))


@cache
def competitors(classes: tuple[str, ...], vertices: int) -> tuple[str, ...]:
    return tuple(name for name in classes if classes_including(name)[-1] == family_of(vertices))


def _either(condition: Number, chosen: Number, other: Number) -> Number:
    if isinstance(condition, np.ndarray):
        return np.where(condition, chosen, other)
    return chosen if condition else other


def nearest(kind: FigureClass, points: Points) -> tuple[Number, Points]:
    """The residual and vertices of the nearest member, to points in the order of rising angle."""
    least, best = points[0].real * 0 + math.inf, points
    if kind.constraints is None:
        return points[0].real * 0, points
    for order, undo in vertex_orders(kind, len(points)):
        turned = [points[k] for k in order]
        fit = kind.closed_form(*turned) if kind.closed_form else correct(kind.constraints, turned)
        residual = squared_distance(turned, fit)
        better = residual < least
        least, best = (
            _either(better, residual, least),
            _either(better, [fit[k] for k in undo], best),
        )
    return least, best


@dataclass(frozen=True)
class Contest:
    """Every competing class's fit to a frame, with the classes along the first axis."""

    names: tuple[str, ...]
    fits: list[Points]
    residuals: Floats
    variances: Floats
    costs: Floats

    @classmethod
    def of(cls, frame: Frame, options: Options, noise: Noise) -> "Contest":
        points, count = frame.points, len(frame.points)
        names = competitors(options.classes, count)
        rising = sum([cross(points[i - 1], points[i]) for i in range(count)]) > 0
        ordered = _either(rising, points, points[::-1])
        found = [nearest(CLASSES[name], ordered) for name in names]
        fits = [_either(rising, fit, fit[::-1]) for _, fit in found]
        residuals = np.array([residual * (residual > frame.grain**2) for residual, _ in found])
        ranks = np.array([rank(CLASSES[name], count) for name in names], dtype=float)
        ranks = ranks.reshape(-1, *[1] * (residuals.ndim - 1))
        if options.criterion == "paper" and count == 4:
            costs = criteria.paper_costs(residuals, ranks, names)
            return cls(names, fits, residuals, residuals / np.maximum(ranks, 1), costs)
        variances, costs = criteria.scored(residuals, ranks, options, noise, frame.size)
        costs[np.array(_folded(points, fits))] = np.inf
        return cls(names, fits, residuals, variances, costs)


def _folded(points: Points, fits: list[Points]) -> list[Number]:
    """Whether each correction turns a corner inside out, as that of a thin dart would."""
    bends = turns(points)
    return [
        reduce(or_, [old * new < 0 for old, new in zip(bends, turns(fit), strict=True)])
        for fit in fits
    ]


def classify_polygon(points: list[complex], options: Options, noise: Noise) -> Figure:
    frame = Frame.of(points)
    for fault, present in zip(FAULTS, faults(frame), strict=True):
        if present:
            return Figure("none", reason=fault)
    return winner(Contest.of(frame, options, noise), frame.centre, frame.size)


def winner(contest: Contest, centre: complex, size: float) -> Figure:
    best = int(contest.costs.argmin())
    residuals = [residual * size * size for residual in contest.residuals.tolist()]
    return Figure(
        contest.names[best],
        residuals[best],
        math.sqrt(contest.variances[best]) * size,
        None,
        dict(zip(contest.names, residuals, strict=True)),
        contest.costs,
        dict(zip(contest.names, contest.fits, strict=True)),
        centre,
        size,
    )
