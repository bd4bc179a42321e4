"""Thick components: ink that is much broader than the pen."""

from collections.abc import Iterator
from itertools import chain, islice

import cv2

from .closed import figure_mark, fitted
from .geometry import Raster, area, as_points, evenly, filled, hull, outer_contours, ramp
from .ink import Ink, above, sample
from .marks import Mark


def _least_radius(ink: Ink) -> float:
    """Crossing lines make a blot of their own, which must stay below this."""
    return max(min(ink.pen + 0.5, max(0.1 * ink.size, 0.8 * ink.pen)), 0.035 * ink.size)


def find_thick(ink: Ink) -> Iterator[Mark]:
    """Each thick component, and the filled figure that it is, if it is one."""
    least = _least_radius(ink)
    for core in outer_contours(above(ink.depth, 0.85 * least)):
        left, top, width, height = cv2.boundingRect(core)
        window, own = filled(core)
        depth = ink.depth[window] * own
        radius = float(depth.max())
        if radius > least or max(width, height) > 3 * ink.pen:
            edge = as_points(core)
            reach = (float(sample(ink.depth, edge).mean()) - 0.5) * (1 + 1j)
            box = [complex(left, top) - reach, complex(left + width - 1, top + height - 1) + reach]
            yield Mark("ccblackthick", box, edge[::4].tolist(), ramp(radius / least, 0.85, 1.25))
        if radius > min(max(1.5 * least, 0.07 * ink.size), 0.13 * ink.size):
            levels = [max(0.85 * least, 0.4 * radius)]
            levels += [0.65 * radius] * (radius > 0.12 * ink.size)  # Past a bold line's reach.
            figures = (_filled_figure(depth, level, complex(left, top), ink) for level in levels)
            yield from islice(chain.from_iterable(figures), 1)


def _filled_figure(depth: Raster, level: float, corner: complex, ink: Ink) -> Iterator[Mark]:
    """Deep inside a figure, the lines that join it no longer show, but its shape still does."""
    core = above(depth, level)
    contours = cv2.findContours(core, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]
    edge = as_points(max(contours, key=cv2.contourArea))
    convex = hull(edge)
    if cv2.countNonZero(core) < 0.9 * area(convex) or area(convex) < 12:
        return
    ring = evenly(convex + corner, 48)
    margin = float(sample(depth, edge).mean()) - 0.5
    if (fit := fitted(ring)) and (mark := figure_mark(fit, ring[::12], ink.scale, margin)):
        mark.attributes["fill"] = "solid"
        yield mark


def hollowed(ink: Ink) -> Raster:
    """The ink, with each large solid part reduced to its outline, so that it can be traced."""
    rim = min(ink.pen, 0.05 * ink.size) + 0.5
    deep = max(1.9 * rim, 0.095 * ink.size, 0.72 * ink.pen)
    if ink.depth.max() <= deep:
        return ink.mask
    lines = ink.mask.copy()
    inner = above(ink.depth, max(rim, 0.5 * ink.pen + 1.5))
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(inner)
    for label in range(1, count):
        left, top, width, height, _ = boxes[label]
        window = slice(top, top + height), slice(left, left + width)
        own = labels[window] == label
        if ink.depth[window][own].max() > deep:
            lines[window][own] = 0
    return lines
