"""Thick components: ink that is much broader than the pen."""

from collections.abc import Iterator

import cv2

from .geometry import Raster, as_points, ramp
from .ink import Ink, above, sample
from .marks import Mark


def _least_radius(ink: Ink) -> float:
    """Crossing lines make a blot of their own, which must stay below this."""
    return min(ink.pen + 0.5, max(0.1 * ink.size, 0.8 * ink.pen))


def find_thick(ink: Ink) -> Iterator[Mark]:
    least = _least_radius(ink)
    cores, _ = cv2.findContours(
        above(ink.depth, 0.85 * least), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE
    )
    for core in cores:
        if cv2.contourArea(core, oriented=True) > 0:
            continue  # A hole.
        left, top, width, height = cv2.boundingRect(core)
        radius = float(ink.depth[top : top + height, left : left + width].max())
        if radius > least or max(width, height) > 3 * ink.pen:
            edge = as_points(core)
            reach = (float(sample(ink.depth, edge).mean()) - 0.5) * (1 + 1j)
            box = [complex(left, top) - reach, complex(left + width - 1, top + height - 1) + reach]
            yield Mark("ccblackthick", box, edge[::4].tolist(), ramp(radius / least, 0.85, 1.25))


def hollowed(ink: Ink) -> Raster:
    """The ink, with each large solid part reduced to its outline, so that it can be traced."""
    rim = min(ink.pen, 0.05 * ink.size) + 0.5
    deep = max(1.9 * rim, 0.095 * ink.size)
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
